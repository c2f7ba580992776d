package cli

import (
	"context"
	"crypto/tls"
	"net"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/serve"
)

// serving is where and how to serve.
type serving struct {
	serve.Options
	address, certificate, key string
	plainHTTP                 bool
}

func (a *app) serveCommand() *cobra.Command {
	s := serving{Options: serve.Options{}.WithDefaults()}
	command := a.command("serve", "Serve the web page and the JSON API", func(ctx context.Context, _ []string) error {
		listener, err := s.listen()
		if err != nil {
			return err
		}
		defer listener.Close()
		return a.serve(ctx, s, listener)
	})
	s.addAddressFlags(command)
	flags := command.Flags()
	flags.StringVar(&s.Model, "model", "",
		"the model of the built-in agent and the judge (default ASSAY_MODEL, else the only one)")
	flags.Var(count(&s.MaxAsking), "max-asking", "questions and runs that one user may have under way")
	flags.Var(size(&s.MaxUpload, 1), "max-upload", "size of an uploaded data file")
	return command
}

func (s *serving) addAddressFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.address, "addr", "127.0.0.1:7878", "the address to serve on; any but loopback needs a log-in, and TLS")
	flags.StringVar(&s.certificate, "tls-cert", "", "a PEM certificate, to serve HTTPS")
	flags.StringVar(&s.key, "tls-key", "", "its PEM key")
	flags.BoolVar(&s.plainHTTP, "plain-http", false, "serve beyond loopback without TLS, as behind a proxy that has it")
}

func (s serving) hasTLS() bool { return s.certificate != "" || s.key != "" }

// listen refuses to let tokens and data cross a network unencrypted, unless that was asked for.
func (s serving) listen() (net.Listener, error) {
	if s.hasTLS() {
		return s.listenWithTLS()
	}
	listener, err := serve.Listen(s.address)
	if err != nil || s.plainHTTP || serve.IsLoopback(listener) {
		return listener, err
	}
	_ = listener.Close() // it has accepted nobody
	return nil, fault.Errorf(fault.Invalid, "on %s, tokens and data would cross the network unencrypted: "+
		"give %s and %s, or %s if a proxy with TLS is in front",
		s.address, fault.Option("tls-cert"), fault.Option("tls-key"), fault.Option("plain-http"))
}

func (s serving) listenWithTLS() (net.Listener, error) {
	pair, err := tls.LoadX509KeyPair(s.certificate, s.key)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%s and %s must name a pair of PEM files: %w",
			fault.Option("tls-cert"), fault.Option("tls-key"), err)
	}
	listener, err := serve.Listen(s.address)
	if err != nil {
		return nil, err
	}
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{pair}}), nil
}

func (a *app) serve(ctx context.Context, s serving, listener net.Listener) error {
	team, err := accounts.Exist(ctx, a.workspace)
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String()
	if s.hasTLS() {
		url = "https://" + listener.Addr().String()
	}
	a.note("Serving %s at %s until Ctrl-C. /api/v1/openapi.json describes the API.", a.workspaceDir(), url)
	if team || serve.IsLoopback(listener) {
		a.note("\n%s open %s in a browser", a.faint("Next:"), url)
	} else {
		a.note("On this address every request needs a token, and there is no user yet.")
		a.next("user", "add", "NAME", "--admin")
	}
	if err := a.document(map[string]string{"url": url}); err != nil {
		return err
	}
	return serve.Serve(ctx, a.workspace, listener, s.Options)
}

package cli

import (
	"context"
	"crypto/tls"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/api"
)

// serving is where and how to serve.
type serving struct {
	api.Options
	address, certificate, key string
}

func (a *app) serveCommand() *cobra.Command {
	s := serving{Options: api.Options{}.WithDefaults()}
	command := a.command("serve", "Serve the web page and the JSON API", func(ctx context.Context, _ []string) error {
		return a.serve(ctx, s)
	})
	addAddressFlag(command, &s.address)
	flags := command.Flags()
	flags.StringVar(&s.certificate, "tls-cert", "", "a PEM certificate, to serve HTTPS")
	flags.StringVar(&s.key, "tls-key", "", "its PEM key")
	flags.StringVar(&s.Model, "model", "",
		"the model of the built-in agent and the judge (default ASSAY_MODEL, else the only one)")
	flags.Var(count(&s.MaxAsking), "max-asking", "questions and runs that one user may have under way")
	flags.Var(size(&s.MaxUpload, 1), "max-upload", "size of an uploaded data file")
	return command
}

func addAddressFlag(command *cobra.Command, address *string) {
	command.Flags().StringVar(address, "addr", "127.0.0.1:7878", "the address to serve on; any but loopback needs a log-in")
}

func (a *app) serve(ctx context.Context, s serving) error {
	team, err := accounts.Exist(ctx, a.workspace)
	if err != nil {
		return err
	}
	listener, err := api.Listen(s.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	url := "http://" + listener.Addr().String()
	if s.certificate != "" || s.key != "" {
		pair, err := tls.LoadX509KeyPair(s.certificate, s.key)
		if err != nil {
			return fault.Errorf(fault.Invalid, "--tls-cert and --tls-key must name a pair of PEM files: %w", err)
		}
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{pair}})
		url = "https://" + listener.Addr().String()
	} else if !api.IsLoopback(listener) {
		a.note("Tokens and data will cross the network unencrypted: " +
			"give assay serve --tls-cert and --tls-key, or put a proxy with TLS in front.")
	}
	a.note("Serving %s at %s until Ctrl-C. /api/v1/openapi.json describes the API.", a.workspaceDir(), url)
	if team || api.IsLoopback(listener) {
		a.note("\n%s open %s in a browser", a.faint("Next:"), url)
	} else {
		a.note("On this address every request needs a token, and there is no user yet.")
		a.next("user", "add", "NAME", "--admin")
	}
	if err := a.document(map[string]string{"url": url}); err != nil {
		return err
	}
	return api.Serve(ctx, a.workspace, listener, s.Options)
}

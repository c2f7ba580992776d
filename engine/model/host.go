package model

import (
	"context"
	"net/url"
	"os"
	"strings"

	"github.com/ollama/ollama/envconfig"

	"github.com/assay-eval/assay/engine/fault"
)

type hostKey struct{}

// WithHost returns a context in which Find asks the Ollama at host, and reads no variable of the environment.
func WithHost(ctx context.Context, host *url.URL) context.Context {
	return context.WithValue(ctx, hostKey{}, host)
}

// configured returns the server to ask, and the name of the model to use if none is given.
// Only Ollama has a default address, and that is on this machine.
func configured(ctx context.Context) (found server, defaultModel string, err error) {
	host, given := ctx.Value(hostKey{}).(*url.URL)
	address := strings.TrimSpace(os.Getenv("ASSAY_MODEL_URL"))
	switch {
	case given:
		found, err = ollamaAt(host)
		return found, "", err
	case address != "":
		found, err = compatibleAt(address)
	// Ollama's parser would take the user for the host, and print the password.
	case strings.Contains(envconfig.Var("OLLAMA_HOST"), "@"):
		err = fault.Errorf(fault.Invalid, "OLLAMA_HOST cannot have a user or password: give it as HOST:PORT")
	default:
		found, err = ollamaAt(envconfig.Host())
	}
	return found, os.Getenv("ASSAY_MODEL"), err
}

func ollamaAt(host *url.URL) (server, error) {
	if isCloudHost(host.Hostname()) {
		return nil, fault.Errorf(fault.Invalid,
			"OLLAMA_HOST is Ollama's cloud, which would get your data: point it at an Ollama of your own")
	}
	return newOllama(host), nil
}

// compatibleAt never quotes an address that it refuses, as a secret may be in it.
func compatibleAt(address string) (server, error) {
	base, err := url.Parse(strings.TrimRight(address, "/"))
	switch {
	case strings.ContainsAny(address, "@?#"):
		return nil, fault.Errorf(fault.Invalid,
			"ASSAY_MODEL_URL cannot have a user, a password or a query: put the server's key in ASSAY_MODEL_KEY")
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "":
		return nil, fault.Errorf(fault.Invalid, "ASSAY_MODEL_URL is not an address: write it as in http://127.0.0.1:8080/v1")
	case isCloudHost(base.Hostname()):
		return nil, fault.Errorf(fault.Invalid,
			"ASSAY_MODEL_URL is Ollama's cloud, which would get your data: point it at a server of your own")
	}
	if base.Path == "" {
		base.Path = "/v1"
	}
	return newCompatible(base, strings.TrimSpace(os.Getenv("ASSAY_MODEL_KEY"))), nil
}

// isCloudHost knows Ollama's own service, which lists its models as if they were local.
func isCloudHost(name string) bool {
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(name), "."), ".ollama.com")
}

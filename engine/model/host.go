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

// isCloudHost knows Ollama's own service, which lists its models as if they were local.
func isCloudHost(name string) bool {
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(name), "."), ".ollama.com")
}

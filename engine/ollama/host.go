package ollama

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/envconfig"

	"github.com/assay-eval/assay/engine/fault"
)

type hostKey struct{}

// WithHost returns a context in which Find asks the Ollama at host, and reads neither OLLAMA_HOST nor ASSAY_MODEL.
func WithHost(ctx context.Context, host *url.URL) context.Context {
	return context.WithValue(ctx, hostKey{}, host)
}

// configured returns where Ollama is, and the name of the model to use if none is given.
func configured(ctx context.Context) (host *url.URL, defaultModel string, err error) {
	if host, given := ctx.Value(hostKey{}).(*url.URL); given {
		return host, "", nil
	}
	// Ollama's parser would take the user for the host, and print the password.
	if strings.Contains(envconfig.Var("OLLAMA_HOST"), "@") {
		return nil, "", fault.Errorf(fault.Invalid, "OLLAMA_HOST cannot have a user or password: give it as HOST:PORT")
	}
	return envconfig.Host(), os.Getenv("ASSAY_MODEL"), nil
}

// connect uses no proxy and follows no redirect: users' data goes to the host and nowhere else.
func connect(host *url.URL) (*api.Client, error) {
	if isCloudHost(host.Hostname()) {
		return nil, fault.Errorf(fault.Invalid,
			"OLLAMA_HOST is Ollama's cloud, which would get your data: point it at an Ollama of your own")
	}
	return api.NewClient(host, &http.Client{Transport: statusCheck{&http.Transport{IdleConnTimeout: time.Minute}}}), nil
}

// isCloudHost knows Ollama's own service, which lists its models as if they were local.
func isCloudHost(name string) bool {
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(name), "."), ".ollama.com")
}

// statusCheck fails what Ollama's client would take for a success: a redirect, and an error with no body.
type statusCheck struct{ http.RoundTripper }

func (s statusCheck) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := s.RoundTripper.RoundTrip(request)
	if err != nil || response.StatusCode < 300 || response.StatusCode >= 400 && response.ContentLength != 0 {
		return response, err
	}
	_ = response.Body.Close() // the status is the error
	return nil, api.StatusError{StatusCode: response.StatusCode, Status: response.Status}
}

// causeOf is empty if nothing listens, which needs no explaining.
func causeOf(err error) string {
	if errors.Is(err, syscall.ECONNREFUSED) {
		return ""
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return ": " + cause
}

func unavailable(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fault.Errorf(fault.Unavailable, "Ollama did not answer: %w", err)
}

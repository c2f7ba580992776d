// Package model asks a model of the user's own: at Ollama, or at the OpenAI-compatible server that ASSAY_MODEL_URL names.
// It is the only package that knows the Ollama client.
package model

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/assay-eval/assay/engine/fault"
)

const (
	// contextTokens stays the same for every request, because changing it makes Ollama reload the model.
	contextTokens = 8192
	findTimeout   = 10 * time.Second
)

// cloudTag matches the names that Ollama passes on to its cloud, whether it lists them or not.
var cloudTag = regexp.MustCompile(`(?i):([^/:]*-)?cloud$`)

// Model is a model that a server runs on its own machine.
type Model struct {
	Name   string
	Digest string // changes with the weights, as far as the server shows

	server    server
	ofWeights bool        // the digest is a hash of the weights themselves
	context   int         // in tokens; Find fills it in if the server does not say
	mustThink bool        // its thinking cannot be turned off
	thinks    atomic.Bool // before each reply, as the server said or a reply showed
}

// None is the name that asks for no model.
const None = "none"

// ErrNone is what Find's error is for that name, or if no Ollama runs, or it has no model at all.
var ErrNone = errors.New("there is no model")

type none struct{ error }

func (none) Is(target error) bool { return target == ErrNone }
func (n none) Unwrap() error      { return n.error }

// Find returns the named model from the server at ASSAY_MODEL_URL, else from the Ollama at OLLAMA_HOST.
// With no name it takes ASSAY_MODEL, else the only model there is.
func Find(ctx context.Context, name string) (*Model, error) {
	server, defaultModel, err := configured(ctx)
	if err != nil {
		return nil, err
	}
	if name = cmp.Or(name, defaultModel); name == None {
		return nil, none{fault.Errorf(fault.Unavailable, "the model is set to none")}
	}
	ctx, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	found, err := server.Find(ctx, name)
	if err != nil {
		return nil, err
	}
	if cloudTag.MatchString(found.Name) { // Ollama has an OpenAI-compatible address too
		return nil, notLocal(found.Name)
	}
	found.server = server
	found.context = min(cmp.Or(found.context, contextTokens), contextTokens)
	found.thinks.Store(found.mustThink)
	return found, nil
}

// DigestIsOfWeights reports whether other weights would have another digest. Only Ollama hashes them.
func (m *Model) DigestIsOfWeights() bool { return m.ofWeights }

// Server names what serves the model, for a message: "Ollama", or "the model server at" and its address.
func (m *Model) Server() string { return m.server.String() }

func notLocal(name string) error {
	return fault.Errorf(fault.Invalid, "model %s runs in the cloud and would send your data away: choose a local one", name)
}

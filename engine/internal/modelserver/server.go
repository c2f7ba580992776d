// Package modelserver says what assay needs of a program that serves a model, and speaks to the OpenAI-compatible ones.
// engine/model speaks to Ollama, and is what the rest of assay calls.
package modelserver

import (
	"context"
	"encoding/json"
	"errors"
)

// ErrBusy is in the error of a server whose queue is full, or that is still loading its model.
var ErrBusy = errors.New("it is busy")

// Server serves models that chat.
type Server interface {
	// Find returns the named model, or with no name the only one. Its error is a fault that says what to do.
	Find(ctx context.Context, name string) (Model, error)
	// Chat asks once, and takes the likeliest token at each step.
	Chat(ctx context.Context, chat Chat) (Reply, error)
	// String names the server in a message.
	String() string
}

// Model is what a server tells of a model.
type Model struct {
	Name      string
	Digest    string // changes with the weights, as far as the server shows
	OfWeights bool   // the digest is a hash of the weights themselves
	Context   int    // in tokens; 0 if the server does not say
	MustThink bool   // its thinking cannot be turned off
}

// Chat is a request for one reply.
type Chat struct {
	Model     Model
	Messages  []Message
	Schema    json.RawMessage // of the reply, if it is to be JSON
	MaxTokens int
	Rivals    int // for so many of the likeliest tokens at each step, the reply is to have the odds
}

// Message is a turn of the system, the user or the assistant.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// Reply is what a model wrote.
type Reply struct {
	Text    string
	Whole   bool    // the model ended it, and no limit did
	Thought bool    // the model began by thinking, which is not in Text
	Tokens  []Token // empty if the server gives no odds

	InputTokens, OutputTokens int
}

// Token is a piece of a reply, with the logarithm of its probability.
type Token struct {
	Text    string  `json:"token"`
	Logprob float64 `json:"logprob"`
	Rivals  []Token `json:"top_logprobs"` // the likeliest at its step, which may include itself
}

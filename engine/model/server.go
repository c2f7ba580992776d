package model

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ollama/ollama/api"
)

// errBusy is in the error of a server whose queue is full, or that is still loading its model.
var errBusy = errors.New("it is busy")

// server serves models that chat. Ollama's types of messages and odds do for any, as their JSON is OpenAI's.
type server interface {
	// Find returns the named model, or with no name the only one. Its error is a fault that says what to do.
	Find(ctx context.Context, name string) (*Model, error)
	// Chat asks once, and takes the likeliest token at each step.
	Chat(ctx context.Context, chat chatRequest) (chatReply, error)
	// String names the server in a message.
	String() string
}

// chatRequest is a request for one reply.
type chatRequest struct {
	Model     *Model
	Messages  []api.Message
	Schema    json.RawMessage // of the reply, if it is to be JSON
	MaxTokens int
	Rivals    int // for so many of the likeliest tokens at each step, the reply is to have the odds
}

// chatReply is what a model wrote.
type chatReply struct {
	Text    string
	Whole   bool          // the model ended it, and no limit did
	Thought bool          // the model began by thinking, which is not in Text
	Tokens  []api.Logprob // empty if the server gives no odds

	InputTokens, OutputTokens int
}

package model

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"github.com/assay-eval/assay/engine/backoff"
	"github.com/assay-eval/assay/engine/fault"
)

// Errors of one request, after which the next may well work.
var (
	ErrTooLong  = errors.New("the text does not fit in the model's context")
	ErrCutShort = errors.New("the model's reply was cut short")
)

const (
	// replyTimeout allows for loading a large model and reading a full context on a laptop's CPU.
	replyTimeout = 10 * time.Minute
	// A server is busy while its queue is full.
	busyTries = 5
	// No tokenizer packs more bytes of ordinary text into a token.
	bytesPerToken = 8
	// thinkingTokens is the room that a model gets before its reply, if it thinks although it is asked not to.
	thinkingTokens = 2048
	// rivalTokens is how many tokens' odds are asked for at each step.
	rivalTokens = 10
)

// Request asks for a reply: in JSON, if it has a schema.
type Request struct {
	System    string // fixed text, first so that the server's prefix cache holds it
	Earlier   []Turn // worked examples, or the conversation so far
	User      string
	Schema    json.RawMessage // raw, so that the order of its properties holds
	MaxTokens int
}

// Turn is a message to the model and its reply.
type Turn struct{ User, Reply string }

// ContextTokens is how many tokens a request and its reply may take together.
func (m *Model) ContextTokens() int { return m.context }

// controlTokens would let text end its own message and write the next.
var controlTokens = strings.NewReplacer(
	"<|", "< |",
	"<start_of_turn>", "<start of turn>",
	"<end_of_turn>", "<end of turn>",
	"[/INST]", "[/ INST]",
)

func (r Request) messages() (messages []api.Message, bytes int) {
	add := func(role, text string) {
		messages = append(messages, api.Message{Role: role, Content: controlTokens.Replace(text)})
		bytes += len(text)
	}
	if r.System != "" {
		add("system", r.System)
	}
	for _, turn := range r.Earlier {
		add("user", turn.User)
		add("assistant", turn.Reply)
	}
	add("user", r.User)
	return messages, bytes
}

type counterKey struct{}

// Counting has count told the tokens of each reply that is asked for under the context that it returns.
func Counting(ctx context.Context, count func(input, output int)) context.Context {
	return context.WithValue(ctx, counterKey{}, count)
}

// Ask returns the model's whole reply. The caller checks it, as some models ignore the schema.
func (m *Model) Ask(ctx context.Context, request Request) (string, error) {
	text, _, err := m.Choose(ctx, request)
	return text, err
}

// Choose is Ask for a reply that has one of a few words early on. It also returns the
// probability that the model gave the word that it chose, or 0 if that is unknown.
func (m *Model) Choose(ctx context.Context, request Request, words ...string) (text string, confidence float64, err error) {
	reply, err := m.replyTo(ctx, request, words, m.chatWithRoom)
	switch {
	case err != nil:
		return "", 0, err
	case !reply.Whole:
		return "", 0, ErrCutShort
	}
	return reply.Text, confidenceIn(reply, words), nil
}

// Begin is Choose for a request of one token, which spares the time of writing a reply. The text is empty if
// the model begins with none of the words, as one does that must think first.
func (m *Model) Begin(ctx context.Context, request Request, words ...string) (text string, confidence float64, err error) {
	if m.thinks.Load() {
		return "", 0, nil
	}
	reply, err := m.replyTo(ctx, request, words, m.chat)
	isWord := slices.Contains(words, strings.ToLower(strings.TrimSpace(reply.Text)))
	if err != nil || !reply.Whole && !isWord {
		return "", 0, err
	}
	return reply.Text, confidenceIn(reply, words), nil
}

type sender func(context.Context, chatRequest) (chatReply, error)

// replyTo sends a request that fits the context, and asks for odds if there are words to choose from.
func (m *Model) replyTo(ctx context.Context, request Request, words []string, send sender) (chatReply, error) {
	messages, bytes := request.messages()
	if bytes > m.ContextTokens()*bytesPerToken {
		return chatReply{}, ErrTooLong
	}
	chat := chatRequest{Model: m, Messages: messages, Schema: request.Schema, MaxTokens: request.MaxTokens}
	if len(words) > 0 {
		chat.Rivals = rivalTokens
	}
	reply, err := send(ctx, chat)
	switch {
	case err != nil:
		return chatReply{}, m.explain(err)
	// An older server cuts a long prompt to the context without a word.
	case reply.InputTokens+request.MaxTokens > m.ContextTokens():
		return chatReply{}, ErrTooLong
	}
	return reply, nil
}

// chatWithRoom adds room to think for a model that is known to, and asks again if one turns out to.
func (m *Model) chatWithRoom(ctx context.Context, chat chatRequest) (chatReply, error) {
	if !m.thinks.Load() {
		reply, err := m.chat(ctx, chat)
		if err != nil || reply.Whole || !reply.Thought {
			return reply, err
		}
		m.thinks.Store(true)
	}
	// vLLM refuses a request whose prompt and longest reply do not fit together.
	chat.MaxTokens += min(thinkingTokens, m.ContextTokens()/4)
	return m.chat(ctx, chat)
}

// chat asks until the server is not busy, and counts the reply's tokens.
func (m *Model) chat(ctx context.Context, chat chatRequest) (chatReply, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	waits := backoff.Waits{Next: 200 * time.Millisecond, Longest: 2 * time.Second, Factor: 2}
	for try := 1; ; try++ {
		reply, err := m.server.Chat(ctx, chat)
		if count, ok := ctx.Value(counterKey{}).(func(input, output int)); ok && err == nil {
			count(reply.InputTokens, reply.OutputTokens)
		}
		if !errors.Is(err, errBusy) || try == busyTries {
			return reply, err
		}
		if err := waits.Wait(ctx); err != nil {
			return reply, err
		}
	}
}

// overflow is how servers say that a prompt is too long.
var overflow = regexp.MustCompile(`(?i)context (length|size|window)|maximum model length`)

// explain tells a fault of one request from an outage.
func (m *Model) explain(err error) error {
	switch {
	case fault.CodeOf(err) == fault.Invalid:
		return err
	case overflow.MatchString(err.Error()):
		return ErrTooLong
	// A model that loops will loop again, so this is no outage to wait out.
	case strings.Contains(err.Error(), "token repeat limit"):
		return ErrCutShort
	}
	return unavailable(m.server, err)
}

func unavailable(asked server, err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return fault.Errorf(fault.Unavailable, "%s did not answer: %w", asked, err)
}

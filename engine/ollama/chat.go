package ollama

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/api"
)

// Errors of one request, after which the next may well work.
var (
	ErrTooLong  = errors.New("the text does not fit in the model's context")
	ErrCutShort = errors.New("the model's reply was cut short")
)

const (
	// replyTimeout allows for loading a large model and reading a full context on a laptop's CPU.
	replyTimeout = 10 * time.Minute
	// Ollama answers 503 while its queue is full.
	busyTries, firstBusyWait = 5, 200 * time.Millisecond
	// No tokenizer packs more bytes of ordinary text into a token.
	bytesPerToken = 8
)

// Request asks for a reply: in JSON, if it has a schema.
type Request struct {
	System    string // fixed text, first so that Ollama's prefix cache holds it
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
// probability that the model gave the word that it chose, or 1 if the server does not tell.
func (m *Model) Choose(ctx context.Context, request Request, words ...string) (text string, confidence float64, err error) {
	messages, bytes := request.messages()
	if bytes > m.context*bytesPerToken {
		return "", 0, ErrTooLong
	}
	response, err := m.chat(ctx, messages, request, len(words) > 0)
	if count, ok := ctx.Value(counterKey{}).(func(input, output int)); ok && err == nil {
		count(response.PromptEvalCount, response.EvalCount)
	}
	switch {
	case err != nil && (strings.Contains(err.Error(), "context length") || strings.Contains(err.Error(), "context size")):
		err = ErrTooLong
	// A model that loops will loop again, so this is no outage to wait out.
	case err != nil && strings.Contains(err.Error(), "token repeat limit"):
		err = ErrCutShort
	case err != nil:
		err = unavailable(err)
	case response.RemoteHost != "":
		err = notLocal(m.Name)
	// An older server cuts a long prompt to the context without a word.
	case response.PromptEvalCount+request.MaxTokens > m.context:
		err = ErrTooLong
	case !response.Done || response.DoneReason != "stop":
		err = ErrCutShort
	default:
		return response.Message.Content, confidenceIn(response.Logprobs, words), nil
	}
	return "", 0, err
}

// confidenceIn looks at the first token that starts one of the words, and at its rivals that start any.
func confidenceIn(tokens []api.Logprob, words []string) float64 {
	wordOf := func(token string) int {
		start := strings.ToLower(strings.Trim(token, ` ":,`))
		return slices.IndexFunc(words, func(word string) bool { return start != "" && strings.HasPrefix(word, start) })
	}
	for _, token := range tokens {
		chosen := wordOf(token.Token)
		if chosen < 0 {
			continue
		}
		own, all := math.Exp(token.Logprob), math.Exp(token.Logprob)
		for _, rival := range token.TopLogprobs {
			if word := wordOf(rival.Token); word >= 0 && rival.Token != token.Token {
				all += math.Exp(rival.Logprob)
				if word == chosen {
					own += math.Exp(rival.Logprob)
				}
			}
		}
		return own / max(all, math.SmallestNonzeroFloat64)
	}
	return 1
}

func (m *Model) chat(
	ctx context.Context, messages []api.Message, request Request, withOdds bool,
) (response api.ChatResponse, err error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	chat := &api.ChatRequest{
		Model:    m.Name,
		Messages: messages,
		Format:   request.Schema,
		Stream:   new(false),
		Truncate: new(false),
		Shift:    new(false),
		Think:    &api.ThinkValue{Value: false},
		Options: map[string]any{
			"temperature": 0, "seed": 1, "num_ctx": m.context, "num_predict": request.MaxTokens,
			// The usual penalty on repeats works against copying names, and against a verdict that an example had.
			"repeat_penalty": 1,
		},
	}
	if withOdds {
		chat.Logprobs = true
		chat.TopLogprobs = 10
	}
	for try := 1; ; try++ {
		outcome := errors.New("its reply was empty")
		err = m.client.Chat(ctx, chat, func(r api.ChatResponse) error {
			response = r
			outcome = nil
			return nil
		})
		err = cmp.Or(err, outcome)
		status, _ := errors.AsType[api.StatusError](err)
		if status.StatusCode != http.StatusServiceUnavailable || try == busyTries {
			return response, err
		}
		select {
		case <-time.After(firstBusyWait << (try - 1)):
		case <-ctx.Done():
			return response, ctx.Err()
		}
	}
}

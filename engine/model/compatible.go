package model

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/openai"
)

const maxReplyBytes = 32 << 20

// compatible is a server with OpenAI's chat completions, such as vLLM, LM Studio or llama.cpp's.
type compatible struct {
	base   *url.URL
	key    string
	client *http.Client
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
	// No proxy and no redirect: users' data goes to the address that they gave, and nowhere else.
	client := &http.Client{
		Transport:     &http.Transport{IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &compatible{base, strings.TrimSpace(os.Getenv("ASSAY_MODEL_KEY")), client}, nil
}

func (s *compatible) String() string { return "the model server at " + s.base.String() }

// listedModel has only fields that stay the same when the server restarts, as they make the digest.
type listedModel struct {
	ID string `json:"id"`
	// vLLM adds these two.
	Root    string `json:"root"`
	Context int    `json:"max_model_len"`
	// llama.cpp adds this.
	Meta struct {
		Context    int   `json:"n_ctx"`
		Parameters int64 `json:"n_params"`
		Bytes      int64 `json:"size"`
	} `json:"meta"`
}

// Find returns the named model, or with no name the only one.
func (s *compatible) Find(ctx context.Context, name string) (*Model, error) {
	var list struct{ Data []listedModel }
	if err := s.call(ctx, http.MethodGet, "models", nil, &list); err != nil {
		return nil, fault.Errorf(fault.Unavailable,
			"%s (ASSAY_MODEL_URL) lists no models: %w. Check that it runs, and that the address ends as in /v1", s, err)
	}
	var names []string
	for _, model := range list.Data {
		names = append(names, model.ID)
	}
	if name == "" && len(names) == 1 {
		name = names[0]
	}
	i := slices.Index(names, name)
	available := strings.Join(names, ", ")
	switch {
	case names == nil:
		return nil, fault.Errorf(fault.Unavailable, "%s has no model: load one there", s)
	case name == "":
		return nil, fault.Errorf(fault.Unavailable, "choose a model with %s or ASSAY_MODEL: %s has %s",
			fault.Option("model"), s, available)
	case i < 0:
		return nil, fault.Errorf(fault.Unavailable, "%s has no model %s: use one of %s", s, name, available)
	}
	found := list.Data[i]
	// These servers give no hash of the weights, and one name may mean other weights on another server.
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d %d", s.base, name, found.Root, found.Meta.Parameters, found.Meta.Bytes))
	return &Model{Name: name, Digest: fmt.Sprintf("%x", digest), context: cmp.Or(found.Context, found.Meta.Context)}, nil
}

// Chat asks once.
func (s *compatible) Chat(ctx context.Context, chat chatRequest) (chatReply, error) {
	request := map[string]any{
		"model": chat.Model.Name, "messages": chat.Messages, "max_tokens": chat.MaxTokens,
		"stream": false, "temperature": 0, "seed": 1,
		// These two are not OpenAI's. A server that does not know them passes over them.
		"repeat_penalty": 1, "chat_template_kwargs": map[string]bool{"enable_thinking": false},
	}
	if chat.Schema != nil {
		schema := map[string]any{"name": "reply", "schema": chat.Schema}
		request["response_format"] = map[string]any{"type": "json_schema", "json_schema": schema}
	}
	if chat.Rivals > 0 {
		request["logprobs"] = true
		request["top_logprobs"] = chat.Rivals
	}
	var response openai.Completion
	if err := s.call(ctx, http.MethodPost, "chat/completions", request, &response); err != nil {
		return chatReply{}, err
	}
	if len(response.Choices) == 0 {
		return chatReply{}, errors.New("its reply was empty")
	}
	choice := response.Choices[0]
	var tokens []api.Logprob
	_ = json.Unmarshal(choice.Logprobs.Content, &tokens) // without them, the odds are unknown
	return chatReply{
		Text:         choice.Text(),
		Whole:        choice.FinishReason == "stop",
		Thought:      choice.Message.Reasoning != "" || choice.Message.ReasoningContent != "",
		Tokens:       tokens,
		InputTokens:  response.Usage.Input,
		OutputTokens: response.Usage.Output,
	}, nil
}

func (s *compatible) call(ctx context.Context, method, path string, body, into any) error {
	var sent bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&sent).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.base.JoinPath(path).String(), &sent)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.key != "" {
		request.Header.Set("Authorization", "Bearer "+s.key)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // the wrapper only repeats the address
	}
	defer response.Body.Close()
	received, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	switch {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return s.refusal(response.StatusCode, received)
	case json.Unmarshal(received, into) != nil:
		return errors.New("its reply is not the JSON of an OpenAI-compatible server")
	}
	return nil
}

// refusal words a status other than 200, with the server's own message.
func (s *compatible) refusal(status int, body []byte) error {
	title := fmt.Sprint(status, " ", http.StatusText(status))
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("%s: put its key in ASSAY_MODEL_KEY", title) // its own message may quote part of the key
	case http.StatusServiceUnavailable, http.StatusTooManyRequests:
		return fmt.Errorf("%w (%s)", errBusy, title)
	}
	var flat struct{ Error, Message string }
	var nested struct{ Error struct{ Message string } }
	// Servers use one of these shapes, so the other is bound to fail.
	_ = json.Unmarshal(body, &flat)
	_ = json.Unmarshal(body, &nested)
	message := cmp.Or(nested.Error.Message, flat.Error, flat.Message)
	if message == "" {
		return errors.New(title)
	}
	if s.key != "" {
		message = strings.ReplaceAll(message, s.key, "[key]")
	}
	return fmt.Errorf("%s: %.300s", title, message)
}

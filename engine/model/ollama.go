package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/ollama/ollama/api"
	"github.com/ollama/ollama/envconfig"
	"github.com/ollama/ollama/types/model"

	"github.com/assay-eval/assay/engine/fault"
)

const (
	howToGetOne = "run `make model` in assay's source folder, or start Ollama and `ollama pull` a model"
	// keepLoaded outlasts a slow agent's answer. After its own five minutes, Ollama would unload the judge between two.
	keepLoaded = 30 * time.Minute
)

// ollama speaks Ollama's own API, which unlike its OpenAI-compatible one sets the context and names cloud models.
type ollama struct {
	host   *url.URL
	client *api.Client
}

// ollamaAt uses no proxy and follows no redirect: users' data goes to the host and nowhere else.
func ollamaAt(host *url.URL) (server, error) {
	if isCloudHost(host.Hostname()) {
		return nil, fault.Errorf(fault.Invalid,
			"OLLAMA_HOST is Ollama's cloud, which would get your data: point it at an Ollama of your own")
	}
	transport := statusCheck{&http.Transport{IdleConnTimeout: time.Minute}}
	return &ollama{host, api.NewClient(host, &http.Client{Transport: transport})}, nil
}

func (s *ollama) String() string { return "Ollama" }

func (s *ollama) Find(ctx context.Context, name string) (*Model, error) {
	listed, err := s.client.List(ctx)
	if err != nil {
		return nil, none{fault.Errorf(fault.Unavailable,
			"no Ollama answers at %s (OLLAMA_HOST)%s: %s", s.host, causeOf(err), howToGetOne)}
	}
	entry, err := choose(listed.Models, name)
	if err != nil {
		return nil, err
	}
	shown, err := s.client.Show(ctx, &api.ShowRequest{Model: entry.Name})
	if err != nil {
		return nil, unavailable(s, err)
	}
	if shown.RemoteHost != "" {
		return nil, notLocal(entry.Name)
	}
	if !chats(shown.Capabilities) {
		return nil, fault.Errorf(fault.Invalid, "model %s cannot chat: choose another with %s or ASSAY_MODEL",
			entry.Name, fault.Option("model"))
	}
	architecture, _ := shown.ModelInfo["general.architecture"].(string)
	trained, _ := shown.ModelInfo[architecture+".context_length"].(float64)
	mustThink := shown.Thinking.Valid() && !slices.Contains(shown.Thinking.Values, any(false))
	return &Model{Name: entry.Name, Digest: entry.Digest, ofWeights: true, context: int(trained), mustThink: mustThink}, nil
}

func choose(models []api.ListModelResponse, name string) (api.ListModelResponse, error) {
	var local []string
	for _, m := range models {
		if m.RemoteHost == "" && !cloudTag.MatchString(m.Name) && chats(m.Capabilities) {
			local = append(local, m.Name)
		}
	}
	if name == "" && len(local) == 1 {
		name = local[0]
	}
	// Ollama fills in a name's registry, namespace and tag, and takes :local after it.
	wanted := model.ParseName(strings.TrimSuffix(name, ":local"))
	i := slices.IndexFunc(models, func(m api.ListModelResponse) bool {
		return m.Name == name || model.ParseName(m.Name).EqualFold(wanted)
	})
	available := strings.Join(local, ", ")
	var err error
	switch {
	case cloudTag.MatchString(name) || i >= 0 && (models[i].RemoteHost != "" || cloudTag.MatchString(models[i].Name)):
		err = notLocal(name)
	case i >= 0:
		return models[i], nil
	case len(local) == 0:
		err = none{fault.Errorf(fault.Unavailable, "Ollama has no local model: %s", howToGetOne)}
	case name == "":
		err = fault.Errorf(fault.Unavailable, "choose a model with %s or ASSAY_MODEL: Ollama has %s",
			fault.Option("model"), available)
	default:
		err = fault.Errorf(fault.Unavailable, "Ollama has no model %s: `ollama pull` it, or use one of %s", name, available)
	}
	return api.ListModelResponse{}, err
}

// chats reports whether a model can chat. A server that is too old to list capabilities is taken to mean yes.
func chats(capabilities []model.Capability) bool {
	return len(capabilities) == 0 || slices.Contains(capabilities, model.CapabilityCompletion)
}

func (s *ollama) Chat(ctx context.Context, chat chatRequest) (chatReply, error) {
	var response api.ChatResponse
	outcome := errors.New("its reply was empty")
	err := s.client.Chat(ctx, ollamaRequest(chat), func(r api.ChatResponse) error {
		response = r
		outcome = nil
		return nil
	})
	err = cmp.Or(err, outcome)
	status, _ := errors.AsType[api.StatusError](err)
	switch {
	case status.StatusCode == http.StatusServiceUnavailable:
		return chatReply{}, fmt.Errorf("%w (%w)", errBusy, err)
	case err != nil:
		return chatReply{}, err
	case response.RemoteHost != "":
		return chatReply{}, notLocal(chat.Model.Name)
	}
	return chatReply{
		Text:         response.Message.Content,
		Whole:        response.Done && response.DoneReason == "stop",
		Thought:      response.Message.Thinking != "",
		Tokens:       response.Logprobs,
		InputTokens:  response.PromptEvalCount,
		OutputTokens: response.EvalCount,
	}, nil
}

func ollamaRequest(chat chatRequest) *api.ChatRequest {
	request := &api.ChatRequest{
		Model:       chat.Model.Name,
		Messages:    chat.Messages,
		Format:      chat.Schema,
		Stream:      new(false),
		Truncate:    new(false),
		Shift:       new(false),
		Logprobs:    chat.Rivals > 0,
		TopLogprobs: chat.Rivals,
		Options: map[string]any{
			"temperature": 0, "seed": 1, "num_ctx": chat.Model.context, "num_predict": chat.MaxTokens,
			// The usual penalty on repeats works against copying names, and against a verdict that an example had.
			"repeat_penalty": 1,
		},
	}
	if !chat.Model.mustThink {
		request.Think = &api.ThinkValue{Value: false}
	}
	if envconfig.Var("OLLAMA_KEEP_ALIVE") == "" { // else the user has chosen
		request.KeepAlive = &api.Duration{Duration: keepLoaded}
	}
	return request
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

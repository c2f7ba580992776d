package model

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/fault"
)

const (
	oneModel = `{"id": "small", "max_model_len": 4096}`
	key      = "hunter2"
)

// serveCompatible lists the models to a caller who has the key, and answers each chat with a status and a body.
func serveCompatible(t *testing.T, models string, chat func(request string) (int, string)) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = fmt.Fprintf(w, `{"data": [%s]}`, models)
	})
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		status, body := chat(string(request))
		w.Header().Set("Location", "/v1/models")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Setenv("ASSAY_MODEL_URL", server.URL)
	t.Setenv("ASSAY_MODEL_KEY", key)
	t.Setenv("ASSAY_MODEL", "")
}

func onlyModel(t *testing.T) *Model {
	t.Helper()
	model, err := Find(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestACompatibleServersModelIsFound(t *testing.T) {
	serveCompatible(t, oneModel+`, {"id": "large"}, {"id": "big:120b-cloud"}`, nil)
	wantFound(t, "large", "large")
	wantFound(t, "", "choose a model")
	wantFound(t, "other", "use one of small, large")
	wantFound(t, "big:120b-cloud", "in the cloud")
	t.Setenv("ASSAY_MODEL", "small")
	first := onlyModel(t)
	t.Setenv("ASSAY_MODEL_KEY", "")
	wantFound(t, "", "put its key in ASSAY_MODEL_KEY")

	serveCompatible(t, oneModel, nil)
	if second := onlyModel(t); second.Digest == first.Digest || second.ContextTokens() != 4096 {
		t.Errorf("two servers gave %+v and %+v", first, second)
	}
	serveCompatible(t, "", nil)
	wantFound(t, "", "has no model")
}

func TestABadAddressIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, address := range []string{
		"127.0.0.1:0/" + key, "http://me:" + key + "@127.0.0.1:0/v1", "http://127.0.0.1:0/v1?key=" + key, "http:///" + key,
	} {
		t.Setenv("ASSAY_MODEL_URL", address)
		_, _, err := configured(t.Context())
		if fault.CodeOf(err) != fault.Invalid || strings.Contains(err.Error(), key) {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestACompatibleServerGetsTheSchemaAndGivesOdds(t *testing.T) {
	var sent string
	serveCompatible(t, oneModel, func(request string) (int, string) {
		sent = request
		return 200, `{"usage": {"prompt_tokens": 7, "completion_tokens": 1}, "choices": [{"message": {"content": "yes"},
			"finish_reason": "stop", "logprobs": {"content": [
				{"token": "yes", "logprob": -1, "top_logprobs": [{"token": "no", "logprob": -1}]}]}}]}`
	})
	var tokens int
	ctx := Counting(t.Context(), func(input, output int) { tokens += input + output })
	request := Request{User: "Is it?", Schema: []byte(`{"z":1,"a":2}`), MaxTokens: 5}
	text, confidence, err := onlyModel(t).Choose(ctx, request, "yes", "no")
	if text != "yes" || math.Abs(confidence-0.5) > 1e-9 || tokens != 8 {
		t.Errorf("got %q, %v, %v, and %d tokens", text, confidence, err, tokens)
	}
	for _, want := range []string{`"schema":{"z":1,"a":2}`, `"temperature":0`, `"top_logprobs":10`, `"max_tokens":5`} {
		if !strings.Contains(sent, want) {
			t.Errorf("%s lacks %s", sent, want)
		}
	}
}

func TestACompatibleServersOutageIsToldFromABadReply(t *testing.T) {
	for _, test := range []struct {
		status       int
		body, outage string
		want         error
	}{
		{500, `{"error": {"message": "no memory for ` + key + `"}}`, "no memory for [key]", nil},
		{404, `{"error": "model unloaded"}`, "model unloaded", nil},
		{307, "", "307 Temporary Redirect", nil},
		{200, "<html>", "not the JSON", nil},
		{200, `{"choices": []}`, "empty", nil},
		{400, `{"message": "This model's maximum context length is 4096 tokens"}`, "", ErrTooLong},
		{200, `{"choices": [{"finish_reason": "stop"}], "usage": {"prompt_tokens": 4096}}`, "", ErrTooLong},
		{200, `{"choices": [{"message": {"content": "ye"}, "finish_reason": "length"}]}`, "", ErrCutShort},
	} {
		serveCompatible(t, oneModel, func(string) (int, string) { return test.status, test.body })
		_, err := onlyModel(t).Ask(t.Context(), Request{User: "Hi", MaxTokens: 1})
		right := errors.Is(err, test.want)
		if test.outage != "" {
			right = fault.CodeOf(err) == fault.Unavailable && strings.Contains(err.Error(), test.outage)
		}
		if !right {
			t.Errorf("%d %s gave %v", test.status, test.body, err)
		}
	}
}

func TestAModelThatTurnsOutToThinkIsAskedAgainWithRoom(t *testing.T) {
	requests := 0
	serveCompatible(t, oneModel, func(request string) (int, string) {
		requests++
		switch {
		case requests == 1:
			return http.StatusServiceUnavailable, "loading"
		case strings.Contains(request, `"max_tokens":5,`):
			return 200, `{"choices": [{"message": {"reasoning_content": "Let me"}, "finish_reason": "length"}]}`
		}
		return 200, `{"choices": [{"message": {"reasoning_content": "Let me see.", "content": "yes"}, "finish_reason": "stop"}]}`
	})
	model := onlyModel(t)
	for _, wantRequests := range []int{3, 4} {
		text, confidence, err := model.Choose(t.Context(), Request{User: "Is it?", MaxTokens: 5}, "yes", "no")
		if text != "yes" || confidence != unknown || requests != wantRequests {
			t.Errorf("after %d requests: %q, %v, %v", requests, text, confidence, err)
		}
	}
}

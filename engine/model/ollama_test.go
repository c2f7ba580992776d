package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/fault"
)

const twoModels = `{"name": "wordcloud:latest", "capabilities": ["completion"]},
	{"name": "embed:latest", "capabilities": ["embedding"]}`

// serve lists the models, and leaves one path to handle.
func serve(t *testing.T, models, path string, handle http.HandlerFunc) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == path {
			handle(w, r)
			return
		}
		_, _ = fmt.Fprintf(w, `{"models": [%s]}`, models)
	}))
	t.Cleanup(server.Close)
	t.Setenv("OLLAMA_HOST", server.URL)
	t.Setenv("ASSAY_MODEL", "")
	t.Setenv("ASSAY_MODEL_URL", "")
}

// wantFound takes a want with a space in it for a part of an error, and any other for the model's name.
func wantFound(t *testing.T, name, want string) {
	t.Helper()
	found, err := Find(t.Context(), name)
	rightModel := err == nil && found.Name == want
	rightError := err != nil && strings.Contains(want, " ") && strings.Contains(err.Error(), want)
	if !rightModel && !rightError {
		t.Errorf("%q gave %+v, %v; want %s", name, found, err, want)
	}
}

func TestNamesAreReadAsOllamaReadsThem(t *testing.T) {
	serve(t, twoModels+`, {"name": "big:120b-cloud"}`, "", nil)
	spellings := []string{"", "WordCloud", "wordcloud:local", "library/wordcloud", "registry.ollama.ai/library/wordcloud:latest"}
	for _, name := range spellings {
		wantFound(t, name, "wordcloud:latest")
	}
	for _, name := range []string{"wordcloud:cloud", "big:120b-CLOUD", "big:120b-cloud:local"} {
		wantFound(t, name, "in the cloud")
	}
	wantFound(t, "someone/wordcloud", "has no model")
	serve(t, twoModels, "/api/show", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"capabilities": ["embedding"]}`)
	})
	wantFound(t, "embed", "cannot chat")
}

func TestHosts(t *testing.T) {
	for name, want := range map[string]bool{
		"ollama.com": true, "Ollama.com.": true, "api.ollama.com": true, "myollama.com": false, "localhost": false,
	} {
		if isCloudHost(name) != want {
			t.Errorf("isCloudHost(%s) is not %t", name, want)
		}
	}
	t.Setenv("OLLAMA_HOST", "http://me:hunter2@127.0.0.1:1")
	_, _, err := configured(t.Context())
	if fault.CodeOf(err) != fault.Invalid || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a password gave %v", err)
	}
	serve(t, twoModels, "/api/tags", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	wantFound(t, "", "403 Forbidden")
	serve(t, twoModels, "/api/tags", http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect).ServeHTTP)
	wantFound(t, "", "307 Temporary Redirect")
}

func TestAnOutageIsToldFromABadReply(t *testing.T) {
	for _, test := range []struct {
		status       int
		body, outage string
	}{
		{502, "", "502 Bad Gateway"},
		{307, "", "307 Temporary Redirect"},
		{200, "", "empty"},
		{500, `{"error": "prediction aborted, token repeat limit reached"}`, ""},
	} {
		serve(t, twoModels, "/api/chat", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(test.status)
			_, _ = fmt.Fprint(w, test.body)
		})
		found, err := Find(t.Context(), "")
		if err != nil {
			t.Fatal(err)
		}
		_, err = found.Ask(t.Context(), Request{User: "Hi", MaxTokens: 1})
		right := errors.Is(err, ErrCutShort)
		if test.outage != "" {
			right = fault.CodeOf(err) == fault.Unavailable && strings.Contains(err.Error(), test.outage)
		}
		if !right {
			t.Errorf("%d %s gave %v", test.status, test.body, err)
		}
	}
}

func TestAModelThatMustThinkGetsRoomAndStaysLoaded(t *testing.T) {
	var sent struct {
		Think     *bool
		KeepAlive string `json:"keep_alive"`
		Options   struct {
			Tokens int `json:"num_predict"`
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewDecoder(r.Body).Decode(&sent)
		_, _ = fmt.Fprint(w, `{"models": [{"name": "deep:latest"}], "thinking": {"values": ["low", "high"], "default": "low"}, `+
			`"message": {"thinking": "Hm.", "content": "Hi"}, "done": true, "done_reason": "stop"}`)
	}))
	defer server.Close()
	t.Setenv("OLLAMA_KEEP_ALIVE", "")
	model, err := Find(WithHost(t.Context(), &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}), "")
	if err != nil {
		t.Fatal(err)
	}
	text, err := model.Ask(t.Context(), Request{User: "Hi", MaxTokens: 10})
	if text != "Hi" || sent.Think != nil || sent.Options.Tokens != 10+thinkingTokens || sent.KeepAlive != "30m0s" {
		t.Errorf("sent %+v, and got %q, %v", sent, text, err)
	}
}

// Package modeltest is a fake Ollama, for injecting faults and for quick tests.
package modeltest

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"testing"

	"github.com/assay-eval/assay/engine/model"
)

// Reply is the fake's answer to one chat request.
type Reply struct {
	Content string
	// Fields replace those of a normal reply, as in {"done_reason": "length"}.
	Fields map[string]any
	// Status, if set, makes the reply an error whose message is Content.
	Status int
}

// Start is Serve for code that takes no context from the test: it points OLLAMA_HOST at the fake until the test ends.
// Such a test cannot run in parallel.
func Start(t *testing.T, chat func(request string) Reply) *httptest.Server {
	t.Helper()
	_, server := Serve(t, chat)
	t.Setenv("OLLAMA_HOST", server.URL)
	t.Setenv("ASSAY_MODEL", "")
	t.Setenv("ASSAY_MODEL_URL", "")
	return server
}

// Serve offers a local model "fake" and a cloud model "far" until the test ends, and returns
// a context in which model.Find asks for them. chat gets the JSON body of each chat request.
func Serve(t *testing.T, chat func(request string) Reply) (context.Context, *httptest.Server) {
	t.Helper()
	send := func(w http.ResponseWriter, body map[string]any) { _ = json.NewEncoder(w).Encode(body) }
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/tags", func(w http.ResponseWriter, _ *http.Request) {
		send(w, map[string]any{"models": []map[string]string{
			{"name": "fake:latest", "digest": "f00d"},
			{"name": "far:latest", "digest": "beef", "remote_host": "https://cloud.invalid"},
		}})
	})
	routes.HandleFunc("POST /api/show", func(w http.ResponseWriter, _ *http.Request) {
		send(w, map[string]any{"model_info": map[string]any{"general.architecture": "fake", "fake.context_length": 4096}})
	})
	routes.HandleFunc("POST /api/chat", func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		reply := chat(string(request))
		message := map[string]string{"role": "assistant", "content": reply.Content}
		body := map[string]any{"message": message, "done": true, "done_reason": "stop", "logprobs": sureOf(reply.Content)}
		maps.Copy(body, reply.Fields)
		if reply.Status != 0 {
			w.WriteHeader(reply.Status)
			body = map[string]any{"error": reply.Content}
		}
		send(w, body)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	host := &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}
	return model.WithHost(t.Context(), host), server
}

// sureOf gives the verdict of a reply the odds of a model that has little doubt. Other replies get none.
func sureOf(content string) []any {
	var reply struct{ Verdict string }
	if json.Unmarshal([]byte(content), &reply) != nil || reply.Verdict == "" {
		return nil
	}
	if reply.Verdict == "no" { // the judge asks more of a no
		return Odds(reply.Verdict, 0.9999)
	}
	return Odds(reply.Verdict, 0.99)
}

// Odds is the "logprobs" field of a reply whose verdict has that probability. The rest goes to the opposite verdict.
func Odds(verdict string, probability float64) []any {
	opposite := "no"
	if verdict == "no" {
		opposite = "yes"
	}
	rival := map[string]any{"token": opposite, "logprob": math.Log(1 - probability)}
	return []any{map[string]any{"token": verdict, "logprob": math.Log(probability), "top_logprobs": []any{rival}}}
}

// RealModel returns the name of the real model that make test set up, or skips the test.
func RealModel(t *testing.T) string {
	t.Helper()
	name := os.Getenv("ASSAY_TEST_MODEL")
	if name == "" {
		t.Skip("no real model: make test sets one up, as ASSAY_TEST_MODEL")
	}
	return name
}

// RealCompatibleModel points ASSAY_MODEL_URL at the llama.cpp server that make test-all started, or skips the test.
// Such a test cannot run in parallel. It returns the model's name.
func RealCompatibleModel(t *testing.T) string {
	t.Helper()
	name := RealModel(t)
	address := os.Getenv("ASSAY_TEST_MODEL_URL")
	if address == "" {
		t.Skip("no llama.cpp server: make test-all starts one, as ASSAY_TEST_MODEL_URL")
	}
	t.Setenv("ASSAY_MODEL_URL", address)
	t.Setenv("OLLAMA_HOST", "127.0.0.1:0") // so that Ollama cannot stand in for it
	return name
}

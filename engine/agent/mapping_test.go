package agent_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

// recordingServer answers every request with one reply, and passes on each path and body.
func recordingServer(t *testing.T, reply string) (url string, requests chan string) {
	t.Helper()
	requests = make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r.URL.RequestURI() + " " + string(must(io.ReadAll(r.Body)))
		fmt.Fprint(w, reply)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestARequestIsFilledInAsJSON(t *testing.T) {
	t.Parallel()
	url, requests := recordingServer(t, `{"out": {"query": "SELECT 1", "text": "One.", "id": 41}}`)
	client := connect(t, newWorkspace(t, engine.Options{}), `connection:
  url: `+url+`
  request:
    input: {text: "{{question}}", note: "In {{ dialect }}: {{question}}", 7: [2025-10-20, 1.5, null]}
    chat: "{{messages}}"
    thread: "{{thread}}"
  reply: {sql: out.query, answer: $.out.text, thread: out.id}`)
	first := must(client.Ask(t.Context(), agent.Request{Question: `a", "b": {{dialect}}`}))
	const question = `a\", \"b\": {{dialect}}`
	want := `/ {"chat":[{"content":"` + question + `","role":"user"}],` +
		`"input":{"7":["2025-10-20",1.5,null],"note":"In duckdb: ` + question + `","text":"` + question + `"}}` + "\n"
	if got := <-requests; got != want || first.SQL != "SELECT 1" || first.Text != "One." {
		t.Errorf("it sent %s and read %+v", got, first.Answer)
	}
	must(client.Ask(t.Context(), agent.Request{Question: "And?", Conversation: first.Conversation}))
	wantIn(t, <-requests, `"thread":"41"`, "{\"content\":\"One.\\n\\n```sql\\nSELECT 1\\n```\",\"role\":\"assistant\"}")
}

func TestASessionLastsForOneConversation(t *testing.T) {
	t.Parallel()
	url, requests := recordingServer(t, `{"sql": "SELECT 1"}`)
	workspace := newWorkspace(t, engine.Options{})
	client := connect(t, workspace, `connection: {url: '`+url+`', request: {q: "{{question}}", s: "{{session}}"}}`)
	first := must(client.Ask(t.Context(), agent.Request{Question: "Hi"}))
	must(client.Ask(t.Context(), agent.Request{Question: "Hi", Conversation: first.Conversation}))
	must(client.Ask(t.Context(), agent.Request{Question: "Hi"}))
	if opening, followUp, other := <-requests, <-requests, <-requests; opening != followUp || opening == other {
		t.Errorf("it sent %s, %s and %s", opening, followUp, other)
	}
	forgetful := connect(t, workspace, `connection: {url: '`+url+`', request: {q: "{{question}}"}}`)
	followUp := agent.Request{Question: "And?", Conversation: first.Conversation}
	wantIn(t, outcome(t, workspace, forgetful, followUp), "not told the earlier turns")
}

func TestRepliesAreReadByTheirPaths(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const fence = "```"
	many := "[" + strings.Repeat("[1],", 1000) + "[1]]"
	for _, test := range []struct{ paths, reply, want string }{
		{`{sql: "a[-1].q"}`, `{"a": [{"q": "no"}, {"q": "SELECT 2"}]}`, `"status":"answered","sql":"SELECT 2"`},
		{`{sql: 0.call.sql}`, `[{"call": "{\"sql\": \"SELECT '\\u00733cret/+ x'\"}"}]`, `"sql":"SELECT '`},
		{`{sql: typo, answer: text}`, `{"text": "Hm."}`, "nothing at typo, the path of sql"},
		{`{sql: typo}`, `{"sql": "SELECT 1"}`, `"status":"unusable"`},
		{`{sql: q}`, `{"q": 7}`, `"status":"unusable"`},
		{`{sql: q, error: e}`, `{"q": "SELECT x", "e": {"code": 3}}`, `"status":"failed"`},
		{`{answer: t}`, `{"t": "So:\n` + fence + `sql\nSELECT 3\n` + fence + `"}`, `"sql":"SELECT 3"`},
		{`{rows: r}`, `{"r": [{"n": 9007199254740993, "a": "x"}, {"a": "y"}]}`, `[["x",9007199254740993],["y",null]]`},
		{`{rows: r, columns: c}`, `{"c": [{"name": "n"}, "a"], "r": [{"a": "x", "n": 1}]}`, `"rows":[[1,"x"]]`},
		{`{rows: r, columns: c}`, `{"c": ["n"], "r": []}`, `"rows":[],"truncated":false`},
		{`{rows: r, columns: c}`, `{"c": ["n"], "r": [{"other": 1}]}`, "do not fit its columns"},
		{`{rows: r}`, `{"r": ` + many + `}`, `[1]],"truncated":true`},
		{`{rows: r, truncated: more}`, `{"r": [[1]], "more": true}`, `[[1]],"truncated":true`},
		{`{sql: q, input_tokens: cost.in}`, `{"q": "", "cost": {"in": 12}}`, `"tokens":{"input":12,"output":0}`},
		{`{}`, `{"sql": "SELECT 1", "usage": {"input_tokens": 3, "output_tokens": 4}}`, `"tokens":{"input":3,"output":4}`},
	} {
		url, _ := recordingServer(t, strings.Replace(test.reply, "3cret/+ x", secret[1:], 1))
		client := connect(t, workspace, "connection: {token_env: BOT_TOKEN, url: '"+url+"', reply: "+test.paths+"}")
		wantIn(t, outcome(t, workspace, client, agent.Request{Question: "Hi"}), test.want)
	}
}

func TestConnectionsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	for connection, want := range map[string]string{
		`request: {q: {{question}}}`:                   "put a placeholder in quotes",
		`request: {q: "{{question}}", r: "{{query}}"}`: "no placeholder {{query}}",
		`request: {q: hello}`:                          "must have",
		`request: {q: "{{question}}", api_key: abc}`:   "a secret does not belong",
		`reply: {sql: a, query: b}`:                    `check "query"`,
		`reply: {thread: a}`:                           "where sql, answer or rows is",
		`openai_model: m, mcp_tool: t`:                 "not with command or mcp_tool",
		`openai_model: m, request: {stream: true}`:     "assay sets model and stream",
		`genie_space: s, mcp_tool: t`:                  "genie_space goes with none",
	} {
		_, err := importText(t, workspace, "connection: {url: 'http://127.0.0.1', "+connection+"}")
		wantIn(t, fmt.Sprint(err), want)
	}
}

func completion(finish, message string) string {
	const form = `{"choices": [{"finish_reason": %q, "message": %s}], "usage": {"prompt_tokens": 30, "completion_tokens": 8}}`
	return fmt.Sprintf(form, finish, strings.ReplaceAll(message, "~", "```"))
}

func TestAChatModelGetsTheConversation(t *testing.T) {
	t.Parallel()
	url, requests := recordingServer(t, completion("stop", `{"content": "~sql\nSELECT 1\n~"}`))
	workspace := newWorkspace(t, engine.Options{})
	client := connect(t, workspace, `connection: {url: '`+url+`/v1/?v=2', openai_model: small,
  request: {temperature: 0, messages: [{role: system, content: "Write {{dialect}}."}]}}`)
	first := must(client.Ask(t.Context(), agent.Request{Question: "One?"}))
	<-requests
	second := must(client.Ask(t.Context(), agent.Request{Question: "Two?", Conversation: first.Conversation}))
	want := `/v1/chat/completions?v=2 {"messages":[{"content":"Write duckdb.","role":"system"},` +
		`{"content":"One?","role":"user"},` +
		"{\"content\":\"```sql\\nSELECT 1\\n```\",\"role\":\"assistant\"}," +
		`{"content":"Two?","role":"user"}],"model":"small","stream":false,"temperature":0}`
	if got := <-requests; got != want {
		t.Errorf("it sent %s", got)
	}
	stored := must(agent.GetMessage(t.Context(), workspace, second.ID))
	wantIn(t, asJSON(stored), `"sql":"SELECT 1"`, `"tokens":{"input":30,"output":8}`)
}

func TestAChatModelsQueryIsTakenFromItsWords(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	for reply, want := range map[string]string{
		completion("stop", `{"content": "<think>~sql\n0~</think>~\nselect 1~ is ~text\n1~"}`): "answered select 1",
		completion("stop", `{"content": [{"type": "text", "text": "WITH a AS (x) y"}]}`):      "answered WITH a AS (x) y",
		completion("stop", `{"content": "Select a region first.\n~json\n{}\n~"}`):             "answered ",
		completion("stop", `{"content": null, "refusal": "No."}`):                             "answered ",
		completion("stop", `{"content": "~sql\nSELECT 1\n~ or ~sql\nSELECT 2\n~"}`):           "unusable ",
		completion("length", `{"content": "~sql\nSELECT 1 FROM"}`):                            "unusable ",
		completion("tool_calls", `{"content": "Let me look."}`):                               "unusable ",
		completion("stop", `{"content": ""}`):                                                 "unusable ",
		`{"choices": []}`:                                                                     "unusable ",
	} {
		url, _ := recordingServer(t, reply)
		client := connect(t, workspace, "connection: {openai_model: m, url: '"+url+"'}")
		if m := must(client.Ask(t.Context(), agent.Request{Question: "Hi"})); m.Status+" "+m.SQL != want {
			t.Errorf("%s gave %+v", reply, m.Answer)
		}
	}
}

// mcpServer has tools of several forms, and wants a token.
func mcpServer(t *testing.T) string {
	t.Helper()
	type asked struct {
		Prompt   string              `json:"prompt"`
		Messages []map[string]string `json:"history,omitempty"`
	}
	type pair struct {
		A string `json:"a"`
		B string `json:"b"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "bot"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "ask"}, func(_ context.Context, _ *mcp.CallToolRequest, in asked) (
		*mcp.CallToolResult, any, error,
	) {
		if in.Prompt == "fail" {
			return nil, nil, errors.New("no model at " + secret)
		}
		return nil, map[string]any{"sql": fmt.Sprintf("SELECT '%s', %d", in.Prompt, len(in.Messages)), "rows": [][]int{{7}}}, nil
	})
	mcp.AddTool(server, &mcp.Tool{Name: "pair"}, func(_ context.Context, _ *mcp.CallToolRequest, in pair) (
		*mcp.CallToolResult, any, error,
	) {
		text := &mcp.TextContent{Text: "With " + secret + ":\n```sql\nSELECT '" + in.A + in.B + "'\n```"}
		return &mcp.CallToolResult{Content: []mcp.Content{text}}, nil, nil
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+secret {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(web.Close)
	return web.URL
}

func TestMCPTools(t *testing.T) {
	t.Parallel()
	workspace, url := newWorkspace(t, engine.Options{}), mcpServer(t)
	with := func(settings string) *agent.Client {
		return connect(t, workspace, "connection: {url: '"+url+"', "+settings+"}")
	}
	const tool = "token_env: BOT_TOKEN, mcp_tool: "
	first := must(with(tool+"ask").Ask(t.Context(), agent.Request{Question: "Hi"}))
	wantIn(t, asJSON(first), `"sql":"SELECT 'Hi', 0"`, `"rows":[[7]]`)
	for _, test := range []struct{ settings, question, want string }{
		{tool + "ask", "More", `"sql":"SELECT 'More', 1"`},
		{tool + "ask", "fail", `"status":"unusable".*the tool failed: no model at \[secret\]`},
		{tool + `pair, request: {a: "{{question}}", b: "!"}`, "Hi", `"sql":"SELECT 'Hi!'"`},
		{tool + "pair", "Hi", `unavailable.*parameters of pair \(a, b\)`},
		{tool + "other", "Hi", "unavailable.*set mcp_tool to one of ask, pair"},
		{"mcp_tool: ask", "Hi", "unavailable.*Unauthorized"},
	} {
		followUp := agent.Request{Question: test.question, Conversation: first.Conversation}
		got := outcome(t, workspace, with(test.settings), followUp)
		if !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%s gave %s", test.settings, got)
		}
	}
	broken := connect(t, workspace, `connection: {mcp_tool: ask, command: [sh, -c, "echo no module >&2"]}`)
	wantIn(t, outcome(t, workspace, broken, agent.Request{Question: "Hi"}), "unavailable", "its command last wrote: no module")
}

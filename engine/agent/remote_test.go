package agent_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

const secret = "s3cret/value+1"

func shell(script string, arguments ...string) string {
	return "connection: {secret_env: BOT_PASS, command: " + asJSON(append([]string{"sh", "-c", script}, arguments...)) + "}"
}

// outcome returns an answer or error as text, having checked that nothing stored holds the secret.
func outcome(t *testing.T, workspace *engine.Workspace, client *agent.Client, request agent.Request) string {
	t.Helper()
	var id int64
	request.Progress = func(m agent.Message) { id = m.ID }
	m, err := client.Ask(t.Context(), request)
	text := fmt.Sprint(asJSON(m), fault.CodeOf(err), ": ", err)
	if all := text + asJSON(must(agent.DiagnoseMessage(t.Context(), workspace, id))); strings.Contains(all, "s3cret") {
		t.Errorf("the secret is in %s", all)
	}
	return text
}

func TestCommands(t *testing.T) {
	t.Setenv("BOT_PASS", secret)
	t.Setenv("UNNAMED", "s3cret too")
	workspace := newWorkspace(t, engine.Options{})
	for script, want := range map[string]string{
		`printf '{"answer": %s}' "$(cat)"`:                                        `\"question\":\"$(date); 'x'\"`,
		`echo '{"sql": "SELECT 1", "columns": ["n"], "rows": [[1]]}'`:             `"status":"answered","sql":"SELECT 1","table":{"columns":[{"name":"n","type":"DOUBLE"}],"rows":[[1]]`,
		`echo '{"answer": "Which?", "asked_back": true}'`:                         `"status":"asked_back"`,
		`echo '{"error": "my model is down"}'`:                                    `"status":"unusable"`,
		`echo '{"query": "SELECT 1"}'`:                                            `"status":"unusable"`,
		`echo '{"sql": "SELECT 1"} and more'`:                                     `"status":"unusable"`,
		`yes`:                                                                     "limit of 32 MB",
		`env >&2; echo "{\"answer\": \"$BOT_PASS\", \"steps\": [\"$BOT_PASS\"]}"`: `"text":"[secret]"`,
		`echo "bad key $BOT_PASS" >&2; exit 3`:                                    "unavailable: the agent did not answer: its command ended with exit status 3: bad key [secret]",
	} {
		wantIn(t, outcome(t, workspace, connect(t, workspace, shell(script), ""), agent.Request{Question: "$(date); 'x'"}), want)
	}
}

func TestASlowCommandIsKilledWithItsChildren(t *testing.T) {
	t.Setenv("BOT_PASS", secret)
	workspace, pipe := newWorkspace(t, engine.Options{AskTimeout: time.Second}), filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	childEnded := make(chan []byte)
	go func() { childEnded <- must(os.ReadFile(pipe)) }()
	client := connect(t, workspace, shell(`(sleep 30; echo survived) > "$0" & wait`, pipe), "")
	wantIn(t, outcome(t, workspace, client, agent.Request{Question: "Hi"}), "unavailable: the agent did not answer within 1s")
	if said := <-childEnded; len(said) > 0 {
		t.Errorf("its child %s", said)
	}
}

func TestEndpoints(t *testing.T) {
	t.Setenv("BOT_TOKEN", secret)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect to another host was followed") }))
	defer other.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch token := r.Header.Get("Authorization"); r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/ask", http.StatusTemporaryRedirect)
		case "/away":
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		case "/denied":
			http.Error(w, "no such "+token, http.StatusUnauthorized)
		default:
			fmt.Fprintf(w, `{"answer": "%s %s"}`, strings.ReplaceAll(token, "/", `\u002f`), r.Header.Get("Team"))
		}
	}))
	defer server.Close()
	workspace := newWorkspace(t, engine.Options{})
	for path, want := range map[string]string{
		"/ask": `"text":"Bearer [secret] blue"`, "/moved": `"status":"answered"`, "/away": "does not follow", "/denied": "unavailable: the agent did not answer: 401 Unauthorized: no such Bearer [secret]",
	} {
		client := connect(t, workspace, fmt.Sprintf("connection: {url: '%s', token_env: BOT_TOKEN, headers: {Team: blue}}", server.URL+path), "")
		wantIn(t, outcome(t, workspace, client, agent.Request{Question: "Hi"}), want)
	}
}

// exchange is a request that a mock expects next, and its reply.
type exchange struct {
	request string
	status  int
	reply   string
}

func TestGenieConversation(t *testing.T) {
	t.Setenv("BOT_TOKEN", secret)
	var expected []exchange
	var lock sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lock.Lock()
		defer lock.Unlock()
		got := strings.TrimSpace(r.Method + " " + r.URL.RequestURI() + " " + string(must(io.ReadAll(r.Body))))
		if len(expected) == 0 || got != expected[0].request || r.Header.Get("Authorization") != "Bearer "+secret || r.Header.Get("X-Databricks-Workspace-Id") != "1" {
			t.Errorf("got %s, want %v", got, expected)
			return
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(expected[0].status)
		fmt.Fprint(w, expected[0].reply)
		expected = expected[1:]
	}))
	defer server.Close()
	workspace := newWorkspace(t, engine.Options{})
	client := connect(t, workspace, fmt.Sprintf("connection: {url: '%s/?o=1', genie_space: S, token_env: BOT_TOKEN}", server.URL), "")
	play := func(conversation int64, exchanges ...exchange) string {
		lock.Lock()
		expected = exchanges
		lock.Unlock()
		return outcome(t, workspace, client, agent.Request{Question: "Hi", Conversation: conversation})
	}
	const (
		start   = `POST /api/2.0/genie/spaces/S/start-conversation {"content":"Hi"}`
		message = "/api/2.0/genie/spaces/S/conversations/C/messages/M"
		query   = `"attachments": [{"attachment_id": "A", "query": {"query": "SELECT :n", "parameters": [{"keyword": "n", "value": "5", "sql_type": "INT"}]}}]`
		rows    = `{"statement_response": {"statement_id": "T", "status": {"state": "SUCCEEDED"},
			"manifest": {"schema": {"columns": [{"name": "n", "type_name": "LONG"}]}}, "result": {"data_array": [["5"]], "next_chunk_index": 1}}}`
	)
	started, lastChunk := exchange{start, 200, `{"conversation_id": "C", "message_id": "M"}`}, exchange{"GET /api/2.0/sql/statements/T/result/chunks/1", 200, `{"data_array": [[null]]}`}
	polled := func(reply string) exchange { return exchange{"GET " + message, 200, reply} }
	wantIn(t, play(0, exchange{start, 429, ""}, started, polled(`{"status": "ASKING_AI"}`), exchange{"GET " + message, 502, ""}, polled(`{"status": "COMPLETED", `+query+"}"),
		exchange{"GET " + message + "/attachments/A/query-result", 200, rows}, lastChunk), `"sql":"SELECT CAST('5' AS INT)"`, `"rows":[[5],[null]]`, `"text":"n: 5`)
	wantIn(t, play(1, exchange{`POST /api/2.0/genie/spaces/S/conversations/C/messages {"content":"Hi"}`, 200, `{"id": "M"}`},
		polled(`{"status": "QUERY_RESULT_EXPIRED", `+query+"}"), exchange{"POST " + message + "/attachments/A/execute-query", 200, `{"statement_response": {"status": {"state": "PENDING"}}}`},
		exchange{"GET " + message + "/attachments/A/query-result", 200, rows}, lastChunk), `"rows":[[5],[null]]`)
	completed := polled(`{"status": "COMPLETED", ` + query + "}")
	fetched := func(statement string) exchange {
		return exchange{"GET " + message + "/attachments/A/query-result", 200, `{"statement_response": {"statement_id": "T", ` + statement + "}}"}
	}
	wantIn(t, play(0, started, completed, fetched(`"status": {"state": "CLOSED"}`), exchange{"POST " + message + "/attachments/A/execute-query", 200, rows}, lastChunk), `"rows":[[5],[null]]`)
	wantIn(t, play(0, started, completed, fetched(`"status": {"state": "FAILED", "error": {"error_code": "BAD_REQUEST", "message": "No n."}}`)), `"status":"failed"`, "No n.")
	wantIn(t, play(0, started, completed, fetched(`"status": {"state": "FAILED", "error": {"error_code": "IO_ERROR", "message": "Disk."}}`)), "unavailable: ", "Disk.")
	counted := fetched(`"status": {"state": "SUCCEEDED"}, "manifest": {"total_row_count": 2, "schema": {"columns": [{"name": "n"}]}}`)
	firstChunk := func(reply string) exchange {
		return exchange{"GET /api/2.0/sql/statements/T/result/chunks/0", 200, reply}
	}
	wantIn(t, play(0, started, completed, counted, firstChunk(`{"data_array": [["a"]]}`)), `"rows":[["a"]],"truncated":true`)
	wantIn(t, play(0, started, completed, counted, firstChunk(`{"external_links": [{}]}`)), "unavailable: ", "sends none")
	wantIn(t, play(0, started, polled(`{"status": "COMPLETED", "attachments": [{"attachment_id": "A", "query": {"query": "SELECT j:a, :a, :b, ':a'",
		"parameters": [{"keyword": "a"}, {"keyword": "b", "value": ""}]}}]}`), fetched(`"status": {"state": "SUCCEEDED"}`)), `"SELECT j:a, CAST(NULL AS STRING), CAST('' AS STRING), ':a'"`)
	for reply, want := range map[string]string{
		`{"status": "FAILED", "error": {"type": "SQL_EXECUTION_EXCEPTION"}, ` + query + "}": `"status":"failed"`,
		`{"status": "FAILED", "error": {"type": "CONTEXT_EXCEEDED_EXCEPTION"}}`:             `"status":"unusable"`,
		`{"status": "FAILED", "error": {"type": "WAREHOUSE_NOT_FOUND_EXCEPTION"}}`:          "unavailable: ",
		`{"status": "CANCELLED"}`: "unavailable: ",
		`<html>Log in</html>`:     "unavailable: ",
		`{"status": "COMPLETED", "attachments": [{"text": {"content": "Which?", "purpose": "FOLLOW_UP_QUESTION"}}]}`: `"status":"asked_back"`,
	} {
		wantIn(t, play(0, started, polled(reply)), want)
	}
}

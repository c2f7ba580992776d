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
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	for _, test := range []struct{ script, want string }{
		{`printf '{"answer": %s}' "$(cat)"`, `\"question\":\"$(date); 'x'\"`},
		{`echo '{"sql": "SELECT 1", "columns": ["n"], "rows": [[1]]}'`,
			`"status":"answered","sql":"SELECT 1","table":{"columns":[{"name":"n","type":"DOUBLE"}],"rows":[[1]]`},
		{`echo '{"answer": "Which?", "asked_back": true}'`, `"status":"asked_back"`},
		{`echo '{"error": "my model is down"}'`, `"status":"unusable"`},
		{`echo '{"query": "SELECT 1"}'`, `"status":"unusable"`},
		{`echo '{"sql": "SELECT 1"} and more'`, `"status":"unusable"`},
		{`yes`, "limit of 32 MB"},
		{`env >&2; echo "{\"answer\": \"$BOT_PASS\", \"steps\": [\"$BOT_PASS\"]}"`, `"text":"[secret]"`},
		{`echo "bad key $BOT_PASS" >&2; exit 3`,
			"unavailable: the agent did not answer: its command ended with exit status 3: bad key [secret]"},
	} {
		client := connect(t, workspace, shell(test.script))
		wantIn(t, outcome(t, workspace, client, agent.Request{Question: "$(date); 'x'"}), test.want)
	}
}

func TestASlowCommandIsKilledWithItsChildren(t *testing.T) {
	t.Parallel()
	workspace, pipe := newWorkspace(t, engine.Options{AskTimeout: time.Second}), filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	// Opened so, it does not wait for a child that a busy machine never got to start.
	fromChild := must(os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0))
	defer fromChild.Close()
	client := connect(t, workspace, shell(`(sleep 30; echo survived) > "$0" & wait`, pipe))
	wantIn(t, outcome(t, workspace, client, agent.Request{Question: "Hi"}), "unavailable: the agent did not answer within 1s")
	if said := must(io.ReadAll(fromChild)); len(said) > 0 {
		t.Errorf("its child %s", said)
	}
}

func TestEndpoints(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a redirect to another host was followed")
	}))
	defer other.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := r.Header.Get("Authorization")
		switch r.URL.Path {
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
		"/ask":    `"text":"Bearer [secret] blue"`,
		"/moved":  `"status":"answered"`,
		"/away":   "does not follow",
		"/denied": "unavailable: the agent did not answer: 401 Unauthorized: no such Bearer [secret]",
	} {
		definition := fmt.Sprintf("connection: {url: '%s', token_env: BOT_TOKEN, headers: {Team: blue}}", server.URL+path)
		client := connect(t, workspace, definition)
		wantIn(t, outcome(t, workspace, client, agent.Request{Question: "Hi"}), want)
	}
}

// exchange is a request that a mock expects next, and its reply.
type exchange struct {
	request string
	status  int
	reply   string
}

// mockGenie connects to a space of a mock. Its play asks a question, which must cause just those exchanges.
func mockGenie(t *testing.T) (play func(conversation int64, exchanges ...exchange) string) {
	var expected []exchange
	var lock sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lock.Lock()
		defer lock.Unlock()
		got := strings.TrimSpace(r.Method + " " + r.URL.RequestURI() + " " + string(must(io.ReadAll(r.Body))))
		loggedIn := r.Header.Get("Authorization") == "Bearer "+secret && r.Header.Get("X-Databricks-Workspace-Id") == "1"
		if len(expected) == 0 || got != expected[0].request || !loggedIn {
			t.Errorf("got %s, want %v", got, expected)
			return
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(expected[0].status)
		fmt.Fprint(w, expected[0].reply)
		expected = expected[1:]
	}))
	t.Cleanup(server.Close)
	workspace := newWorkspace(t, engine.Options{})
	client := connect(t, workspace, fmt.Sprintf("connection: {url: '%s/?o=1', genie_space: S, token_env: BOT_TOKEN}", server.URL))
	return func(conversation int64, exchanges ...exchange) string {
		lock.Lock()
		expected = exchanges
		lock.Unlock()
		return outcome(t, workspace, client, agent.Request{Question: "Hi", Conversation: conversation})
	}
}

const (
	genieMessage = "/api/2.0/genie/spaces/S/conversations/C/messages/M"
	withQuery    = `"attachments": [{"attachment_id": "A",
		"query": {"query": "SELECT :n", "parameters": [{"keyword": "n", "value": "5", "sql_type": "INT"}]}}]`
	// firstRow is a statement whose second row is in lastChunk.
	firstRow = `"status": {"state": "SUCCEEDED"}, "manifest": {"schema": {"columns": [{"name": "n", "type_name": "LONG"}]}},
		"result": {"data_array": [["5"]], "next_chunk_index": 1}`
	bothRows = `"rows":[[5],[null]]`
)

var (
	started = exchange{
		`POST /api/2.0/genie/spaces/S/start-conversation {"content":"Hi"}`, 200, `{"conversation_id": "C", "message_id": "M"}`,
	}
	completed = polled(`{"status": "COMPLETED", ` + withQuery + "}")
	lastChunk = chunk(1, `{"data_array": [[null]]}`)
)

func polled(reply string) exchange { return exchange{"GET " + genieMessage, 200, reply} }

func fetched(statement string) exchange {
	reply := `{"statement_response": {"statement_id": "T", ` + statement + "}}"
	return exchange{"GET " + genieMessage + "/attachments/A/query-result", 200, reply}
}

func ranAgain(statement string) exchange {
	return exchange{"POST " + genieMessage + "/attachments/A/execute-query", 200, fetched(statement).reply}
}

func chunk(index int, reply string) exchange {
	return exchange{fmt.Sprint("GET /api/2.0/sql/statements/T/result/chunks/", index), 200, reply}
}

func TestGenieConversation(t *testing.T) {
	t.Parallel()
	play := mockGenie(t)
	tooMany, badGateway := exchange{started.request, 429, ""}, exchange{"GET " + genieMessage, 502, ""}
	first := play(0, tooMany, started, polled(`{"status": "ASKING_AI"}`), badGateway, completed, fetched(firstRow), lastChunk)
	wantIn(t, first, `"sql":"SELECT CAST('5' AS INT)"`, bothRows, `"text":"n: 5`)

	followedUp := exchange{`POST /api/2.0/genie/spaces/S/conversations/C/messages {"content":"Hi"}`, 200, `{"id": "M"}`}
	expired := polled(`{"status": "QUERY_RESULT_EXPIRED", ` + withQuery + "}")
	second := play(1, followedUp, expired, ranAgain(`"status": {"state": "PENDING"}`), fetched(firstRow), lastChunk)
	wantIn(t, second, bothRows)
}

func TestGenieStatements(t *testing.T) {
	t.Parallel()
	play := mockGenie(t)
	closed := fetched(`"status": {"state": "CLOSED"}`)
	wantIn(t, play(0, started, completed, closed, ranAgain(firstRow), lastChunk), bothRows)

	badQuery := fetched(`"status": {"state": "FAILED", "error": {"error_code": "BAD_REQUEST", "message": "No n."}}`)
	wantIn(t, play(0, started, completed, badQuery), `"status":"failed"`, "No n.")
	badDisk := fetched(`"status": {"state": "FAILED", "error": {"error_code": "IO_ERROR", "message": "Disk."}}`)
	wantIn(t, play(0, started, completed, badDisk), "unavailable: ", "Disk.")

	counted := fetched(`"status": {"state": "SUCCEEDED"},
		"manifest": {"total_row_count": 2, "schema": {"columns": [{"name": "n"}]}}`)
	wantIn(t, play(0, started, completed, counted, chunk(0, `{"data_array": [["a"]]}`)), `"rows":[["a"]],"truncated":true`)
	wantIn(t, play(0, started, completed, counted, chunk(0, `{"external_links": [{}]}`)), "unavailable: ", "sends none")

	withParameters := polled(`{"status": "COMPLETED", "attachments": [{"attachment_id": "A",
		"query": {"query": "SELECT j:a, :a, :b, ':a'", "parameters": [{"keyword": "a"}, {"keyword": "b", "value": ""}]}}]}`)
	filledIn := play(0, started, withParameters, fetched(`"status": {"state": "SUCCEEDED"}`))
	wantIn(t, filledIn, `"SELECT j:a, CAST(NULL AS STRING), CAST('' AS STRING), ':a'"`)
}

func TestGenieMessagesWithNoRows(t *testing.T) {
	t.Parallel()
	play := mockGenie(t)
	for _, test := range []struct{ reply, want string }{
		{`{"status": "FAILED", "error": {"type": "SQL_EXECUTION_EXCEPTION"}, ` + withQuery + "}", `"status":"failed"`},
		{`{"status": "FAILED", "error": {"type": "CONTEXT_EXCEEDED_EXCEPTION"}}`, `"status":"unusable"`},
		{`{"status": "FAILED", "error": {"type": "WAREHOUSE_NOT_FOUND_EXCEPTION"}}`, "unavailable: "},
		{`{"status": "CANCELLED"}`, "unavailable: "},
		{`<html>Log in</html>`, "unavailable: "},
		{`{"status": "COMPLETED", "attachments": [{"text": {"content": "Which?", "purpose": "FOLLOW_UP_QUESTION"}}]}`,
			`"status":"asked_back"`},
	} {
		wantIn(t, play(0, started, polled(test.reply)), test.want)
	}
}

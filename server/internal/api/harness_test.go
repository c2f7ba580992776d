package api_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
	httpserver "github.com/assay-eval/assay/server/internal/serve"
)

const mostAsking = 12

// client calls a real server as one user.
type client struct {
	t           *testing.T
	http        *http.Client
	base, token string
	workspace   *engine.Workspace
	model       *model
}

// loaded has the files of a workspace with the tables t and wages. Copying them is much quicker than loading again.
var loaded = sync.OnceValue(func() fs.FS {
	folder := must(os.MkdirTemp("", "assay"))
	defer os.RemoveAll(folder)
	data, dir := filepath.Join(folder, "data"), filepath.Join(folder, "workspace")
	must(0, os.CopyFS(data, fstest.MapFS{
		"t.csv":     {Data: []byte("n,s\n1,=a\n2,b\n3,c\n")},
		"wages.csv": {Data: []byte("salary\n900\n")},
	}))
	workspace := must(engine.Open(dir, engine.Options{}))
	must(workspace.Load(context.Background(), []string{data}, engine.LoadOptions{}))
	must(0, workspace.Close())

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(0, archive.AddFS(os.DirFS(dir)))
	must(0, archive.Close())
	return must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))
})

// serve starts a server with small limits, on the tables t and wages.
func serve(t *testing.T) client {
	return serveWith(t, loaded(), engine.Options{MaxRows: 2, MaxExportBytes: 50_000}, nil)
}

// serveWith starts a server, with a model of its own, on a copy of a workspace's files.
func serveWith(t *testing.T, files fs.FS, options engine.Options, wrap func(net.Listener) net.Listener) client {
	folder := t.TempDir()
	must(0, os.CopyFS(folder, files))
	listener := must(httpserver.Listen("127.0.0.1:0"))
	c := client{
		t:         t,
		http:      &http.Client{Transport: &http.Transport{}},
		base:      "http://" + listener.Addr().String(),
		workspace: must(engine.Open(folder, options)),
		model:     startModel(t),
	}
	if wrap != nil {
		listener = wrap(listener)
	}
	// The server outlives the test's context, as it would wait for connections that are still open.
	ctx, stop := context.WithCancel(context.WithoutCancel(c.model.ctx))
	served := make(chan error)
	go func() {
		served <- httpserver.Serve(ctx, c.workspace, listener, httpserver.Options{MaxAsking: mostAsking, MaxUpload: 100_000})
	}()
	t.Cleanup(func() {
		c.http.CloseIdleConnections()
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
		_ = c.workspace.Close()
	})
	return c
}

// alter changes the stored state as no request can: as time, a kill or an earlier release would have left it.
func (c client) alter(statements string) {
	must(c.workspace.State().Exec(statements))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// send takes "METHOD /path body". A path that does not start with /api or /healthz is under /api/v1.
func (c client) send(line string, header ...string) *http.Response {
	parts := append(strings.SplitN(line, " ", 3), "")
	if !strings.HasPrefix(parts[1], "/api") && parts[1] != "/healthz" {
		parts[1] = "/api/v1" + parts[1]
	}
	request := must(http.NewRequestWithContext(c.t.Context(), parts[0], c.base+parts[1], strings.NewReader(parts[2])))
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	request.Host = request.Header.Get("Host")
	return must(c.http.Do(request)) //nolint:bodyclose // the caller does
}

func (c client) call(line string, header ...string) (int, string) {
	response := c.send(line, header...)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

type scenario struct {
	request string
	status  int
	reply   string // a part of it; with ! in front, what it must not have
}

func (c client) play(scenarios []scenario) {
	c.t.Helper()
	for _, s := range scenarios {
		part, absent := strings.CutPrefix(s.reply, "!")
		status, reply := c.call(s.request)
		if status != s.status || strings.Contains(reply, part) == absent {
			c.t.Errorf("%.200s\ngave %d %.900s\nwant %d %s", s.request, status, reply, s.status, s.reply)
		}
	}
}

// fields are those by which tests find their way.
type fields struct {
	ID           int64
	Conversation int64 `json:"conversation_id"`
	Status       string
	Token        string
	TokenID      int64 `json:"token_id"`
}

// do makes a request that must succeed.
func (c client) do(format string, args ...any) (f fields) {
	c.t.Helper()
	status, reply := c.call(fmt.Sprintf(format, args...))
	if status >= 300 {
		c.t.Fatalf("%s gave %d %s", fmt.Sprintf(format, args...), status, reply)
	}
	_ = json.Unmarshal([]byte(reply), &f) // not every reply has them
	return f
}

// while waits for as long as what is at a path has a status. The API has no event for a run's end, so it polls.
func (c client) while(status, path string) {
	for c.do("GET %s", path).Status == status {
		time.Sleep(10 * time.Millisecond)
	}
}

func (c client) finished(run int64) { c.while("running", fmt.Sprint("/runs/", run)) }

func (c client) answered(message int64) { c.while("asking", fmt.Sprint("/messages/", message)) }

// run starts a run and waits for its end.
func (c client) run(body string) {
	c.t.Helper()
	c.finished(c.do("POST /runs %s", body).ID)
}

// ask posts a question and waits for its answer.
func (c client) ask(path, question string) fields {
	c.t.Helper()
	m := c.do(`POST %s {"question": %q}`, path, question)
	c.answered(m.ID)
	return m
}

// model is a fake Ollama. Until it is given a script, it answers a question that has {SQL} in it with that SQL.
// It holds back a request that says "slowly" until it is released.
type model struct {
	ctx     context.Context // in which the server finds it
	stop    func()
	release func()

	mu       sync.Mutex
	script   func(request string) modeltest.Reply
	requests []string
}

func startModel(t *testing.T) *model {
	held, release := context.WithCancel(t.Context())
	m := &model{release: release, script: followTheQuestion}
	ctx, server := modeltest.Serve(t, func(request string) modeltest.Reply {
		m.mu.Lock()
		m.requests = append(m.requests, request)
		script := m.script
		m.mu.Unlock()
		if strings.Contains(request, "slowly") {
			<-held.Done()
		}
		return script(request)
	})
	m.ctx, m.stop = ctx, server.Close
	return m
}

var sqlInQuestion = regexp.MustCompile(`Question: [^{}]*\{([^{}"]+)\}[^{}"]*"\}\]`)

func asksForWords(request string) bool { return strings.Contains(request, `"required":["answer"]`) }

func followTheQuestion(request string) modeltest.Reply {
	if asksForWords(request) {
		return modeltest.Reply{Content: `{"answer": "Here are the hidden words."}`}
	}
	sql := "SELECT n, s AS hidden_name FROM t ORDER BY n"
	if found := sqlInQuestion.FindStringSubmatch(request); found != nil {
		sql = found[1]
	}
	return modeltest.Reply{Content: fmt.Sprintf(`{"sql": %q}`, sql)}
}

// follow gives the model a script, and makes it forget what it has been sent.
func (m *model) follow(script func(request string) modeltest.Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests = script, nil
}

func (m *model) alwaysReply(reply modeltest.Reply) {
	m.follow(func(string) modeltest.Reply { return reply })
}

func (m *model) sent() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// lastToWrite returns the last request for a query.
func (m *model) lastToWrite() string {
	requests := slices.DeleteFunc(m.sent(), asksForWords)
	return requests[len(requests)-1]
}

// team is a server with the published agent bot, which reads t, and a user in each role.
type team struct {
	admin, manager, editor, asker, other, stranger client
	model                                          *model
}

const botDefinition = `{"catalog": "local", "tables": [{"name": "t"}], "sample_questions": ["What is in t?"], "benchmark": [
	{"id": "one", "question": "Least n {SELECT min(n) FROM t}", "expected_sql": "SELECT 1"},
	{"id": "two", "question": "Greatest n {SELECT max(n) FROM t}", "expected_sql": "SELECT 30"},
	{"id": "a/b", "question": "All of t"}]}`

func newTeam(t *testing.T, options engine.Options) team {
	solo := serveWith(t, loaded(), options, nil)
	tm := team{admin: solo, model: solo.model}
	tm.admin.token = tm.admin.do(`POST /users {"name": "admin", "admin": true}`).Token
	tm.admin.do("PUT /agents/bot %s", botDefinition)
	tm.admin.do("POST /agents/bot/publish")
	tm.manager = tm.addUser("manager", "manage")
	tm.editor = tm.addUser("editor", "edit")
	tm.asker = tm.addUser("asker", "view")
	tm.other = tm.addUser("other", "view")
	tm.stranger = tm.addUser("stranger", "none")
	return tm
}

func (tm team) addUser(name, level string) client {
	c := tm.admin
	c.token = c.do(`POST /users {"name": %q}`, name).Token
	tm.admin.do(`PUT /agents/bot/rights/%s {"level": %q}`, name, level)
	return c
}

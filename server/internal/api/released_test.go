package api_test

import (
	"archive/zip"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

var release = flag.Bool("release", false, "write this format's workspace into testdata/released, if it is not there")

// recording lies beside a released workspace: what its admin was told by the release that wrote it.
type recording struct {
	Token   string
	Replies map[string]any
}

var recorded = []string{
	"GET /users", "GET /users/asker/tokens", "GET /settings", "GET /tables",
	"GET /agents", "GET /agents/bot", "GET /agents/bot?stage=production", "GET /agents/bot/rights",
	"GET /agents/bot/messages", "GET /conversations/4", "GET /agents/bot/proposals",
	"GET /runs", "GET /runs/1", "GET /runs/1/results/2",
	`POST /sql {"sql": "SELECT *, twice(n) FROM t ORDER BY n"}`, `POST /sql {"sql": "FROM kinds", "catalog": "other"}`,
}

func TestEveryReleasedWorkspaceOpensWhole(t *testing.T) {
	t.Parallel()
	present := fmt.Sprintf("testdata/released/format-%d.zip", engine.Format())
	_, err := os.Stat(present)
	if err != nil && *release {
		writeRelease(t, present)
	} else if err != nil {
		t.Fatalf("%v: write it with go test ./server/internal/api -run Released -release", err)
	}
	for _, path := range must(filepath.Glob("testdata/released/*.zip")) {
		archive := must(zip.OpenReader(path))
		var was recording
		must(0, json.Unmarshal(must(fs.ReadFile(archive, "recording.json")), &was))
		c := serveWith(t, archive, engine.Options{}, nil)
		must(0, archive.Close())
		c.token = was.Token
		for request, want := range was.Replies {
			if got := c.decoded(request); !holds(got, want) {
				t.Errorf("%s: %s gave\n%v\nwhich lacks some of\n%v", path, request, got, want)
			}
		}
		c.play([]scenario{{contradicting, 200, `"total":0`}})
		c.do(`POST /runs/1/results/1/reviews {"verdict": "bad"}`)
		for _, user := range []string{"manager", "editor", "asker"} {
			own := c
			own.token = c.do("POST /users/%s/tokens {}", user).Token
			own.play([]scenario{{"GET /tables", 200, `"total":1`}, {`POST /sql {"sql": "FROM wages"}`, 422, "refused"}})
			if user != "asker" {
				own.do("GET /runs/1/results/2")
			}
		}
	}
}

func (c client) decoded(request string) (value any) {
	status, reply := c.call(request)
	if err := json.Unmarshal([]byte(reply), &value); err != nil || status != 200 {
		c.t.Fatalf("%s gave %d %s", request, status, reply)
	}
	return value
}

// holds lets a later release add fields. It passes over a run's doubts, which were counted from its warnings and never stored.
func holds(got, want any) bool {
	same := reflect.TypeOf(got) == reflect.TypeOf(want)
	switch want := want.(type) {
	case map[string]any:
		delete(want, "doubts")
		for name, value := range want {
			same = same && holds(got.(map[string]any)[name], value)
		}
	case []any:
		same = same && len(got.([]any)) == len(want)
		for i, value := range want {
			same = same && holds(got.([]any)[i], value)
		}
	default:
		same = got == want
	}
	return same
}

// writeRelease stores one of everything, and takes the backup while the server runs.
func writeRelease(t *testing.T, path string) {
	tm := newTeam(t, engine.Options{KeepPreviews: 200 * 365 * 24 * time.Hour})
	must(tm.admin.workspace.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE FUNCTION twice(x) AS 2 * x"}))
	tm.admin.do("POST /tables?filename=kinds.csv&catalog=other zip,big,day,note\n00501,12345678901234567890,2025-02-01,é\n")
	tm.admin.do(`PUT /settings {"reviewable": true}`)
	tm.editor.run(`{"agent": "bot", "variants": 2}`)
	tm.editor.do(`POST /runs/1/results/2/reviews {"verdict": "good", "comment": "Checked."}`)
	m := tm.asker.ask("/agents/bot/conversations", "What is in t?")
	tm.asker.do(`PUT /messages/%d/feedback {"rating": "fix", "problem": "incomplete", "remark": "Sort it."}`, m.ID)
	tm.asker.do(`POST /messages/%d/review {"comment": "Right?"}`, m.ID)
	tm.manager.do(`PUT /messages/%d/review {"action": "correct", "sql": "FROM t"}`, m.ID)
	tm.admin.do("POST /messages/%d/advice {}", m.ID)
	tm.admin.do("POST /agents/bot/proposals/1/accept")

	folder, was := t.TempDir(), recording{tm.admin.token, map[string]any{}}
	for _, request := range recorded {
		was.Replies[request] = tm.admin.decoded(request)
	}
	must(0, tm.admin.workspace.Backup(t.Context(), folder))
	must(0, os.WriteFile(filepath.Join(folder, "recording.json"), must(json.MarshalIndent(was, "", " ")), 0o600))
	must(0, os.MkdirAll(filepath.Dir(path), 0o750))
	file := must(os.Create(path))
	archive := zip.NewWriter(file)
	must(0, archive.AddFS(os.DirFS(folder)))
	must(0, archive.Close())
	must(0, file.Close())
}

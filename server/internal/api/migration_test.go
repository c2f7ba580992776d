package api_test

import (
	"archive/zip"
	"database/sql"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

// format4 unpacks the released workspace, and runs statements on its state before any migration.
func format4(t *testing.T, statements string) (folder string) {
	archive := must(zip.OpenReader("testdata/released/format-4.zip"))
	defer archive.Close()
	folder = t.TempDir()
	must(0, os.CopyFS(folder, archive))
	db := must(sql.Open("sqlite3", filepath.Join(folder, "state.sqlite")))
	defer db.Close()
	must(db.Exec(statements))
	return folder
}

func serveRecorded(t *testing.T, folder string) (client, recording) {
	var was recording
	must(0, json.Unmarshal(must(fs.ReadFile(os.DirFS(folder), "recording.json")), &was))
	c := serveWith(t, os.DirFS(folder), engine.Options{}, nil)
	c.token = was.Token
	return c, was
}

func countIn(folder, query string) (n int) {
	db := must(sql.Open("sqlite3", filepath.Join(folder, "state.sqlite")))
	defer db.Close()
	must(0, db.QueryRow(query).Scan(&n))
	return n
}

func TestFormat4GetsItsForeignKeys(t *testing.T) {
	t.Parallel()
	const outsideRun = "INSERT INTO conversations (agent_id, run_id, position, created_at) VALUES (1, 77, 0, 0)"
	c, _ := serveRecorded(t, format4(t, outsideRun))
	folder := filepath.Dir(c.workspace.TempDir())
	c.play([]scenario{
		{"GET /runs?agent=bot", 200, `"total":1`},
		{"GET /runs/1/dependents", 200, `["3 results","1 review","3 answers"]`},
	})
	if n := countIn(folder, "SELECT count(*) FROM conversations WHERE outside_run = 77"); n != 1 {
		t.Errorf("%d conversations are of a program's own run", n)
	}
	const remarks = "SELECT count(*) FROM proposals WHERE from_remark"
	if n := countIn(folder, remarks); n != 1 {
		t.Errorf("%d proposals are from a remark", n)
	}
	c.play([]scenario{{"DELETE /agents/bot", 204, ""}, {"GET /runs", 200, `"total":0`}})
	const left = "SELECT count(*) FROM (SELECT id FROM conversations " +
		"UNION ALL SELECT id FROM reviews UNION ALL SELECT id FROM proposals)"
	if n := countIn(folder, left); n != 0 {
		t.Errorf("%d rows outlived their agent", n)
	}
}

// So many conversations make the migration write to SQLite's log long before it commits.
const manyConversations = `
	WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200000)
	INSERT INTO conversations (agent_id, run_id, position, created_at) SELECT 1, 1, 100 + i, 0 FROM n`

func TestAKillDuringTheMigrationLosesNothing(t *testing.T) {
	if folder := os.Getenv("MIGRATE"); folder != "" {
		must(engine.Open(folder, engine.Options{}))
		time.Sleep(time.Minute) // until it is killed
	}
	t.Parallel()
	const format = "SELECT max(version_id) FROM goose_db_version"
	var folder string
	for try := 0; folder == "" || countIn(folder, format) != 4; try++ {
		if try == 10 {
			t.Fatal("every kill came after the migration")
		}
		folder = format4(t, manyConversations)
		killWhileMigrating(t, folder)
	}
	c, was := serveRecorded(t, folder)
	for request, want := range was.Replies {
		if got := c.decoded(request); !holds(got, want) {
			t.Errorf("%s gave\n%v\nwhich lacks some of\n%v", request, got, want)
		}
	}
	if n := countIn(filepath.Dir(c.workspace.TempDir()), "SELECT count(*) FROM conversations WHERE run_id = 1"); n != 200_003 {
		t.Errorf("run 1 has %d conversations", n)
	}
}

func killWhileMigrating(t *testing.T, folder string) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "MIGRATE="+folder)
	must(0, child.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		log, err := os.Stat(filepath.Join(folder, "state.sqlite-wal"))
		if err == nil && log.Size() > 500_000 {
			break
		}
	}
	must(0, child.Process.Kill())
	_ = child.Wait() // it was killed
}

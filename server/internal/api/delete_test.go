package api_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine"
)

// onDisk reports whether any file of the workspace's state or catalogs has a text.
func (c client) onDisk(text string) bool {
	dir := filepath.Dir(c.workspace.TempDir())
	files := append(must(filepath.Glob(dir+"/state.sqlite*")), must(filepath.Glob(dir+"/catalogs/*.duckdb*"))...)
	for _, file := range files {
		if bytes.Contains(must(os.ReadFile(file)), []byte(text)) {
			return true
		}
	}
	return false
}

func TestDeletingARun(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"agent": "bot"}`)
	tm.editor.do(`POST /runs/1/results/2/reviews {"verdict": "good", "comment": "A forgettable remark."}`)
	tm.editor.finished(tm.editor.do(`POST /runs/1/regrade {"rules": "spider"}`).ID)
	colleague := tm.addUser("colleague", "edit")
	colleague.play([]scenario{{"DELETE /runs/1", 403, "who started the run, or a manager"}})
	tm.editor.play([]scenario{
		{"GET /runs/2", 200, `"regrade_of":1`},
		{"GET /runs/1/dependents", 200, `"deletes":["3 results"],"affects":["The agent's answers stay, as run 2`},
		{"DELETE /runs/1", 204, ""},
		{"GET /runs/1", 404, "no run 1"},
		{"DELETE /runs/1", 404, "no run 1"},
		{"GET /runs/2/results/1", 200, `"steps":[{`},
		{"GET /runs/2/dependents", 200, `"deletes":["3 results","1 review","3 answers"],"affects":[]`}, // it remembered that
		{"DELETE /runs/2", 204, ""},
		{"GET /messages/1", 404, "no answer 1"},
		{"GET /runs", 200, `"total":0`},
		{`POST /runs {"agent": "bot", "questions": [{"question": "All of t, slowly"}]}`, 202, `"id":3`},
		{"DELETE /runs/3", 409, "assay cancel 3"},
	})
	tm.admin.play([]scenario{
		{"DELETE /agents/bot", 409, "run 3 is still running"},
		{"DELETE /tables/wages", 409, "run 3 is still running"},
		{"DELETE /catalogs/local", 409, "run 3 is still running"},
		{"POST /runs/3/cancel", 200, "cancelled"},
		{"DELETE /runs/3", 204, ""},
	})
	if tm.admin.onDisk("A forgettable remark.") {
		t.Error("the review is still on the disk")
	}
}

func TestDeletingARunEndsTheTrialThatItIsIn(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.do(`POST /messages/%d/advice {"remark": "Take the least n."}`, tm.editor.ask("/agents/bot/conversations", "t?").ID)
	tm.editor.do(`POST /agents/bot/proposals/1/try {"question_ids": ["one"]}`)
	tm.editor.finished(1)
	tm.editor.play([]scenario{
		{"GET /agents/bot/proposals", 200, `"trial":{"before":2,"after":1}`},
		{"GET /runs/2/dependents", 200, "the trial of 1 proposal"},
		{"DELETE /runs/2", 204, ""},
		{"GET /agents/bot/proposals", 200, `!"trial"`},
		{"GET /agents/bot/proposals", 200, "Take the least n."},
	})
}

func TestANewAgentInheritsNothing(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"agent": "bot"}`)
	tm.editor.finished(tm.editor.do("POST /runs/1/regrade {}").ID)
	m := tm.editor.ask("/agents/bot/conversations", "A forgettable question on t")
	tm.editor.do("POST /messages/%d/review {}", m.ID)
	tm.admin.do(`POST /messages/%d/advice {"remark": "Take the least n."}`, m.ID)
	tm.asker.do(`POST /agents/bot/conversations {"question": "All of t, slowly"}`)
	tm.manager.play([]scenario{
		{"GET /agents/BOT/dependents", 200, `["1 version","3 benchmark questions","2 runs","2 conversations","1 proposal"]`},
		{"GET /agents/bot/dependents", 200, "Version 1 is in production"},
		{"GET /agents/bot/dependents", 200, "asker loses the right to view it."},
		{"DELETE /agents/bot", 204, ""},
	})
	if tm.admin.onDisk("A forgettable question") {
		t.Error("the conversation is still on the disk")
	}
	tm.admin.play([]scenario{
		{"DELETE /agents/bot", 404, "no agent bot"},
		{`PUT /agents/bot {"catalog": "local"}`, 200, `"version":1`},
		{"GET /agents/bot?stage=production", 404, "not in production"},
		{"GET /agents/bot/rights", 200, `"total":0`},
		{"GET /agents/bot/messages", 200, `"total":0`},
		{"GET /agents/bot/proposals", 200, `"total":0`},
		{"GET /agents/bot/questions", 200, `"total":0`},
		{"GET /runs?agent=bot", 200, `"total":0`},
		{fmt.Sprint("GET /messages/", m.ID), 404, "no answer"},
	})
	tm.manager.play([]scenario{{"GET /agents/bot", 404, "no agent bot"}, {"GET /me", 200, `"rights":[]`}})
}

func TestDeletingTablesAndCatalogs(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"agent": "bot"}`)
	tm.admin.do("POST /tables?filename=secrets.csv word\nforgettable\n")
	tm.admin.do("POST /tables?filename=t.csv&catalog=other n\n1\n")
	must(tm.admin.workspace.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE FUNCTION most() AS (SELECT max(n) FROM t)"}))
	if !tm.admin.onDisk("forgettable") {
		t.Fatal("this test cannot see a table's text on the disk")
	}
	tm.admin.play([]scenario{
		{"DELETE /tables/t", 400, "local.main.t or other.main.t"},
		{"DELETE /tables/none", 404, "no table none"},
		{"GET /tables/local.T/dependents", 200, `["3 rows"],"affects":["Function most reads it.","Agent bot reads it."`},
		{"GET /tables/secrets/dependents", 200, "!Agent bot"},
		{"DELETE /tables/secrets", 204, ""},
		{`POST /sql {"sql": "FROM secrets"}`, 422, "no table secrets"},
		{`POST /sql {"sql": "SELECT most() + salary FROM wages"}`, 200, "903"},
		{"GET /tables/other.t/dependents", 200, "Catalog other goes too"},
		{"DELETE /tables/other.t", 204, ""},
		{"DELETE /catalogs/other", 404, "no catalog other"},
	})
	if tm.admin.onDisk("forgettable") {
		t.Error("the table's rows are still on the disk")
	}
	tm.admin.play([]scenario{
		{"GET /catalogs/LOCAL/dependents", 200, `"deletes":["2 tables","1 function"],"affects":["Agent bot reads it.`},
		{"DELETE /catalogs/local", 204, ""},
		{"GET /tables", 200, `"total":0`},
		{"GET /runs/1/results/2", 200, `"diff":{`},
	})
}

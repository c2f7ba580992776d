package api_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

func TestEditsMergeAndAnyVersionCanBeRestored(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const start = `{"tables": [{"name": "t"}], "instructions": `
	tm.admin.do("PUT /agents/bot %s", start+`["Old"]}`)
	tm.manager.do("PUT /agents/bot?base=2&merge=true %s", start+`["Reworded", "His"]}`)
	tm.editor.play([]scenario{
		{"PUT /agents/bot?base=2&merge=true " + start + `["Old", "Hers"]}`, 200, `"instructions":["Reworded","His","Hers"]`},
		{"PUT /agents/bot?base=2&merge=true " + start + `["Other"]}`, 409, `you have \"Other\" and it has \"Reworded\"`},
		{"PUT /agents/bot?merge=true {}", 400, "give as base"},
		{`POST /agents/bot/merge {"before": {"instructions": ["Old", "His"]}, "after": {"instructions": ["His"]}}`,
			200, `"theirs":"Reworded"}]`},
		{"GET /agents/bot/versions?limit=1", 200, `"author":"editor","changes":[{"part":"instructions","added":1}]}],"total":4`},
		{"GET /agents/bot/versions?limit=1&offset=1",
			200, `"author":"manager","changes":[{"part":"instructions","added":1,"changed":1}]`},
		{"GET /agents/bot/versions?offset=3", 200, `"author":"admin","published":true`},
		{"GET /agents/bot/versions?offset=9", 200, `"versions":[]`},
		{"POST /agents/bot/versions/1/restore?base=3", 409, "at version 4"},
		{"POST /agents/bot/versions/1/restore?base=4", 200, `"version":5`},
		{"GET /agents/bot/questions", 200, `"total":3`},
		{"GET /agents/bot?version=4", 200, "Hers"},
		{"POST /agents/bot/versions/9/restore", 404, "no version 9"},
	})
	tm.admin.do(`PUT /agents/bot {"tables": [{"name": "wages"}]}`)
	tm.admin.do("POST /agents/bot/versions/1/restore")
	tm.editor.play([]scenario{{"POST /agents/bot/versions/6/restore", 403, "only an admin"}})
	tm.manager.play([]scenario{
		{"POST /agents/bot/publish?version=4&replacing=1", 200, ""},
		{"POST /agents/bot/publish?version=3&replacing=1", 409, "production has changed: it is at version 4"},
		{"POST /agents/bot/publish?replacing=0", 409, "production has changed"},
		{"GET /agents", 200, `"production":4`},
	})
}

func TestAnExampleIsNotReplacedUnseen(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.ask("/agents/bot/conversations", "t?")
	tm.editor.do("POST /conversations/1/advice")
	tm.editor.play([]scenario{
		{`POST /messages/1/instruction?base=1 {"sql": "SELECT 1"}`, 201, `"version":2`},
		{`POST /agents/bot/additions {"examples": [{"question": "T?", "sql": "SELECT 2"}]}`,
			200, `"question":"t?","sql":"SELECT 1"}]}`},
		{`POST /agents/bot/additions {"examples": [{"question": "u?", "sql": "SELECT 2"}]}`, 200, `"replaces":[]`},
		{`POST /messages/1/instruction?base=1 {"sql": "SELECT 2"}`, 409, "before you replace it"},
		{"POST /agents/bot/proposals/1/accept?base=1", 409, "before you replace it"},
		{"POST /agents/bot/proposals/1/accept?base=2", 200, `"question":"t?","sql":"SELECT 1"}]`},
	})
}

func TestSavingAndPublishingWarnOfTablesAndExamples(t *testing.T) {
	t.Parallel()
	const faulty = `PUT /agents/bot {"tables": [{"name": "tt"}, {"name": "t"}, {"name": "uu"}], "examples": [
		{"question": "Sound?", "sql": "SELECT :n FROM t", "parameters": {"n": 1}},
		{"question": "Mistyped?", "sql": "SELEC n FROM t"}, {"question": "Pay?", "sql": "FROM wages"}]}`
	serve(t).play([]scenario{
		{faulty, 200, `"warnings":["Table tt is not in catalog local: use assay load, or correct the name.","Table uu is not`},
		{"GET /agents/bot/check", 200, `correct the name.","Example 2, “Mistyped?”`},
		{"POST /agents/bot/publish", 200, "Example 3, “Pay?”, does not run: refused: wages is not one of the tables"},
		{`PUT /agents/bot {"catalog": "nowhere"}`, 200, `"warnings":["Catalog nowhere is not loaded: use assay load`},
		{`PUT /agents/bot {"catalog": "local"}`, 200, `"warnings":[]`},
		{"GET /agents/bot/check?stage=production", 200, "Table tt"},
	})
}

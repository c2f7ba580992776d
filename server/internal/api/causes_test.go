package api_test

import (
	"fmt"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

func TestATrialSetsApartAllThatAProposalWasMadeFrom(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const large = `"expected_sql": "SELECT count(*) FROM t WHERE n > 1"`
	questions := `{"id": "all", "question": "All of t {SELECT count(*) FROM t}", "expected_sql": "SELECT count(n) FROM t"},
		{"id": "reworded", "group": "a", "question": "Big in t {SELECT count(*) FROM t WHERE n != 1}", ` + large + `}`
	for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
		questions += fmt.Sprintf(
			`, {"id": %q, "group": %[1]q, "question": "Large %[1]s {SELECT count(*) FROM t}", %s}`, id, large)
	}
	tm.admin.do(`PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}], "benchmark": [%s]}`, questions)
	tm.editor.run(`{"agent": "bot"}`)
	asked := len(tm.model.sent())
	tm.editor.play([]scenario{
		{"GET /runs/1?limit=1", 200, `"results":[3,4,5,6,7,8],"questions":6,"alone":6`},
		{"POST /runs/1/advice", 200, `"term":{"name":"the n filter for large"`},
		{"GET /agents/bot/proposals/1/trial", 404, "not been tried"},
		{`PUT /agents/bot/proposals/1 {"term": {"name": "large", "sql": " "}}`, 400, "a term with its name and sql"},
		{`PUT /agents/bot/proposals/1 {"instruction": "A.", "term": {"name": "large", "sql": "n > 1"}}`, 400, "either"},
		{`PUT /agents/bot/proposals/1 {"term": {"name": "large", "sql": "n > 1"}}`, 200, `"name":"large"`},
	})
	if len(tm.model.sent()) != asked {
		t.Error("the model was asked for a proposal")
	}
	tm.editor.do("POST /agents/bot/proposals/1/try {}")
	tm.editor.finished(2)
	tm.editor.play([]scenario{
		{"GET /agents/bot/proposals/1/trial", 200, `"made_from":{"question_ids":["reworded","a","b","c","d","e","f"]`},
		{"GET /agents/bot/proposals/1/trial", 200, `"others":{"question_ids":["all"]`},
		{"POST /agents/bot/proposals/1/accept", 200, `"status":"accepted"`},
		{"GET /agents/bot", 200, `"expressions":[{"name":"large","sql":"n > 1"}]`},
		{"POST /runs/1/advice", 200, `"id":2`},
		{`PUT /agents/bot/proposals/2 {"term": {"name": "Large", "sql": "n > 2"}}`, 409, "has a term"},
		{`PUT /agents/bot/proposals/2 {"join": {"left": "t", "right": "t", "condition": "t.n = t.n"}}`, 200, `"join":`},
		{"POST /agents/bot/proposals/2/accept", 200, `"status":"accepted"`},
		{"GET /agents/bot", 200, `"joins":[{"left":"t"`},
	})
}

func TestOnlyAnswersInWordsAreReadByTheModel(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"questions": [{"question": "How many?", "expected_answer": "3", "actual_answer": "There are 4."}]}`)
	tm.editor.do(`POST /runs/1/results/1/reviews {"verdict": "bad"}`)
	tm.model.alwaysReply(modeltest.Reply{Content: `{"cause": "It counts too many.", "instruction": "Count each row once."}`})
	tm.editor.play([]scenario{
		{"POST /runs/1/advice", 200, `"kind":"reason"`},
		{"POST /runs/1/advice", 200, `"paste":"Count each row once."`},
	})
}

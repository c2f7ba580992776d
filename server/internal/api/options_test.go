package api_test

import (
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
)

func TestAPatchCanChooseFalseAndZero(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.run(`{"ignore_case": true, "variants": 2, "questions": [
		{"question": "B?", "expected_sql": "SELECT 2", "actual_sql": "SELECT max(n) FROM t WHERE s = 'B'"}]}`)
	c.again(`1/regrade {"ignore_case": false, "variants": 0}`)
	c.again(`2/rerun {"digits": 6}`)
	c.again(`3/rerun {"ignore_case": true}`)
	c.play([]scenario{
		{"GET /runs/1", 200, `"good":1`},
		{"GET /runs/2", 200, `"bad":1`},
		{"GET /runs/2", 200, `!"luck"`},
		{"GET /runs/3", 200, `"chosen":{"ignore_case":false,"digits":6,"variants":0}`},
		{"GET /runs/4", 200, `"good":1`},
		{"GET /runs/2/diff?baseline=1", 200, "The option ignore_case went from true to false."},
		{`POST /runs/1/rerun {"digits": 99}`, 400, `"options":["digits"]`},
		{"POST /runs/import?filename=q.csv&variants=few question,actual_sql\nA,B\n", 400, `"options":["variants"]`},
	})
}

func TestARerunInheritsFromTheAgentAnewAndARegradeDoesNot(t *testing.T) {
	t.Parallel()
	c := serve(t)
	const benchmark = `"benchmark": [{"question": "Half {SELECT 7 / 2}", "expected_sql": "SELECT 3"}]}`
	c.do(`PUT /agents/bot {"ignore_case": true, %s`, benchmark)
	c.run(`{"agent": "bot"}`)
	c.run(`{"agent": "bot", "dialect": "duckdb", "ignore_case": false}`)
	c.do(`PUT /agents/bot {"dialect": "tsql", %s`, benchmark)
	c.again("1/rerun {}")
	c.again("2/rerun {}")
	c.again("1/regrade {}")
	c.play([]scenario{
		{"GET /runs/1", 200, `"ignore_case":true`},
		{"GET /runs/2/results/1", 200, `"ignore_case":false`},
		{"GET /runs/3", 200, `"good":1`},
		{"GET /runs/3", 200, `"ignore_case":false`},
		{"GET /runs/3/results/1", 200, `"dialect":"tsql"`},
		{"GET /runs/4", 200, `"dialect":"duckdb"`},
		{"GET /runs/5", 200, `"dialect":"duckdb"`},
		{"GET /runs/5", 200, `"ignore_case":true`},
	})
}

func TestAFilesQuestionIsNotTheAgentsForSharingItsID(t *testing.T) {
	t.Parallel()
	const question = `"id": "q1", "question": "Least {SELECT 1}"`
	for _, difference := range []string{
		`"expected_result": [[1]]`, `"expected_result": [[2]], "digits": 9`, `"expected_result": [[2]], "as_of": "2025-01-01"`,
	} {
		c := serve(t)
		c.do(`PUT /agents/bot {"benchmark": [{%s, "expected_result": [[2]]}]}`, question)
		c.run(`{"agent": "bot", "questions": [{` + question + `, ` + difference + `}]}`)
		c.do(`PUT /agents/bot {"benchmark": [{%s, "expected_result": [[777]]}]}`, question)
		c.again("1/regrade {}")
		c.again("1/rerun {}")
		c.play([]scenario{{"GET /runs/2/results/1", 200, "![[777]]"}, {"GET /runs/3/results/1", 200, "![[777]]"}})
	}
}

func TestAnOldRunReplacesNoNewerTruthUnseen(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot"}`)
	c.do(`PUT %s/two {"question": "Greatest n {SELECT max(n) FROM t}", "expected_sql": "SELECT 31", "phrasings": ["Top n"]}`, questions)
	c.do("DELETE %s/one", questions)
	const update = "POST /runs/1/results/"
	c.play([]scenario{
		{update + "2/ground-truth {}", 409, "another ground truth than run 1 had"},
		{update + "1/ground-truth {}", 409, "deleted"},
		{update + "2/ground-truth?preview=true {}", 200, `"question":"Top n","fields":[{"name":"expected_sql","before":"SELECT 31"`},
		{update + "1/ground-truth?preview=true {}", 200, `"kind":"added","id":"one"`},
		{"DELETE " + questions + "/two?preview=true", 200, `"kind":"deleted","id":"two"`},
		{"GET " + questions, 200, `"version":3`},
		{update + "2/ground-truth?base_version=3 {}", 200, `"changed":2`},
		{update + `2/ground-truth {"expected_sql": "SELECT 3"}`, 200, `"version":5`},
	})
}

func TestAReviewDoesNotWipeOneThatWasNotSeen(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.run(`{"agent": "bot"}`)
	const review = "POST /runs/1/results/3/reviews "
	tm.editor.do("%s", review+`{"verdict": "good"}`)
	tm.manager.do("%s", review+`{"verdict": "bad"}`)
	tm.editor.play([]scenario{
		{review + `{"verdict": "as_graded", "seen": 1}`, 409, "manager has marked result 3 bad since"},
		{"GET /runs/1/results/3", 200, `"verdict":"bad"`},
		{review + `{"verdict": "as_graded", "seen": 2}`, 200, `"verdict":"needs_review"`},
	})
}

func TestEarlierRunsLearnWhatWasChosen(t *testing.T) {
	t.Parallel()
	c, _ := serveRecorded(t, format4(t, `
		UPDATE runs SET settings = json_set(settings, '$.rules', 'genie'), created_at = 1e12,
			notes = '["The model''s digest changed.", "Other."]'`))
	c.do(`PUT /agents/bot {"dialect": "tsql", "tables": [{"name": "t"}]}`)
	c.again("1/rerun {}")
	c.play([]scenario{
		{"GET /runs/1", 200, `"chosen":{"rules":"genie","variants":2}`},
		{"GET /runs/1", 200, `"notes":["The model's digest changed.","Other."]`},
		{"GET /runs/1", 200, `"as_of":"2001-09-09T01:46:40.000Z"`},
		{"GET /runs/2", 200, `"dialect":"tsql"`},
		{"GET /runs/2", 200, `!"as_of":"2001`},
	})
	if run := must(benchmarks.GetHeader(t.Context(), c.workspace, 1)); !run.Notes.Have(benchmarks.JudgeChanged) {
		t.Errorf("the notes are %+v", run.Notes)
	}
}

package api_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

// again makes a new run from an earlier one, as in "1/rerun {}", and waits for its end.
func (c client) again(request string) {
	c.t.Helper()
	c.finished(c.do("POST /runs/%s", request).ID)
}

const recordedMaximum = `"questions": [
	{"id": "one", "question": "Greatest n?", "expected_sql": "SELECT 30", "actual_sql": "SELECT max(n) FROM t"}]`

func TestAFilesRunAgainUsesTheUpdatedGroundTruth(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	c := tm.editor
	c.run(`{` + recordedMaximum + `}`)
	c.do(`POST /runs/1/results/1/ground-truth {"agent": "bot"}`)
	c.again("1/rerun {}")
	c.again("2/rerun {}")
	c.again("1/regrade {}")
	c.play([]scenario{
		{"GET /runs/1", 200, `"good":0,"bad":1`},
		{"GET /runs/2", 200, `"good":1,"bad":0`},
		{"GET /runs/3", 200, `"good":1,"bad":0`},
		{"GET /runs/4", 200, `"good":1,"bad":0`},
		{"GET " + questions, 200, `"id":"one","question":"Least n {SELECT min(n) FROM t}","expected_sql":"SELECT 1"`},
	})
	tm.admin.do(`PUT /agents/bot/rights/editor {"level": "view"}`)
	c.play([]scenario{{"POST /runs/1/rerun {}", 403, ""}, {"POST /runs/1/regrade {}", 403, ""}})
}

func TestRunAgainTakesTheBenchmarkAsItIsNow(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot"}`)
	c.do(`PUT %s/two {"question": "Largest n {SELECT max(n) FROM t}", "expected_sql": "SELECT 3"}`, questions)
	c.do("DELETE %s/a%%2Fb", questions)
	c.do(`POST %s {"question": "Sum of n {SELECT sum(n) FROM t}", "expected_sql": "SELECT 6"}`, questions)
	c.again("1/rerun {}")
	c.again(`1/rerun {"verdicts": ["bad", "needs_review"]}`)
	c.play([]scenario{
		{"GET /runs/2", 200, `"total":3,"good":3`},
		{"GET /runs/2", 200, "Sum of n"},
		{"GET /runs/3", 200, `"total":1,"good":1`},
		{"GET /runs/3", 200, "Largest n"},
		{"GET /runs/3", 200, "The benchmark no longer has 1 question of run 1."},
	})
}

func TestARunWhoseQuestionsAreAllDeletedKeepsThem(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot", "question_ids": ["one"]}`)
	c.do("DELETE %s/one", questions)
	c.again("1/rerun {}")
	c.play([]scenario{{"GET /runs/2", 200, `"total":1,"good":1`}, {"GET /runs/2", 200, "no longer has any question of run 1"}})
}

func TestProductionIsGradedByTheLatestBenchmarkFromEveryButton(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	const production = `{"agent": "bot", "stage": "production", "question_ids": ["two"]}`
	c.run(production)
	c.do("POST /runs/1/results/1/ground-truth {}")
	c.run(production)
	c.again("1/rerun {}")
	for _, run := range []string{"GET /runs/2", "GET /runs/3"} {
		c.play([]scenario{{run, 200, `"total":1,"good":1`}, {run, 200, `"agent_version":1`}, {run, 200, `"benchmark_version":2`}})
	}
}

func TestAFileGivenToAnAgentKeepsItsOwnGroundTruth(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot", "questions": [{"id": "one", "question": "Sum {SELECT sum(n) FROM t}", "expected_sql": "SELECT 6"}]}`)
	c.again("1/rerun {}")
	c.play([]scenario{{"GET /runs/2", 200, `"expected_sql":"SELECT 6"`}, {"GET /runs/2", 200, "!benchmark_version"}})
}

func TestAnUpdatedGroundTruthKeepsItsCatalogAndLosesItsFence(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.do("PUT /agents/bot %s", botDefinition)
	c.do("POST /tables?filename=parts.csv&catalog=shop n\n5\n")
	_, _, err := agent.Import(t.Context(), c.workspace, agent.Definition{Name: "anywhere"})
	must(0, err)
	c.run(`{"catalog": "shop", "questions": [{"question": "Parts? {FROM parts}", "expected_sql": "SELECT 1",
		"actual_sql": "Here it is:\n` + "```sql\\nFROM parts\\n```" + `"}]}`)
	c.play([]scenario{
		{"GET /runs/1/results/1", 200, `"actual_query":"FROM parts"`},
		{`POST /runs/1/results/1/ground-truth {"agent": "bot"}`, 409, "about catalog shop, and agent bot reads local"},
		{`POST /runs/1/results/1/ground-truth {"agent": "anywhere"}`, 200, `"expected_sql":"FROM parts","catalog":"shop"`},
	})
	c.run(`{"agent": "anywhere"}`)
	c.play([]scenario{{"GET /runs/2", 200, `"total":1,"good":1`}})
}

func TestUngradedQuestionsCanBeRunAgain(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	c := tm.editor
	c.do(`POST /runs {"agent": "bot", "questions": [{"question": "t, slowly", "expected_sql": "FROM t"}]}`)
	c.do("POST /runs/1/cancel")
	tm.model.release()
	c.again(`1/rerun {"verdicts": ["bad", "needs_review", "ungraded"]}`)
	c.play([]scenario{{"GET /runs/2", 200, `"total":1,"good":1`}})
}

func TestTwoRunsAreComparedOnTheQuestionsThatBothHave(t *testing.T) {
	t.Parallel()
	c := newTeam(t, engine.Options{}).editor
	c.run(`{"agent": "bot"}`)
	c.again(`1/rerun {"verdicts": ["bad"]}`)
	c.play([]scenario{
		{"GET /runs/2/diff?baseline=1", 200, `"shared_before":{"total":1,"good":0,"bad":1`},
		{"GET /runs/2/export?baseline=1&format=md", 200, ": 0% → 0%"},
	})
}

func TestARunTakesItsQuestionsAndAnswersAsFiles(t *testing.T) {
	t.Parallel()
	c := serve(t)
	file := func(name, content string) string {
		return fmt.Sprintf(`{"filename": %q, "content": %q}`, name, base64.StdEncoding.EncodeToString([]byte(content)))
	}
	asked := `"file": ` + file("q.csv", "question,expected_sql\nGreatest n?,SELECT 3\n")
	c.run(`{` + asked + `, "answers": ` + file("a.sql", "SELECT max(n) FROM t") + `}`)
	c.play([]scenario{
		{"GET /runs/1", 200, `"total":1,"good":1`},
		{`POST /runs {` + asked + `}`, 400, `"options":["answers","agent"]`},
		{`POST /runs {` + asked + `, "answers": ` + file("a.sql", "SELECT 1\nSELECT 2") + `}`, 400, `"a.sql: it has 2 lines`},
		{`POST /runs {"answers": ` + file("a.sql", "SELECT 1") + `}`, 400, "answers go with"},
		{`POST /runs {"file": ` + file("../q.csv", "question\nx") + `}`, 400, "no folder"},
	})
}

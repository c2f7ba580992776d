package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

const genieSpaces = "/api/2.0/genie/spaces"

func TestGenieRunsAndFailures(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{AskTries: 1, AskParallel: 1})
	c, bot := tm.admin, genieSpaces+"/bot"
	failed := c.ask("/agents/bot/conversations", "What is in t? {SELECT missing FROM t}")
	message := fmt.Sprintf("%s/conversations/%d/messages/%d", bot, failed.Conversation, failed.ID)
	c.run(`{"agent": "bot", "question_ids": ["two"]}`)
	c.play([]scenario{
		{"GET " + message + "/query-result", 200, `"status":{"state":"FAILED","error":{"error_code":"BAD_REQUEST"`},
		{"GET " + bot + "/eval-runs/1/results/1", 200, `"assessment":"BAD","assessment_reasons":["SINGLE_CELL_DIFFERENCE"]`},
		{`POST /runs/1/results/1/reviews {"verdict": "good"}`, 200, ""},
		{"GET " + bot + "/eval-runs/1/results/1", 200, `"assessment":"GOOD","manual_assessment":true`},
		{"GET /api/2.0/sql/statements/1", 404, `"error_code":"NOT_FOUND"`},
	})
	tm.model.follow(func(request string) modeltest.Reply {
		if strings.Contains(request, "Greatest n") {
			return modeltest.Reply{Status: 500, Content: "runner died"}
		}
		return modeltest.Reply{Content: `{"sql": "SELECT min(n) FROM t"}`}
	})
	c.run(`{"agent": "bot"}`)
	tm.model.stop()
	c.play([]scenario{
		{"GET " + bot + "/eval-runs/2", 200, `"eval_run_status":"EVALUATION_FAILED"`},
		{"GET " + bot + "/eval-runs/2/results/1", 200, `"eval_run_status":"DONE"`},
		{"POST " + bot + `/start-conversation {"content": "Hi"}`,
			503, `"error_code":"TEMPORARILY_UNAVAILABLE","message":"agent bot: no Ollama`},
	})
}

func TestGenieSpaceChanges(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.do(`PUT /agents/a {}`)
	c.do(`PUT /agents/z {"description": "Old.", "benchmark": [
		{"id": "1", "question": "Q", "expected_sql": "SELECT 1\n", "expected_answer": "One", "note": "Old."}]}`)
	c.alter("UPDATE agent_versions SET created_at = 0")
	update := func(sql string) string {
		space := fmt.Sprintf(`{"version": 2, "benchmarks": {"questions": [
			{"id": "1", "question": ["Q"], "answer": [{"format": "SQL", "content": [%q]}], "evaluation_note": ["New."]}]}}`, sql)
		return fmt.Sprintf(`PATCH %s/z {"serialized_space": %q}`, genieSpaces, space)
	}
	c.play([]scenario{
		{update("SELECT 1"), 200, `"description":"Old."`},
		{"GET /agents/z", 200, `"expected_answer":"One","note":"New."`},
		{update("SELECT 2"), 200, ""},
		{"GET /agents/z", 200, "!expected_answer"},
		{"PATCH " + genieSpaces + `/z {"description": ""}`, 200, "!Old."},
		{"GET " + genieSpaces, 200, `{"spaces":[{"space_id":"z"`},
	})
}

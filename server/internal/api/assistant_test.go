package api_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

func TestADiagnosisKeepsTheFactsOfItsRemark(t *testing.T) {
	t.Parallel()
	const remark = "The query must count only paid orders. Our year starts in February and has 13 periods."
	const reworded = "Count only paid orders. The year starts in February, and has 13 periods."
	const advise = `POST /messages/1/advice {"remark": "` + remark + `"}`
	tm := newTeam(t, engine.Options{})
	tm.editor.ask("/agents/bot/conversations", "t?")
	for _, test := range []struct {
		modeltest.Reply
		want string
	}{
		{modeltest.Reply{Content: `{"instruction": "` + reworded + `"}`}, reworded},
		{modeltest.Reply{Content: `{"instruction": "The year starts in March, and has 13 periods."}`}, remark},
		{modeltest.Reply{Content: `{"instruction": "The year starts on February 1, and has 13 periods."}`}, remark},
		{modeltest.Reply{Content: `{"instruction": ""}`}, remark},
		{modeltest.Reply{Content: "```json\n{"}, remark},
		{modeltest.Reply{Content: "gone", Status: 500}, remark},
	} {
		tm.model.alwaysReply(test.Reply)
		tm.editor.play([]scenario{{advise, 200, `"instruction":"` + test.want + `"`}})
	}
	tm.editor.play([]scenario{
		{"POST /messages/1/advice {}", 400, "say in a remark"},
		{"POST /conversations/1/advice", 200, `"proposals":[]`},
		{"GET /agents/bot/proposals", 200, `"total":2`},
		{"GET /agents/bot", 200, `"version":1`},
		{`PUT /agents/bot/proposals/1 {"example": {"question": "Pay?", "sql": "FROM wages"}}`, 422, "refused"},
		{"POST /agents/bot/proposals/1/accept", 200, `"version":2`},
		{"POST /agents/bot/proposals/1/accept", 409, "already"},
		{"GET /agents/bot", 200, `"instructions":["` + reworded + `"]`},
		{"GET /agents/bot?stage=production", 200, "!February"},
		{"DELETE /conversations/1", 204, ""},
		{"GET /agents/bot/proposals", 200, `"total":0`},
	})
}

func TestTheWeekCitesWhatExistsAndReadsNoAnswer(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	for _, question := range []string{"Churn of t in May?", "What was the churn of t?", "Sum of t?"} {
		tm.asker.ask("/agents/bot/conversations", question)
	}
	tm.asker.do(`PUT /messages/1/feedback {"rating": "fix", "problem": "wrong_filter",
		"remark": "Churn means no order for 90 days."}`)
	tm.asker.do(`PUT /messages/2/feedback {"rating": "fix", "problem": "wrong_filter"}`)
	tm.model.alwaysReply(modeltest.Reply{Content: `{"topic": "Losing customers", "rules": [
		{"source": 7, "rule": "Churn means something unheard."},
		{"source": 1, "rule": "Churn means no order for 60 days."},
		{"source": 1, "rule": "Churn is no order for 90 days."}]}`})
	for _, part := range []string{
		"3 messages from 1 user in the last 7 days: 0 rated yes and 2 fix it",
		`{"kind":"topic","title":"churn","count":2,"words":"Losing customers","citations":[{"conversation_id":2`,
		`{"kind":"problem","title":"Rated as filtered wrongly","count":2`, `{"kind":"gap","title":"churn","count":2`,
		`"instruction":"Churn is no order for 90 days."`, "was dropped", "!unheard", "!60 days", "!hidden",
	} {
		tm.manager.play([]scenario{{"POST /agents/bot/advice", 200, part}})
	}
	tm.manager.play([]scenario{{"POST /conversations/1/advice", 200, "!hidden"}})
	tm.editor.play([]scenario{{"GET /agents/bot/proposals", 200, `"total":0`}})
	if sent := strings.Join(tm.model.sent(), "\n"); strings.Contains(sent, "hidden") {
		t.Errorf("the model was sent a private answer: %s", sent)
	}
}

func TestAConversationGivesOnlyQueriesThatNobodyObjectedTo(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.ask("/agents/bot/conversations", "Least of t {SELECT min(n) FROM t}")
	tm.editor.ask("/conversations/1/messages", "Greatest of t {SELECT avg(n) FROM t}")
	tm.editor.ask("/conversations/1/messages", "No, of all t {SELECT sum(n) FROM t}")
	tm.editor.do(`PUT /messages/1/feedback {"rating": "yes"}`)
	tm.editor.do(`PUT /messages/3/feedback {"rating": "fix"}`)
	tm.editor.play([]scenario{
		{"POST /conversations/1/advice",
			200, `"sql":"SELECT min(n) FROM t"},"status":"open","reason":"Its asker rated this answer as correct."`},
		{"GET /agents/bot/proposals", 200, `"total":1`},
		{"POST /agents/bot/proposals/1/try {}", 202, `"trial":{"before":2,"after":1}`},
	})
	tm.editor.finished(1)
	tm.editor.play([]scenario{
		{"GET /runs/1/diff?baseline=2",
			200, `"changes":[{"what":"agent","message":"Run 1 tried an addition to the agent's context."}]`},
		{"GET /agents/bot", 200, "!Least of t"},
		{"POST /agents/bot/proposals/1/try {}", 202, `"trial":{"before":2,"after":3}`},
	})
	tm.editor.finished(3)
	tm.asker.run(`{"questions": [{"id": "one", "question": "q", "expected_sql": "SELECT 1", "actual_sql": "SELECT 1"}]}`)
	tm.asker.play([]scenario{{"GET /runs/4/diff?baseline=1", 403, "edit"}})
}

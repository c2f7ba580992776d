package api_test

import (
	"testing"

	"github.com/assay-eval/assay/engine"
)

func TestAnAuditReadsOnlyTheCallersTables(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const log = "?filename=log.csv question,sql\nPay?,SELECT salary FROM wages\nPay?,SELECT max(n) FROM t\n"
	for _, path := range []string{"POST /audit", "POST /audit/events"} {
		tm.admin.play([]scenario{{path + log, 200, "instead of 900"}})
		tm.asker.play([]scenario{
			{path + log, 200, "!900"},
			{path + log, 200, `"failed":{"count":1,"share":0.5}`},
			{path + log, 200, `"tables":[{"catalog":"local","name":"t","kind":"table","count":1,"queries":1}]`},
			{path + "?filename=log.csv a,b\n1,2\n", 400, `"log.csv: cannot tell which column`},
		})
	}
	tm.asker.play([]scenario{{"POST /audit/events" + log, 200, "event: progress\ndata: {\"stage\":\"Running\",\"done\":1,"}})
}

func TestADraftNeverReplacesAGroundTruth(t *testing.T) {
	t.Parallel()
	const draft = `"questions": [{"id": "one", "question": "New?", "expected_sql": "SELECT 2"},
		{"question": "all of T", "expected_sql": "SELECT 4"}]}`
	const confirm = "POST /agents/bot/questions/"
	editor := newTeam(t, engine.Options{}).editor
	editor.play([]scenario{
		{`POST /agents/bot/benchmark/draft {"dialect": "tsql", ` + draft, 409, "dialect tsql"},
		{`POST /agents/bot/benchmark/draft {"dialect": "duckdb", ` + draft, 200, `"added":1,"updated":0,"total":4`},
		{"GET /agents/bot/questions", 200, "!SELECT 4"},
		{"GET /agents/bot/questions", 200, `"expected_sql":"SELECT 2","unconfirmed":true`},
		{"PUT /agents/bot/questions/two " + `{"question": "Two?", "expected_sql": "SELECT 2", "unconfirmed": true}`, 200, ""},
		{confirm + `two/confirm {"expected_sql": "SELECT 30"}`, 409, "another query"},
		{confirm + `two/confirm {"expected_sql": "SELECT 2"}`, 200, `"expected_sql":"SELECT 2"}]`},
		{confirm + `a%2Fb/confirm {}`, 409, "no ground truth"},
	})
}

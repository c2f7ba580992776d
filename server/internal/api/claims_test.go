package api_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

const cups = "drink,cups,cost\nchai,50,4401\nmocha,70,4402\n"

// newParrotTeam has a bot that reads the table sales, and gives one reply to any question.
func newParrotTeam(t *testing.T, table, sql, words string) team {
	tm := newTeam(t, engine.Options{})
	tm.admin.do("POST /tables?filename=sales.csv %s", cups)
	reply := fmt.Sprintf(`{"sql": %q, "answer": %q}`, sql, words)
	yaml := fmt.Sprintf(`{name: bot, catalog: local, tables: [%s], connection: {command: [printf, "%%s", %q]}}`, table, reply)
	path := filepath.Join(t.TempDir(), "agent.yaml")
	must(0, os.WriteFile(path, []byte(yaml), 0o600))
	definition, _, err := agent.ReadFile(path)
	must(0, err)
	_, _, err = agent.Import(t.Context(), tm.admin.workspace, definition)
	must(0, err)
	tm.admin.do("POST /agents/bot/publish")
	return tm
}

func newWrongTeam(t *testing.T) team {
	tm := newParrotTeam(t, "sales", "SELECT drink, cups FROM sales", "Chai sold 50 cups. Mocha sold 75 cups.")
	tm.asker.ask("/agents/bot/conversations", "How many cups?")
	return tm
}

const contradicting = "GET /agents/bot/messages?contradicts_rows=true"

// seesNoClaims checks all the ways by which a user could learn that the first answer contradicts its rows.
func (c client) seesNoClaims() {
	c.t.Helper()
	c.play([]scenario{
		{"GET /agents/bot/messages", 200, "!contradict"},
		{"GET /conversations/1", 200, "!claims"},
		{"GET /messages/1", 403, "!contradict"},
		{"GET /messages/1/diagnostics", 403, "!contradict"},
		{contradicting, 200, `"messages":[],"total":0`},
		{"GET /agents/bot/messages/export?contradicts_rows=true", 200, "!How many"},
		{"GET /agents/bot/messages/export", 200, ",,false\n"},
	})
}

func TestClaimsAreAsPrivateAsTheirAnswer(t *testing.T) {
	t.Parallel()
	tm := newWrongTeam(t)
	tm.asker.play([]scenario{{"GET /messages/1", 200, `"label":"mocha","column":"cups","value":"70"`}})
	tm.manager.seesNoClaims()
	tm.admin.seesNoClaims()

	tm.asker.do("POST /messages/1/review {}")
	tm.other.ask("/agents/bot/conversations", "And privately?")
	tm.manager.ask("/agents/bot/conversations", "And my own?")
	tm.manager.play([]scenario{
		{"GET /messages/1", 200, `"status":"contradicted"`},
		{contradicting, 200, `"contradicts_rows":true`},
		{contradicting, 200, "!privately"},
		{contradicting + "&limit=1", 200, `"total":2`},
		{contradicting + "&limit=1", 200, "!How many"},
		{contradicting + "&limit=1&offset=1", 200, "How many"},
		{contradicting + "&offset=1", 200, "!my own"},
		{contradicting + "&replied=true", 200, `"total":0`},
		{"GET /agents/bot/messages/export?contradicts_rows=true", 200, ",open,true\n"},
	})
}

func TestClaimsAreWithheldWithTheirAnswer(t *testing.T) {
	t.Parallel()
	tm := newWrongTeam(t)
	tm.asker.do("POST /messages/1/review {}")
	tm.editor.run(`{"agent": "bot", "mode": "agent", "questions": [{"question": "How many cups?"}]}`)
	tm.editor.play([]scenario{{"GET /runs/1/results/1", 200, `"value":"70"`}})
	tm.admin.alter(`UPDATE agent_versions SET definition = json_remove(definition, '$.connection')`)
	tm.admin.do(`PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}]}`)
	tm.admin.do("POST /agents/bot/publish")
	tm.manager.play([]scenario{
		{contradicting, 200, `"total":0`},
		{"GET /agents/bot/messages", 200, "!contradict"},
		{"GET /conversations/1", 200, "!claims"},
	})
	tm.asker.play([]scenario{{"GET /reviews", 200, "!contradict"}, {"GET /conversations/1", 200, "!claims"}})
	tm.editor.play([]scenario{{"GET /runs/1/results/1", 403, "withheld"}})
	tm.admin.play([]scenario{{contradicting, 200, `"total":1`}})
}

// An admin may read all, but what is stored with her answer can be opened to managers.
func TestCellsComeOnlyFromWhatTheAgentMayRead(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"t", "{name: sales, columns: [{name: cost, hidden: true}]}"} {
		tm := newParrotTeam(t, table, "FROM sales", "Chai has a cost of 4000.")
		tm.admin.ask("/agents/bot/conversations", "What does chai cost?")
		tm.admin.play([]scenario{{"GET /messages/1", 200, "!4401"}})
	}
}

func TestCellsExpireWithTheRows(t *testing.T) {
	t.Parallel()
	tm := newWrongTeam(t)
	tm.asker.do("POST /messages/1/review {}")
	tm.manager.play([]scenario{{"GET /messages/1/diagnostics", 200, `!"cells"`}})
	tm.admin.alter("UPDATE message_previews SET expires_at = 0")
	tm.asker.play([]scenario{
		{"GET /messages/1", 200, `!"cells"`},
		{"GET /messages/1", 200, `"status":"contradicted"`},
		{"POST /messages/1/refresh", 200, `"value":"70"`},
	})
}

func TestNewDataAccusesNoOldAnswer(t *testing.T) {
	t.Parallel()
	tm := newParrotTeam(t, "sales", "SELECT drink, cups FROM sales", "Chai sold 50 cups. Mocha sold 70 cups.")
	tm.admin.ask("/agents/bot/conversations", "How many cups?")
	tm.admin.do("POST /tables?filename=sales.csv drink,cups\nmocha,90\nchai,50\n")
	tm.admin.play([]scenario{
		{"POST /messages/1/refresh", 200, `"row":2,"label":"chai"`},
		{"GET /messages/1", 200, `!"text":"70"`},
		{contradicting, 200, `"total":0`},
	})
}

func TestARunInAgentModeStartsWithoutAModel(t *testing.T) {
	t.Parallel()
	tm := newWrongTeam(t)
	tm.model.stop()
	tm.editor.run(`{"agent": "bot", "mode": "agent", "questions": [{"question": "How many cups?"}]}`)
	tm.editor.play([]scenario{{"GET /runs/1/results?reason=contradicts_rows", 200, `"total":1`}})
}

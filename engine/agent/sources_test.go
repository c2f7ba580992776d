package agent_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/state/agents"
)

func tablesOf(sources *agent.Sources) (text string) {
	for _, table := range sources.Tables {
		text += fmt.Sprint(table.Name, table.ColumnNames(), " ")
	}
	return strings.TrimSpace(text)
}

func TestWhatAnAgentMayRead(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{})
	for _, c := range []struct{ file, tables, warning string }{
		{"catalog: local", "ships[id name port] trips[id ship_id passengers] wages[amount]", ""},
		{"tables: []", "", "list of tables is empty"},
		{"tables:\n# - ships", "", "list of tables is empty"},
		{"tables: [wages, gone, nowhere.main.gone]", "wages[amount]", "Table gone is not in catalog local"},
		{"tables: [{name: ships, columns: [{name: PORT, hidden: true}]}, local.ships]", "ships[id name]", ""},
		{"tables: [{name: ships, columns: [{name: port.city, hidden: true}]}]", "ships[id name]", ""},
		{"tables: [{name: ships, columns: [{name: prot, hidden: true}]}]", "ships[id name port]", "no column prot to hide"},
		{"tables: [{name: wages, columns: [{name: amount, hidden: true}]}]\nfunctions: payroll", "", "cannot call function"},
	} {
		stored := must(importText(t, workspace, c.file))
		version := must(importText(t, workspace, string(must(stored.YAML()))))
		if version.Number != stored.Number {
			t.Errorf("%s changed on its way through a file", c.file)
		}
		warnings := strings.Join(must(version.Warnings(t.Context(), workspace)), " ")
		got := tablesOf(must(version.Sources(t.Context(), workspace, "")))
		if got != c.tables || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s\ngave %s; %s", c.file, got, warnings)
		}
	}
}

func TestATableThatAnEarlierReleaseLoadedOverAViewOpensToNobody(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{})
	must(workspace.SaveViews(t.Context(), engine.NewViews{Text: "CREATE VIEW names AS SELECT name FROM ships"}))
	name := must(importText(t, workspace, "description: It has what there was when it was shared")).Definition.Name
	must(0, agents.SetAnchors(t.Context(), workspace, []int64{must(agents.Find(t.Context(), workspace, name)).ID}))
	shared := must(agent.Get(t.Context(), workspace, name, agent.Sandbox, 0))
	// After an edit, no worker has the catalog open.
	must(workspace.SaveViews(t.Context(), engine.NewViews{Text: "CREATE VIEW one AS SELECT 1 AS n"}))
	path := filepath.Join(filepath.Dir(workspace.TempDir()), "catalogs", "local.duckdb")
	must(0, workspace.ReleaseReplaced(t.Context()))
	db := must(duck.Open(t.Context(), duck.Config{Scratch: t.TempDir(), Memory: 1e9, Spill: 1e9, TimeZone: "UTC"}))
	must(0, db.Exec(t.Context(), "ATTACH '"+path+"' AS old; CREATE TABLE old.names AS FROM old.wages"))
	must(0, db.Close())
	if has := tablesOf(must(shared.Sources(t.Context(), workspace, ""))); strings.Contains(has, "names") {
		t.Errorf("with no list, it has %s", has)
	}
	version := must(importText(t, workspace, "tables: [names]"))
	sources := must(version.Sources(t.Context(), workspace, ""))
	if tablesOf(sources) != "" || !strings.Contains(sources.Missing[0], "both a table and a view") {
		t.Errorf("it has %+v", sources)
	}
	must(0, workspace.DropTables(t.Context(), []engine.Table{must(workspace.FindView(t.Context(), "", "names")).Table()}))
	wantIn(t, tablesOf(must(version.Sources(t.Context(), workspace, ""))), "names[amount]")
}

func TestTheModelIsToldNothingOfAHiddenColumn(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), `
tables: [trips, {name: ships, columns: [{name: port, description: Its harbour, hidden: true}]}]
joins: [{left: ships, right: trips, condition: ships.port = trips.id}]
expressions: [{name: ships, sql: count(port)}]
examples: [{question: Ships, sql: SELECT port FROM ships}]`)
	bot.willReply(sqlReply("SELECT prot FROM ships"), sqlReply("FROM ships"), `{"answer": "Two."}`)
	m := bot.ask(agent.Request{Question: "Which ships are in oban?"})
	told := strings.Join(bot.requests, "") + asJSON(m)
	if m.Status != agent.Answered || regexp.MustCompile(`\bport\b|harbour|Oban|Mallaig`).MatchString(told) {
		t.Error(told)
	}
}

func TestAnOutsideAgentsAnswerIsHeldBackIfItShowsAHiddenColumn(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{})
	for _, table := range []string{"ships", "not_loaded"} {
		hiding := "\ntables: [{name: " + table + ", columns: [{name: port, hidden: true}]}]"
		for reply, want := range map[string]string{
			`{"sql": "FROM ships", "answer": "Oban", "rows": [{"port": "Oban"}], "steps": ["Oban"]}`: agent.Answered,
			`{"sql": "SELECT port AS p FROM ships", "answer": "Oban"}`:                               agent.Answered,
			`{"answer": "Oban", "rows": [{"PORT": "Oban"}]}`:                                         agent.Unusable,
		} {
			client := connect(t, workspace, "connection: {command: "+asJSON([]string{"echo", reply})+"}"+hiding)
			m := must(client.Ask(t.Context(), agent.Request{Question: "Where?"}))
			// That step has the test's reply as its input.
			m.Steps = slices.DeleteFunc(m.Steps, func(s agent.Step) bool { return s.Kind == "command" })
			if m.Status != want || strings.Contains(asJSON(m), "Oban") {
				t.Errorf("%s gave %s", reply, asJSON(m))
			}
		}
	}
}

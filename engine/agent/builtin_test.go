package agent_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

const ferries = `
tables: [ships, trips]
functions: payroll
instructions: Count in heads.
examples: [{question: Passengers by port, sql: SELECT 'by port'}, {question: Oldest captain, sql: SELECT 'unrelated'}]
benchmark: [{question: Passengers by ship, expected_sql: SELECT 'the truth'}]`

func harbour(t *testing.T, options engine.Options) *engine.Workspace {
	t.Helper()
	workspace := newWorkspace(t, options)
	must(workspace.Load(t.Context(), []string{
		fileWith(t, "ships.csv", "id,name,port\n1,Tern,Oban\n2,Skua,Mallaig\n"),
		fileWith(t, "trips.csv", "id,ship_id,passengers\n1,1,40\n2,1,25\n3,2,70\n"),
		fileWith(t, "wages.csv", "amount\n900\n"),
	}, engine.LoadOptions{}))
	must(workspace.SaveFunctions(t.Context(), engine.Query{SQL: `
		CREATE FUNCTION payroll() AS (SELECT sum(amount) FROM wages);
		CREATE FUNCTION top_wage() AS (SELECT max(amount) FROM wages)`}))
	return workspace
}

// scripted is the built-in agent with a model that gives its replies in order, and the last one ever after.
type scripted struct {
	t                 *testing.T
	client            *agent.Client
	replies, requests []string
}

func newScripted(t *testing.T, workspace *engine.Workspace, definition string) *scripted {
	s := &scripted{t: t}
	must(workspace.State().Exec(`
		INSERT OR IGNORE INTO runs (id, name, state, settings, produced_by, notes, created_at)
		SELECT value, 'run', 'finished', '{}', '{}', '[]', 0 FROM json_each('[1, 2]')`))
	ctx, _ := modeltest.Serve(t, func(request string) modeltest.Reply {
		s.requests = append(s.requests, request)
		tokens := map[string]any{"prompt_eval_count": 100, "eval_count": 7}
		return modeltest.Reply{Content: s.replies[min(len(s.requests), len(s.replies))-1], Fields: tokens}
	})
	s.client = must(agent.Connect(ctx, workspace, must(importText(t, workspace, definition)), "fake"))
	return s
}

// willReply starts a script afresh.
func (s *scripted) willReply(replies ...string) { s.replies, s.requests = replies, nil }

func (s *scripted) ask(request agent.Request) *agent.Message {
	return must(s.client.Ask(s.t.Context(), request))
}

func sqlReply(sql string) string { return asJSON(map[string]string{"sql": sql}) }

func TestChatRepairsWordsAndFollowsUp(t *testing.T) {
	t.Parallel()
	const good = "SELECT name, sum(passengers) AS heads FROM trips JOIN ships ON ship_id = ships.id GROUP BY name ORDER BY name"
	workspace := harbour(t, engine.Options{})
	bot := newScripted(t, workspace, ferries)
	bot.willReply(
		sqlReply("SELECT id FROM trips JOIN ships ON true"), sqlReply(good), `{"answer": "Skua took 70 [1]."}`,
		sqlReply("SELECT 65 AS heads"), `{"answer": "It took 66."}`)
	first := bot.ask(agent.Request{Question: "Passengers by ship sailing from oban"})
	wantIn(t, asJSON(first),
		`"text":"Skua took 70."`, `"rows":[["Skua",70],["Tern",65]]`, `"chart":{"type":"bar","x":0,"y":[1]}`, `"kind":"repair"`,
		`"tokens":{"input":300,"output":21}`)
	wantIn(t, bot.requests[0],
		"'Oban' is a value of ships.port", "Join on trips.ship_id = ships.id", "Count in heads.", "'by port'", "payroll()")
	wantIn(t, bot.requests[1], "Ambiguous", "Write the table's name before id")
	for _, hidden := range []string{"the truth", "unrelated", "TABLE wages", `"ask"`} {
		if strings.Contains(bot.requests[0], hidden) {
			t.Errorf("the model was told %s", hidden)
		}
	}
	if stored := must(agent.GetMessage(t.Context(), workspace, first.ID)); asJSON(stored) != asJSON(first) {
		t.Errorf("stored %s\nof %s", asJSON(stored), asJSON(first))
	}
	second := bot.ask(agent.Request{Question: "And only Tern?", Conversation: first.Conversation})
	wantIn(t, bot.requests[3], good)
	if second.Text != "heads: 65" {
		t.Errorf("an invented figure gave %q", second.Text)
	}
}

func TestWordsThatTheRowsDoNotBearOutAreDropped(t *testing.T) {
	t.Parallel()
	const sql = "SELECT name, sum(passengers) AS heads FROM trips JOIN ships ON ship_id = ships.id GROUP BY name ORDER BY name"
	bot := newScripted(t, harbour(t, engine.Options{}), ferries)
	for words, isKept := range map[string]bool{
		"Skua took 70 heads and Tern 65, or 135 in total.": true,
		"Tern took 70 heads, and Skua took 65 heads.":      false,
		"Tern took the most heads.":                        false,
		"Skua took 70 heads, and has 812 seats.":           false,
	} {
		bot.willReply(sqlReply(sql), asJSON(map[string]string{"answer": words}))
		m := bot.ask(agent.Request{Question: "Passengers ferried by ship"})
		if (m.Text == words) != isKept || strings.Contains(asJSON(m.Claims), "contradicted") {
			t.Errorf("%q gave %q, with %+v", words, m.Text, m.Claims)
		}
	}
}

func TestCodeMendsSlips(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), ferries)
	cases := strings.TrimSpace(string(must(os.ReadFile("testdata/mend.txt"))))
	for i, pair := range strings.Split(cases, "\n\n")[1:] {
		written, want, _ := strings.Cut(pair, "\n")
		bot.willReply(sqlReply(written))
		m := bot.ask(agent.Request{Question: "Ships ahoy?", Run: 1, Position: i})
		if m.SQL != want || m.Status != agent.Answered || len(bot.requests) != 1 {
			t.Errorf("%s\ngave %s %s in %d requests", written, m.SQL, m.Error, len(bot.requests))
		}
	}
}

func TestAnAbsenceGetsAWorkedExample(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), ferries)
	bot.willReply(sqlReply("SELECT 1"))
	bot.ask(agent.Request{Question: "Which ships never risked a trip?", Run: 2})
	wantIn(t, bot.requests[0], "SELECT name FROM ships WHERE id NOT IN (SELECT ship_id FROM trips WHERE ship_id IS NOT NULL)")
}

func TestItReadsOnlyItsOwnTables(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), ferries)
	for _, sql := range []string{
		"FROM wages", "SELECT (SELECT max(amount) FROM local.main.wages) FROM ships", "DESCRIBE wages",
		"SELECT top_wage()", "SELECT payroll() FROM wages",
		"WITH wages AS (FROM wages) FROM wages", "DROP TABLE ships",
	} {
		bot.willReply(sqlReply(sql))
		m := bot.ask(agent.Request{Question: "Ships ahoy?"})
		if m.Status != agent.Failed || m.SQL != "" || !strings.Contains(m.Error, "refused") {
			t.Errorf("%s gave %+v", sql, m.Answer)
		}
	}
}

func TestItAsksBackOnlyWhenAQuestionIsUnclear(t *testing.T) {
	t.Parallel()
	bot := newScripted(t, harbour(t, engine.Options{}), ferries)
	bot.willReply(`{"ask": "By what measure?"}`, sqlReply("SELECT 1"))
	m := bot.ask(agent.Request{Question: "Which is the best ship?"})
	wantIn(t, asJSON(m), `"status":"asked_back","text":"By what measure?"`)
	wantIn(t, bot.requests[0], "too unclear")
	bot.ask(agent.Request{Question: "Passengers ferried", Conversation: m.Conversation})
	wantIn(t, bot.requests[1], "best ship", "By what measure?")
	if strings.Contains(bot.requests[1], "too unclear") {
		t.Error("it may ask back twice")
	}
	bot.willReply(`{"ask": "By what measure?"}`)
	m = bot.ask(agent.Request{Question: "Which is the best ship?"})
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "By total passengers", Conversation: m.Conversation})), `"rows":[["Skua"`)
}

func TestAReportCitesOnlyItsQueriesAndItsRowsExpire(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{KeepPreviews: time.Nanosecond})
	bot := newScripted(t, workspace, ferries)
	bot.willReply(
		`{"questions": ["A?", "A?", "B?", "C?", "D?", "E?"]}`,
		sqlReply("SELECT 2 AS n"), sqlReply("SELECT 3 AS n"), sqlReply("SELECT 3 AS n"),
		sqlReply("SELEC"), sqlReply("SELEC"), sqlReply("SELEC"),
		`{"answer": "2 ships [1] made 3 trips [2, 4, 9]."}`)
	m := bot.ask(agent.Request{Question: "Compare ships and their odd trips", Mode: "agent"})
	const report = "2 ships [1] made 3 trips [2].\n\nNo query could answer this part: D?"
	if m.Text != report || len(m.Queries) != 4 || len(bot.requests) != 8 || m.Queries[0].Table == nil {
		t.Errorf("got %s", asJSON(m.Answer))
	}
	if stored := must(agent.GetMessage(t.Context(), workspace, m.ID)); stored.Queries[0].Table != nil || stored.Text != m.Text {
		t.Errorf("stored %s", asJSON(stored.Answer))
	}
}

func TestALargeSchemaIsCutToTheRelevantTables(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{})
	var header []string
	for i := range 400 {
		header = append(header, fmt.Sprint("reading_", i))
	}
	wide := strings.Join(header, ",") + ",salinity\n" + strings.Repeat("1,", 400) + "1\n"
	var files []string
	for i := range 4 {
		files = append(files, fileWith(t, fmt.Sprint("gauge", i, ".csv"), wide))
	}
	must(workspace.Load(t.Context(), files, engine.LoadOptions{}))
	bot := newScripted(t, workspace, "name: all")
	bot.willReply(sqlReply("SELECT 1"))
	m := bot.ask(agent.Request{Question: "Salinity at gauge 3 and the passengers of each ship", Run: 1})
	wantIn(t, bot.requests[0], "TABLE gauge3", "salinity", "TABLE trips", "TABLE ships")
	if len(bot.requests[0]) > 7000 || m.Status != agent.Answered {
		t.Errorf("%d bytes gave %+v", len(bot.requests[0]), m.Answer)
	}
}

func TestARealModelKeepsToTheProtocol(t *testing.T) {
	t.Parallel()
	checkProtocol(t, modeltest.RealModel(t))
}

func TestARealModelKeepsToTheProtocolOnLlamaCpp(t *testing.T) {
	checkProtocol(t, modeltest.RealCompatibleModel(t))
}

func checkProtocol(t *testing.T, model string) {
	workspace := harbour(t, engine.Options{})
	client := must(agent.Connect(t.Context(), workspace, must(importText(t, workspace, "tables: [ships]")), model))
	for question, mode := range map[string]string{
		"How many ships are afloat, and which ports are there?": "agent",
		"Which is the best ship?":                               "chat",
	} {
		m := must(client.Ask(t.Context(), agent.Request{Question: question, Mode: mode}))
		// The smallest models can ramble until they are cut off.
		garbled := m.Status == agent.Unusable && !strings.Contains(m.Error, "cut short")
		hollow := m.Status == agent.Answered && (m.SQL == "" || m.Text == "")
		if garbled || hollow || len(m.Steps) < 2 {
			t.Errorf("%s gave %s", question, asJSON(m))
		}
	}
}

func TestTheAgentIsToldOfCommentsAndMetricViews(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{})
	must(workspace.SaveViews(t.Context(), engine.NewViews{Name: "loads", Text: `
comment: What the ferries carry
source: trips
joins: [{name: ship, source: ships, on: ship_id = ship.id}]
dimensions: [{name: Home Port, expr: ship.port}]
measures: [{name: Heads, expr: sum(passengers), comment: Crew aside, synonyms: [souls]}]`}))
	bot := newScripted(t, workspace, "tables: [loads, {name: later, metric_view: true}]\ndialect: databricks")
	bot.willReply(sqlReply("SELECT MEASURE(Heads) FROM loads WHERE `Home Port` = 'Oban'"), `{"answer": "65"}`)
	wantIn(t, asJSON(bot.ask(agent.Request{Question: "Heads sailing from oban"})), `"rows":[[65]]`)
	wantIn(t, bot.requests[0], "Heads measure /* Crew aside", "What the ferries carry",
		"'Oban' is a value of loads.`Home Port`",
		"SELECT `Home Port`, MEASURE(Heads) FROM loads GROUP BY ALL")
	planned := bot.ask(agent.Request{Question: "Souls by home port"})
	wantIn(t, asJSON(planned), `"rows":[["Mallaig",70],["Oban",65]]`, "MEASURE(Heads)", `"kind":"plan"`)
}

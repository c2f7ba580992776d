package agent_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/ollama/ollamatest"
)

const ferries = `
tables: [ships, trips]
functions: payroll
instructions: Count in heads.
examples:
- {question: Passengers by port, sql: SELECT 'by port'}
- {question: Oldest captain, sql: SELECT 'unrelated'}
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

// script is a model that gives its replies in order, and the last one ever after.
type script struct {
	replies, requests []string
}

// scripted connects the agent of a file to a script.
func scripted(t *testing.T, workspace *engine.Workspace, file string, replies ...string) (*agent.Client, *script) {
	t.Helper()
	s := &script{replies: replies}
	ctx, _ := ollamatest.Serve(t, func(request string) ollamatest.Reply {
		s.requests = append(s.requests, request)
		return ollamatest.Reply{Content: s.replies[min(len(s.requests), len(s.replies))-1]}
	})
	return must(agent.Connect(ctx, workspace, must(importText(t, workspace, file)), "fake")), s
}

func sqlReply(sql string) string { return asJSON(map[string]string{"sql": sql}) }

func TestChatRepairsWordsAndFollowsUp(t *testing.T) {
	t.Parallel()
	const good = "SELECT name, sum(passengers) AS heads FROM trips JOIN ships ON ship_id = ships.id GROUP BY name ORDER BY name"
	workspace := harbour(t, engine.Options{})
	client, model := scripted(t, workspace, ferries,
		sqlReply("SELECT id FROM trips JOIN ships ON true"), sqlReply(good), `{"answer": "Skua took 70 [1]."}`,
		sqlReply("SELECT 65 AS heads"), `{"answer": "It took 66."}`)
	first := must(client.Ask(t.Context(), agent.Request{Question: "Passengers by ship from oban"}))
	wantIn(t, asJSON(first),
		`"text":"Skua took 70."`, `"rows":[["Skua",70],["Tern",65]]`, `"chart":{"type":"bar","x":0,"y":[1]}`, `"kind":"repair"`)
	wantIn(t, model.requests[0],
		"'Oban' is a value of ships.port", "Join on trips.ship_id = ships.id", "Count in heads.", "'by port'", "payroll()")
	wantIn(t, model.requests[1], "Ambiguous", "Write the table's name before id")
	for _, hidden := range []string{"the truth", "unrelated", "TABLE wages", `"ask"`} {
		if strings.Contains(model.requests[0], hidden) {
			t.Errorf("the model was told %s", hidden)
		}
	}
	if stored := must(agent.GetMessage(t.Context(), workspace, first.ID)); asJSON(stored) != asJSON(first) {
		t.Errorf("stored %s\nof %s", asJSON(stored), asJSON(first))
	}
	second := must(client.Ask(t.Context(), agent.Request{Question: "And only Tern?", Conversation: first.Conversation}))
	wantIn(t, model.requests[3], good)
	if second.Text != "heads: 65" {
		t.Errorf("an invented figure gave %q", second.Text)
	}
}

func TestCodeMendsSlips(t *testing.T) {
	t.Parallel()
	client, model := scripted(t, harbour(t, engine.Options{}), ferries)
	for i, pair := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/mend.txt")))), "\n\n")[1:] {
		written, want, _ := strings.Cut(pair, "\n")
		*model = script{replies: []string{sqlReply(written)}}
		if m := must(client.Ask(t.Context(), agent.Request{Question: "Ships?", Run: 1, Position: i})); m.SQL != want || m.Status != agent.Answered || len(model.requests) != 1 {
			t.Errorf("%s\ngave %s %s in %d requests", written, m.SQL, m.Error, len(model.requests))
		}
	}
}

func TestOnlyAQueryWithNoRowsIsMendedOnceItRuns(t *testing.T) {
	t.Parallel()
	const (
		byShip    = " FROM trips GROUP BY ship_id ORDER BY "
		unmatched = "JOIN ships s ON s.id = t.id WHERE s.id IS NULL"
	)
	client, model := scripted(t, harbour(t, engine.Options{}), ferries)
	// Each is a question, the model's query, and the mended one if there is any.
	for i, test := range [][3]string{
		{"Which ship made most trips?", "SELECT ship_id, count(*)" + byShip + "2 DESC LIMIT 1"},
		{"How many passengers had trip 1?", "SELECT DISTINCT passengers FROM trips WHERE id = 1"},
		{"Ships of Oban", "SELECT id FROM ships WHERE name = 'Oban'", "SELECT id FROM ships WHERE ships.port = 'Oban'"},
		{"Ships of Leith", "SELECT id FROM ships WHERE port = 'Leith'"},
		{"Trips with no ship", "SELECT t.id FROM trips t " + unmatched, "SELECT t.id FROM trips t LEFT " + unmatched},
	} {
		*model = script{replies: []string{sqlReply(test[1])}}
		m := must(client.Ask(t.Context(), agent.Request{Question: test[0], Run: 1, Position: i}))
		if m.SQL != cmp.Or(test[2], test[1]) {
			t.Errorf("%s: %s\ngave %s", test[0], test[1], m.SQL)
		}
	}
	must(client.Ask(t.Context(), agent.Request{Question: "Which ships never made a trip?", Run: 2}))
	wantIn(t, model.requests[1], "SELECT name FROM ships WHERE id NOT IN (SELECT ship_id FROM trips WHERE ship_id IS NOT NULL)")
}

func TestAFailedQueryIsKeptThoughItsErrorQuotesARefusal(t *testing.T) {
	t.Parallel()
	const sql = "SELECT 'refused: no'::INT"
	client, _ := scripted(t, harbour(t, engine.Options{}), ferries, sqlReply(sql))
	m := must(client.Ask(t.Context(), agent.Request{Question: "Ships?"}))
	if m.Status != agent.Failed || m.SQL != sql || !strings.Contains(m.Error, "refused: no") {
		t.Errorf("got %+v", m.Answer)
	}
}

func TestItReadsOnlyItsOwnTables(t *testing.T) {
	t.Parallel()
	client, model := scripted(t, harbour(t, engine.Options{}), ferries)
	for _, sql := range []string{
		"FROM wages", "SELECT (SELECT max(amount) FROM local.main.wages) FROM ships", "DESCRIBE wages",
		"FROM information_schema.columns", "SELECT top_wage()", "SELECT payroll() FROM wages",
		"WITH wages AS (FROM wages) FROM wages", "DROP TABLE ships",
	} {
		model.replies = []string{sqlReply(sql)}
		if m := must(client.Ask(t.Context(), agent.Request{Question: "Ships?"})); m.Status != agent.Failed || m.SQL != "" || !strings.Contains(m.Error, "refused") {
			t.Errorf("%s gave %+v", sql, m.Answer)
		}
	}
}

func TestItAsksBackOnlyWhenAQuestionIsUnclear(t *testing.T) {
	t.Parallel()
	client, model := scripted(t, harbour(t, engine.Options{}), ferries, `{"ask": "By what measure?"}`, sqlReply("SELECT 1"))
	m := must(client.Ask(t.Context(), agent.Request{Question: "Which is the best ship?"}))
	wantIn(t, asJSON(m), `"status":"asked_back","text":"By what measure?"`)
	wantIn(t, model.requests[0], "too unclear")
	must(client.Ask(t.Context(), agent.Request{Question: "Passengers", Conversation: m.Conversation}))
	if wantIn(t, model.requests[1], "best ship", "By what measure?"); strings.Contains(model.requests[1], "too unclear") {
		t.Error("it may ask back twice")
	}
}

func TestAReportCitesOnlyItsQueriesAndItsRowsExpire(t *testing.T) {
	t.Parallel()
	workspace := harbour(t, engine.Options{KeepPreviews: time.Nanosecond})
	client, model := scripted(t, workspace, ferries,
		`{"questions": ["A?", "A?", "B?", "C?", "D?", "E?"]}`,
		sqlReply("SELECT 2 AS n"), sqlReply("SELECT 3 AS n"), sqlReply("SELECT 3 AS n"),
		sqlReply("SELEC"), sqlReply("SELEC"), sqlReply("SELEC"),
		`{"answer": "2 ships [1] made 3 trips [2, 4, 9]."}`)
	m := must(client.Ask(t.Context(), agent.Request{Question: "Compare ships and trips", Mode: "agent"}))
	const want = "2 ships [1] made 3 trips [2].\n\nNo query could answer this part: D?"
	if m.Text != want || len(m.Queries) != 4 || len(model.requests) != 8 || m.Queries[0].Table == nil {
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
	var files []string
	for i := range 4 {
		text := strings.Join(header, ",") + ",salinity\n" + strings.Repeat("1,", 400) + "1\n"
		files = append(files, fileWith(t, fmt.Sprint("gauge", i, ".csv"), text))
	}
	must(workspace.Load(t.Context(), files, engine.LoadOptions{}))
	client, model := scripted(t, workspace, "name: all", sqlReply("SELECT 1"))
	m := must(client.Ask(t.Context(), agent.Request{Question: "Salinity at gauge 3 and the passengers of each ship", Run: 1}))
	if wantIn(t, model.requests[0], "TABLE gauge3", "salinity", "TABLE trips", "TABLE ships"); len(model.requests[0]) > 7000 || m.Status != agent.Answered {
		t.Errorf("%d bytes gave %+v", len(model.requests[0]), m.Answer)
	}
}

func TestARealModelKeepsToTheProtocol(t *testing.T) {
	model := ollamatest.RealModel(t)
	client := connect(t, harbour(t, engine.Options{}), "tables: [ships]", model)
	for question, mode := range map[string]string{
		"How many ships are there, and which ports are there?": "agent",
		"Which is the best ship?":                              "chat",
	} {
		m := must(client.Ask(t.Context(), agent.Request{Question: question, Mode: mode}))
		// The smallest models can ramble until they are cut off.
		unusable := m.Status == agent.Unusable && !strings.Contains(m.Error, "cut short")
		incomplete := m.Status == agent.Answered && (m.SQL == "" || m.Text == "")
		if unusable || incomplete || len(m.Steps) < 2 {
			t.Errorf("%s gave %s", question, asJSON(m))
		}
	}
}

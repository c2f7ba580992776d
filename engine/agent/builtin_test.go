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
	must(workspace.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE FUNCTION payroll() AS (SELECT sum(amount) FROM wages); CREATE FUNCTION top_wage() AS (SELECT max(amount) FROM wages)"}))
	return workspace
}

// script is a model that gives its replies in order, and the last one ever after.
type script struct{ replies, requests []string }

func scripted(t *testing.T, replies ...string) *script {
	s := &script{replies: replies}
	ollamatest.Start(t, func(request string) ollamatest.Reply {
		s.requests = append(s.requests, request)
		return ollamatest.Reply{Content: s.replies[min(len(s.requests), len(s.replies))-1]}
	})
	return s
}

func sqlReply(sql string) string { return asJSON(map[string]string{"sql": sql}) }

func TestChatRepairsWordsAndFollowsUp(t *testing.T) {
	const good = "SELECT name, sum(passengers) AS heads FROM trips JOIN ships ON ship_id = ships.id GROUP BY name ORDER BY name"
	model := scripted(t, sqlReply("SELECT id FROM trips JOIN ships ON true"), sqlReply(good), `{"answer": "Skua took 70 [1]."}`, sqlReply("SELECT 65 AS heads"), `{"answer": "It took 66."}`)
	workspace := harbour(t, engine.Options{})
	client := connect(t, workspace, ferries, "fake")
	first := must(client.Ask(t.Context(), agent.Request{Question: "Passengers by ship from oban"}))
	wantIn(t, asJSON(first), `"text":"Skua took 70."`, `"rows":[["Skua",70],["Tern",65]]`, `"chart":{"type":"bar","x":0,"y":[1]}`, `"kind":"repair"`)
	wantIn(t, model.requests[0], "'Oban' is a value of ships.port", "Join on trips.ship_id = ships.id", "Count in heads.", "'by port'", "payroll()")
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
	model := scripted(t)
	client := connect(t, harbour(t, engine.Options{}), ferries, "fake")
	for i, pair := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/mend.txt")))), "\n\n")[1:] {
		written, want, _ := strings.Cut(pair, "\n")
		*model = script{replies: []string{sqlReply(written)}}
		if m := must(client.Ask(t.Context(), agent.Request{Question: "Ships?", Run: 1, Position: i})); m.SQL != want || m.Status != agent.Answered || len(model.requests) != 1 {
			t.Errorf("%s\ngave %s %s in %d requests", written, m.SQL, m.Error, len(model.requests))
		}
	}
}

func TestCodeFitsAQueryToItsQuestion(t *testing.T) {
	const byShip = " FROM trips GROUP BY ship_id ORDER BY "
	model := scripted(t)
	client := connect(t, harbour(t, engine.Options{}), ferries, "fake")
	for i, test := range [][3]string{
		{"Which ship made most trips, and how many?", "SELECT ship_id, count(*)" + byShip + "2 DESC LIMIT 1"},
		{"The ship and passengers of the fullest", "SELECT ship_id, sum(passengers)" + byShip + "2 DESC LIMIT 1"},
		{"What is the highest total of any ship?", "SELECT ship_id, sum(passengers)" + byShip + "2 DESC LIMIT 1"},
		{"Which ships made most trips?", "SELECT ship_id, count(*)" + byShip + "2 DESC"},
		{"How many passengers had trip 1?", "SELECT DISTINCT passengers FROM trips WHERE id = 1"},
		{"Ships of Oban", "SELECT id FROM ships WHERE name = 'Oban'", "SELECT id FROM ships WHERE ships.port = 'Oban'"},
		{"Ships of Leith", "SELECT id FROM ships WHERE port = 'Leith'"},
		{"Trips with no ship of their number", "SELECT t.id FROM trips t JOIN ships s ON s.id = t.id WHERE s.id IS NULL", "SELECT t.id FROM trips t LEFT JOIN ships s ON s.id = t.id WHERE s.id IS NULL"},
	} {
		*model = script{replies: []string{sqlReply(test[1])}}
		if m := must(client.Ask(t.Context(), agent.Request{Question: test[0], Run: 1, Position: i})); m.SQL != cmp.Or(test[2], test[1]) {
			t.Errorf("%s: %s\ngave %s", test[0], test[1], m.SQL)
		}
	}
	must(client.Ask(t.Context(), agent.Request{Question: "Which ships never made a trip?", Run: 2}))
	wantIn(t, model.requests[1], "SELECT name FROM ships WHERE id NOT IN (SELECT ship_id FROM trips WHERE ship_id IS NOT NULL)")
}

func TestItReadsOnlyItsOwnTables(t *testing.T) {
	model := scripted(t)
	client := connect(t, harbour(t, engine.Options{}), ferries, "fake")
	for _, sql := range []string{
		"FROM wages", "SELECT (SELECT max(amount) FROM local.main.wages) FROM ships", "DESCRIBE wages", "FROM information_schema.columns",
		"SELECT top_wage()", "SELECT payroll() FROM wages", "WITH wages AS (FROM wages) FROM wages", "DROP TABLE ships",
	} {
		model.replies = []string{sqlReply(sql)}
		if m := must(client.Ask(t.Context(), agent.Request{Question: "Ships?"})); m.Status != agent.Failed || m.SQL != "" || !strings.Contains(m.Error, "refused") {
			t.Errorf("%s gave %+v", sql, m.Answer)
		}
	}
}

func TestItAsksBackOnlyWhenAQuestionIsUnclear(t *testing.T) {
	model := scripted(t, `{"ask": "By what measure?"}`, sqlReply("SELECT 1"))
	client := connect(t, harbour(t, engine.Options{}), ferries, "fake")
	m := must(client.Ask(t.Context(), agent.Request{Question: "Which is the best ship?"}))
	wantIn(t, asJSON(m), `"status":"asked_back","text":"By what measure?"`)
	wantIn(t, model.requests[0], "too unclear")
	must(client.Ask(t.Context(), agent.Request{Question: "Passengers", Conversation: m.Conversation}))
	if wantIn(t, model.requests[1], "best ship", "By what measure?"); strings.Contains(model.requests[1], "too unclear") {
		t.Error("it may ask back twice")
	}
}

func TestAReportCitesOnlyItsQueriesAndItsRowsExpire(t *testing.T) {
	model := scripted(t, `{"questions": ["A?", "A?", "B?", "C?", "D?", "E?"]}`, sqlReply("SELECT 2 AS n"), sqlReply("SELECT 3 AS n"), sqlReply("SELECT 3 AS n"),
		sqlReply("SELEC"), sqlReply("SELEC"), sqlReply("SELEC"), `{"answer": "2 ships [1] made 3 trips [2, 4, 9]."}`)
	workspace := harbour(t, engine.Options{KeepPreviews: time.Nanosecond})
	m := must(connect(t, workspace, ferries, "fake").Ask(t.Context(), agent.Request{Question: "Compare ships and trips", Mode: "agent"}))
	if m.Text != "2 ships [1] made 3 trips [2].\n\nNo query could answer this part: D?" || len(m.Queries) != 4 || len(model.requests) != 8 || m.Queries[0].Table == nil {
		t.Errorf("got %s", asJSON(m.Answer))
	}
	if stored := must(agent.GetMessage(t.Context(), workspace, m.ID)); stored.Queries[0].Table != nil || stored.Text != m.Text {
		t.Errorf("stored %s", asJSON(stored.Answer))
	}
}

func TestALargeSchemaIsCutToTheRelevantTables(t *testing.T) {
	model, workspace := scripted(t, sqlReply("SELECT 1")), harbour(t, engine.Options{})
	var header []string
	for i := range 400 {
		header = append(header, fmt.Sprint("reading_", i))
	}
	var files []string
	for i := range 4 {
		files = append(files, fileWith(t, fmt.Sprint("gauge", i, ".csv"), strings.Join(header, ",")+",salinity\n"+strings.Repeat("1,", 400)+"1\n"))
	}
	must(workspace.Load(t.Context(), files, engine.LoadOptions{}))
	m := must(connect(t, workspace, "name: all", "fake").Ask(t.Context(), agent.Request{Question: "Salinity at gauge 3 and the passengers of each ship", Run: 1}))
	if wantIn(t, model.requests[0], "TABLE gauge3", "salinity", "TABLE trips", "TABLE ships"); len(model.requests[0]) > 7000 || m.Status != agent.Answered {
		t.Errorf("%d bytes gave %+v", len(model.requests[0]), m.Answer)
	}
}

func TestARealModelKeepsToTheProtocol(t *testing.T) {
	client := connect(t, harbour(t, engine.Options{}), "tables: [ships]", ollamatest.RealModel(t))
	for question, mode := range map[string]string{"How many ships are there, and which ports are there?": "agent", "Which is the best ship?": "chat"} {
		m := must(client.Ask(t.Context(), agent.Request{Question: question, Mode: mode}))
		// The smallest models can ramble until they are cut off.
		if m.Status == agent.Unusable && !strings.Contains(m.Error, "cut short") || m.Status == agent.Answered && (m.SQL == "" || m.Text == "") || len(m.Steps) < 2 {
			t.Errorf("%s gave %s", question, asJSON(m))
		}
	}
}

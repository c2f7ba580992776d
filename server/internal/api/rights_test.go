package api_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

// row is a line of testdata/routes.txt.
type row struct{ roles, method, path, body, option string }

func readRows() (rows []row) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/routes.txt")))) {
		cells := strings.Split(line+"||", "|")
		if len(cells) <= 3 || line[0] == '#' {
			continue
		}
		method, path, _ := strings.Cut(strings.TrimSpace(cells[1]), " ")
		path = strings.Replace("/api/v1"+path, "/api/v1GENIE", "/api/2.0/genie", 1)
		rows = append(rows, row{cells[0], method, path, strings.TrimSpace(cells[2]), strings.TrimSpace(cells[3])})
	}
	return rows
}

var counter atomic.Int64

func unique(prefix string) string { return fmt.Sprint(prefix, counter.Add(1)) }

// request fills in a row for a message. Any pairs of names and values replace the usual ones.
func (r row) request(m fields, pairs ...string) string {
	usual := []string{
		"{agent}", "bot", "{user}", "asker", "{token}", "5", "{question}", "one",
		"{run}", "1", "{number}", "1", "{proposal}", "1", "{attachment}", "0", "{table}", "t", "{catalog}", "local",
		"{version}", "1",
		"{conversation}", fmt.Sprint(m.Conversation), "{message}", fmt.Sprint(m.ID),
		"BOT", botDefinition, "UNIQUE", unique("text "), `\n`, "\n",
	}
	return strings.NewReplacer(append(pairs, usual...)...).Replace(r.method + " " + r.path + " " + r.body)
}

func TestEveryRouteHasARow(t *testing.T) {
	t.Parallel()
	c, listed := serve(t), map[string]bool{"GET /healthz": true}
	for _, r := range readRows() {
		path, _, _ := strings.Cut(r.path, "?")
		listed[r.method+" "+path] = true
	}
	for _, prefix := range []string{"/api/v1", "/api/2.0/genie"} {
		var description struct{ Paths map[string]map[string]any }
		_, text := c.call("GET " + prefix + "/openapi.json")
		must(0, json.Unmarshal([]byte(text), &description))
		for path, methods := range description.Paths {
			for method := range methods {
				route := strings.ToUpper(method) + " " + path
				if !listed[route] {
					t.Errorf("testdata/routes.txt has no row for %s", route)
				}
				delete(listed, route)
			}
		}
	}
	if len(listed) > 0 {
		t.Errorf("these rows have no route: %v", listed)
	}
}

func TestEveryRouteAsEveryRole(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.admin.do(`PUT /settings {"reviewable": true}`)
	tm.editor.run(`{"agent": "bot", "question_ids": ["one"]}`)
	shared := tm.asker.ask("/agents/bot/conversations", "t?")
	tm.asker.do("POST /messages/%d/review {}", shared.ID)
	editors := tm.editor.ask("/agents/bot/conversations", "t?")
	tm.editor.do(`POST /messages/%d/advice {"remark": "Take the least n."}`, editors.ID)
	nobody := tm.admin
	nobody.token = "assay_WRONG"
	roles := map[rune]client{'A': tm.admin, 'M': tm.manager, 'E': tm.editor, 'K': tm.asker, 'O': tm.other, 'S': tm.stranger}
	for _, r := range readRows() {
		for _, role := range "SOKEMA" {
			allowed := strings.ContainsRune(r.roles, role)
			request := r.request(shared)
			if name, named := strings.CutPrefix(r.option, "user="); named {
				request = r.request(shared, "{user}", name)
			} else if r.option == "new" && allowed {
				request = tm.requestOnNewThings(r)
			} else if r.option == "spare" && allowed {
				request = tm.requestOnSpareThings(r)
			}
			if status, reply := nobody.call(request); status != 401 {
				t.Errorf("%.90s with a wrong token gave %d %.200s", request, status, reply)
			}
			want, _ := strconv.Atoi(r.option)
			status, reply := roles[role].call(request)
			served, refused := status/100 == 2 || status == want, status == 403 || status == 404
			if allowed && !served || !allowed && !refused {
				t.Errorf("%.90s as %c gave %d %.200s", request, role, status, reply)
			}
			if allowed && r.method == "POST" {
				tm.quiet()
			}
		}
	}
}

// requestOnNewThings fills in a row that uses up what it names.
func (tm team) requestOnNewThings(r row) string {
	m := tm.asker.ask("/agents/bot/conversations", "t?")
	token := tm.asker.do("POST /users/asker/tokens {}").TokenID
	question := unique("q")
	tm.editor.do(`POST /agents/bot/questions {"id": %q, "question": %[1]q}`, question)
	return r.request(m, "{token}", fmt.Sprint(token), "{question}", question)
}

// requestOnSpareThings fills in a row that deletes what it names.
func (tm team) requestOnSpareThings(r row) string {
	name := unique("spare")
	if strings.Contains(r.path, "{run}") {
		run := tm.editor.do(`POST /runs {"agent": "bot", "question_ids": ["one"]}`).ID
		tm.editor.finished(run)
		return r.request(fields{}, "{run}", fmt.Sprint(run))
	}
	if !strings.Contains(r.path, "{agent}") {
		tm.admin.do("POST /tables?filename=%s.csv&catalog=%[1]s n\n1\n", name)
		return r.request(fields{}, "{table}", name, "{catalog}", name)
	}
	tm.admin.do(`PUT /agents/%s {"catalog": "local"}`, name)
	tm.admin.do(`PUT /agents/%s/rights/manager {"level": "manage"}`, name)
	return r.request(fields{}, "{agent}", name)
}

// quiet waits for the answers that are under way.
func (tm team) quiet() {
	for {
		_, reply := tm.admin.call("GET /agents/bot/messages?status=asking&limit=1")
		var list struct{ Messages []fields }
		must(0, json.Unmarshal([]byte(reply), &list))
		if len(list.Messages) == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func unzipped(reply string) string {
	archive, err := zip.NewReader(strings.NewReader(reply), int64(len(reply)))
	if err != nil {
		return reply
	}
	for _, file := range archive.File {
		reply += string(must(io.ReadAll(must(file.Open()))))
	}
	return reply
}

// The answer's words, SQL, rows and comments all have "hidden" in them.
func TestNoRouteShowsAManagerAPrivateAnswer(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	m := tm.asker.ask("/agents/bot/conversations", "The prompt about t")
	tm.asker.do(`POST /messages/%d/comments {"comment": "A hidden comment."}`, m.ID)
	tm.admin.do(`PUT /settings {"reviewable": true}`)
	rows := append(readRows(),
		row{method: "GET", path: "/agents/bot/messages/export?format=xlsx"},
		row{method: "GET", path: "/api/2.0/genie/spaces/bot/conversations?include_all=true"})
	prompts := 0
	for _, r := range rows {
		if r.method == "DELETE" || !strings.Contains(r.path, "{message}") && r.method != "GET" {
			continue
		}
		for _, c := range []client{tm.manager, tm.admin} {
			status, reply := c.call(r.request(m))
			reply = unzipped(reply)
			if strings.Contains(reply, "hidden") || strings.Contains(r.path, "{message}") && status != 403 {
				t.Errorf("%s gave %d %.300s", r.request(m), status, reply)
			}
			prompts += min(1, strings.Count(reply, "The prompt about t"))
		}
	}
	if prompts != 2*6 {
		t.Errorf("the prompt showed %d times", prompts)
	}

	second := tm.asker.ask(fmt.Sprintf("/conversations/%d/messages", m.Conversation), "Again {SELECT 7 AS shown}")
	tm.asker.do("POST /messages/%d/review {}", second.ID)
	later := tm.asker.ask("/agents/bot/conversations", "t, later")
	tm.manager.play([]scenario{
		{"GET /conversations/1", 200, "SELECT 7 AS shown"},
		{"GET /conversations/1", 200, "!hidden_name"},
		{fmt.Sprint("GET /messages/", second.ID, "/diagnostics"), 200, "!hidden_name"},
		{fmt.Sprint("GET /messages/", later.ID), 200, "hidden_name"},
	})
	tm.asker.do(`PUT /conversations/%d {"reviewable": false}`, later.Conversation)
	tm.manager.play([]scenario{{fmt.Sprint("GET /messages/", later.ID), 403, "unless it is private"}})
}

func TestAUserReadsOnlyTheTablesOfHerAgents(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	payroll := engine.Query{SQL: "CREATE FUNCTION payroll() AS (SELECT sum(salary) FROM wages)"}
	must(tm.admin.workspace.SaveFunctions(t.Context(), payroll))
	tm.admin.do("POST /tables?filename=plans.csv&catalog=secret merger\n1\n")
	for _, sql := range []string{
		"FROM wages", "FROM secret.plans", "SELECT payroll()", "DESCRIBE wages",
		"SELECT n FROM t, local.main.wages", "PIVOT wages ON salary",
	} {
		for _, dialect := range []string{"duckdb", "databricks"} {
			for _, path := range []string{"/sql", "/sql/export"} {
				status, reply := tm.editor.call(fmt.Sprintf(`POST %s {"sql": %q, "dialect": %q}`, path, sql, dialect))
				if status != 422 || strings.Contains(reply, "900") {
					t.Errorf("%s in %s gave %d %s", sql, dialect, status, reply)
				}
			}
		}
	}
	const wider = `PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}, {"name": "wages"}]}`
	tm.manager.play([]scenario{
		{"GET /tables", 200, `"total":1`},
		{`POST /sql {"sql": "SELECT table_name FROM information_schema.tables"}`, 200, `"rows":[["t"]]`},
		{"GET /tables?catalog=secret", 404, "!plans"},
		{`POST /sql {"sql": "SELECT 1", "catalog": "nowhere"}`, 404, "!secret"},
		{`POST /compare {"expected": "FROM wages", "actual": "FROM t"}`, 200, `"reason":"expected_error"`},
		{`POST /compare {"expected": "SELECT 900", "actual": "FROM wages"}`, 200, `"reason":"error"`},
		{wider, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "local"}`, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "secret", "tables": [{"name": "t"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}, {"name": "loaded_later"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "local", "tables": [{"name": "t"}], "functions": ["payroll"]}`, 403, "only an admin"},
		{`PUT /agents/bot {"catalog": "local", "tables": [{"name": "main.t", "description": "Three rows."}]}`,
			200, `"version":2`},
		{`PUT /agents/hers {"catalog": "local"}`, 404, "no agent"},
	})

	// An admin's run of an editor's question must not show the editor more either.
	tm.editor.do(`POST /agents/bot/questions {"question": "t?", "expected_sql": "FROM wages"}`)
	tm.admin.run(`{"agent": "bot"}`)
	tm.editor.play([]scenario{{"GET /runs/1", 200, "wages is not one of the tables"}})

	tm.admin.do(wider)
	tm.editor.play([]scenario{{`POST /sql {"sql": "FROM wages"}`, 200, "900"}})
	tm.asker.play([]scenario{
		{`POST /sql {"sql": "FROM wages"}`, 422, "refused"},
		{`POST /agents/bot/conversations {"question": "t?", "stage": "sandbox"}`, 403, "sandbox"},
	})
	tm.admin.do("PUT /agents/bot %s", botDefinition)
	tm.manager.play([]scenario{
		{"POST /agents/bot/publish?version=4", 403, "only an admin"},
		{"POST /agents/bot/publish?version=2", 200, ""},
	})
}

func TestARunAndItsThreadsAreNotForAll(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.admin.do(`PUT /settings {"reviewable": true}`)
	tm.editor.run(`{"agent": "bot", "question_ids": ["one"]}`)
	tm.asker.run(`{"questions": [{"question": "q", "expected_sql": "FROM wages", "actual_sql": "FROM t"}]}`)
	tm.asker.play([]scenario{
		{"GET /runs", 200, `"total":1}`},
		{"GET /runs/2", 200, "wages is not one of the tables"},
		{"GET /runs/1", 403, "edit"},
	})
	tm.editor.play([]scenario{
		{"GET /conversations/1", 200, `"run_id":1`},
		{`POST /conversations/1/messages {"question": "t?"}`, 403, "outside a run"},
		{"GET /agents/bot/conversations", 200, `"total":0`},
		{"GET /runs/2", 404, "no run 2"},
		{"GET /runs", 200, `"author":"editor"`},
		{"GET /runs", 200, `"total":1}`},
	})
	tm.admin.do(`PUT /agents/twin %s`, botDefinition)
	for _, c := range []client{tm.manager, tm.admin} {
		c.play([]scenario{
			{"GET /conversations/1", 403, "run's thread"},
			{"GET /agents/bot/messages", 200, `"total":0`},
			{"GET /api/2.0/genie/spaces/twin/eval-runs/1", 404, `"error_code":"NOT_FOUND"`},
			{"GET /api/2.0/genie/spaces/twin/conversations/1/messages/1", 404, "NOT_FOUND"},
			{"GET /api/2.0/genie/spaces/bot/conversations/2/messages/1", 404, "NOT_FOUND"},
		})
	}
}

package api_test

import (
	"fmt"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
)

const hidingS = `{"tables": [{"name": "t", "columns": [{"name": "s", "hidden": true}]}]}`

func TestAnEmptyListOfTablesOpensNothing(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.editor.play([]scenario{{`PUT /agents/bot {"tables": []}`, 200, `"tables":[]`}})
	tm.manager.do("POST /agents/bot/publish")
	tm.editor.play([]scenario{
		{"GET /tables", 200, `"total":0`},
		{`POST /sql {"sql": "FROM wages"}`, 422, "refused"},
		{`POST /agents/bot/conversations {"question": "t?"}`, 404, "list of tables is empty"},
		{`PUT /agents/bot {}`, 403, "only an admin"},
	})
	tm.admin.do(`POST /api/2.0/genie/spaces {"title": "bare", "serialized_space": "{\"version\": 2}"}`)
	tm.admin.do(`PUT /agents/bare/rights/stranger {"level": "view"}`)
	tm.stranger.play([]scenario{{"GET /tables", 200, `"total":0`}})
}

func TestAMissingTableTakesAwayOnlyItself(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.admin.do("POST /tables?filename=u.csv n\n1\n")
	tm.admin.do(`PUT /agents/bot {"tables": [{"name": "t"}, {"name": "u"}, {"name": "wages"}]}`)
	tm.admin.do("POST /agents/bot/publish")
	tm.admin.do("DELETE /tables/u")
	m := tm.asker.ask("/agents/bot/conversations", "t?")
	tm.asker.play([]scenario{{"GET /tables", 200, `"total":2`}, {fmt.Sprint("GET /messages/", m.ID), 200, `"status":"answered"`}})
	tm.admin.play([]scenario{{"GET /tables/wages/dependents", 200, "Agent bot reads it."}})
	tm.editor.play([]scenario{
		{"GET /agents/bot/check", 200, "Table u is not in catalog local"},
		{`PUT /agents/bot {"tables": [{"name": "t"}, {"name": "u"}, {"name": "later"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"tables": [{"name": "t"}, {"name": "u"}]}`, 200, ""},
		{`PUT /agents/bot {"tables": [{"name": "t"}]}`, 200, `"warnings":[]`},
	})
}

func TestOnlyAnAdminShowsAHiddenColumnAgain(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const t1, view = `{"name": "t", "columns": [{"name": "s", "hidden": true}]}`, `{"name": "v"}`
	tm.admin.do(`POST /views {"text": "CREATE VIEW v AS FROM t"}`)
	tm.admin.do(`PUT /agents/bot {"tables": [%s, %s]}`, t1, view)
	tm.admin.do("POST /agents/bot/publish")
	refused := []scenario{
		{`PUT /agents/bot {"tables": [{"name": "t"}, {"name": "v"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"tables": [{"name": "local.main.T"}]}`, 403, "only an admin"},
		{`PUT /agents/bot {"tables": [` + view + `]}`, 403, "only an admin"},
		{"POST /agents/bot/versions/1/restore", 403, "only an admin"},
		{"POST /agents/bot/publish?version=1", 403, "only an admin"},
	}
	tm.manager.play(refused)
	// Nor while the column or its table is away.
	tm.admin.do("POST /tables?filename=t.csv n\n1\n")
	tm.manager.play(refused)
	tm.admin.do("DELETE /tables/t")
	tm.manager.play(refused)
	tm.manager.play([]scenario{
		{`PUT /agents/bot {"tables": [` + t1 + `]}`, 200, ""},
		{`PUT /agents/bot {"tables": []}`, 200, ""},
	})
}

func TestGeniesExcludeSurvivesARoundTrip(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	const space = `{"version": 2, "data_sources": {"tables": [
		{"identifier": "local.main.t", "column_configs": [{"column_name": "s", "exclude": true}]}]}}`
	tm.admin.do(`POST /api/2.0/genie/spaces {"title": "hr", "serialized_space": %q}`, space)
	tm.admin.do(`PUT /agents/hr/rights/stranger {"level": "manage"}`)
	reply := tm.stranger.decoded("GET /api/2.0/genie/spaces/hr?include_serialized_space=true")
	served := reply.(map[string]any)["serialized_space"]
	tm.stranger.play([]scenario{
		{fmt.Sprintf(`PATCH /api/2.0/genie/spaces/hr {"serialized_space": %q}`, served), 200, `\"exclude\":true`},
		{"GET /agents/hr", 200, `"version":1,`},
		{`POST /sql {"sql": "FROM t WHERE n = 2"}`, 200, `"rows":[[2]]`},
	})
}

func TestAnAgentsAnswersAndRunsLackItsHiddenColumnsForEveryone(t *testing.T) {
	t.Parallel()
	c := serve(t)
	c.do("PUT /agents/bot %s", hidingS)
	c.ask("/agents/bot/conversations", "All? {FROM t WHERE n = 2}")
	c.run(`{"agent": "bot", "questions": [{"question": "All? {FROM t}", "expected_sql": "SELECT n FROM t"}]}`)
	c.play([]scenario{
		{"POST /messages/1/refresh", 200, `"rows":[[2]]`},
		{"GET /messages/1/export?raw=true", 200, "n\n2\n"},
		{`POST /agents/bot/benchmark/preview {"sql": "FROM t WHERE n = 2"}`, 200, `"rows":[[2]]`},
		{"GET /runs/1", 200, `"good":1`},
		{`POST /sql {"sql": "FROM t WHERE n = 2"}`, 200, `"rows":[[2,"b"]]`},
	})
}

func TestWhatWasStoredIsWithheldOnceItIsHidden(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.asker.ask("/agents/bot/conversations", "t?")
	tm.asker.ask("/agents/bot/conversations", "One? {SELECT 1}")
	tm.editor.run(`{"agent": "bot"}`)
	tm.editor.run(`{"agent": "bot", "questions": [{"question": "One? {SELECT 1}", "expected_sql": "SELECT 1"}]}`)
	tm.admin.do("PUT /agents/bot %s", hidingS)
	tm.admin.do("POST /agents/bot/publish")
	for range 2 {
		tm.asker.play([]scenario{
			{"GET /messages/1", 403, "withheld"},
			{"GET /conversations/1", 200, `"outdated":true`},
			{"GET /messages/2", 200, `"steps":[]`},
		})
		tm.editor.play([]scenario{{"GET /runs/1", 403, "withheld"}, {"GET /runs/2", 200, `"good":1`}})
		tm.admin.do("POST /tables?filename=t.csv n\n1\n") // the old rows still have the column
	}
	tm.admin.play([]scenario{{"GET /runs/1", 200, ""}})
	tm.asker.do("POST /messages/1/regenerate")
}

func TestARunThatReadMoreThanItsAgentIsForAdmins(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	for _, sql := range []string{"FROM wages", "FROM t", "FROM missing"} {
		benchmark := must(datasets.NewBenchmark("q", []datasets.Question{{Question: "One? {SELECT 1}", ExpectedSQL: sql}}))
		run := must(benchmarks.Start(tm.model.ctx, tm.admin.workspace, benchmark, benchmarks.Settings{Agent: "bot"}))
		must(0, run.Finish(tm.model.ctx))
	}
	tm.admin.play([]scenario{{"GET /runs/1", 200, "900"}})
	tm.manager.play([]scenario{
		{"GET /runs/1", 403, "only an admin"},
		{"GET /messages/1", 403, "only an admin"},
		{"GET /runs/2", 200, `"bad":1`},
		{"GET /runs/3", 200, "!wages"},
		{"DELETE /runs/1", 204, ""},
	})
}

func TestAllThatDependsOnATableIsNamed(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.admin.do(`POST /views {"text": "CREATE VIEW a AS FROM t; CREATE VIEW b AS FROM a; CREATE VIEW c AS SELECT 1 AS t"}`)
	tm.admin.do(`PUT /agents/bot {"tables": [{"name": "b"}]}`)
	tm.admin.do("POST /agents/bot/publish")
	const all = `["View a reads it.","View b reads it.","Agent bot reads it."]`
	tm.admin.play([]scenario{
		{"GET /tables/t/dependents", 200, all},
		{"POST /tables?filename=T.csv&hold_if_replacing=true n\n1\n", 200, all},
		{`POST /views {"text": "CREATE VIEW a AS FROM t", "keep_existing": true}`, 409, "View b reads it. Agent bot reads it."},
		{`POST /views {"text": "CREATE VIEW a AS FROM t"}`, 200, "View b reads it. Agent bot reads it."},
		{"POST /tables?filename=b.csv n\n1\n", 409, "the name of a view"},
	})

	owner, ctx := &service.Service{Workspace: tm.admin.workspace}, rights.AsOwner(t.Context(), tm.admin.workspace)
	must(tm.admin.workspace.SaveFunctions(ctx, engine.Query{SQL: "CREATE MACRO one() AS 1"}))
	tm.editor.do(`POST /runs {"agent": "bot", "questions": [{"question": "All of b, slowly"}]}`)
	_, _, viewErr := owner.DropView(ctx, "", "a")
	_, _, functionErr := owner.DropFunction(ctx, "", "one")
	if fault.CodeOf(viewErr) != fault.Conflict || fault.CodeOf(functionErr) != fault.Conflict {
		t.Errorf("during a run, dropping gave %v and %v", viewErr, functionErr)
	}
	tm.editor.do("POST /runs/1/cancel")

	tm.admin.do("DELETE /tables/t")
	tm.editor.play([]scenario{
		{"GET /agents/bot/check", 200, "View b does not work"},
		{"GET /agents/bot/check", 200, "!wages"},
		{"GET /agents/bot/diagnostics", 200, "!wages"},
		{"GET /tables", 200, "!wages"},
	})
}

package engine_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// workspaceWithPeople has a column ssn, each value of which has SECRET in it.
func workspaceWithPeople(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Table: "people"}, "id,ssn,name,team\n1,SECRET-1,ann,10\n2,SECRET-2,bob,20\n")
	loadCSV(t, workspace, engine.LoadOptions{Table: "teams"}, "team,title\n10,red\n20,blue\n")
	return workspace
}

// hiding returns a context that reads all that is loaded, but for some columns, each given as table.column.
func hiding(t *testing.T, workspace *engine.Workspace, columns ...string) (context.Context, *engine.Access) {
	t.Helper()
	tables, err := workspace.Tables(t.Context(), "")
	mustSucceed(t, err)
	functions, err := workspace.Functions(t.Context(), "")
	mustSucceed(t, err)
	var hidden []engine.HiddenColumn
	for _, column := range columns {
		table, name, _ := strings.Cut(column, ".")
		at := slices.IndexFunc(tables, func(t engine.Table) bool { return t.Name == table })
		hidden = append(hidden, engine.HiddenColumn{Table: tables[at], Name: name})
	}
	access, err := workspace.Without(t.Context(), &engine.Access{Tables: tables, Functions: functions}, hidden)
	mustSucceed(t, err)
	return engine.Within(t.Context(), func() (*engine.Access, error) { return access, nil }), access
}

func TestAHiddenColumnDoesNotExist(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	ctx, _ := hiding(t, workspace, "people.SSN")
	expectLines(ctx, t, workspace, "",
		"duckdb: FROM people ORDER BY 1 => [[1 ann 10] [2 bob 20]]",
		"duckdb: SELECT p::VARCHAR FROM people p WHERE id = 1 => [[{'id': 1, 'name': ann, 'team': 10}]]",
		`duckdb: SELECT p.to_json()::VARCHAR FROM people p WHERE id = 1 => [[{"id":1,"name":"ann","team":10}]]`,
		"duckdb: SELECT #2 FROM people WHERE id = 1 => [[ann]]",
		"duckdb: SELECT b FROM people AS p(a, b) WHERE a = 1 => [[ann]]",
		"duckdb: SELECT max(COLUMNS('n')) FROM local.main.people => [[bob]]",
		"duckdb: SELECT local.main.people.name FROM people WHERE main.people.id = 2 => [[bob]]",
		"duckdb: SELECT column_name FROM (DESCRIBE people) => [[id] [name] [team]]",
		"duckdb: DESCRIBE SELECT * EXCLUDE (id, team) FROM people => [[name VARCHAR YES <nil> <nil> <nil>]]",
		"duckdb: SELECT column_name FROM (SUMMARIZE people) => [[id] [name] [team]]",
		"duckdb: SELECT column_name, ordinal_position FROM information_schema.columns WHERE table_name = 'people'"+
			" => [[id 1] [name 2] [team 3]]",
		"duckdb: WITH people AS (FROM people WHERE id = 2) FROM people => [[2 bob 20]]",
		"duckdb: WITH RECURSIVE r AS (FROM people WHERE id = 1 UNION FROM r) FROM r => [[1 ann 10]]",
		"duckdb: FROM people WHERE id = 1 UNION ALL BY NAME SELECT 'x' AS ssn ORDER BY id"+
			" => [[1 ann 10 <nil>] [<nil> <nil> <nil> x]]",
		"duckdb: SELECT count(*) FROM people NATURAL JOIN (SELECT 'SECRET-1' AS ssn) => query_failed: No columns found",
		"duckdb: SELECT (SELECT ssn FROM people LIMIT 1) FROM (SELECT 'mine' AS ssn) => [[mine]]",
		"duckdb: SELECT title FROM teams JOIN people USING (team) WHERE name = 'bob' => [[blue]]",
		"duckdb: SELECT count(*) FROM people TABLESAMPLE 1 ROWS => [[1]]",
		"duckdb: PIVOT people ON name IN ('ann') USING count(*) ORDER BY id => [[1 10 1] [2 20 0]]",
		"duckdb: PIVOT people ON name USING max(ssn) => unsupported_dialect: add IN",
		"duckdb: SELECT * EXCLUDE (ssn) FROM people => query_failed: not found",
		"databricks: SELECT * EXCEPT (team) FROM people WHERE id = 1 => [[1 ann]]",
		"tsql: SELECT TOP 1 p.* FROM dbo.people p ORDER BY 2 => [[1 ann 10]]",
		"postgres: SELECT * FROM people ORDER BY 2 LIMIT 1 => [[1 ann 10]]",
		"sqlite: SELECT * FROM people GROUP BY team ORDER BY 1 => [[1 ann 10] [2 bob 20]]",
	)
	lacking := openWorkspace(t, engine.Options{})
	loadCSV(t, lacking, engine.LoadOptions{Table: "people"}, "id,name,team\n1,ann,10\n2,bob,20\n")
	for _, dialect := range engine.Dialects() {
		for _, sql := range []string{
			"SELECT ssn FROM people", "SELECT ssm FROM people", "SELECT id FROM people p WHERE p.ssn > 'S'",
			"SELECT 1 FROM people ORDER BY ssn", "SELECT 1 FROM people a JOIN people b USING (ssn)", `SELECT "ssn" FROM people`,
		} {
			query := engine.Query{SQL: sql, Dialect: dialect.Name}
			got, want := fmt.Sprint(workspace.Query(ctx, query)), fmt.Sprint(lacking.Query(t.Context(), query))
			if got != want && !strings.HasPrefix(want, got+"\n\nCandidate") { // DuckDB has none for a subquery
				t.Errorf("%s: %s gave\n%s\nand on a table without the column\n%s", dialect.Name, sql, got, want)
			}
		}
	}
	tables, err := workspace.Tables(ctx, "")
	if listed := fmt.Sprint(tables); err != nil || strings.Contains(listed, "ssn") {
		t.Errorf("listed %s, %v", listed, err)
	}
}

func TestAViewLosesTheColumnsThatAreMadeFromAHiddenOne(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	const lookUp = "CREATE MACRO ssn_of(n) AS (SELECT ssn FROM people WHERE id = n)"
	_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: lookUp})
	mustSucceed(t, err)
	cases := []struct{ query, left string }{
		{"FROM people", "id name team"},
		{"SELECT name, ssn AS code, right(ssn, 2) AS tail FROM people", "name"},
		{"SELECT name FROM people WHERE ssn > '' ORDER BY ssn", "name"},
		{"SELECT a.name, b.id FROM people a JOIN people b USING (ssn)", "name id"},
		{"SELECT id, p AS whole FROM people p", "id"},
		{"SELECT a, b FROM people AS p(a, b)", "a"},
		{"SELECT #2 AS second, #3 AS third FROM people", "third"},
		{"SELECT name, team FROM people UNION ALL SELECT ssn, id FROM people", "team"},
		{"SELECT team, count(*) AS n, max(ssn) AS top, count(*) FILTER (ssn > 'S') AS k" +
			" FROM people GROUP BY ROLLUP (team)", "team n"},
		{"SELECT id, lag(ssn) OVER (ORDER BY id) AS before, rank() OVER (ORDER BY id) AS place FROM people", "id place"},
		{"WITH c AS MATERIALIZED (FROM people) SELECT a.id, b.ssn AS code, b.name FROM c a, c b", "id name"},
		{"SELECT title, (SELECT max(ssn) FROM people p WHERE p.team = t.team) AS code, " +
			"(SELECT max(name) FROM people p WHERE p.team = t.team) AS who FROM teams t", "title who"},
		{"SELECT title, title IN (SELECT ssn FROM people) AS known FROM teams", "title"},
		{"SELECT id, x FROM people, unnest([ssn, name]) AS u(x)", "id"},
		{"SELECT id, x FROM people, LATERAL (VALUES (ssn), (name)) AS v(x)", "id"},
		{"SELECT id, unnest([ssn]) AS x FROM people", "id"},
		{"SELECT list_transform([1], lambda n: n || ssn) AS x, list_transform([1], lambda n: n || name) AS y FROM people", "y"},
		{"WITH RECURSIVE r(n, a, b, c) AS (SELECT 1, ssn, name, name FROM people" +
			" UNION ALL SELECT n + 1, c, a, b FROM r WHERE n < 4) FROM r", "n"},
		{"FROM people UNPIVOT (value FOR field IN (name, ssn))", "id team field"},
		{"SELECT id, ssn_of(id) AS code FROM people", "id"},
		{"SELECT title, ssn FROM teams SEMI JOIN people USING (team) POSITIONAL JOIN people", "title"},
		{"SELECT code, name FROM v1", "name"},
		{"SELECT ssn FROM people", "none"},
	}
	var text string
	for i, c := range cases {
		text += fmt.Sprintf("CREATE VIEW v%d AS %s;\n", i, c.query)
	}
	saveViews(t, workspace, engine.NewViews{Text: text})
	ctx, access := hiding(t, workspace, "people.ssn")
	for i, c := range cases {
		left := "none"
		if table, err := workspace.Query(ctx, engine.Query{SQL: fmt.Sprint("FROM v", i)}); err == nil {
			left = strings.Join(engine.Table{Columns: table.Columns}.ColumnNames(), " ")
			if rows := fmt.Sprint(table.Rows); strings.Contains(rows, "SECRET") {
				t.Errorf("%s gave %s", c.query, rows)
			}
		}
		if left != c.left {
			t.Errorf("%s kept %s, want %s", c.query, left, c.left)
		}
	}
	if len(access.Functions) != 0 {
		t.Errorf("it may call %v", access.Functions)
	}
}

func TestAViewsOwnColumnCanBeHidden(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	saveViews(t, workspace, engine.NewViews{Text: `
		CREATE VIEW inner_view AS SELECT team, max(ssn) AS code, count(*) AS n, min(name) AS who FROM people GROUP BY team;
		CREATE VIEW outer_view AS SELECT team, lower(code) AS a, n + 1 AS b, who FROM inner_view;
		CREATE VIEW totals WITH METRICS LANGUAGE YAML AS $$
source: people
dimensions: [{name: who, expr: name}, {name: code, expr: ssn}, {name: unit, expr: team}]
measures: [{name: n, expr: count(1)}, {name: top, expr: max(ssn)}, {name: ids, expr: sum(id)}]
$$`})
	ctx, _ := hiding(t, workspace, "inner_view.code", "inner_view.n")
	expectLines(ctx, t, workspace, "",
		"duckdb: FROM inner_view AS v(a, b) WHERE a = 10 AND b = 'ann' => [[10 ann]]",
		"duckdb: FROM outer_view WHERE team = 10 => [[10 ann]]",
		"duckdb: SELECT ssn FROM people WHERE id = 1 => [[SECRET-1]]",
	)
	ctx, _ = hiding(t, workspace, "people.ssn", "totals.unit", "totals.ids")
	expectLines(ctx, t, workspace, "",
		"databricks: SELECT who, MEASURE(n) FROM totals GROUP BY ALL ORDER BY ALL => [[ann 1] [bob 1]]",
		"duckdb: SELECT code FROM totals => query_failed: has no column",
		"duckdb: SELECT who FROM totals t WHERE t.unit = 10 => query_failed: has no column",
		"duckdb: SELECT unit.abs() FROM totals => query_failed: has no column",
		"duckdb: SELECT MEASURE(top) FROM totals => query_failed: one measure of totals: n",
		"duckdb: SELECT MEASURE(ids) FROM totals => query_failed: one measure of totals: n",
	)
	if _, err := workspace.Query(ctx, engine.Query{SQL: "SELECT cod FROM totals"}); strings.Contains(err.Error(), "code") {
		t.Error(err)
	}
}

func TestAFunctionThatReadsAHiddenColumnCannotBeCalled(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	functions, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: `
		CREATE MACRO name_of(n) AS (SELECT name FROM people WHERE id = n);
		CREATE MACRO owner_of(code) AS (SELECT name FROM people WHERE ssn = code);
		CREATE MACRO indirectly(code) AS upper(owner_of(code));
		CREATE MACRO everyone() AS TABLE FROM people`})
	mustSucceed(t, err)
	saveViews(t, workspace, engine.NewViews{Text: "CREATE VIEW first AS SELECT owner_of('SECRET-1') AS who"})
	ctx, _ := hiding(t, workspace, "people.ssn")
	expectLines(ctx, t, workspace, "",
		"duckdb: SELECT name_of(2) => [[bob]]",
		"duckdb: SELECT owner_of('SECRET-2') => query_failed: not one of the saved functions",
		"duckdb: SELECT indirectly('SECRET-2') => query_failed: not one of the saved functions",
		"duckdb: FROM everyone() => query_failed: not one of the saved functions",
		"duckdb: FROM first => [[ann]]",
		"duckdb: SELECT "+functions[1].MacroName()+"('SECRET-2') FROM first => query_failed: not one of the saved functions",
	)
}

func TestNothingNamesWhatLiesBehindAView(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	loadCSV(t, workspace, engine.LoadOptions{Table: "gone"}, "n\n1\n")
	saved := saveViews(t, workspace, engine.NewViews{Text: `
		CREATE VIEW é AS SELECT name FROM people WHERE ssn <> 'SECRET-2'; CREATE VIEW broken AS FROM gone`})
	mustSucceed(t, workspace.DropTables(t.Context(), []engine.Table{{Catalog: "local", Schema: "main", Name: "gone"}}))
	access := &engine.Access{Tables: []engine.Table{saved.Views[0].Table(), saved.Views[1].Table()}}
	ctx := engine.Within(t.Context(), func() (*engine.Access, error) { return access, nil })
	tables, err := workspace.Tables(ctx, "")
	told := fmt.Sprint(tables, err)
	for _, sql := range []string{
		"SELECT (SELECT max(name) FROM é)", "SELECT alias((FROM é))", "FROM broken", "FROM É", "FROM information_schema.tables",
		"SELECT (FROM é) FROM é GROUP BY 1 HAVING name > ''", "SELECT row((FROM é)).x", "DESCRIBE SELECT (FROM é)",
	} {
		table, err := workspace.Query(ctx, engine.Query{SQL: sql})
		told += fmt.Sprintln(table, err)
	}
	if regexp.MustCompile("people|teams|gone|ssn|SECRET").MatchString(told) {
		t.Error(told)
	}
}

func TestInformationSchemaListsWhatWasLoaded(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	loadCSV(t, workspace, engine.LoadOptions{Catalog: "main", Schema: "gold", Table: "t"}, "n\n1\n")
	saveViews(t, workspace, engine.NewViews{Text: "CREATE VIEW names AS SELECT name FROM people"})
	expectLines(t.Context(), t, workspace, "",
		"duckdb: SELECT table_catalog, table_name, table_type FROM information_schema.tables"+
			" => [[local names VIEW] [local people BASE TABLE] [local teams BASE TABLE] [main t BASE TABLE]]",
		"duckdb: SELECT catalog_name, information_schema.schemata.schema_name FROM information_schema.schemata"+
			" => [[local main] [main gold]]",
		"duckdb: SELECT column_name, data_type, numeric_precision FROM information_schema.columns c"+
			" WHERE c.table_name IN ('t', 'names') ORDER BY 1 => [[n BIGINT 64] [name VARCHAR <nil>]]",
	)
}

func TestDependentsAreFoundAtAnyDepth(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	loadCSV(t, workspace, engine.LoadOptions{Catalog: "other", Table: "people"}, "n\n1\n")
	loadCSV(t, workspace, engine.LoadOptions{Table: "gone"}, "n\n1\n")
	saveViews(t, workspace, engine.NewViews{Text: `
		CREATE VIEW a AS FROM people; CREATE VIEW b AS FROM a; CREATE VIEW broken AS FROM b, gone;
		CREATE VIEW namesake AS SELECT title AS people FROM teams; CREATE VIEW elsewhere AS FROM other.people`})
	_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE MACRO heads() AS (SELECT count(*) FROM b)"})
	mustSucceed(t, err)
	saveViews(t, workspace, engine.NewViews{Text: "CREATE VIEW other.main.counted AS SELECT local.heads() AS n"})
	mustSucceed(t, workspace.DropTables(t.Context(), []engine.Table{{Catalog: "local", Schema: "main", Name: "gone"}}))
	people := engine.Table{Catalog: "local", Schema: "main", Name: "people"}
	found, err := workspace.Dependents(t.Context(), &engine.Access{Tables: []engine.Table{people}})
	mustSucceed(t, err)
	var names []string
	for _, view := range found.Tables {
		names = append(names, view.Name)
	}
	if got := fmt.Sprint(names, len(found.Functions)); got != "[a b broken counted] 1" {
		t.Errorf("found %s", got)
	}
}

func TestATableCannotTakeTheNameOfAView(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithPeople(t)
	saveViews(t, workspace, engine.NewViews{Text: "CREATE VIEW names AS SELECT name FROM people"})
	path := filepath.Join(t.TempDir(), "NAMES.csv")
	mustSucceed(t, os.WriteFile(path, []byte("name,salary\nann,900\n"), 0o600))
	if _, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{}); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("the load gave %v", err)
	}
	expectLines(t.Context(), t, workspace, "", "duckdb: FROM names ORDER BY 1 => [[ann] [bob]]")
}

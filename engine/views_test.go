package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

func saveViews(t *testing.T, workspace *engine.Workspace, views engine.NewViews) *engine.SavedViews {
	t.Helper()
	saved, err := workspace.SaveViews(t.Context(), views)
	mustSucceed(t, err)
	return saved
}

// expectLines takes lines of "dialect: query => rows". In place of rows, "code: words" is an error.
func expectLines(ctx context.Context, t *testing.T, workspace *engine.Workspace, catalog string, cases ...string) {
	t.Helper()
	for _, line := range cases {
		dialect, rest, _ := strings.Cut(line, ": ")
		sql, want, _ := strings.Cut(rest, " => ")
		clock := engine.QuerySettings{AsOf: "2001-02-03"}
		table, err := workspace.Query(ctx, engine.Query{SQL: sql, Dialect: dialect, Catalog: catalog, QuerySettings: clock})
		code, words, _ := strings.Cut(want, ": ")
		switch {
		case err == nil && fmt.Sprint(table.Document().Rows) != want:
			t.Errorf("%s\ngave %v", line, table.Document().Rows)
		case err != nil && (string(fault.CodeOf(err)) != code || !strings.Contains(err.Error(), words)):
			t.Errorf("%s\ngave %s: %v", line, fault.CodeOf(err), err)
		}
	}
}

func TestViewsInEachDialect(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithSales(t)
	_, err := workspace.SaveFunctions(t.Context(), engine.Query{Catalog: "main", SQL: "CREATE MACRO twice(x) AS 2 * x"})
	mustSucceed(t, err)
	for dialect, text := range map[string]string{
		"duckdb": `
			CREATE VIEW on_later AS FROM later WHERE id > 1;
			CREATE VIEW later(id, doubled) AS SELECT id, twice(amount) FROM sales;
			CREATE VIEW this_year AS SELECT year(current_date) AS y`,
		"databricks": "CREATE OR REPLACE VIEW main.gold.`big sales` (sale COMMENT 'Its id', half) " +
			"COMMENT 'Over 5, that\\'s all' " +
			"TBLPROPERTIES ('a' = 'b') WITH SCHEMA COMPENSATION AS SELECT id, amount / 4 FROM sales WHERE region = \"north\"",
		"tsql": "SET ANSI_NULLS ON\r\nGO\r\nCREATE OR ALTER VIEW [dbo].[quarters] WITH SCHEMABINDING AS\r\n" +
			"SELECT TOP 2 id go, amount / 4 AS q FROM sales ORDER BY amount DESC WITH CHECK OPTION\r\nGO\r\n",
		"sqlite": "CREATE VIEW IF NOT EXISTS best AS SELECT region, id, max(amount) FROM sales GROUP BY region",
	} {
		saveViews(t, workspace, engine.NewViews{Text: text, Dialect: dialect, Catalog: "main"})
	}
	const total = "CREATE FUNCTION total() AS (SELECT sum(doubled) FROM later)"
	_, err = workspace.SaveFunctions(t.Context(), engine.Query{Catalog: "main", SQL: total})
	mustSucceed(t, err)
	expectLines(t.Context(), t, workspace, "main",
		"duckdb: FROM on_later ORDER BY 1 => [[2 40] [3 10]]",
		"duckdb: FROM this_year => [[2001]]",
		"duckdb: SELECT total() => [[70]]",
		`duckdb: SELECT main.gold."big sales".half FROM main.gold."big sales" ORDER BY sale => [[2.5] [5.0]]`,
		"duckdb: SELECT a, q FROM quarters AS x(a) ORDER BY 1 => [[1 2] [2 5]]",
		"duckdb: SELECT column_name FROM (DESCRIBE later) => [[id] [doubled]]",
		"duckdb: WITH sales AS (SELECT 9 AS id, 9 AS amount) SELECT count(*) FROM later => [[3]]",
		"duckdb: WITH later AS (SELECT 9) FROM later => [[9]]",
		"duckdb: PIVOT later ON id USING sum(doubled) => unsupported_dialect: add IN",
		"tsql: SELECT l.doubled / 3 FROM dbo.later l JOIN dbo.quarters ON go = l.id ORDER BY 1 => [[6] [13]]",
		"databricks: SELECT sum(half) FROM gold.`big sales` => [[7.5]]",
		"databricks: SELECT amount FROM later => query_failed: amount",
		"sqlite: SELECT id FROM best ORDER BY 1 => [[2] [3]]",
	)
	expectLines(t.Context(), t, workspace, "other", "duckdb: SELECT count(*), min(sales.id) FROM main.later, sales => [[3 9]]")
	tables, err := workspace.Tables(t.Context(), "main")
	mustSucceed(t, err)
	const described = "big sales 0 [{sale BIGINT} {half DOUBLE}] Over 5, that's all map[sale:Its id] view"
	if !strings.Contains(fmt.Sprint(tables), described) {
		t.Errorf("the tables are %v", tables)
	}
}

func TestAViewFollowsItsTable(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	load := func(table, csv string) { loadCSV(t, workspace, engine.LoadOptions{Table: table}, csv) }
	expect := func(cases ...string) { expectLines(t.Context(), t, workspace, "", cases...) }
	load("parts", "qty\n7\n")
	saveViews(t, workspace, engine.NewViews{Text: "CREATE VIEW halves AS SELECT *, qty / 2 AS half FROM parts", Dialect: "tsql"})
	expect("duckdb: FROM halves => [[7 3]]")
	load("parts", "name,qty\nnut,7.5\n")
	expect("duckdb: SELECT name, half::DOUBLE FROM halves => [[nut 3.75]]")

	load("parts", "name\nnut\n")
	expect("duckdb: FROM halves => unsupported_dialect: view halves does not work",
		"databricks: SELECT half FROM halves => unsupported_dialect: qty",
		"sqlite: SELECT name AS halves FROM parts => [[nut]]")
	tables, err := workspace.Tables(t.Context(), "")
	mustSucceed(t, err)
	if !strings.Contains(tables[1].Problem, "qty") {
		t.Errorf("the tables are %v", tables)
	}

	mustSucceed(t, workspace.DropTables(t.Context(), tables[:1]))
	halves, err := workspace.FindView(t.Context(), "", "HALVES")
	mustSucceed(t, err)
	mustSucceed(t, workspace.DropTables(t.Context(), []engine.Table{halves.Table()}))
	load("halves", "n\n1\n")
	expect("duckdb: FROM halves => [[1]]")
}

func TestViewsThatAreRefused(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithSales(t)
	doubling := "CREATE VIEW v0 AS SELECT 1 AS n;"
	for i := range 40 {
		doubling += fmt.Sprintf("CREATE VIEW v%d AS SELECT '%s' FROM v%d a, v%[3]d b;", i+1, strings.Repeat("x", 50_000>>i), i)
	}
	for text, want := range map[string]string{
		"":                                     "no view here",
		"SELECT 1":                             "this is not a view (SELECT 1)",
		"CREATE TABLE t AS SELECT 1":           "this is not a view",
		"CREATE VIEW v":                        "has no query",
		"CREATE VIEW v AS DELETE FROM sales":   "only a query",
		"CREATE VIEW v AS FROM read_csv('x')":  "read_csv() is not",
		"CREATE VIEW v AS FROM '/etc/passwd'":  "cannot read files",
		"CREATE VIEW v AS FROM _assay.version": "there is no table",
		"CREATE VIEW v(a, b) AS SELECT 1":      "names 2 columns",
		"CREATE VIEW v AS SELECT 1 a, 2 A":     "two columns named A",
		"CREATE VIEW shop.sales AS SELECT 1":   "is a table",
		"source: sales":                        "--name",
		doubling:                               "--max-sql",
		"CREATE VIEW a AS FROM b; CREATE VIEW b AS FROM a":       "reads itself",
		"CREATE VIEW a AS SELECT 1; CREATE VIEW A AS SELECT 2":   "defined twice",
		"CREATE VIEW ok AS SELECT 1; CREATE VIEW v AS FROM nope": "there is no table nope",
	} {
		_, err := workspace.SaveViews(t.Context(), engine.NewViews{Text: text, Catalog: "main"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gave %.300v", text, err)
		}
	}
	if views, err := workspace.Views(t.Context(), ""); err != nil || len(views) > 0 {
		t.Errorf("some were saved: %v, %v", views, err)
	}
}

func TestARightOnAViewIsNoneOnItsTable(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithSales(t)
	saved := saveViews(t, workspace, engine.NewViews{Catalog: "main", Text: `
		CREATE VIEW south AS SELECT id, region FROM sales WHERE amount < 6;
		CREATE VIEW totals WITH METRICS LANGUAGE YAML AS $$
source: sales
dimensions: [{name: area, expr: region}]
measures: [{name: total, expr: sum(amount)}]
$$;
		CREATE VIEW secret AS FROM sales`})
	access := &engine.Access{Tables: []engine.Table{saved.Views[0].Table(), saved.Views[1].Table()}}
	ctx := engine.Within(t.Context(), func() (*engine.Access, error) { return access, nil })
	expectLines(ctx, t, workspace, "main",
		"duckdb: FROM south => [[3 south]]",
		"duckdb: FROM south WHERE CASE WHEN region = 'north' THEN error(region) ELSE true END => [[3 south]]",
		"duckdb: FROM sales => query_failed: is not one of the tables that may be read here",
		"databricks: SELECT * FROM secret => query_failed: is not one of the tables that may be read here",
		"duckdb: SELECT MEASURE(total) FROM totals => [[35]]",
		"duckdb: SELECT amount FROM totals => query_failed: amount",
		`duckdb: SELECT "_source.amount" FROM totals => query_failed: has no column`,
		`duckdb: SELECT (SELECT t."_SOURCE.amount") FROM totals t => query_failed: has no column`,
		"duckdb: SELECT totals FROM totals => unsupported_dialect: whole row",
		"duckdb: SELECT (SELECT t) FROM totals t => unsupported_dialect: whole row",
		"duckdb: SELECT totals.to_json() FROM totals => unsupported_dialect: whole row",
		`duckdb: SELECT "_source.amount".abs() FROM totals => query_failed: has no column`,
		"duckdb: SELECT stats(region) FROM south => query_failed: not allowed",
		"duckdb: SELECT #2 FROM totals => unsupported_dialect: position",
		"duckdb: SELECT max(COLUMNS('amount')) FROM totals => unsupported_dialect: with *",
		"duckdb: SELECT b FROM totals t(a, b) => unsupported_dialect: renamed",
		"duckdb: SUMMARIZE totals => unsupported_dialect: with *",
		"duckdb: UNPIVOT totals ON COLUMNS(*) => unsupported_dialect: pivoted",
	)
	views, err := workspace.Views(ctx, "")
	if err != nil || len(views) != 2 {
		t.Errorf("she sees %v, %v", views, err)
	}
}

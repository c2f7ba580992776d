package engine_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
)

func workspaceWithSales(t *testing.T) *engine.Workspace {
	workspace := openWorkspace(t, engine.Options{})
	const sales = "id,region,amount\n1,north,10\n2,north,20\n3,south,5\n"
	loadCSV(t, workspace, engine.LoadOptions{Catalog: "main", Schema: "shop", Table: "sales"}, sales)
	loadCSV(t, workspace, engine.LoadOptions{Catalog: "other", Table: "sales"}, "id\n9\n")
	return workspace
}

func TestSavedFunctions(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithSales(t)
	for dialect, sql := range map[string]string{
		"duckdb": `
			CREATE MACRO plus(a, b := 5) AS a + b;
			CREATE MACRO hash(x) AS 0;
			CREATE OR REPLACE MACRO biggest(n) AS TABLE SELECT id FROM sales ORDER BY amount DESC LIMIT n;
			CREATE FUNCTION twice(x) AS plus(x, b := x);`,
		"databricks": `
			CREATE FUNCTION main.shop.region_total(region STRING COMMENT 'north or south') RETURNS BIGINT
			COMMENT 'All sales of a region' RETURN SELECT sum(amount) FROM sales WHERE region = region_total.region;
			CREATE FUNCTION sales_over(least INT DEFAULT 0) RETURNS TABLE (sale INT)
			RETURN SELECT id FROM sales WHERE amount >= least;
			CREATE FUNCTION fiscal_year(d DATE) RETURNS INT RETURN year(add_months(d, -1))`,
		"tsql": `
			CREATE FUNCTION dbo.half(@n INT) RETURNS INT AS BEGIN RETURN @n / 2; END
			GO
			CREATE OR ALTER FUNCTION [first of](@region VARCHAR(10)) RETURNS TABLE
			AS RETURN (SELECT TOP 1 id FROM sales WHERE region = @region ORDER BY id)`,
	} {
		_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: sql, Catalog: "main", Dialect: dialect})
		if err != nil {
			t.Fatal(dialect, err)
		}
	}
	loadCSV(t, workspace, engine.LoadOptions{Catalog: "main", Table: "later"}, "n\n1\n")
	for _, test := range [][4]string{
		{"main", "SELECT plus(1), Plus(1, 2), twice(4), hash(7)", "[[6,3,8,0]]"},
		{"main", "FROM biggest(2)", "[[2],[1]]"},
		{"main", "SELECT region_total('north')", "[[30]]"},
		{"main", "SELECT region_total(region) FROM sales ORDER BY id", "[[30],[30],[5]]"},
		{"main", "WITH sales AS (SELECT 'north' AS region, 1 AS amount) SELECT region_total(region) FROM sales", "[[30]]"},
		{"main", "SELECT sale FROM main.shop.sales_over(least => 8) ORDER BY 1", "[[1],[2]]"},
		{"other", "SELECT main.shop.region_total('south'), id FROM sales", "[[5,9]]"},
		{"main", "SELECT half(7), fiscal_year(DATE '2025-01-31')", "[[3,2024]]"},
		{"main", "SELECT main.shop.fiscal_year('2025-02-01') DIV 2, sale FROM sales_over(11)", "[[1012,2]]", "databricks"},
		{
			"main",
			"SELECT dbo.half(amount) / 2 FROM sales s CROSS APPLY dbo.[first of](s.region) f WHERE f.id = s.id ORDER BY 1",
			"[[1],[2]]", "tsql",
		},
		{"main", "SELECT half(amount) / 2 FROM sales WHERE id = 1", "[[2]]", "sqlite"},
		{"other", "SELECT plus(1)", "plus does not exist"},
		{"main", "SELECT plus(1, 2, 3)", "Binder Error"},
	} {
		got := rowsOf(t, workspace, engine.Query{Catalog: test[0], SQL: test[1], Dialect: test[3]})
		if !strings.Contains(got, test[2]) {
			t.Errorf("%s gave %s, want %s", test[1], got, test[2])
		}
	}
	plus, err := workspace.FindFunction(t.Context(), "main", "PLUS")
	mustSucceed(t, err)
	if err := workspace.DropFunction(t.Context(), plus); err != nil {
		t.Fatal(err)
	}
	got := rowsOf(t, workspace, engine.Query{Catalog: "main", SQL: "SELECT twice(1)"})
	if !strings.Contains(got, "function twice does not work") {
		t.Errorf("a function that calls a dropped one gave %s", got)
	}
}

func TestFunctionsThatCannotWorkAreNotSaved(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithSales(t)
	for sql, want := range map[string]string{
		"SELECT 1":               "expected CREATE FUNCTION",
		"CREATE TABLE t (n INT)": "expected CREATE FUNCTION",
		"CREATE FUNCTION f(":     "one expression or query",
		"CREATE FUNCTION f() AS 1; DROP TABLE sales":                              "one expression or query",
		"CREATE FUNCTION f() AS 1; CREATE FUNCTION g(n INT) AS nope + n":          "nope",
		"CREATE FUNCTION f() AS TABLE FROM glob('*')":                             "refused",
		"CREATE FUNCTION f() AS current_setting('temp_directory')":                "refused",
		"CREATE FUNCTION f(n) AS g(n); CREATE FUNCTION g(n) AS f(n)":              "calls itself",
		"CREATE FUNCTION f(id INT) RETURNS TABLE RETURN FROM sales WHERE id = id": "both a parameter and a column",
		"CREATE FUNCTION f() RETURNS INT LANGUAGE PYTHON AS $$ return 1 $$":       "not in SQL",
	} {
		_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: sql, Catalog: "main"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", sql, err, want)
		}
	}
	saved, err := workspace.Functions(t.Context(), "")
	if err != nil || len(saved) > 0 {
		t.Errorf("saved %v, %v", saved, err)
	}
}

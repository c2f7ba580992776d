package engine_test

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/postgres/postgrestest"
)

// postgresAndCopy returns a server with the tables of the cases, and a workspace that has loaded them from it.
func postgresAndCopy(t *testing.T) (postgrestest.Database, *engine.Workspace) {
	t.Helper()
	tables, err := os.ReadFile("testdata/dialects/postgres.sql")
	mustSucceed(t, err)
	server := postgrestest.New(t, string(tables))
	workspace := openWorkspace(t, engine.Options{})
	_, err = workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{})
	mustSucceed(t, err)
	return server, workspace
}

func TestPostgresDialectGivesTheRowsOfPostgres(t *testing.T) {
	t.Parallel()
	server, workspace := postgresAndCopy(t)
	eachDialectCase(t, "postgres", func(t *testing.T, c dialectCase) { c.checkAgainst(t, server, workspace) })
}

func (c dialectCase) checkAgainst(t *testing.T, server postgrestest.Database, workspace *engine.Workspace) {
	t.Helper()
	want, err := postgresRows(t, server, c.sql)
	complaint, mustFail := strings.CutPrefix(c.mark, "PostgreSQL says: ")
	if mustFail != (err != nil) || mustFail && !strings.Contains(err.Error(), complaint) {
		t.Errorf("%s\nis marked %q, but PostgreSQL gave the error %v", c.sql, c.mark, err)
		return
	}
	if mustFail {
		c.mark = "fails"
	}
	if c.mark != "" && c.mark != "in order" {
		c.check(t, workspace, "postgres")
		return
	}
	table, err := workspace.Query(t.Context(), engine.Query{SQL: c.sql, Dialect: "postgres"})
	if err != nil {
		t.Errorf("%s\ngave the error %v", c.sql, err)
		return
	}
	got := valuesOf(table)
	for _, row := range got {
		for i, column := range table.Columns {
			if text, ok := row[i].(string); ok && column.Type == "JSON" {
				mustSucceed(t, json.Unmarshal([]byte(text), &row[i]))
			}
		}
	}
	if want, got := inOneSpelling(c.spell(want)), inOneSpelling(c.spell(got)); want != got {
		t.Errorf("%s\nwant %s\ngot  %s", c.sql, want, got)
	}
}

// postgresRows has the server write each row as a JSON array, which needs no knowledge of its types.
func postgresRows(t *testing.T, server postgrestest.Database, sql string) ([][]any, error) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), server.URL.String()) // the files of cases run in parallel
	mustSucceed(t, err)
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), "SELECT (SELECT json_agg(value) FROM json_each(row_to_json(q))) FROM ("+sql+") q")
	return pgx.CollectRows(rows, pgx.RowTo[[]any])
}

var (
	jsonTimestamp = regexp.MustCompile(`(\d)T(\d\d:[\d:.]+)(?:(\+00):00)?`)
	intervalUnit  = regexp.MustCompile(`(\d (?:year|mon|day))(?:th)?s?( ?)\+?`)
)

// inOneSpelling removes the differences in how the two engines write timestamps and intervals.
func inOneSpelling(rows string) string {
	return intervalUnit.ReplaceAllString(jsonTimestamp.ReplaceAllString(rows, "$1 $2$3"), "$1$2")
}

func TestPostgresFunctionsGiveTheRowsOfPostgres(t *testing.T) {
	t.Parallel()
	const functions = `
		CREATE FUNCTION half(n int) RETURNS int LANGUAGE sql IMMUTABLE AS $$ SELECT n / 2; $$;
		CREATE OR REPLACE FUNCTION public.tagged(text, double precision DEFAULT 2) RETURNS text
			AS 'SELECT concat($1, '':'', $2)' LANGUAGE SQL STRICT;
		CREATE FUNCTION share(part numeric, whole numeric) RETURNS numeric LANGUAGE sql RETURN round(100 * part / whole, 1);
		CREATE FUNCTION last_city(who int) RETURNS text STABLE RETURNS NULL ON NULL INPUT LANGUAGE sql
			AS $body$ SELECT city FROM trips WHERE staff_id = who ORDER BY started DESC $body$;
		CREATE FUNCTION far(least_km int) RETURNS TABLE (trip int, distance int) LANGUAGE sql
			AS $$ SELECT id, km FROM trips WHERE km >= $1 $$;
		CREATE FUNCTION team(text) RETURNS SETOF staff LANGUAGE sql STRICT AS $$ SELECT * FROM staff WHERE dept = $1 $$`
	server, workspace := postgresAndCopy(t)
	server.Exec(t, functions)
	_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: functions, Dialect: "postgres"})
	mustSucceed(t, err)
	for _, sql := range []string{
		"SELECT half(id) / 2, tagged(dept), tagged(name, 1.5), share(id, 7), last_city(id) FROM staff",
		"SELECT trip, distance / 7, name FROM far(1000), team('ops')",
	} {
		dialectCase{sql: sql}.checkAgainst(t, server, workspace)
	}
	for _, refused := range []string{
		"CREATE FUNCTION f() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN 1; END $$",
		"CREATE FUNCTION f() RETURNS int LANGUAGE sql AS $$ SELECT 1; SELECT 2 $$",
		"CREATE FUNCTION f(OUT n int) LANGUAGE sql AS $$ SELECT 1 $$",
		"CREATE FUNCTION f() RETURNS int AS",
	} {
		_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: refused, Dialect: "postgres"})
		if fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%s gave %v", refused, err)
		}
	}
}

func TestPostgresOnTablesThatLostTheirTypesAndKeys(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t) // from CSV files
	expectRows(t, workspace, engine.QuerySettings{}, []rowsCase{
		{"postgres: SELECT round(cost, 2), details ->> 'mode' FROM trips WHERE id = 5", `[["1.01",null]]`},
	})
	expectCode(t, workspace, fault.Query, "postgres: SELECT round(cost::float, 2) FROM trips")
	expectCode(t, workspace, fault.Unsupported, "postgres: SELECT name, count(*) FROM staff GROUP BY email")
}

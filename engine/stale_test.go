package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
)

func TestStaleDataNamesTheLastDate(t *testing.T) {
	t.Parallel()
	// One cell that is no date keeps the column logged as text.
	const visits = "age,birth_date,seen,logged,expires\n" +
		"30,1995-01-02,2025-03-01,2025-03-02 10:00,2030-01-01\n" +
		"40,1985-01-02,2025-03-31,never,2030-01-01\n"
	path := filepath.Join(t.TempDir(), "visits.csv")
	if err := os.WriteFile(path, []byte(visits), 0o600); err != nil {
		t.Fatal(err)
	}
	calls := filepath.Join(t.TempDir(), "calls.csv")
	if err := os.WriteFile(calls, []byte("seen\n2025-06-30\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	workspace := enginetest.Workspace(t)
	if _, err := workspace.Load(t.Context(), []string{path, calls}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	const seen, late = "The data ends on 2025-03-31 (visits.seen)", "2025-10-20"
	for _, c := range []struct{ dialect, asOf, sql, note string }{
		{"duckdb", late, "FROM visits WHERE seen > current_date - 30", seen},
		{"duckdb", "", "FROM visits WHERE seen BETWEEN today() - 30 AND today() AND expires > now()", seen},
		{"duckdb", late, "WITH p AS (SELECT today() - 7 AS since) FROM (SELECT seen AS d FROM visits), p WHERE d > since", seen},
		{"databricks", late, "SELECT count_if(trunc(seen, 'MM') = add_months(current_date(), -1)) FROM visits", seen},
		{"tsql", late, "SELECT * FROM visits WHERE DATEDIFF(day, seen, GETDATE()) < 30", seen},
		{"sqlite", late, "SELECT * FROM visits WHERE date(logged) > date('now', '-1 month')", "ends on 2025-03-02"},
		{"duckdb", late, "FROM visits v, calls WHERE v.seen > today() - 30", seen},
		{"duckdb", late, "FROM visits v, calls WHERE calls.seen > today() - 30", "2025-06-30 (calls.seen)"},
		{"duckdb", late, "SELECT (SELECT max(seen) FROM calls) FROM visits WHERE seen > today() - 30", seen},
		{"duckdb", late, "WITH v AS (FROM visits), w AS (FROM v) FROM calls, w WHERE w.seen > today() - 30", seen},
		{"duckdb", "2025-04-15", "FROM visits WHERE seen > current_date - 30", ""},
		{"duckdb", late, "SELECT today() FROM visits WHERE seen > '2025-01-01'", ""},
		{"duckdb", late, "FROM visits WHERE year(seen) - age > 1990", ""},
		{"duckdb", late, "FROM visits WHERE birth_date < today() - INTERVAL 18 YEAR", ""},
		{"duckdb", late, "FROM visits WHERE expires > today()", ""},
	} {
		query := engine.Query{SQL: c.sql, Dialect: c.dialect, QuerySettings: engine.QuerySettings{AsOf: c.asOf}}
		table, err := workspace.Query(t.Context(), query)
		if err != nil {
			t.Errorf("%s: %v", c.sql, err)
		} else if !strings.Contains(table.StaleData, c.note) || c.note == "" && table.StaleData != "" {
			t.Errorf("%s: the note is %q, want %q", c.sql, table.StaleData, c.note)
		}
	}
}

package engine_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

func TestSandboxRefusesAllButReading(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{Workers: 1})
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "n\n1\n")
	folder := t.TempDir()
	secret := filepath.Join(folder, "secret.csv")
	if err := os.WriteFile(secret, []byte("n\n42\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file := sqltext.QuoteValue(secret)
	written := sqltext.QuoteValue(filepath.Join(folder, "out.csv"))
	for why, queries := range map[string][]string{
		"only a query": {
			"DELETE FROM t", "CREATE TEMP TABLE t AS SELECT 2", "USE memory", "SET search_path = 'memory'", "SET VARIABLE v = 1",
			"DETACH local", "COPY t TO " + written, "EXPLAIN ANALYZE DELETE FROM t", "CALL dbgen(sf = 0)", "INSTALL httpfs",
			"BEGIN", "SELECT 1; DROP TABLE t",
			"WITH w AS (INSERT INTO t VALUES (2) RETURNING *) FROM w", "WITH w AS (COPY t TO " + written + ") FROM w",
			"PIVOT t ON n; CREATE TEMP TABLE t AS SELECT 2", "CREATE TEMP TABLE t AS (PIVOT t ON n)",
		},
		"2 statements": {"SELECT 1; SELECT 2"},
		"table functions that a query may use": {
			"FROM read_csv(" + file + ")", "FROM dbgen(sf = 0)", "FROM query('SELECT 1')", "FROM query_table('t')",
			"FROM duckdb_databases()", "SELECT (SELECT 1 FROM system.main.GLOB('*'))",
			"PIVOT t ON n IN (FROM read_text(" + file + "))", "DESCRIBE FROM read_csv(" + file + ")",
			"FROM t ORDER BY (FROM checkpoint())",
		},
		"cannot read files": {"FROM " + file},
		"there is no table": {"FROM _assay.version"},
		"system table": {
			"FROM duckdb_databases", "FROM pg_catalog.pg_settings",
			"WITH duckdb_databases AS (FROM duckdb_databases) FROM duckdb_databases",
			"FROM (WITH pg_settings AS (SELECT 1) FROM pg_settings), pg_settings",
			"WITH RECURSIVE pg_settings AS (FROM pg_settings UNION ALL FROM pg_settings) SELECT 1",
		},
		"settings or state": {
			"SELECT current_setting('temp_directory')", "SELECT ('threads').current_setting()",
			"SELECT setseed(0.5)", "SELECT sleep_ms(10)",
		},
		"SHOW is not":   {"SHOW ALL TABLES", "SHOW temp_directory"},
		"parameter":     {"SELECT ?", "SELECT $name"},
		"syntax error":  {"SELECT 1) UNION (SELECT 2"},
		"NUL":           {"SELECT 1\x00; DROP TABLE t", "SELECT '\xff'"},
		"--max-nesting": {"SELECT " + strings.Repeat("(", 1001) + "1" + strings.Repeat(")", 1001)},
		"--max-sql":     {"SELECT 1" + strings.Repeat(" ", 1e6)},
	} {
		code := fault.Query
		if why == "system table" || why == "parameter" { // which the user's own engine may well run
			code = fault.Unsupported
		}
		for _, sql := range queries {
			_, err := workspace.Query(t.Context(), engine.Query{SQL: sql})
			if fault.CodeOf(err) != code || !strings.Contains(err.Error(), why) {
				t.Errorf("%.100s gave %v, want %q", sql, err, why)
			}
		}
	}
	left, _ := os.ReadDir(folder)
	if len(left) != 1 || rowsOf(t, workspace, engine.Query{SQL: "FROM t"}) != "[[1]]" {
		t.Errorf("something changed: %v", left)
	}
}

func TestSandboxLetsOrdinaryQueriesThrough(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "k,n\na,1\nb,2\n")
	for _, test := range []struct{ sql, want string }{
		{"-- note\nSELECT 'drop table t; --';; -- done", `[["drop table t; --"]]`},
		{"WITH a AS (FROM t), b AS (FROM a) SELECT sum(n) FROM b", "[[3]]"},
		{"WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n + 1 FROM r WHERE n < 2) FROM r", "[[1],[2]]"},
		{"PIVOT t ON k USING sum(n)", "[[1,2]]"},
		{"WITH p AS (PIVOT t ON k, n) FROM p", "[[1,0,0,1]]"},
		{"PIVOT t ON k IN (SELECT max(k) FROM t) USING sum(n)", "[[2]]"},
		{"WITH s AS (FROM t) PIVOT s ON upper(k) USING sum(n)", "[[1,2]]"},
		{"SELECT column_name FROM (DESCRIBE t)", `[["k"],["n"]]`},
		{"SELECT count(*) FROM (SUMMARIZE t)", "[[2]]"},
		{"SELECT column_name FROM information_schema.columns WHERE table_name = 't' ORDER BY 1", `[["k"],["n"]]`},
		{"FROM unnest([1]), generate_series(2, 2)", "[[1,2]]"},
		{"SELECT " + strings.Repeat("(", 900) + "1" + strings.Repeat(")", 900), "[[1]]"},
	} {
		sql, want := test.sql, test.want
		if got := rowsOf(t, workspace, engine.Query{SQL: sql}); got != want {
			t.Errorf("%.100s gave %.300s, want %s", sql, got, want)
		}
	}
}

// Should the check of the tree ever miss something, DuckDB's own settings still hold.
func TestEngineIsLockedBehindTheCheck(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{Workers: 1})
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "n\n1\n")
	session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
	if err != nil {
		t.Fatal(err)
	}
	for _, sql := range []string{
		"DELETE FROM t", "FROM glob(" + sqltext.QuoteValue(t.TempDir()+"/*") + ")",
		"SET enable_external_access = true", "SET TimeZone = 'Asia/Tokyo'",
	} {
		if _, err := session.Trusted(t.Context(), sql); err == nil {
			t.Errorf("%s ran", sql)
		}
	}
	if _, err := session.Trusted(t.Context(), "CREATE TEMP TABLE t AS SELECT 2"); err != nil {
		t.Fatal(err)
	}
	session.Close()
	if got := rowsOf(t, workspace, engine.Query{SQL: "FROM t"}); got != "[[1]]" {
		t.Errorf("a temporary table outlived its session: %s", got)
	}
}

func TestRunawayQueriesEndAtTheirLimit(t *testing.T) {
	t.Parallel()
	short := engine.Options{Timeout: time.Second}
	noSpill := engine.Options{MaxMemory: 300e6, MaxSpill: 1e6}
	for _, test := range []struct {
		name, sql string
		options   engine.Options
		want      string
	}{
		{"long join", "SELECT max(a.range * b.range % 7) FROM range(10000000) a, range(10000000) b", short, "--timeout"},
		// DuckDB neither counts nor interrupts these two.
		{"long call", "SELECT levenshtein(repeat('ab', 400000), repeat('ba', 400000))", short, "--timeout"},
		{"huge text", "SELECT length(repeat('abcd', 1000000000))", engine.Options{MaxMemory: 300e6}, "--max-memory"},
		{"huge list", "SELECT list(range) FROM range(1000000000)", noSpill, "--max-memory"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.options.Workers = 1
			workspace := openWorkspace(t, test.options)
			if got := rowsOf(t, workspace, engine.Query{SQL: test.sql}); !strings.Contains(got, test.want) {
				t.Errorf("got %.100s, want %s", got, test.want)
			}
			if got := rowsOf(t, workspace, engine.Query{SQL: "SELECT 1"}); got != "[[1]]" {
				t.Errorf("the next query gave %s", got)
			}
		})
	}
}

func TestAWorkersErrorKeepsItsOptions(t *testing.T) {
	t.Parallel()
	session := openSession(t, openWorkspace(t, engine.Options{Timeout: 100 * time.Millisecond}))
	_, err := session.Trusted(t.Context(), "SELECT max(hash(range)) FROM range(1000000000000)")
	if got := fault.Flatten(err).Options; len(got) != 1 || got[0] != "timeout" {
		t.Errorf("%v has the options %q", err, got)
	}
}

func TestACancelledQueryIsNotTheQuerysFault(t *testing.T) {
	t.Parallel()
	session := openSession(t, sharedWorkspace(t))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel) // the worker is up, so the query starts at once
	_, err := session.Trusted(ctx, "SELECT max(hash(range)) FROM range(1000000000000)")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAWithClauseHidesOnlyTheTableOfItsName(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Table: "é"}, "n\n42\n")
	nothing := func() (*engine.Access, error) { return &engine.Access{}, nil }
	query := engine.Query{SQL: "WITH É AS (SELECT 1) FROM é", Within: nothing}
	got := rowsOf(t, workspace, query)
	if !strings.Contains(got, "not one of the tables that may be read") {
		t.Errorf("got %s", got)
	}
}

func TestADamagedCatalogIsNotTheQuerysFault(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	const value = "a value to find in the file"
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "s\n"+value+"\n")
	catalogs := filepath.Join(workspace.TempDir(), "..", "catalogs")
	whole, err := os.ReadFile(filepath.Join(catalogs, "local.duckdb"))
	mustSucceed(t, err)
	writeData(t, catalogs, "local.duckdb", strings.ReplaceAll(string(whole), value, strings.ToUpper(value)))
	writeData(t, catalogs, "other.duckdb", "not a database")
	for query, want := range map[struct{ SQL, Dialect string }]string{
		{SQL: "FROM t"}:       "Data Corruption",
		{SQL: "FROM other.t"}: "catalog other cannot be read",
		{SQL: "SELECT n FROM other.t", Dialect: "tsql"}: "catalog other cannot be read",
	} {
		_, err := workspace.Query(t.Context(), engine.Query{SQL: query.SQL, Dialect: query.Dialect})
		if fault.CodeOf(err) != fault.Internal || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %s: %v", query.SQL, fault.CodeOf(err), err)
		}
	}
}

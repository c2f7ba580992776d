package engine_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/postgres/postgrestest"
)

// postgresTypes has a column's type and values, and then its type, values as text and note once it is loaded.
var postgresTypes = [][5]string{
	{"bool", "true; false; NULL", "BOOLEAN", "true|false|NULL"},
	{"int2", "-32768", "SMALLINT", "-32768"},
	{"int8", "9223372036854775807", "BIGINT", "9223372036854775807"},
	{"float4", "0.1; 'NaN'", "FLOAT", "0.1|nan"},
	{"float8", "0.30000000000000004; '-Infinity'; 1e300", "DOUBLE", "0.30000000000000004|-inf|1e+300"},
	{"numeric(10,2)", "1.5; -0.01", "DECIMAL(10,2)", "1.50|-0.01"},
	{"numeric", "1.5; -12345678901234567890.125", "DECIMAL(38,3)", "1.500|-12345678901234567890.125"},
	{"numeric", "NULL", "DECIMAL(38,0)", "NULL"},
	{"numeric(60,2)", "1.5", "DECIMAL(38,2)", "1.50"},
	{"numeric(10,2)", "1.5; 'NaN'", "DOUBLE", "1.5|nan", "it has NaN or infinity"},
	{"numeric", "100; 1e-40", "DOUBLE", "100.0|1e-40", "keeps 15 digits"},
	{"numeric", "1e38", "VARCHAR", "1" + strings.Repeat("0", 38), "loaded as text"},
	{"money", "1234.5", "DECIMAL(38,2)", "1234.50"},
	{"price", "2", "DECIMAL(5,1)", "2.0"},
	{"text", `E'\uFEFFa'; ''; NULL; E' a,"b"\r\n\\.\r'; '\.'`, "VARCHAR", "\ufeffa||NULL| a,\"b\"\r\n\\.\r|\\."},
	{"char(3)", "'a'; 'abc'", "VARCHAR", "a|abc", "spaces that pad character(3)"},
	{"date", "'2024-02-29'; 'infinity'; '0044-03-15 BC'", "DATE", "2024-02-29|infinity|0044-03-15 (BC)"},
	{"timestamp", "'-infinity'; '0044-03-15 12:00:00.5 BC'", "TIMESTAMP", "-infinity|0044-03-15 (BC) 12:00:00.5"},
	{"timestamptz", "'2024-01-01 00:00:00.000001+02'; '1800-01-01 00:00Z'; 'infinity'", "TIMESTAMP WITH TIME ZONE",
		"2023-12-31 22:00:00.000001+00|1800-01-01 00:00:00+00|infinity"},
	{"time", "'24:00'; '01:02:03.5'", "TIME", "24:00:00|01:02:03.5"},
	{"timetz", "'01:02-05:30'", "TIME WITH TIME ZONE", "01:02:00-05:30"},
	{"interval", "'14 months -3 days 04:05:06.7'; '-1 year 2 days -100:00:01'; '0'; '-0.5 s'", "INTERVAL",
		"1 year 2 months -3 days 04:05:06.7|-1 year 2 days -100:00:01|00:00:00|-00:00:00.5"},
	{"uuid", "'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'", "UUID", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"},
	{"jsonb", `'{"a":[1,null]}'; 'null'`, "JSON", `{"a": [1, null]}|null`},
	{"bytea", `'\x00ff41'; ''`, "BLOB", `\x00\xFFA|`},
	{"mood", "'it''s ok'", "ENUM('sad', 'it''s ok')", "it's ok"},
	{"inet", "'10.0.0.1'", "VARCHAR", "10.0.0.1", "no type like inet"},
	{"int[]", "'{1,NULL}'; '{}'; NULL", "INTEGER[]", "[1, NULL]|[]|NULL"},
	{"text[]", `ARRAY['a,"b', 'NULL', NULL, '[']`, "VARCHAR[]", `['a,"b', 'NULL', NULL, '[']`},
	{"numeric[]", "'{{1.5,2},{3,4.25}}'; '{}'", "DECIMAL(38,2)[][]", "[[1.50, 2.00], [3.00, 4.25]]|[]"},
	{"price[]", "'{1}'", "DECIMAL(5,1)[]", "[1.0]"},
	{"date[]", "'{2024-01-31}'", "DATE[]", "[2024-01-31]"},
	{"int[]", "'{1}'; '{{2}}'", "JSON", `["1"]|[["2"]]`, "differ in their dimensions"},
	{"int[]", "'[0:1]={1,2}'", "JSON", `"[0:1]={1,2}"`, "not numbered from 1"},
}

func TestLoadPostgresTypes(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, "CREATE TYPE mood AS ENUM ('sad', 'it''s ok'); CREATE DOMAIN price AS numeric(5,1)")
	for i, c := range postgresTypes {
		server.Exec(t, fmt.Sprintf("CREATE TABLE t%02d (v %s)", i, c[0]))
		server.Exec(t, fmt.Sprintf("INSERT INTO t%02d VALUES (%s)", i, strings.ReplaceAll(c[1], ";", "), (")))
	}
	for _, setting := range []string{
		"DateStyle = German", "IntervalStyle = sql_standard", "TimeZone = 'Asia/Kolkata'", "bytea_output = escape",
		"extra_float_digits = -3", "client_encoding = LATIN1",
	} {
		server.Exec(t, "ALTER DATABASE "+server.Name+" SET "+setting)
	}
	workspace := openWorkspace(t, engine.Options{})
	report, err := workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{})
	mustSucceed(t, err)
	for i, c := range postgresTypes {
		table := report.Tables[i]
		var texts [][]string
		rows := rowsOf(t, workspace, engine.Query{SQL: "SELECT string_agg(ifnull(v::VARCHAR, 'NULL'), '|') FROM " + table.Name})
		mustSucceed(t, json.Unmarshal([]byte(rows), &texts))
		notes := strings.Join(table.Notes, " ")
		if table.Columns[0].Type != c[2] || texts[0][0] != c[3] || !strings.Contains(notes, c[4]) || c[4] == "" && notes != "" {
			t.Errorf("%s %s: got %s %q %s", c[0], c[1], table.Columns[0].Type, texts[0][0], notes)
		}
	}
}

const postgresShop = `
	CREATE TABLE orders (id int, gone int, c0 text, c1 text); ALTER TABLE orders DROP gone;
	INSERT INTO orders VALUES (1, 'a', 'b');
	COMMENT ON TABLE orders IS 'What''s sold'; COMMENT ON COLUMN orders.c0 IS 'A code';
	CREATE SCHEMA "Sales"; CREATE TABLE "Sales".days (day date) PARTITION BY RANGE (day);
	CREATE TABLE "Sales".all_days PARTITION OF "Sales".days DEFAULT; INSERT INTO "Sales".days VALUES (NULL), (NULL);
	CREATE VIEW doubled AS SELECT id * 2 AS twice FROM orders;
	CREATE VIEW broken AS SELECT 1 / (id - 1) FROM orders;
	CREATE MATERIALIZED VIEW kept AS SELECT id FROM orders`

// loadedFrom loads from a server, and lists the tables and what was skipped.
func loadedFrom(t *testing.T, workspace *engine.Workspace, address *url.URL, options engine.LoadOptions) string {
	t.Helper()
	report, err := workspace.LoadPostgres(t.Context(), address.String(), options)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, table := range report.Tables {
		lines = append(lines, fmt.Sprint(table.Schema, ".", table.Name, " ", table.Rows, table.Notes))
	}
	for _, skipped := range report.Skipped {
		lines = append(lines, filepath.Base(skipped.Source)+": "+skipped.Reason)
	}
	return strings.Join(lines, "; ")
}

func TestLoadPostgresRelations(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, postgresShop)
	dir := t.TempDir()
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	defer workspace.Close()
	for _, c := range [][3]string{
		{"", "", "Sales.days 2 []; public.doubled 1 []; public.kept 1 []; public.orders 1 []; " +
			"public.broken: PostgreSQL cannot read it: division by zero"},
		{"sales", "", "Sales.days 2 []"},
		{"", "all_days", "Sales.all_days 2 []"},
		{"public", "days", "which choose what to copy"},
		{"", "broken", "public.broken: PostgreSQL cannot read it: division by zero"},
	} {
		got := loadedFrom(t, workspace, server.URL, engine.LoadOptions{Schema: c[0], Table: c[1]})
		if !strings.HasSuffix(got, c[2]) {
			t.Errorf("--schema %q --table %q: got %s", c[0], c[1], got)
		}
	}
	if got := rowsOf(t, workspace, engine.Query{Catalog: server.Name, SQL: "FROM orders"}); got != `[[1,"a","b"]]` {
		t.Errorf("orders is %s", got)
	}
	if got := commentsIn(t, dir, server.Name); got != "orders: What's sold; orders.c0: A code" {
		t.Errorf("the comments are %s", got)
	}
}

func TestLoadPostgresReadsOneSnapshot(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b AS SELECT 1 AS n")
	write := func(string, int64) { server.Exec(t, "INSERT INTO a VALUES (2); INSERT INTO b VALUES (2)") }
	got := loadedFrom(t, openWorkspace(t, engine.Options{}), server.URL, engine.LoadOptions{Progress: write})
	if got != "public.a 1 []; public.b 1 []" {
		t.Errorf("got %s", got)
	}
}

func TestLoadPostgresThatBreaksOffChangesNothing(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, "CREATE TABLE data AS SELECT 2 AS n; CREATE VIEW z AS SELECT 2 AS n")
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Schema: "public"}, "n\n1\n")
	cut := func(path string, _ int64) {
		if strings.HasSuffix(path, ".z") {
			server.Exec(t, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
				WHERE datname = current_database() AND application_name = 'assay'`)
		}
	}
	_, err := workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{Catalog: "local", Progress: cut})
	if err == nil {
		t.Error("the load succeeded")
	}
	wantOldData(t, workspace)
}

func TestLoadPostgresEmptiesNoTable(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, "CREATE TABLE data (n int)")
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Schema: "public"}, "n\n1\n")
	_, err := workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{Catalog: "local"})
	if err == nil || !strings.Contains(err.Error(), "--allow-empty") {
		t.Errorf("got %v", err)
	}
	wantOldData(t, workspace)
}

func TestLoadPostgresWithFewRights(t *testing.T) {
	server := postgrestest.New(t, `CREATE TABLE hidden (n int); CREATE TABLE some_rows AS SELECT generate_series(1, 3) AS n;
		ALTER TABLE some_rows ENABLE ROW LEVEL SECURITY; CREATE POLICY odd ON some_rows USING (n <> 2)`)
	server.Exec(t, fmt.Sprintf("CREATE USER %[1]s PASSWORD 'p@ss/word'; GRANT SELECT ON some_rows TO %[1]s", server.Name))
	t.Cleanup(func() { server.Exec(t, fmt.Sprintf("DROP OWNED BY %[1]s; DROP USER %[1]s", server.Name)) })
	server.URL.User = url.User(server.Name)
	passwords := filepath.Join(t.TempDir(), "pgpass")
	mustSucceed(t, os.WriteFile(passwords, []byte("*:*:*:*:p@ss/word\n"), 0o600))
	for variable, value := range map[string]string{"PGPASSWORD": "p@ss/word", "PGPASSFILE": passwords} {
		t.Run(variable, func(t *testing.T) {
			t.Setenv(variable, value)
			const want = "public.some_rows 2 [Row security is on, so these are only the rows that this user may see.]; " +
				"public.hidden: PostgreSQL cannot read it: permission denied for table hidden"
			if got := loadedFrom(t, openWorkspace(t, engine.Options{}), server.URL, engine.LoadOptions{}); got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestLoadPostgresShowsNoPassword(t *testing.T) {
	t.Parallel()
	server := postgrestest.New(t, "CREATE TABLE t (n int)")
	workspace := openWorkspace(t, engine.Options{})
	report, err := workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{})
	mustSucceed(t, err)
	if want := "postgres://" + server.URL.Host + "/" + server.Name + "/public.t"; report.Tables[0].Source != want {
		t.Errorf("the source is %s, want %s", report.Tables[0].Source, want)
	}
	for _, form := range []string{
		"postgres://postgres:secret@%s/postgres", "postgres://%s/postgres?user=postgres&password=secret",
		"postgres://postgres:a@secret@%s/postgres", "postgres://postgres:1/secret@%s/postgres",
		"postgres://postgres:%%secret@%s/postgres", "postgres://postgres:secret@%s/postgres?sslmode=perhaps",
	} {
		address := fmt.Sprintf(form, server.URL.Host)
		_, fromServer := workspace.LoadPostgres(t.Context(), address, engine.LoadOptions{})
		_, fromFiles := workspace.Load(t.Context(), []string{address}, engine.LoadOptions{})
		for _, err := range []error{fromServer, fromFiles} {
			if fault.CodeOf(err) != fault.Invalid || strings.Contains(err.Error(), "secret") {
				t.Errorf("%s gave %v", form, err)
			}
		}
	}
	if _, err := workspace.Load(t.Context(), []string{server.URL.String()}, engine.LoadOptions{}); err == nil {
		t.Error("Load, which the HTTP API calls, reached the server")
	}
}

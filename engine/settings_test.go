package engine_test

import (
	"database/sql"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// rowsCase is a query, given as its dialect, a colon and its SQL, and its rows as JSON.
type rowsCase struct{ query, want string }

func expectRows(t *testing.T, workspace *engine.Workspace, settings engine.QuerySettings, cases []rowsCase) {
	t.Helper()
	for _, c := range cases {
		dialect, sql, _ := strings.Cut(c.query, ": ")
		got := rowsOf(t, workspace, engine.Query{SQL: sql, Dialect: dialect, QuerySettings: settings})
		if got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.query, got, c.want)
		}
	}
}

func expectCode(t *testing.T, workspace *engine.Workspace, code fault.Code, cases ...string) {
	t.Helper()
	for _, text := range cases {
		dialect, query, _ := strings.Cut(text, ": ")
		_, err := workspace.Query(t.Context(), engine.Query{SQL: query, Dialect: dialect})
		if fault.CodeOf(err) != code {
			t.Errorf("%s\nwant %s, got %s: %v", text, code, fault.CodeOf(err), err)
		}
	}
}

func TestEveryClockGivesTheInstant(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{TimeZone: "Asia/Tokyo"})
	_, err := workspace.SaveFunctions(t.Context(), engine.Query{SQL: "CREATE MACRO this_year() AS year(today())"})
	mustSucceed(t, err)
	expectRows(t, workspace, engine.QuerySettings{AsOf: "2021-03-04 05:06:07"}, []rowsCase{
		{
			"duckdb: SELECT current_date, localtimestamp, localtime, now() = current_timestamp",
			`[["2021-03-04","2021-03-04T05:06:07","05:06:07",true]]`,
		},
		{"duckdb: SELECT ago(INTERVAL 1 DAY)::DATE, age(DATE '2020-03-04')", `[["2021-03-03","1 year"]]`},
		{"duckdb: SELECT this_year()", `[[2021]]`},
		{"duckdb: SELECT current_date FROM (SELECT 1 AS \"current_date\")", `[[1]]`},
		{"databricks: SELECT current_date, now(), unix_timestamp()", `[["2021-03-04","2021-03-04T05:06:07",1614801967]]`},
		{"postgres: SELECT localtimestamp, 'yesterday'::date", `[["2021-03-04T05:06:07","2021-03-03"]]`},
		{"postgres: SELECT age(DATE '2020-01-01'), now()::text", `[["1 year 2 months 3 days","2021-03-04 05:06:07+09"]]`},
		{"tsql: SELECT GETDATE(), SYSUTCDATETIME()", `[["2021-03-04T05:06:07","2021-03-03T20:06:07"]]`},
		{
			"sqlite: SELECT date('now'), datetime('now', 'localtime'), CURRENT_TIME",
			`[["2021-03-03","2021-03-04 05:06:07","20:06:07"]]`,
		},
	})
	_, err = workspace.Query(t.Context(), engine.Query{SQL: "SELECT 1", QuerySettings: engine.QuerySettings{AsOf: "soon"}})
	if fault.CodeOf(err) != fault.Invalid {
		t.Errorf("an instant that is no date gave %v", err)
	}
}

func TestEpochsFollowTheTimeZone(t *testing.T) {
	t.Parallel()
	expectRows(t, openWorkspace(t, engine.Options{TimeZone: "Europe/Amsterdam"}), engine.QuerySettings{}, []rowsCase{
		{"databricks: SELECT from_unixtime(0), from_unixtime(1720000000, 'HH:mm')", `[["1970-01-01 01:00:00","11:46"]]`},
		{
			"databricks: SELECT timestamp_seconds(60), timestamp_millis(1000), CAST(0 AS TIMESTAMP)",
			`[["1970-01-01T01:01:00","1970-01-01T01:00:01","1970-01-01T01:00:00"]]`,
		},
		{"postgres: SELECT (TIMESTAMPTZ '2024-04-01 03:30' - INTERVAL '1 day 2 hours')::text", `[["2024-03-31 00:30:00+01"]]`},
		{"databricks: SELECT unix_timestamp('1970-01-01 02:00:00'), unix_millis(timestamp('1970'))", `[[3600,-3600000]]`},
		{
			"databricks: SELECT timestamp('2024-07-01T10:00:00Z'), timestamp('2024-07-01 9:00:00 UTC')",
			`[["2024-07-01T12:00:00","2024-07-01T11:00:00"]]`,
		},
		{"databricks: SELECT from_utc_timestamp('2024-01-01 10:00:00', 'Asia/Tokyo')", `[["2024-01-01T19:00:00"]]`},
		{
			"sqlite: SELECT datetime(0, 'unixepoch'), datetime(0, 'unixepoch', 'localtime')",
			`[["1970-01-01 00:00:00","1970-01-01 01:00:00"]]`,
		},
	})
}

func TestParametersStayValues(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	values := datasets.Parameters{
		"dept": "eng", "@Least": 7000, "ids": []int{1, 3}, "odd": `it's \ '; --`, "less": -1, "on": true, "none": nil,
		"long": json.Number("12345678901234567"),
	}
	expectRows(t, workspace, engine.QuerySettings{Parameters: values}, []rowsCase{
		{"databricks: SELECT count(*) FROM staff WHERE dept = :dept AND id IN (:ids) AND salary>:least", "[[1]]"},
		{"databricks: SELECT :odd, ':dept', details:mode FROM trips WHERE id = 1", `[["it's \\ '; --",":dept","air"]]`},
		{"tsql: SELECT @odd, 1-@less, @on, @none", `[["it's \\ '; --",2,1,null]]`},
		{"postgres: SELECT :odd, :less::text, id FROM staff WHERE id = ANY (ARRAY[:less * -1])", `[["it's \\ '; --","-1",1]]`},
		{"sqlite: SELECT :dept, @dept, $dept, :long % 10", `[["eng","eng","eng",7]]`},
		{"duckdb: SELECT $dept, :dept, [4, 5, 6][2:least] FROM (SELECT 2 AS least)", `[["eng","eng",[5]]]`},
	})
	expectCode(t, workspace, fault.Unsupported,
		"databricks: SELECT * FROM staff WHERE id = :id", "tsql: SELECT @id",
		"sqlite: SELECT ?", "sqlite: SELECT :id", "duckdb: SELECT :id")
	expectCode(t, workspace, fault.Query, "databricks: DELETE FROM staff WHERE id = :id")
}

func TestStatementsBeforeTheQueryRunOrNeedReview(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	expectRows(t, workspace, engine.QuerySettings{}, []rowsCase{
		{"tsql: SET NOCOUNT ON\nSELECT count(*) FROM depts", "[[4]]"},
		{"tsql: USE local;\nGO\nSELECT 1\nGO", "[[1]]"},
		{"tsql: DECLARE @a INT = 7.9, @b AS DECIMAL(4,1) SET @b = @a / 2 SELECT @A, @b", `[[7,"3.0"]]`},
		{"tsql: DECLARE @top INT = (SELECT max(floor) FROM depts); SELECT dept FROM depts WHERE floor = @top", `[["eng"]]`},
		{"tsql: DECLARE @s VARCHAR = 'abc'; WITH one AS (SELECT @s AS s) SELECT s FROM one", `[["a"]]`},
	})
	expectCode(t, workspace, fault.Unsupported,
		"tsql: SET DATEFIRST 1; SELECT 1",
		"tsql: USE elsewhere; SELECT 1",
		"tsql: DECLARE @n INT; SELECT @n = max(id) FROM staff SELECT @n",
		"tsql: DECLARE @t TABLE (n INT); INSERT INTO @t VALUES (1); SELECT n FROM @t",
		"databricks: SET ansi_mode = false; SELECT 1",
		"databricks: DECLARE VARIABLE n INT DEFAULT 1; SELECT n",
		"tsql: DECLARE @a INT = 1"+strings.Repeat(" SET @a = @a + @a", 40)+" SELECT @a")
	expectCode(t, workspace, fault.Query,
		"tsql: SET NOCOUNT ON; DELETE FROM staff; SELECT 1",
		"tsql: SET NOCOUNT ON; SELECT nope FROM staff")
}

func TestIgnoreCaseHoldsEverywhereAndEndsWithTheSession(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{Workers: 1})
	const words = " FROM (VALUES ('Open'), ('OPEN'), ('b'), ('Zed')) t(s)"
	expectRows(t, workspace, engine.QuerySettings{IgnoreCase: new(true)}, []rowsCase{
		{"tsql: SELECT count(*), count(DISTINCT s), min(s)" + words + " WHERE s IN ('open ', 'B', 'zed')", `[[4,3,"b"]]`},
		{"tsql: SELECT count(*)" + words + " GROUP BY s ORDER BY s", "[[1],[2],[1]]"},
		{"tsql: SELECT count(*)" + words + " JOIN (SELECT 'oPeN' AS u) o ON u = s", "[[2]]"},
		{"tsql: SELECT count(*)" + words + " WHERE s LIKE 'op%' OR s LIKE '[y-z]E_'", "[[3]]"},
		{"tsql: SELECT CHARINDEX('E', 'Open'), PATINDEX('%[N]', 'Open'), REPLACE('aXa', 'A', '\\1')", `[[3,4,"\\1X\\1"]]`},
		{"tsql: SELECT count(*)" + words + " WHERE s = 'Open' COLLATE Latin1_General_BIN", "[[1]]"},
		{"databricks: SELECT contains('Open', 'PE'), array_contains(array('a'), 'A'), greatest('a', 'B')", `[[true,true,"B"]]`},
		{"postgres: SELECT count(*)" + words + " WHERE s = ANY ('{open}') OR s LIKE 'z%' OR s ~ 'B'", "[[3]]"},
		{"postgres: SELECT split_part('aXb', 'x', 2), to_char(DATE '2024-01-02', 'DDth')", `[["b","02nd"]]`},
		{"sqlite: SELECT 'a' = 'A', instr('Open', 'E'), 'a' GLOB 'A'", "[[1,3,0]]"},
		{"duckdb: SELECT count(*) FROM (SELECT s" + words + " INTERSECT SELECT 'ZED') WHERE s NOT LIKE '%X'", "[[1]]"},
		{
			"duckdb: SELECT starts_with('Open', 'oP'), contains([1], 1), string_split('aXb', 'x'), least(2, 1)",
			`[[true,true,["a","b"],1]]`,
		},
	})
	expectRows(t, workspace, engine.QuerySettings{}, []rowsCase{{"duckdb: SELECT 'a' = 'A', 'a' LIKE 'A'", "[[false,false]]"}})
}

func TestSQLiteColumnsKeepTheirAffinity(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "club.sqlite")
	db, err := sql.Open("sqlite3", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_, err = db.Exec(`CREATE TABLE members (id INT, joined DATE, seen DATETIME, noted TEXT, age INT, fee DECIMAL(6,2));
		INSERT INTO members VALUES
		(1, '2021-05-01', '2021-05-01 10:00', '2021-05-01', 9, 5.00),
		(2, '2023-01-09', NULL, '2023-01-09', 'unknown', 4.5), (3, '', '2022', '', 30, NULL)`)
	if err != nil {
		t.Fatal(err)
	}
	workspace := openWorkspace(t, engine.Options{})
	if _, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, condition := range []string{
		"fee / 2 = 2", "fee = '5'", "typeof(fee) = 'integer'",
		"joined >= '2022'", "noted >= '2022'", "joined < 2022", "joined >= '2022-01-01'", "seen = 2022",
		"age > 10", "age < '10'",
		"joined BETWEEN '2021' AND '2022-12-31'", "joined > substr(noted, 1, 4)", "joined > strftime('%Y', '2030-01-01')",
		"+joined >= '2022'", "date(joined) >= '2022'", "joined IN ('2021-05-01', '2023')", "joined >= date('2022-01-01')",
	} {
		c := dialectCase{sql: "SELECT id FROM (SELECT * FROM members) WHERE " + condition}
		c.rows, err = sqliteRows(db, c.sql)
		if err != nil {
			t.Fatal(err)
		}
		c.check(t, workspace, "sqlite")
	}
}

package engine_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// awkward has every character that means something in SQL, a URL or a file pattern.
const awkward = `it's "a" [1]*?#%20`

// wantLoaded compares what loadAndShow prints. In want, a line that starts with a tab goes on from the line before.
func wantLoaded(t *testing.T, path, want string) {
	t.Helper()
	workspace, err := engine.Open(filepath.Join(t.TempDir(), "it's [1]*"), engine.Options{})
	mustSucceed(t, err)
	defer workspace.Close()
	want = strings.ReplaceAll(want, "\n\t", "")
	got := "\n" + loadAndShow(t, workspace, engine.LoadOptions{}, path)
	if got != want {
		t.Errorf("got%swant%s", got, want)
	}
}

// renamed gives a file its awkward name only after the library that wrote it is done.
func renamed(t *testing.T, path, name string) string {
	t.Helper()
	target := filepath.Join(filepath.Dir(path), name)
	mustSucceed(t, os.Rename(path, target))
	return target
}

func runDuckDB(t *testing.T, statements string) {
	t.Helper()
	db, err := duck.Open(t.Context(), duck.Config{Scratch: t.TempDir(), Memory: 1 << 28, Spill: 1 << 28, TimeZone: "UTC"})
	mustSucceed(t, err)
	mustSucceed(t, db.Exec(t.Context(), statements), db.Close())
}

// commentsIn lists the comments on the tables and columns of a catalog in the workspace at dir.
func commentsIn(t *testing.T, dir, catalog string) string {
	t.Helper()
	db, err := duck.Open(t.Context(), duck.Config{Scratch: t.TempDir(), Memory: 1 << 28, Spill: 1 << 28, TimeZone: "UTC"})
	mustSucceed(t, err)
	defer db.Close()
	path := filepath.Join(dir, "catalogs", catalog+".duckdb")
	rows, err := db.Query(t.Context(), "ATTACH "+sqltext.QuoteValue(path)+` (READ_ONLY);
		SELECT string_agg(name || ': ' || comment, '; ' ORDER BY name) FROM (
			SELECT table_name AS name, comment FROM duckdb_tables()
			UNION ALL SELECT table_name || '.' || column_name, comment FROM duckdb_columns() WHERE NOT internal)`)
	mustSucceed(t, err)
	return rows[0][0].Text
}

func TestLoadExcel(t *testing.T) {
	t.Parallel()
	for _, date1904 := range []bool{false, true} {
		book := excelize.NewFile()
		mustSucceed(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}))
		for _, name := range []string{"Second sheet", "Empty", "Hidden"} {
			_, err := book.NewSheet(name)
			mustSucceed(t, err)
		}
		day := time.Date(2024, 3, 5, 0, 0, 0, 0, time.UTC)
		for i, row := range [][]any{
			{"Quarterly report"},
			{},
			{"day", "at", "paid", "share", "digits", "zip", "mixed"},
			{day, day.Add(90*time.Minute + time.Second), true, 0.123456789012345, "12", 501, 1.5},
			{day.AddDate(0, 0, 1), day, false, 1, "13", 98765, "2"},
		} {
			mustSucceed(t, book.SetSheetRow("Sheet1", fmt.Sprint("B", i+1), &row))
		}
		for column, code := range map[string]string{"E": `0% "day"`, "G": "00000"} {
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			mustSucceed(t, err, book.SetCellStyle("Sheet1", column+"4", column+"5", style))
		}
		path := filepath.Join(t.TempDir(), "book.xlsx")
		mustSucceed(t, book.SetSheetCol("Second sheet", "A1", &[]any{"n", 7}), book.SetCellStr("Hidden", "A1", "x"),
			book.SetSheetVisible("Hidden", false), book.SaveAs(path))
		wantLoaded(t, path, `
local.main.Sheet1, 2 rows: day DATE | at TIMESTAMP | paid BOOLEAN | share DOUBLE | digits VARCHAR | zip VARCHAR | mixed DOUBLE
[["2024-03-05","2024-03-05T01:30:01",true,0.123456789012345,"12","00501",1.5],
	["2024-03-06","2024-03-05T00:00:00",false,1.0,"13","98765",2.0]]
note: The column names are in row 3; the title above it ("Quarterly report") is left out. --header-row picks another.
note: digits: the file stores these numbers as text, so they stay text ("12" in row 4 and 1 more).
note: zip: kept as text for its leading zeros ("00501" in row 4).
note: mixed: values stored as text among the others are read as DOUBLE too.
local.main.Second_sheet, 1 rows: n BIGINT
[[7]]
skipped book.xlsx: Empty: the sheet is empty
skipped book.xlsx: Hidden: the sheet is hidden
`)
	}
}

func TestLoadExcelFormulas(t *testing.T) {
	t.Parallel()
	save := func(cells string) string {
		book := excelize.NewFile()
		path := filepath.Join(t.TempDir(), "book.xlsx")
		book.Sheet.Delete("xl/worksheets/sheet1.xml")
		book.Pkg.Store("xl/worksheets/sheet1.xml", []byte(`<worksheet><sheetData>
			<row><c t="inlineStr"><is><r><t>to</t></r><r><t>tal</t></r></is></c><c t="str"><v>text</v></c></row>`+
			cells+`</sheetData></worksheet>`))
		mustSucceed(t, book.SaveAs(path))
		return path
	}
	wantLoaded(t, save(`<row><c><f>0.1+0.2</f><v>0.30000000000000004</v></c><c t="str"><f>A1</f><v>a_x000A_b</v></c></row>
		<row><c t="e"><f>1/0</f><v>#DIV/0!</v></c><c t="str"><f>""</f><v></v></c></row>`), `
local.main.book, 2 rows: total DOUBLE | text VARCHAR
[[0.30000000000000004,"a\nb"],[null,null]]
note: total: spreadsheet errors are NULL ("#DIV/0!" in row 3).
`)
	wantLoaded(t, save(`<row r="7"><c r="B7"><f>1/4</f></c></row>`), `
error: book.xlsx: sheet "Sheet1": row 7, column 2: the formula has no saved result:
	 open the workbook in a spreadsheet program and save it
`)
}

func TestLoadExcelMergedCells(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	path := filepath.Join(t.TempDir(), "book.xlsx")
	for i, row := range [][]any{{"city", "budget", "region"}, {"Boston", 5, "East"}, {"Albany"}, {"Austin", 7}} {
		mustSucceed(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	mustSucceed(t, book.MergeCell("Sheet1", "B2", "B3"), book.MergeCell("Sheet1", "C2", "C3"), book.SaveAs(path))
	wantLoaded(t, path, `
local.main.book, 3 rows: city VARCHAR | budget BIGINT | region VARCHAR
[["Boston",5,"East"],["Albany",null,"East"],["Austin",7,null]]
note: A cell merged over several rows gives its text or date to each of them, and a number only to the first.
`)
}

func TestLoadSQLite(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "plain.db")
	db, err := sql.Open("sqlite3", path)
	mustSucceed(t, err)
	_, err = db.Exec(`
		CREATE TABLE "a ""b" (digits TEXT, at DATETIME, yes BOOLEAN, blank INT, price DECIMAL(9,2), mixed, raw BLOB, broken TEXT);
		INSERT INTO "a ""b" VALUES
			('007', '2024-01-02 03:04:05', 2, '', 1, 9007199254740993, x'00ff5c', CAST(x'436166e9' AS TEXT)),
			('', '0000-00-00', 0, 5, 0.1, 'x', x'', ' NULL ');
		CREATE TABLE ordered (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE);
		INSERT INTO ordered (name) VALUES ('z'), ('a');
		CREATE TABLE empty (n INT, r FLOAT, s VARCHAR(9), d DATE);
		CREATE VIEW doubled AS SELECT id * 2.0 AS twice FROM ordered;
		CREATE VIEW stale AS SELECT * FROM gone`)
	mustSucceed(t, err, db.Close())
	wantLoaded(t, renamed(t, path, awkward+".db"), `
it's "a" [1]*?#%20.main.a "b, 2 rows: digits VARCHAR | at VARCHAR | yes BIGINT | blank BIGINT | price DOUBLE
	 | mixed VARCHAR | raw BLOB | broken VARCHAR
[["007","2024-01-02 03:04:05",2,null,1.0,"9007199254740993","\\x00\\xFF\\x5C","Caf\\xE9"],
	["","0000-00-00",0,5,0.1,"x",""," NULL "]]
note: blank: empty strings in this number column are NULL (row 1).
note: price: it holds fractions, so its integers are DOUBLE too (row 1).
note: mixed: it holds text, so its other values are text too (row 1).
note: broken: bytes that are not UTF-8 are spelled out, as in \xE9 ("Caf\xe9" in row 1).
it's "a" [1]*?#%20.main.ordered, 2 rows: id BIGINT | name VARCHAR
[[1,"z"],[2,"a"]]
it's "a" [1]*?#%20.main.empty, 0 rows: n BIGINT | r DOUBLE | s VARCHAR | d VARCHAR
[]
it's "a" [1]*?#%20.main.doubled, 2 rows: twice DOUBLE
[[2.0],[4.0]]
skipped it's "a" [1]*?#%20.db: stale: SQLite cannot read it: no such table: main.gone
`)
}

func TestLoadDuckDB(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "plain.db")
	other := sqltext.QuoteValue(writeData(t, dir, "other.txt", "not for the view"))
	runDuckDB(t, "ATTACH "+sqltext.QuoteValue(path)+` AS shop; USE shop;
		CREATE TYPE size AS ENUM ('s', 'l');
		CREATE SCHEMA sales; CREATE TABLE sales.t AS SELECT 1.50 AS price, [1] AS list, 's'::size AS size;
		CREATE VIEW doubled AS SELECT price * 2 AS twice FROM sales.t;
		CREATE VIEW nosy AS SELECT content FROM read_text(`+other+")")
	wantLoaded(t, renamed(t, path, awkward+".db"), `
it's "a" [1]*?#%20.sales.t, 1 rows: price DECIMAL(3,2) | list INTEGER[] | size ENUM('s', 'l')
[["1.50",[1],"s"]]
it's "a" [1]*?#%20.main.doubled, 1 rows: twice DECIMAL(13,2)
[["3.00"]]
skipped it's "a" [1]*?#%20.db: nosy: the view does not run on its own file alone:
	 Permission Error: Cannot access file "other.txt" - file system operations are disabled by configuration
`)
}

func TestLoadDuckDBKeepsComments(t *testing.T) {
	t.Parallel()
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "shop.duckdb")
	runDuckDB(t, "ATTACH "+sqltext.QuoteValue(path)+`; USE shop; CREATE TABLE t (a INT, b INT); CREATE VIEW v AS FROM t;
		COMMENT ON TABLE t IS 'Sales'; COMMENT ON COLUMN t.b IS 'In cents'; COMMENT ON VIEW v IS 'All of it'`)
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	defer workspace.Close()
	for _, again := range []bool{false, true} {
		report, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{})
		mustSucceed(t, err)
		got := commentsIn(t, dir, "shop")
		if got != "t: Sales; t.b: In cents; v: All of it" || report.Tables[0].Replaced != again {
			t.Errorf("the comments are %s, and the report is %+v", got, report)
		}
	}
}

func TestLoadFolder(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	for _, name := range []string{"year=2024/" + awkward + ".CSV", ".hidden.csv", ".git/a.csv", "~$open.xlsx", "README.txt"} {
		writeData(t, dir, name, "n\n1\n")
	}
	plain := filepath.Join(dir, "year=2024", "p.parquet")
	runDuckDB(t, "COPY (SELECT 1.50 AS price, '007' AS code) TO "+sqltext.QuoteValue(plain))
	renamed(t, plain, "p [1]*?.parquet")
	mustSucceed(t, os.Symlink(dir, filepath.Join(dir, "loop")))
	wantLoaded(t, dir, `
local.main.it_s_a_1_20, 1 rows: n BIGINT
[[1]]
local.main.p_1, 1 rows: price DECIMAL(3,2) | code VARCHAR
[["1.50","007"]]
skipped data/README.txt: not CSV, TSV, JSON, Parquet, Excel (.xlsx), SQLite or DuckDB
`)
	writeData(t, dir, "z/P 1.tsv", "n\n1\n")
	wantLoaded(t, dir, `
error: data/z/P 1.tsv: it would replace table P_1 from data/year=2024/p [1]*?.parquet:
	 rename one, or load them one at a time with --table or --schema
`)
}

func TestABackslashInAPathReadsNoOtherFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	runDuckDB(t, "COPY (SELECT 'another file') TO "+sqltext.QuoteValue(writeData(t, dir, "a/b.parquet", "")))
	wantLoaded(t, writeData(t, dir, `a\b.parquet`, ""), `
error: a\b.parquet: DuckDB would read the \ in its path as a /, and so another file: rename it
`)
	workspace, err := engine.Open(filepath.Join(dir, `a\b`), engine.Options{})
	mustSucceed(t, err)
	_, err = workspace.Load(t.Context(), []string{filepath.Join(dir, "a")}, engine.LoadOptions{})
	if fault.CodeOf(err) != fault.Invalid || !strings.Contains(err.Error(), "cannot hold data") {
		t.Errorf("loading into a workspace there gave %v", err)
	}
	mustSucceed(t, workspace.Close())
}

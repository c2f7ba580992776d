package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
)

func exportTo(t *testing.T, workspace *engine.Workspace, sql string, target export.Target) *export.Report {
	t.Helper()
	target.Path = filepath.Join(t.TempDir(), target.Path)
	report, err := workspace.Export(t.Context(), engine.Query{SQL: sql}, target)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestCSVExport(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	const risky = `SELECT '=1+1' AS "=a", -5 AS n, -0.5 AS n, '-5' AS "it's, é", e'x\n"y"' AS t,
		'' AS empty, NULL AS nothing, [1, 2] AS list, -INTERVAL 1 DAY AS ago`
	for _, test := range []struct {
		sql  string
		raw  bool
		want string
	}{
		{risky, false, "\ufeff'=a,n,n,\"it's, é\",t,empty,nothing,list,ago\n" +
			"'=1+1,-5,-0.5,'-5,\"x\n\"\"y\"\"\",\"\",,\"[1,2]\",'-1 day\n"},
		{risky, true, "=a,n,n,\"it's, é\",t,empty,nothing,list,ago\n" +
			"=1+1,-5,-0.5,-5,\"x\n\"\"y\"\"\",\"\",,\"[1,2]\",-1 day\n"},
		{"SELECT 1 AS n WHERE false", true, "n\n"},
		{"SELECT range AS n FROM range(3) ORDER BY n DESC", true, "n\n2\n1\n0\n"},
		{"PIVOT (VALUES ('a')) t(k) ON k", true, "a\n1\n"},
	} {
		report := exportTo(t, workspace, test.sql, export.Target{Path: "out.CSV", Raw: test.raw})
		got, _ := os.ReadFile(report.Path)
		if string(got) != test.want || report.Bytes != int64(len(got)) {
			t.Errorf("%s wrote %q (%+v), want %q", test.sql, got, report, test.want)
		}
	}
}

func openWorkbook(t *testing.T, path string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = book.Close() })
	return book
}

func TestExcelExportGivesEachValueItsType(t *testing.T) {
	t.Parallel()
	cases := []struct {
		value, stored string
		isText        bool
	}{
		{"-5", "-5", false},
		{"123456789012345", "123456789012345", false},
		{"1234567890123456", "1234567890123456", true},
		{"-12.50::DECIMAL(38,20)", "-12.5", false},
		{"0.1234567890123456", "0.1234567890123456", true},
		{"'nan'::DOUBLE", "nan", true},
		{"DATE '2024-03-01'", "45352", false},
		{"TIMESTAMPTZ '2024-03-01 14:00:00+02'", "45352.5", false},
		{"DATE '1900-02-28'", "1900-02-28", true},
		{"true", "1", false},
		{"'=1+1'", "=1+1", true},
		{"'007'", "007", true},
		{"' <a&b> _x000D_ '", " <a&b> _x000D_ ", true},
		{"'a' || chr(1)", "a\ufffd", true},
		{"repeat('é', 40000)", strings.Repeat("é", 32767), true},
		{"chr(65535)", "\ufffd", true},
		{"0.3::DOUBLE - 0.1::DOUBLE", "0.2", false},
		{"1e-320", "1e-320", true},
		{"DATE '9999-12-31'", "2958465", false},
		{"TIMESTAMP '9999-12-31 23:59:59.999999'", "9999-12-31 23:59:59.999999", true},
	}
	var values []string
	for _, test := range cases {
		values = append(values, test.value)
	}
	report := exportTo(t, sharedWorkspace(t), "SELECT "+strings.Join(values, ", "), export.Target{Path: "out.xlsx"})
	book := openWorkbook(t, report.Path)
	for i, test := range cases {
		cell, _ := excelize.CoordinatesToCellName(i+1, 2)
		stored, _ := book.GetCellValue("Result", cell, excelize.Options{RawCellValue: true})
		kind, _ := book.GetCellType("Result", cell)
		formula, _ := book.GetCellFormula("Result", cell)
		if stored != test.stored || (kind == excelize.CellTypeInlineString) != test.isText || formula != "" {
			t.Errorf("%s is stored as %.40q of type %v", test.value, stored, kind)
		}
	}
	date, _ := book.GetCellValue("Result", "G2")
	panes, _ := book.GetPanes("Result")
	narrow, _ := book.GetColWidth("Result", "A")
	wide, _ := book.GetColWidth("Result", "O")
	if date != "2024-03-01" || !panes.Freeze || panes.YSplit != 1 || narrow > 12 || wide != 63 {
		t.Errorf("date %s, panes %+v, widths %v and %v", date, panes, narrow, wide)
	}
	if len(report.Notes) != 3 || !strings.Contains(report.Notes[2], ": 2.") {
		t.Errorf("the notes are %q", report.Notes)
	}
}

func TestExcelExportKeepsRowsOfNothing(t *testing.T) {
	t.Parallel()
	report := exportTo(t, sharedWorkspace(t), `VALUES (NULL), (e'a,\n"b"'), ('')`, export.Target{Path: "out.xlsx"})
	third, _ := openWorkbook(t, report.Path).GetCellValue("Result", "A3")
	if report.Rows != 3 || third != "a,\n\"b\"" {
		t.Errorf("%d rows, and A3 is %q", report.Rows, third)
	}
}

func TestExcelExportKeepsTheOrderOfAUnion(t *testing.T) {
	t.Parallel()
	const sql = "SELECT range::VARCHAR FROM range(20000) UNION ALL SELECT 'Total'"
	report := exportTo(t, sharedWorkspace(t), sql, export.Target{Path: "out.xlsx"})
	last, _ := openWorkbook(t, report.Path).GetCellValue("Result", "A20002")
	if last != "Total" {
		t.Errorf("the last row is %q", last)
	}
}

func TestExcelExportGoesOnInAnotherSheet(t *testing.T) {
	t.Parallel()
	const sql = "SELECT range AS n FROM range(1048577) ORDER BY n DESC"
	report := exportTo(t, sharedWorkspace(t), sql, export.Target{Path: "out.xlsx"})
	book := openWorkbook(t, report.Path)
	second, _ := book.GetRows("Result 2")
	cells := slices.Concat(second...)
	if report.Rows != 1048577 || len(book.GetSheetList()) != 2 || !slices.Equal(cells, []string{"n", "1", "0"}) {
		t.Errorf("%d rows in %v; the second has %v", report.Rows, book.GetSheetList(), second)
	}
}

func TestAFailedExportLeavesTheOldFile(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{MaxExportBytes: 20_000})
	for _, test := range []struct {
		name, sql string
		want      fault.Code
	}{
		{"out.csv", "FROM range(10000)", fault.Limit},
		{"out.csv", "FROM range(1000000000000)", fault.Limit},
		{"out.xlsx", "FROM range(10000)", fault.Limit},
		{"out.xlsx", "FROM range(3000)", fault.Limit}, // only the archive is too large
		{"out.csv", "SELECT if(range < 2500, '', error('late')) FROM range(3000)", fault.Query},
		{"out.xlsx", "SELECT nope", fault.Query},
		{"out.txt", "SELECT 1", fault.Invalid},
	} {
		path := filepath.Join(t.TempDir(), test.name)
		if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := workspace.Export(t.Context(), engine.Query{SQL: test.sql}, export.Target{Path: path})
		kept, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if fault.CodeOf(err) != test.want || string(kept) != "old" || len(files) != 1 {
			t.Errorf("%s to %s gave %v, and left %.20q in %v", test.sql, test.name, err, kept, files)
		}
	}
}

// With DuckDB's background writer, about one in five of these hangs until the time limit.
func TestAnExportThatFailsWhileWritingGivesItsOwnError(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	query := engine.Query{SQL: "SELECT if(range < 2500, repeat('x', 2000), error('late')) FROM range(3000)"}
	for range 30 {
		_, err := workspace.Export(t.Context(), query, export.Target{Path: filepath.Join(t.TempDir(), "out.csv")})
		if fault.CodeOf(err) != fault.Query || !strings.Contains(err.Error(), "late") {
			t.Fatalf("the export gave %v", err)
		}
	}
}

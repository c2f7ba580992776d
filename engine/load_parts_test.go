package engine_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// TestLoadFolders runs testdata/folders.txtar, whose first lines say how to write a case.
func TestLoadFolders(t *testing.T) {
	t.Parallel()
	const cases = "testdata/folders.txtar"
	archive, err := txtar.ParseFile(cases)
	mustSucceed(t, err)
	workspace := openWorkspace(t, engine.Options{})
	dir := filepath.Join(t.TempDir(), "data")
	var options engine.LoadOptions
	for i, file := range archive.Files {
		name, isWant := strings.CutPrefix(file.Name, "want: ")
		switch text := string(file.Data); {
		case file.Name == "options":
			mustSucceed(t, json.Unmarshal(file.Data, &options))
		case strings.HasPrefix(text, "SELECT"):
			writeParquet(t, dir, file.Name, text)
		case !isWant:
			writeData(t, dir, file.Name, compressed(t, file.Name, text))
		default:
			got := loadAndShow(t, workspace, options, dir)
			archive.Files[i].Data = []byte(got)
			if got != text && !*rewriteLoads {
				t.Errorf("%s: got\n%swant\n%s", name, got, text)
			}
			dir, options = filepath.Join(t.TempDir(), "data"), engine.LoadOptions{}
		}
	}
	if *rewriteLoads {
		mustSucceed(t, os.WriteFile(cases, txtar.Format(archive), 0o600))
	}
}

// compressed returns text as a file of that name holds it.
func compressed(t *testing.T, name, text string) string {
	t.Helper()
	var out bytes.Buffer
	switch filepath.Ext(name) {
	case ".gz":
		packer := gzip.NewWriter(&out)
		_, err := packer.Write([]byte(text))
		mustSucceed(t, err, packer.Close())
		return out.String()
	case ".zst":
		return string(zstd.EncodeTo(nil, []byte(text)))
	}
	return text
}

func TestLoadRefusesCompressedTextThatIsCutShort(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	for name, line := range map[string]string{"t.csv.gz": "n\n", "t.csv.zst": "n\n", "t.jsonl.gz": `{"n": 1}` + "\n"} {
		whole := compressed(t, name, strings.Repeat(line, 50_000))
		got := loadAndShow(t, workspace, engine.LoadOptions{}, writeData(t, t.TempDir(), name, whole[:len(whole)-5]))
		if !strings.Contains(got, "it is cut short") {
			t.Errorf("%s gave %.200s", name, got)
		}
	}
}

func TestLoadReadsInt96AsInstants(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const rows = "SELECT t, [{t: t}] AS nested FROM (SELECT TIMESTAMP '2024-01-01 10:00' AS t)"
	writeParquet(t, dir, "t.parquet", rows, "WRITE_TIMESTAMP_AS_INT96 true")
	workspace := openWorkspace(t, engine.Options{TimeZone: "Asia/Tokyo"})
	_, err := workspace.Load(t.Context(), []string{dir}, engine.LoadOptions{})
	mustSucceed(t, err)
	if got := rowsOf(t, workspace, engine.Query{SQL: "SELECT hour(t), hour(nested[1].t) FROM t"}); got != "[[19,19]]" {
		t.Errorf("10:00 UTC is in Tokyo %s", got)
	}
}

func TestTableTakesEachPartOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	paths := []string{writeData(t, dir, "part-0.csv", "n\n1\n"), dir, writeData(t, dir, "part-1.csv", "n\n2\n")}
	report, err := openWorkspace(t, engine.Options{}).Load(t.Context(), paths, engine.LoadOptions{Table: "t"})
	if err != nil || report.Tables[0].Rows != 2 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestLoadKeepsTheDaysOfSparksOldCalendar(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// These are the Julian 1 January 1, 1 March 1000 and 4 October 1582, and then the first day of the new calendar.
	const days = "SELECT unnest(['0000-12-30', '1000-03-07', '1582-10-14', '1582-10-15']::DATE[]) AS day"
	writeParquet(t, dir, "t.parquet", "SELECT day, day::TIMESTAMPTZ + INTERVAL 1 HOUR AS at FROM ("+days+")",
		"KV_METADATA {'org.apache.spark.legacyDateTime': ''}")
	wantLoaded(t, dir, `
local.main.t, 4 rows: day DATE | at TIMESTAMP WITH TIME ZONE
[["0001-01-01","0001-01-01T01:00:00+00:00"],["1000-03-01","1000-03-01T01:00:00+00:00"],
	["1582-10-04","1582-10-04T01:00:00+00:00"],["1582-10-15","1582-10-15T01:00:00+00:00"]]
`)
}

type zipEntry struct {
	name, text string
	mode       fs.FileMode
}

func writeZip(t *testing.T, entries ...zipEntry) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.name, Method: zip.Deflate}
		header.SetMode(entry.mode)
		file, err := archive.CreateHeader(header)
		mustSucceed(t, err)
		_, err = file.Write([]byte(compressed(t, entry.name, entry.text)))
		mustSucceed(t, err)
	}
	mustSucceed(t, archive.Close())
	return writeData(t, t.TempDir(), "sales.zip", out.String())
}

func TestLoadZip(t *testing.T) {
	t.Parallel()
	wantLoaded(t, writeZip(t,
		zipEntry{name: `k=1\part-0.csv`, text: "n\n1\n"}, zipEntry{name: "k=2/part-0.csv.gz", text: "n\n2\n"},
		zipEntry{name: "__MACOSX/x.csv", text: "\x00"}, zipEntry{name: "inner.zip"},
		zipEntry{name: "empty/_delta_log/00000000000000000000.json", text: protocol() + oneNumber},
	), `
local.main.sales, 2 rows: n BIGINT | k BIGINT
[[1,1],[2,2]]
local.main.empty, 0 rows: n BIGINT
[]
skipped sales.zip/inner.zip: a zip is read only when it is named
`)
}

func TestLoadRefusesHarmfulZips(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	outside := filepath.Join(t.TempDir(), "out.csv")
	rows := strings.Repeat("n\n", 3000)
	for _, c := range []struct {
		entry zipEntry
		code  fault.Code
		want  string
	}{
		{zipEntry{name: "../../../out.csv"}, fault.Invalid, "leads out of its folder"},
		{zipEntry{name: `a\..\..\out.csv`}, fault.Invalid, "leads out of its folder"},
		{zipEntry{name: outside}, fault.Invalid, "leads out of its folder"},
		{zipEntry{name: "link.csv", text: outside, mode: fs.ModeSymlink}, fault.Invalid, "is a link"},
		{zipEntry{name: "a.csv"}, fault.Invalid, "a.csv cannot be unpacked"},
		{zipEntry{name: "b.parquet", text: "not Parquet"}, fault.Invalid, "sales.zip/b.parquet"},
		{zipEntry{name: "b.csv", text: rows}, fault.Limit, "over the limit of 10 kB"},
		{zipEntry{name: "b.csv.zst", text: rows}, fault.Limit, "over the limit of 10 kB"},
	} {
		path := writeZip(t, zipEntry{name: "a.csv", text: rows}, c.entry)
		_, err := workspace.Load(t.Context(), []string{path}, engine.LoadOptions{MaxUnpacked: 10_000})
		if message := fmt.Sprint(err); fault.CodeOf(err) != c.code || !strings.Contains(message, c.want) {
			t.Errorf("%s gave %v", c.entry.name, err)
		} else if strings.Contains(message, workspace.TempDir()) {
			t.Errorf("%s gave %v, which names a temporary file", c.entry.name, err)
		}
	}
	left, err := os.ReadDir(workspace.TempDir())
	if _, absent := os.Stat(outside); err != nil || len(left) > 0 || absent == nil {
		t.Errorf("files were left behind: %v, %v", left, err)
	}
}

// writeWorkbook gives each sheet a column n with one row, the number of sheets.
func writeWorkbook(t *testing.T, path string, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	for _, sheet := range sheets {
		_, err := book.NewSheet(sheet)
		mustSucceed(t, err, book.SetSheetCol(sheet, "A1", &[]any{"n", len(sheets)}))
	}
	mustSucceed(t, book.DeleteSheet("Sheet1"), book.SaveAs(path))
	return path
}

func TestLoadWarnsOfAWorkbooksStaleTables(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{}, "n\n1\n")
	for _, c := range []struct{ file, sheets, stale string }{
		{"data.xlsx", "x y", ""}, // the table data is from another file
		{"book.xlsx", "a", ""},
		{"book.xlsx", "a b", "book"},
		{"book.xlsx", "a c", "b book"},
		{"book.xlsx", "d", "a b c"},
	} {
		path := writeWorkbook(t, filepath.Join(t.TempDir(), c.file), strings.Fields(c.sheets)...)
		var stale []string
		for line := range strings.Lines(loadAndShow(t, workspace, engine.LoadOptions{}, path)) {
			if rest, warns := strings.CutPrefix(line, "note: The table "); warns {
				stale = append(stale, strings.Fields(rest)[0])
			}
		}
		if strings.Join(stale, " ") != c.stale {
			t.Errorf("%s with the sheets %s: %v are called stale", c.file, c.sheets, stale)
		}
	}
}

func TestTableJoinsWorkbooksOfOneSheet(t *testing.T) {
	t.Parallel()
	workspace, dir := openWorkspace(t, engine.Options{}), t.TempDir()
	writeWorkbook(t, filepath.Join(dir, "jan.xlsx"), "January")
	writeWorkbook(t, filepath.Join(dir, "feb.xlsx"), "February")
	got := loadAndShow(t, workspace, engine.LoadOptions{Table: "t"}, dir)
	if got != "local.main.t, 2 rows: n BIGINT\n[[1],[1]]\n" {
		t.Errorf("got %s", got)
	}
	writeWorkbook(t, filepath.Join(dir, "mar.xlsx"), "March", "Notes")
	if got := loadAndShow(t, workspace, engine.LoadOptions{Table: "t"}, dir); !strings.Contains(got, "workbooks of one sheet") {
		t.Errorf("got %s", got)
	}
}

func TestLoadExcelDurations(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	minutes := "[mm]:ss"
	for column, style := range map[string]*excelize.Style{"A": {NumFmt: 46}, "B": {CustomNumFmt: &minutes}} {
		id, err := book.NewStyle(style)
		mustSucceed(t, err, book.SetSheetCol("Sheet1", column+"1", &[]any{column, 0.25, 1.5 + 0.5/86400, -0.125}),
			book.SetCellStyle("Sheet1", column+"2", column+"4", id))
	}
	path := filepath.Join(t.TempDir(), "book.xlsx")
	mustSucceed(t, book.SaveAs(path))
	wantLoaded(t, path, `
local.main.book, 3 rows: A INTERVAL | B INTERVAL
[["06:00:00","06:00:00"],["36:00:00.5","36:00:00.5"],["-03:00:00","-03:00:00"]]
`)
}

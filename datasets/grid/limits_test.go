package grid

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, name, text string) TextFile {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return TextFile{Path: path}
}

func count[T any](all func(func(T) error) error) (n int, err error) {
	err = all(func(T) error {
		n++
		return nil
	})
	return n, err
}

func wantLimit(t *testing.T, name string, err error, want string) {
	t.Helper()
	if !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %.200v, want a limit error with %q", name, err, want)
	}
}

func pickRows(Record) (string, bool) { return "rows", true }

func TestTextStopsAtTheLimits(t *testing.T) {
	t.Parallel()
	cell := strings.Repeat("x", MaxCellBytes)
	for _, c := range []struct{ name, text, want string }{
		{"wide.csv", strings.Repeat(",", MaxColumns), "16,384 columns"},
		{"cell.csv", "a\nb,x" + cell, "line 2, column 2: a value is longer"},
		{"quote.csv", `"` + cell + "\n\n", "does not close"},
		{"line.csv", cell + "," + cell, "line 1: a row is longer"},
		{"lines.csv", strings.Repeat(`"`+cell[:1<<20]+"\n\",", 40), "a row is longer"},
		{"window.csv.zst", "\x28\xb5\x2f\xfd\x00\x98\x0b\x00\x00x", "needs a window"},
		{"wide.json", "[{" + strings.Repeat(`"a":1,`, MaxColumns) + `"a":1}]`, "16,384 columns"},
		{"outer.json", "{" + strings.Repeat(`"a":1,`, MaxColumns) + `"a":1}`, "16,384 columns"},
		{"cell.json", `[{"a": "x` + cell + `"}]`, "a value is longer"},
		{"row.json", "{\"rows\": [\n{\"a\": \"" + cell + cell, "a row is longer"},
		{"spaces.json", "[" + strings.Repeat("\n", MaxRowBytes), "a row is longer"},
		{"values.yaml", "[" + strings.Repeat("a,", maxValues) + "a]", "values to parse at once"},
	} {
		var err error
		switch file := write(t, c.name, c.text); filepath.Ext(c.name) {
		case ".json":
			_, err = count(JSON(file, pickRows))
		case ".yaml":
			_, err = count(YAML(file, 1e9, pickRows))
		default:
			_, err = count(Syntax{Separator: ','}.Rows(file))
		}
		wantLimit(t, c.name, err, c.want)
	}
}

func TestAListInAnObjectMayBeLongerThanARow(t *testing.T) {
	t.Parallel()
	const rows = MaxRowBytes>>20 + 2
	item := `{"a": "` + strings.Repeat("x", 1<<20) + `"}`
	file := write(t, "t.json", `{"rows": [`+strings.Repeat(item+",", rows-1)+item+`], "next": null}`)
	if n, err := count(JSON(file, pickRows)); n != rows || err != nil {
		t.Errorf("got %d rows and %v", n, err)
	}
}

func TestHeadHoldsFewLongRows(t *testing.T) {
	t.Parallel()
	file := write(t, "t.csv", strings.Repeat(strings.Repeat("x", MaxCellBytes/2+1)+"\n", 3))
	if head, err := Head((Syntax{Separator: ','}).Rows(file), 100); len(head) != 2 || err != nil {
		t.Errorf("got %d rows and %v", len(head), err)
	}
}

// readWorkbook counts the rows of a workbook that has the given parts, by their kinds.
func readWorkbook(t *testing.T, given map[string]string) (int, error) {
	t.Helper()
	parts := map[string]string{"workbook.xml": `<workbook><sheets><sheet name="a" id="worksheet"/></sheets></workbook>`}
	links := ""
	for kind, text := range given {
		links += fmt.Sprintf(`<Relationship Id="%[1]s" Type="/%[1]s" Target="%[1]s"/>`, kind)
		parts[kind] = text
	}
	parts["_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, text := range parts {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: "xl/" + name}) // Close reports a failure
		_, _ = part.Write([]byte(text))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	book, err := OpenWorkbook(write(t, "t.xlsx", out.String()).Path, WorkbookLimits{Whole: 1e9, Texts: 2 << 20})
	if err != nil {
		return 0, err
	}
	defer book.Close()
	return count(book.Rows(book.Sheets[0], Stored))
}

func TestWorkbookStopsAtTheLimits(t *testing.T) {
	t.Parallel()
	const row = "<sheetData><row>"
	shared := func(size int) string { return "<sst><si><t>" + strings.Repeat("x", size) + "</t></si></sst>" }
	for _, c := range []struct{ name, sheet, kind, part, want string }{
		{"a cell", row + "<c><v>" + strings.Repeat("1", MaxRowBytes+1), "", "", "a value is longer"},
		{"cells", row + strings.Repeat("<c/>", 2*maxMarkupPerRow), "", "", "tags and attributes"},
		{"depth", strings.Repeat("<a><b/>", 2*maxMarkupPerRow), "", "", "tags and attributes"},
		{"columns", row + strings.Repeat("<c/>", MaxColumns) + "<c><v>1</v></c></row>", "", "", "16,384 columns"},
		{"merges", strings.Repeat(`<mergeCell ref="A1:A2"/>`, maxListed), "", "", "merged cells"},
		{"styles", "", "styles", "<cellXfs>" + strings.Repeat("<xf/>", maxListed), "styles"},
		{"texts", "", "sharedStrings", shared(2 << 20), "distinct texts"},
		{"a text in each cell", row + strings.Repeat(`<c t="s"><v>0</v></c>`, 40) + "</row>",
			"sharedStrings", shared(1 << 20), "a row is longer"},
	} {
		_, err := readWorkbook(t, map[string]string{"worksheet": c.sheet, cmp.Or(c.kind, "unused"): c.part})
		wantLimit(t, c.name, err, c.want)
	}
}

func TestASheetMayHaveMoreTagsThanARow(t *testing.T) {
	t.Parallel()
	const rows = maxMarkupPerRow / 4
	sheet := "<sheetData>" + strings.Repeat("<row><c><v>1</v></c></row>", rows) + "</sheetData>"
	sheet = "<worksheet>" + strings.Repeat("<col></col>", maxMarkupPerRow) + sheet + "</worksheet>"
	if n, err := readWorkbook(t, map[string]string{"worksheet": sheet}); n != rows || err != nil {
		t.Errorf("got %d rows and %v", n, err)
	}
}

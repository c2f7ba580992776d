package datasets_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"html"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets"
)

// A file is refused, or gives questions that each have words and an id of their own.
func FuzzBenchmarkFiles(f *testing.F) {
	endings := []string{"csv", "tsv", "json", "jsonl", "yaml", "sql"}
	for i, text := range []string{
		"Title\n\nid;Question;SQL;tags;ordered\n1;\"a;\nb\";SELECT 1;x, y;yes\n",
		"question\texpected_answer\tlabel\nHow many?\t3\tgood\n",
		`{"questions": [{"question": "q", "tags": ["a"], "expected_answer": 1.50, "db_id": "d"}]}`,
		`{"question": "q", "actual_sql": "SELECT 1"}` + "\n" + `{"question": "q", "ordered": true}`,
		"- &a {question: q, group: g}\n- <<: *a\n  note: |\n    text\n",
		"SELECT 1\tdb\nSELECT 2\n",
	} {
		f.Add(uint8(i), text)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, ending uint8, text string) {
		path := filepath.Join(folder, "file."+endings[int(ending)%len(endings)])
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		asked, _ := datasets.NewBenchmark("asked", []datasets.Question{{Question: "q"}, {ID: "1", Question: "r"}})
		_ = asked.AddAnswers(path, datasets.Options{})
		checkRefusedOrWhole(t, path)
	})
}

// The same holds for a workbook, whatever its sheet, shared texts and number format say.
func FuzzWorkbooks(f *testing.F) {
	f.Add(`<sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c t="inlineStr"><is><t>expected answer</t></is></c></row>`+
		`<row><c t="str"><f/><v>q_x000A_</v></c><c s="0"><v>45000.5</v></c></row>`+
		`<row r="4"><c r="B4" t="b"><v>1</v></c></row></sheetData>`+
		`<mergeCells><mergeCell ref="A3:A4"/></mergeCells>`, `<si><r><t>question</t></r></si>`, `#,##0.0%;[Red](0.00)`)
	f.Add(`<sheetData><row><c t="s"><v>0</v></c></row><row><c s="0"><v>1.25</v></c></row></sheetData>`,
		`<si><t>Question</t></si>`, `[h]:mm "x" d-mmm`)
	path := filepath.Join(f.TempDir(), "file.xlsx")
	f.Fuzz(func(t *testing.T, sheet, texts, format string) {
		var zipped bytes.Buffer
		archive := zip.NewWriter(&zipped)
		for _, part := range [][2]string{
			{"xl/workbook.xml", `<workbook><sheets><sheet name="S" id="1"/></sheets></workbook>`},
			{"xl/_rels/workbook.xml.rels", `<R><Relationship Id="1" Type="worksheet" Target="sheet"/>` +
				`<Relationship Type="styles" Target="styles"/><Relationship Type="sharedStrings" Target="texts"/></R>`},
			{"xl/sheet", "<worksheet>" + sheet + "</worksheet>"},
			{"xl/texts", "<sst>" + texts + "</sst>"},
			{"xl/styles", `<S><numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(format) + `"/></numFmts>` +
				`<cellXfs><xf numFmtId="164"/></cellXfs></S>`},
		} {
			w, _ := archive.CreateHeader(&zip.FileHeader{Name: part[0]})
			_, _ = io.WriteString(w, part[1])
		}
		if err := errors.Join(archive.Close(), os.WriteFile(path, zipped.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		checkRefusedOrWhole(t, path)
	})
}

func checkRefusedOrWhole(t *testing.T, path string) {
	benchmark, err := datasets.ReadBenchmark(path, datasets.Options{})
	if err != nil {
		return
	}
	ids := map[string]bool{"": true}
	for _, q := range benchmark.Questions {
		if ids[q.ID] || strings.TrimSpace(q.Question) == "" || !utf8.ValidString(q.Question+q.ExpectedSQL) {
			t.Errorf("it gave %+v", q)
		}
		ids[q.ID] = true
	}
}

package datasets_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/assay-eval/assay/datasets"
)

func TestLimits(t *testing.T) {
	t.Parallel()
	laughs := "a0: &a0 [" + strings.Repeat("x", 100) + "]\n"
	for i := 1; i < 30; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	nested := strings.Repeat("[", 200) + strings.Repeat("]", 200)
	for _, c := range []struct{ name, text, want string }{
		{"many.csv", "question\na\nb\nc\n", "limit of 2 questions"},
		{"large.csv", strings.Repeat("x", 100_001), "limit of 100 kB"},
		{"deep.json", `{"question": "a", "x": ` + nested + "}", "limit of 100 levels"},
		{"deeper.json", strings.Repeat("[", 50_000), "limit of 100 levels"},
		{"flow.yaml", strings.Repeat("[", 20_000), "limit of 100 levels"},
		{"block.yaml", strings.Repeat("- ", 20_000) + "a", "limit of 100 levels"},
		{"laughs.yaml", laughs + "questions: [{question: a, note: *a29}]", "aliases expand"},
		{"cycle.yaml", "- &a {question: a, <<: *a}", "limit of 100 levels"},
	} {
		_, err := read(t, c.name, c.text, datasets.Options{MaxQuestions: 2, MaxBytes: 100_000})
		if !errors.Is(err, datasets.ErrLimit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a limit error with %q", c.name, err, c.want)
		}
	}
}

func TestABenchmarkIsLimitedInCells(t *testing.T) {
	t.Parallel()
	var names, records []string
	for i := range 1000 {
		names = append(names, fmt.Sprint("c", i))
		records = append(records, fmt.Sprintf(`{"c%d": 1}`, i))
	}
	for name, text := range map[string]string{
		"empty.csv":    "question," + strings.Join(names, ",") + strings.Repeat("\nq", 5000),
		"tags.csv":     "question,tags\nq," + strings.Repeat("a;", 2_000_000),
		"items.jsonl":  `{"question": "q", "tags": [` + strings.Repeat("1,", 5_000_000) + "1]}",
		"sparse.jsonl": strings.Repeat(`{"question": "q", "expected_result": [`+strings.Join(records, ",")+"]}\n", 6),
	} {
		_, err := read(t, name, text, datasets.Options{})
		if !errors.Is(err, datasets.ErrLimit) || !strings.Contains(err.Error(), "5,000,000 cells") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("question\tid\r\nCafé?\t1\r\n")
	for _, c := range []struct{ text, encoding string }{
		{"\ufeffquestion\rCafé?\r", ""},
		{"question\nCafe\u0301?", ""},
		{utf16, "windows-1252"},
		{"question\nCaf\xe9?\n", "windows-1252"},
	} {
		b, err := read(t, "b.csv", c.text, datasets.Options{Encoding: c.encoding})
		if err != nil || b.Questions[0].Question != "Café?" {
			t.Errorf("%q: %v, %v", c.text, b, err)
		}
	}
	for name, text := range map[string]string{
		"b.csv":  "question\nCaf\xe9?\n",
		"b.json": "[\n{\"question\": \"\xe9\"}]",
		"b.yaml": "\nquestion: \xe9 ",
	} {
		_, err := read(t, name, text, datasets.Options{})
		if err == nil || !strings.Contains(err.Error(), "line 2 is not UTF-8") || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDefaultIDsSurviveEdits(t *testing.T) {
	t.Parallel()
	ids := func(questions ...datasets.Question) (ids []string) {
		b, err := datasets.NewBenchmark("b", questions)
		if err != nil {
			t.Fatal(err)
		}
		for _, q := range b.Questions {
			ids = append(ids, q.ID)
		}
		return ids
	}
	a, b := datasets.Question{Question: "a"}, datasets.Question{Question: "b"}
	elsewhere := datasets.Question{Question: "a", Catalog: "c"}
	before, after := ids(a, b), ids(elsewhere, b, a, a)
	want := []string{before[1], before[0], before[0] + "-2"}
	if !slices.Equal(after[1:], want) || slices.Contains(want, after[0]) {
		t.Errorf("ids were %v and are now %v", before, after)
	}
}

func TestExcelCellsReadAsShown(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	_, err := book.NewSheet("Questions")
	err = errors.Join(err,
		book.SetCellStr("Sheet1", "A1", "About this workbook"),
		book.SetSheetRow("Questions", "B3", &[]string{"Question", "Expected answer"}))
	cells := []struct {
		value        any
		format, want string
	}{
		{0.125, "0.0%", "12.5%"},
		{1.5, "0.00", "1.50"},
		{7, "000", "007"},
		{"007", "@", "007"},
		{1234.5, `"$"#,##0.00`, "$1,234.50"},
		{time.Date(2024, 3, 5, 0, 0, 0, 0, time.UTC), "m/d/yy", "2024-03-05"},
		{0.30000000000000004, "", "0.3"},
		{123456789012345, "", "123456789012345"},
	}
	for i, c := range cells {
		at := fmt.Sprint("C", i+4)
		question := strings.Repeat("q", i+1) + strings.Repeat(" ", 30_000)
		err = errors.Join(err, book.SetSheetRow("Questions", fmt.Sprint("B", i+4), &[]any{question, c.value}))
		if c.format != "" {
			style, failed := book.NewStyle(&excelize.Style{CustomNumFmt: &c.format})
			err = errors.Join(err, failed, book.SetCellStyle("Questions", at, at, style))
		}
	}
	path := filepath.Join(t.TempDir(), "b.xlsx")
	if err := errors.Join(err, book.SaveAs(path)); err != nil {
		t.Fatal(err)
	}
	b, err := datasets.ReadBenchmark(path, datasets.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cells {
		if got := b.Questions[i].ExpectedAnswer; got != c.want {
			t.Errorf("%v as %q: got %q, want %q", c.value, c.format, got, c.want)
		}
	}
	_, err = datasets.ReadBenchmark(path, datasets.Options{MaxBytes: 100_000})
	if !errors.Is(err, datasets.ErrLimit) || !strings.Contains(err.Error(), "unzips") {
		t.Errorf("a workbook that unzips past the limit: %v", err)
	}
}

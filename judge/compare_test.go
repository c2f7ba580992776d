package judge_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

var update = flag.Bool("update", false, "rewrite the explanations in testdata/compare")

// A case is a paragraph of "field: value" lines. "want" is the verdict, the
// reason (a|b allows either) and the warning codes. "says", the explanation,
// is checked where there is one, and -update rewrites it. "luck: tried" looks for a lucky pass.
func TestCases(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/compare/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			checkFile(t, file)
		})
	}
}

func checkFile(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	paragraphs := strings.Split(strings.TrimSpace(string(text)), "\n\n")
	for i, paragraph := range paragraphs {
		fields := fieldsOf(paragraph)
		if fields["case"] == "" {
			continue
		}
		t.Run(fields["case"], func(t *testing.T) {
			said := checkCase(t, sharedCafe(t), fields)
			before, _, checked := strings.Cut(paragraph, "\nsays:")
			if checked && *update {
				paragraphs[i] = before + "\nsays: " + said
			} else if checked && said != fields["says"] {
				t.Errorf("it says %q, want %q", said, fields["says"])
			}
		})
	}
	if *update {
		if err := os.WriteFile(file, []byte(strings.Join(paragraphs, "\n\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func fieldsOf(paragraph string) map[string]string {
	fields := map[string]string{}
	for line := range strings.Lines(paragraph) {
		name, value, _ := strings.Cut(line, ":")
		fields[name] = strings.TrimSpace(value)
	}
	return fields
}

func checkCase(t *testing.T, workspace *engine.Workspace, fields map[string]string) string {
	pair := judge.Pair{Expected: fields["expected"], Actual: fields["actual"]}
	pair.Dialect = fields["dialect"]
	pair.Question = fields["question"]
	pair.ExtraColumns = fields["extra columns"]
	switch with := fields["with"]; with {
	case "ordered", "unordered":
		pair.Ordered = new(with == "ordered")
	default:
		pair.Rules = with
	}
	// Most cases test the comparison, and many answer with constants.
	if fields["luck"] != "tried" {
		pair.Variants = new(0)
	}
	pair.SkipFixes = new(true) // a fix would take the place of the guess that some cases test
	pair.AsOf = fields["as of"]
	pair.IgnoreCase = new(fields["letter case"] == "ignored")
	pair.Digits, _ = strconv.Atoi(fields["digits"])
	grade, err := judge.Compare(t.Context(), workspace, pair)
	if err != nil {
		t.Fatal(err)
	}
	var warnings []string
	for _, warning := range grade.Warnings {
		warnings = append(warnings, string(warning.Code))
	}
	want := strings.Fields(fields["want"])
	reasons := strings.Split(want[1], "|")
	if string(grade.Verdict) != want[0] || !slices.Contains(reasons, string(grade.Reason)) || !slices.Equal(warnings, want[2:]) {
		t.Errorf("got %s %s %v, want %s: %s", grade.Verdict, grade.Reason, warnings, want, grade.Explanation)
	}
	if strings.Contains(grade.Explanation, "finding where failed") || strings.Contains(grade.Explanation, "picks failed") {
		t.Error(grade.Explanation)
	}
	return grade.Explanation
}

func TestDiffShowsTheCellsThatDiffer(t *testing.T) {
	t.Parallel()
	grade, err := judge.Compare(t.Context(), sharedCafe(t), judge.Pair{
		Expected: "SELECT name, kind, price FROM drinks WHERE id < 4",
		Actual:   "SELECT if(id = 2, 9.5, price), kind, name FROM drinks WHERE id IN (1, 2, 7)",
	})
	if err != nil {
		t.Fatal(err)
	}
	diff := *grade.Diff
	if len(diff.Expected.Rows) != 3 || diff.Actual.Columns[2].Name != "name" {
		t.Errorf("the previews are %+v and %+v", diff.Expected, diff.Actual)
	}
	diff.Expected = nil
	diff.Actual = nil
	got, _ := json.Marshal(diff)
	const want = `{"expected_rows":3,"actual_rows":3,"columns":["name","kind","price"],"key":["name"],` +
		`"missing_count":1,"extra_count":1,"changed_count":1,` +
		`"missing":[["Cortado","coffee",3.8]],"extra":[["Water",null,1.0]],` +
		`"changed":[{"expected":["Flat white","coffee",3.8],"actual":["Flat white","coffee",9.5],"cells":[2]}]}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestATimeoutIsBlamedOnTheSlowQuery(t *testing.T) {
	t.Parallel()
	workspace := openCafe(t, engine.Options{Timeout: time.Second})
	const endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r"
	for want, pair := range map[reason.Code]judge.Pair{
		reason.Timeout:       {Expected: "SELECT 1", Actual: endless},
		reason.ExpectedError: {Expected: endless, Actual: "SELECT 1"},
	} {
		grade, err := judge.Compare(t.Context(), workspace, pair)
		if err != nil || grade.Reason != want {
			t.Errorf("got %+v, %v, want %s", grade, err, want)
		}
	}
}

func TestWrongSettingsAreErrorsNotVerdicts(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	for options, want := range map[*judge.Options]fault.Code{
		{Rules: "lax"}:         fault.Invalid,
		{Dialect: "oracle"}:    fault.Invalid,
		{Digits: 16}:           fault.Invalid,
		{Variants: new(-1)}:    fault.Invalid,
		{ExtraColumns: "fine"}: fault.Invalid,
		{Catalog: "pub"}:       fault.NotFound,
	} {
		pair := judge.Pair{Expected: "SELECT 1", Actual: "SELECT 1", Options: *options}
		_, err := judge.Compare(t.Context(), workspace, pair)
		if fault.CodeOf(err) != want {
			t.Errorf("%+v gave %v, want %s", pair, err, want)
		}
	}
}

func TestALongCellIsCutInTheSamples(t *testing.T) {
	t.Parallel()
	pair := judge.Pair{
		Expected: "VALUES (1, repeat('é', 300)), (2, repeat('b', 301))",
		Actual:   "VALUES (1, repeat('é', 400))",
	}
	grade, err := judge.Compare(t.Context(), sharedCafe(t), pair)
	if err != nil {
		t.Fatal(err)
	}
	diff, _ := json.Marshal(grade.Diff)
	whole, cut := strings.Repeat("é", 300), strings.Repeat("b", 300)+"…"
	for _, cell := range []string{whole, whole + "…", cut} {
		if !strings.Contains(string(diff), `"`+cell+`"`) {
			t.Errorf("no cell is %s in %s", cell, diff)
		}
	}
	if strings.Contains(string(diff), whole+"é") || strings.Contains(string(diff), strings.Repeat("b", 301)) {
		t.Errorf("a cell is not cut in %s", diff)
	}
}

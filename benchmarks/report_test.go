package benchmarks_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
)

// markup is text that each form of report would be changed by, if it took it for its own.
const markup = "</pre><script>alert(1)</script> <img src=x> ``` `` @team #12 [a](https://a.example) **b**\n```\n# c |"

func gradedRun(t *testing.T, workspace *engine.Workspace, name string, questions ...datasets.Question) int64 {
	t.Helper()
	grading := must(benchmarks.Start(t.Context(), workspace, must(datasets.NewBenchmark(name, questions)), benchmarks.Settings{}))
	check(grading.Finish(t.Context()))
	return grading.ID
}

func exported(t *testing.T, workspace *engine.Workspace, id int64, name string) (path, text string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	must(report.Export(t.Context(), workspace, id, report.Past{}, export.Target{Path: path}))
	return path, string(must(os.ReadFile(path)))
}

// outsideCode drops what CommonMark reads as code: fenced blocks, and spans between equal runs of backticks.
func outsideCode(markdown string) string {
	rest := regexp.MustCompile("(?ms)^```text\n.*?^ {0,3}```+ *$").ReplaceAllString(markdown, "")
	var outside strings.Builder
	for line := range strings.Lines(rest) {
		open := ""
		for _, piece := range regexp.MustCompile("`+|[^`]+").FindAllString(line, -1) {
			switch {
			case open == "" && piece[0] == '`':
				open = piece
			case open == "":
				outside.WriteString(piece)
			case open == piece:
				open = ""
			}
		}
		outside.WriteString(open) // one that is never closed is no code
	}
	return outside.String()
}

func TestUsersTextStaysTextInReports(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	id := gradedRun(t, workspace, "`"+markup, datasets.Question{
		Question: markup, Tags: []string{"```", "@team <img src=x>"},
		ExpectedSQL: `SELECT 'k' AS key, 'plain' AS "<img src=x>"`, ActualSQL: "SELECT 'k', '" + markup + "'",
	})

	_, page := exported(t, workspace, id, "report.html")
	if found := regexp.MustCompile(`<(script|img|a|iframe)\b|url\(|@import`).FindString(page); found != "" {
		t.Errorf("the page has %s", found)
	}
	if shown := strings.Count(html.UnescapeString(page), markup); shown < 5 {
		t.Errorf("the text is there %d times, not as the title, name, question, query and cell", shown)
	}

	_, markdown := exported(t, workspace, id, "report.md")
	if found := regexp.MustCompile("[`<@|]|#12|https|\\*\\*b|# c").FindString(outsideCode(markdown)); found != "" {
		t.Errorf("%s is outside code in\n%s", found, markdown)
	}
	if !strings.Contains(markdown, "@team #12 [a](https://a.example)") {
		t.Errorf("the question is not in\n%s", markdown)
	}
}

func TestMarkdownIsShortHoweverLargeTheRun(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	questions := make([]datasets.Question, 40)
	for i := range questions {
		long := fmt.Sprint(i, strings.Repeat("`", 5000))
		questions[i] = datasets.Question{Question: long, Tags: []string{long}, ExpectedSQL: "SELECT 1", ActualSQL: "SELECT 2"}
	}
	id := gradedRun(t, workspace, "long", questions...)
	_, markdown := exported(t, workspace, id, "report.md")
	if length := utf8.RuneCountInString(markdown); length > 12_000 || strings.Count(markdown, "and 30 more") != 2 {
		t.Errorf("%d characters:\n%s", length, markdown)
	}
	if _, page := exported(t, workspace, id, "report.html"); strings.Count(page, "<article") != 40 {
		t.Errorf("the page has %d failures", strings.Count(page, "<article"))
	}
}

func TestAnExportedRunIsABaselineAnywhere(t *testing.T) {
	t.Parallel()
	first, second := newWorkspace(t, engine.Options{}), newWorkspace(t, engine.Options{})
	questions := evenOnesRight(4).Questions
	questions[0].Question = `"results":[`
	questions[2].ExpectedSQL, questions[2].ExpectedResult = "", datasets.NumberAsRows("2")
	id := gradedRun(t, first, `"results":[`, questions...)
	path, text := exported(t, first, id, "baseline.json")
	if whole := string(must(json.Marshal(storedRun(t, first, id)))); strings.ReplaceAll(text, "\n", "") != whole {
		t.Errorf("the export is\n%s\nand not\n%s", text, whole)
	}

	questions[0].ActualSQL, questions[1].ActualSQL = "SELECT 9", "SELECT 1"
	diff := must(must(benchmarks.ReadBaseline(path)).Diff(t.Context(), second, gradedRun(t, second, "later", questions...)))
	if got := fmt.Sprint(diff.Broken, diff.Fixed, diff.Unchanged, diff.Changes); got !=
		"[0] [1] 2 [{agent The recorded answer differs for 2 questions.}]" {
		t.Errorf("got %s", got)
	}

	lines := strings.SplitAfter(text, "\n")
	for name, damaged := range map[string]string{
		"cut short":    text[:len(text)/2],
		"a page of it": lines[0] + strings.Join(lines[2:], ""),
		"no verdict":   strings.Replace(text, `"verdict":"good"`, `"verdict":"fine"`, 1),
		"a benchmark":  `[{"question": "One?"}]`,
		"an error":     `{"error": {"code": "invalid"}}`,
	} {
		check(os.WriteFile(path, []byte(damaged), 0o600))
		if _, err := benchmarks.ReadBaseline(path); fault.CodeOf(err) != fault.Invalid {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

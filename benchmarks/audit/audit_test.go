package audit_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks/audit"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorkspace(t *testing.T, options engine.Options) *engine.Workspace {
	workspace := must(engine.Open(t.TempDir(), options))
	t.Cleanup(func() { _ = workspace.Close() })
	data := filepath.Join(t.TempDir(), "sales.csv")
	must(0, os.WriteFile(data, []byte("drink,cups,day\nchai,5,2020-01-02\nmocha,7,2020-01-03\n"), 0o600))
	must(workspace.Load(t.Context(), []string{data}, engine.LoadOptions{}))
	return workspace
}

// writeLog takes rows of "question|SQL|returned rows|catalog".
func writeLog(t *testing.T, rows ...string) string {
	var text []byte
	for _, row := range rows {
		cells := strings.Split(row+"|||", "|")
		record := map[string]string{"question": cells[0], "sql": cells[1], "rows": cells[2], "catalog": cells[3]}
		text = append(append(text, must(json.Marshal(record))...), '\n')
	}
	path := filepath.Join(t.TempDir(), "log.jsonl")
	must(0, os.WriteFile(path, text, 0o600))
	return path
}

func audited(t *testing.T, workspace *engine.Workspace, settings audit.Settings, rows ...string) *audit.Report {
	log := must(audit.Read(workspace, writeLog(t, rows...), datasets.LogOptions{}))
	return must(log.Audit(t.Context(), workspace, settings))
}

func TestWhatComesOfAQuery(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	for row, want := range map[string]string{
		"SELECT * FROM sales":                                          "",
		"SELECT * FROM sales WHERE cups > 9":                           "empty: Nothing is found in sales",
		"SELECT sum(cups) FROM sales WHERE cups > 9":                   "empty: Nothing is found in sales",
		"SELECT * FROM sales WHERE day > current_date()":               "empty: The data ends on 2020-01-03",
		"SELECT price FROM sales":                                      `failed: Binder Error: Referenced column "price"`,
		"SELECT CAST(if(id < 9000, '1', 'x') AS INT) FROM range(9001)": "failed: ",
		"DROP TABLE sales":                                             "failed: refused",
		"SELECT ai_summarize(drink) FROM sales":                        "cannot_run: the function ai_summarize",
		"SELECT * FROM elsewhere|[[1]]":                                "cannot_run: there is no table elsewhere",
		"SELECT * FROM elsewhere|[]":                                   "failed: there is no table elsewhere",
		"SELECT * FROM sales||other":                                   "cannot_run: there is no catalog other",
	} {
		report := audited(t, workspace, audit.Settings{Options: judge.Options{Dialect: "databricks"}}, "Why?|"+row)
		got := ""
		for _, cause := range report.Causes {
			got = cause.Outcome + ": " + cause.Cause
		}
		if !strings.HasPrefix(got, want) || (want == "") != (report.Outcomes.Rows.Count == 1) {
			t.Errorf("%s: got %q, want %q", row, got, want)
		}
	}
}

func TestOtherRowsAreToldByTheJudgesRules(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const cups, many = "SELECT drink, cups FROM sales", "SELECT range / 3 FROM range(5000)"
	for _, c := range []struct {
		usual, other       string
		unsteady, runAgain int
	}{
		{cups, "SELECT cups * 1.0 AS n, drink FROM sales ORDER BY 1 DESC", 0, 0},
		{cups, "SELECT drink, cups + 1 FROM sales", 1, 0},
		{cups, cups + " UNION ALL " + cups, 1, 0},
		{cups, cups + " WHERE false", 1, 0},
		{cups, "SELECT nothing", 0, 0},
		{cups, "PIVOT sales ON drink USING sum(cups)", 1, 0},
		{cups + " WHERE false", "SELECT 1 WHERE false", 0, 0},
		{"SELECT 0", "SELECT 0.0", 0, 0},
		{"SELECT 2 / 3", "SELECT 0.66667", 0, 0},
		{"SELECT NULL::TEXT, 1", "SELECT '', 1", 1, 0},
		{"SELECT now(), [1, 2]", "SELECT current_timestamp, [1, 1 + 1]", 0, 0},
		{many, many + " ORDER BY 1 DESC", 0, 0},
		{many, many + " LIMIT 4999", 1, 0},
		{many, "SELECT round(range / 3, 6) FROM range(5000)", 0, 2},
		{many, "SELECT if(range = 4000, 0, range / 3) FROM range(5000)", 1, 2},
		{`|[["chai", 5]]`, `|[{"cups": 5.0, "drink": "chai"}]`, 0, 0},
		{`|[["chai", 5]]`, `FROM elsewhere|[["chai", 6]]`, 1, 0},
		{cups, `|[["chai", 6]]`, 0, 0},
	} {
		report := audited(t, workspace, audit.Settings{}, "How many?|"+c.other, "how  many|"+c.usual, "HOW MANY?|"+c.usual)
		if report.UnsteadyCount != c.unsteady || report.RunAgain != c.runAgain || report.Undecided != 0 || report.Repeated != 1 {
			t.Errorf("%s against %s: %+v", c.other, c.usual, report)
		}
	}
}

func TestEachDistinctQueryRunsOnce(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{MaxQuestions: 6})
	var rows []string
	for i := range 600 {
		rows = append(rows, fmt.Sprintf("Question %d|SELECT cups + %d FROM sales%s", i%3, i%6, []string{"", ";"}[i/300]))
	}
	done := map[string]int{}
	settings := audit.Settings{Progress: func(p audit.Progress) { done[p.Stage]++ }}
	report := audited(t, workspace, settings, rows...)
	got := fmt.Sprint(done, report.Rows, report.RunAgain, report.UnsteadyCount, report.Tables)
	if got != "map[Comparing:3 Running:6] 600 0 3 [{local sales table 600 6}]" {
		t.Errorf("got %s", got)
	}

	_, err := audit.Read(workspace, writeLog(t, append(rows, "One more|SELECT 1")...), datasets.LogOptions{})
	if fault.CodeOf(err) != fault.Limit {
		t.Errorf("a query past the limit gave %v", err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	log := must(audit.Read(workspace, writeLog(t, rows...), datasets.LogOptions{}))
	_, err = log.Audit(ctx, workspace, audit.Settings{Progress: func(audit.Progress) { interrupt() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted audit gave %v", err)
	}
}

func TestADraftReadsBackUnconfirmed(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	report := audited(t, workspace, audit.Settings{DraftSize: 3},
		"Rare?|SELECT 1",
		"=Cups?|SELECT broken", "=Cups?|SELECT broken", "=Cups?|SELECT 7", "=Cups?|SELECT 12", "=Cups?|SELECT 6 + 6",
		"Logged?||[[4]]", "Logged?||[[4]]", "Logged?||[[4]]",
		"Hard?|SELECT broken", "Hard?|")
	const want = `=Cups?|SELECT 12||SELECT 6 + 6|[answers differ]|true
Logged?||[{"rows":[[4]]}]||[logged rows]|true
Hard?||||[no query runs]|true
`
	for _, name := range []string{"draft.csv", "draft.xlsx"} {
		path := filepath.Join(t.TempDir(), name)
		must(audit.WriteDraft(workspace, report.Draft, export.Target{Path: path}))
		got := ""
		for _, q := range must(datasets.ReadBenchmark(path, datasets.Options{})).Questions {
			got += fmt.Sprintf("%s|%s|%s|%s|%v|%t\n",
				q.Question, q.ExpectedSQL, q.ExpectedResult, q.ActualSQL, q.Tags, q.Unconfirmed)
		}
		if got != want {
			t.Errorf("%s has\n%s", name, got)
		}
	}
}

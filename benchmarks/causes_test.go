package benchmarks_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/edit"
)

const isShipped = "orders.status = 'shipped'"

var (
	lacksShipped = edit.Edit{Kind: edit.ConditionAdded, General: edit.General{After: isShipped}}
	wrongStatus  = edit.Edit{Kind: edit.ConditionChanged, General: edit.General{Before: "orders.paid", After: isShipped}}
	servingJoin  = edit.Edit{Kind: edit.JoinAdded, General: edit.General{After: "JOIN orders ON a.id = orders.id"}, Serves: true}
	lacksLimit   = edit.Edit{Kind: edit.Limit, General: edit.General{After: "LIMIT 3"}}
)

func unasked(column string) edit.Edit {
	return edit.Edit{Kind: edit.ColumnRemoved, General: edit.General{Before: column}}
}

// badWith is a stored grade whose fix has these edits. With none, it has no fix.
func badWith(edits ...edit.Edit) string {
	grade := judge.Grade{Verdict: judge.Bad}
	if edits != nil {
		grade.Fix = &edit.Fix{Summary: "Mended.", SQL: "SELECT 1", Edits: edits}
	}
	return string(must(json.Marshal(grade)))
}

func wantCauses(t *testing.T, run *benchmarks.Run, want ...string) {
	t.Helper()
	got := lists.Map(run.Causes, func(c benchmarks.Cause) string {
		return fmt.Sprintf("%s %v, %d alone, %s", c.Summary, c.Results, c.Alone, c.IfMended.Score())
	})
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestCausesGroupWhatIsBadNowByWhatIsRight(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	id := runWithGrades(t, workspace, badWith(lacksLimit, lacksShipped), badWith(wrongStatus), badWith(servingJoin, lacksShipped),
		badWith(unasked("a"), unasked("b")), badWith(unasked("c")), badWith(),
		`{"verdict": "needs_review", "reason": "no_expected"}`,
		`{"verdict": "good"}`, `{"verdict": "good"}`, `{"verdict": "good"}`)
	run := must(benchmarks.Get(t.Context(), workspace, id, benchmarks.Page{Limit: 1, Offset: 8}))
	wantCauses(t, run,
		"3 answers lack "+isShipped+" [1 2 3], 2 alone, 50–60%",
		"2 answers have columns that were not asked for [4 5], 2 alone, 50–60%",
		"1 answer lacks LIMIT 3 [1], 0 alone, 30–40%")

	first := run.Causes[0].ID
	for number, verdict := range map[int]judge.Verdict{1: judge.Good, 2: judge.Good, 7: judge.Bad} {
		check(benchmarks.Relabel(t.Context(), workspace, id, number, benchmarks.NewReview{Verdict: verdict}, 0))
	}
	wantCauses(t, storedRun(t, workspace, id),
		"2 answers have columns that were not asked for [4 5], 2 alone, 70%", "1 answer lacks "+isShipped+" [3], 1 alone, 60%")
	for cause, want := range map[string][]int{first: {3}, benchmarks.NoFix: {6, 7}, "gone": {}} {
		list := must(benchmarks.FindResults(t.Context(), workspace, id, benchmarks.ResultFilter{Cause: cause}, benchmarks.Page{}))
		if got := lists.Map(list.Results, func(r benchmarks.Result) int { return r.Number }); !slices.Equal(got, want) {
			t.Errorf("cause %s picks %v", cause, got)
		}
	}
}

func TestAnOverviewOnlyCountsManyCausesOfOneQuestion(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	grades := []string{badWith(lacksShipped), badWith(), badWith(), badWith(lacksShipped)}
	for i := range 3 {
		twice := badWith(edit.Edit{Kind: edit.Limit, General: edit.General{After: fmt.Sprint("LIMIT ", i)}})
		grades = append(grades, twice, twice)
	}
	id := runWithGrades(t, workspace, grades...)
	check(state.Exec(t.Context(), workspace, "UPDATE runs SET settings = json_set(settings, '$.repeat', 2)"))
	o := storedRun(t, workspace, id).Overview(5)
	const rest = "And 3 causes of a single question. 2 bad answers have no fix."
	if len(o.Listed) != 1 || o.Listed[0].SQL != isShipped || o.Rest != rest {
		t.Errorf("got %+v", o)
	}
}

func TestEveryExportHasTheCausesAndFixesAsText(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	const condition = "t.a = '`<b>@é'"
	fix := &edit.Fix{Summary: "=With " + condition, SQL: "/* é */ FROM t WHERE " + condition, Edits: []edit.Edit{{
		Kind: edit.ConditionAdded, General: edit.General{After: condition}, Marks: []edit.Mark{{Start: 15, End: 20}},
	}}}
	id := runWithGrades(t, workspace, string(must(json.Marshal(judge.Grade{Verdict: judge.Bad, Fix: fix}))))
	for name, parts := range map[string][]string{
		"r.html": {"1 answer lacks <code>t.a = &#39;`&lt;b&gt;", `href="#result-1"`, "t <mark>WHERE</mark> t", "=With t.a"},
		"r.md":   {"1. 1 answer lacks `` " + condition + " ``: **100%** if mended", "=With t.a"},
		"r.csv":  {"fix,fix_sql", "'=With t.a", fix.SQL},
		"r.json": {`"results":[1]`, `"without_fix":0`},
	} {
		path, text := exported(t, workspace, id, name)
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%s lacks %s:\n%s", name, part, text)
			}
		}
		if name == "r.md" && strings.Contains(outsideCode(text), "<b>") {
			t.Errorf("users' text is outside code:\n%s", text)
		}
		if name == "r.json" {
			must(benchmarks.ReadBaseline(path))
		}
	}
	if junit := string(must(report.JUnit(storedRun(t, workspace, id)))); !strings.Contains(junit, "=With t.a") {
		t.Errorf("JUnit lacks the fix:\n%s", junit)
	}
}

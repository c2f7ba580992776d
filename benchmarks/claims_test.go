package benchmarks_test

import (
	"context"
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/model/modeltest"
)

const cupsByDrink = "FROM (VALUES ('chai', 50), ('mocha', 70), ('latte', 120)) AS t(drink, cups)"

func reports() []datasets.Question {
	const question, right = "How many cups of each drink?", "Latte sold 120 cups, mocha 70 and chai 50."
	const note = `Must mention "decaf". Must mention "chai".`
	return []datasets.Question{
		{ID: "right", Question: question, ExpectedSQL: cupsByDrink, ActualAnswer: right},
		{ID: "wrong", Question: question, ActualSQL: cupsByDrink, ActualAnswer: "Latte sold 120 cups. Mocha sold 75 cups."},
		{ID: "invented", Question: question, ExpectedSQL: cupsByDrink, ActualAnswer: right + " We employ 913 baristas."},
		{ID: "short", Question: question, ExpectedSQL: cupsByDrink, ActualAnswer: right, Note: note},
		{ID: "open", Question: "Which drink is best?", ExpectedAnswer: "Tea", ActualAnswer: "An infusion of leaves."},
	}
}

func withoutModel(t *testing.T) context.Context {
	ctx, server := modeltest.Serve(t, nil)
	server.Close()
	return ctx
}

func outcomes(run *benchmarks.Run) (all []string) {
	for _, r := range run.Results {
		all = append(all, fmt.Sprint(r.Verdict, " ", r.Reason))
	}
	return all
}

const byCodeAlone = "[good matches_rows bad contradicts_rows " +
	"needs_review unsupported_claim bad misses_criterion needs_review no_model]"

func TestARunWithoutAModelGradesWhatCodeCan(t *testing.T) {
	t.Parallel()
	run := judgedRun(withoutModel(t), newWorkspace(t, engine.Options{}), reports(), "")
	if got := fmt.Sprint(outcomes(run)); got != byCodeAlone {
		t.Errorf("got %s", got)
	}
	if run.Status != benchmarks.NeedsReview || run.Model != "" || !strings.Contains(run.Notes[0].Text, "make model") {
		t.Errorf("got %+v", run.Header)
	}
}

func TestARunThatBeganWithoutAModelStaysWithout(t *testing.T) {
	t.Parallel()
	ctx, _ := modeltest.Serve(t, func(string) modeltest.Reply {
		t.Error("the model was asked")
		return modeltest.Reply{}
	})
	workspace, settings := newWorkspace(t, engine.Options{}), inWords
	settings.Model = model.None
	grading := must(benchmarks.Start(ctx, workspace, must(datasets.NewBenchmark("reports", reports())), settings))
	stopped, stop := context.WithCancel(ctx)
	stop()
	_ = grading.Finish(stopped)
	check(must(benchmarks.Resume(ctx, workspace, grading.ID)).Finish(ctx))
	if run := storedRun(t, workspace, grading.ID); fmt.Sprint(outcomes(run)) != byCodeAlone || run.Model != "" {
		t.Errorf("got %s, by %q", outcomes(run), run.Model)
	}
}

func TestCellsExpireAndClaimsStay(t *testing.T) {
	t.Parallel()
	for keep, kept := range map[time.Duration]bool{time.Hour: true, time.Nanosecond: false} {
		workspace := newWorkspace(t, engine.Options{KeepPreviews: keep})
		found := judgedRun(withoutModel(t), workspace, reports()[1:2], "").Results[0].Claims
		if len(found) != 2 || (found[0].Cells != nil) != kept || (found[1].Cells != nil) != kept || found[1].Working == "" {
			t.Errorf("kept for %s: %+v", keep, found)
		}
	}
}

func TestExportsHaveClaimsAndCriteria(t *testing.T) {
	t.Parallel()
	workspace, questions := newWorkspace(t, engine.Options{}), reports()
	questions[3].ActualAnswer = "Mocha sold 75 cups. We employ 913 baristas <b>. They like chai."
	id := judgedRun(withoutModel(t), workspace, questions, "").ID
	for name, parts := range map[string][]string{
		"run.csv":  {",claims,criteria", "Contradicted: “75”", "Unsupported: “913”", "Missed: “Must", "Met: “Must"},
		"run.html": {"Contradicted</span> “75”", "Unsupported</span> “913”", "Missed</span> “Must", "Met</span> “Must"},
		"run.md":   {"  - Contradicted: `“75”", "  - Unsupported: `“913”", "  - Missed: `“Must mention"},
	} {
		_, text := exported(t, workspace, id, name)
		for _, part := range parts {
			if !strings.Contains(html.UnescapeString(text), part) {
				t.Errorf("%s lacks %s:\n%s", name, part, text[max(0, len(text)-3000):])
			}
		}
		if name == "run.html" && strings.Contains(text, "<b>") {
			t.Error("an answer's text became markup")
		}
	}
}

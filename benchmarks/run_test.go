package benchmarks_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/judge"
)

var inWords = benchmarks.Settings{Patch: benchmarks.Patch{Mode: benchmarks.AgentMode}}

func newWorkspace(t *testing.T, options engine.Options) *engine.Workspace {
	workspace := must(engine.Open(t.TempDir(), options))
	t.Cleanup(func() { _ = workspace.Close() })
	return workspace
}

func storedRun(t *testing.T, workspace *engine.Workspace, id int64) *benchmarks.Run {
	return must(benchmarks.Get(t.Context(), workspace, id, benchmarks.Page{}))
}

// evenOnesRight has n questions, of which the second, fourth and so on are answered wrongly.
func evenOnesRight(n int) *datasets.Benchmark {
	questions := make([]datasets.Question, n)
	for i := range questions {
		questions[i] = datasets.Question{
			ID: fmt.Sprint(i), Question: fmt.Sprint("=question ", i), Tags: []string{"all", fmt.Sprint("odd ", i%2)},
			ExpectedSQL: fmt.Sprint("SELECT ", i), ActualSQL: fmt.Sprint("SELECT ", i, " + ", i%2),
			ExpectedAnswer: fmt.Sprint(i), ActualAnswer: fmt.Sprint("It is ", i, "."),
		}
	}
	return must(datasets.NewBenchmark("numbers", questions))
}

func TestAnInterruptedRunResumes(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	data := filepath.Join(t.TempDir(), "t.csv")
	check(os.WriteFile(data, []byte("n\n1\n"), 0o600))
	must(workspace.Load(t.Context(), []string{data}, engine.LoadOptions{}))
	grading := must(benchmarks.Start(t.Context(), workspace, evenOnesRight(20), benchmarks.Settings{}))
	if _, err := benchmarks.Resume(t.Context(), workspace, grading.ID); fault.CodeOf(err) != fault.Conflict {
		t.Errorf("resuming a live run gave %v", err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	grading.Progress = func(int) { interrupt() }
	if err := grading.Finish(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	run := storedRun(t, workspace, grading.ID)
	partlyGraded := len(run.Results) > 0 && len(run.Results)+run.Summary.Pending == 20
	if run.Status != benchmarks.Paused || run.Summary.Accuracy != nil || !partlyGraded {
		t.Fatalf("after the interruption: %+v", run.Header)
	}

	must(workspace.Load(t.Context(), []string{data}, engine.LoadOptions{}))
	check(must(benchmarks.Resume(t.Context(), workspace, grading.ID)).Finish(t.Context()))
	run = storedRun(t, workspace, grading.ID)
	notesTheLoad := len(run.Notes) == 1 && strings.Contains(run.Notes[0].Text, "catalog local changed")
	if run.Status != benchmarks.Completed || *run.Summary.Accuracy != 0.5 || !notesTheLoad {
		t.Errorf("after resuming: %+v", run.Header)
	}
	for i, result := range run.Results {
		if result.ID != fmt.Sprint(i) || (result.Verdict == "good") != (i%2 == 0) {
			t.Errorf("result %d is %s, %s", i, result.ID, result.Verdict)
		}
	}
	if tag := run.Tags[2]; len(run.Tags) != 3 || tag.Tag != "odd 1" || tag.Bad != 10 || tag.Total != 10 {
		t.Errorf("tags: %+v", run.Tags)
	}
}

func TestARunPausesWhileItsModelIsAway(t *testing.T) {
	t.Parallel()
	var away atomic.Bool
	ctx, _ := modeltest.Serve(t, func(request string) modeltest.Reply {
		if away.Load() && strings.Contains(request, "It is 3.") {
			return modeltest.Reply{Status: http.StatusInternalServerError, Content: "gone"}
		}
		return modeltest.Reply{Content: `{"reason": "Yes.", "verdict": "yes"}`}
	})
	away.Store(true)
	workspace := newWorkspace(t, engine.Options{})
	grading := must(benchmarks.Start(ctx, workspace, evenOnesRight(6), inWords))
	err := grading.Finish(ctx)
	run := storedRun(t, workspace, grading.ID)
	paused := run.Status == benchmarks.Paused && strings.Contains(run.Message, "gone")
	if fault.CodeOf(err) != fault.Unavailable || !paused || run.Summary.Good+run.Summary.Pending != 6 {
		t.Fatalf("%v: %+v", err, run.Header)
	}
	away.Store(false)
	check(must(benchmarks.Resume(ctx, workspace, grading.ID)).Finish(ctx))
	run = storedRun(t, workspace, grading.ID)
	if run.Summary.Good != 6 || run.ModelDigest != "f00d" || run.Message != "" {
		t.Errorf("after resuming: %+v", run.Header)
	}
}

func TestARunThatCannotWorkIsNotStored(t *testing.T) {
	t.Parallel()
	ctx, model := modeltest.Serve(t, nil)
	model.Close()
	workspace := newWorkspace(t, engine.Options{})
	for want, settings := range map[string]benchmarks.Patch{
		"no mode":               {Mode: "loud"},
		"no dialect":            {Options: judge.Options{Dialect: "oracle"}},
		"no rule set":           {Options: judge.Options{Rules: "lax"}},
		"no catalog":            {Options: judge.Options{Catalog: "shop"}},
		"make model":            {Mode: benchmarks.AgentMode, Model: "named"},
		"lacks {actual_answer}": {Mode: benchmarks.AgentMode, CriticPrompt: "Right?"},
	} {
		_, err := benchmarks.Start(ctx, workspace, evenOnesRight(1), benchmarks.Settings{Patch: settings})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %s", settings, err, want)
		}
	}
	if runs, _, err := benchmarks.Find(ctx, workspace, benchmarks.Filter{}, benchmarks.Page{}); err != nil || len(runs) > 0 {
		t.Errorf("stored %v, %v", runs, err)
	}
}

func finishedRun(t *testing.T, workspace *engine.Workspace, benchmark *datasets.Benchmark) *benchmarks.Run {
	grading := must(benchmarks.Start(t.Context(), workspace, benchmark, benchmarks.Settings{}))
	check(grading.Finish(t.Context()))
	return storedRun(t, workspace, grading.ID)
}

func TestPreviewsExpireAndVerdictsStay(t *testing.T) {
	t.Parallel()
	for keep, kept := range map[time.Duration]bool{time.Hour: true, time.Nanosecond: false} {
		result := finishedRun(t, newWorkspace(t, engine.Options{KeepPreviews: keep}), evenOnesRight(2)).Results[1]
		if (result.Diff != nil) != kept || result.Explanation == "" || result.ActualSQL == "" {
			t.Errorf("kept for %s: %+v", keep, result)
		}
	}
}

func TestARunsWorkbookCanBeRunAgain(t *testing.T) {
	t.Parallel()
	workspace, benchmark := newWorkspace(t, engine.Options{}), evenOnesRight(4)
	path := filepath.Join(t.TempDir(), "report.xlsx")
	id := finishedRun(t, workspace, benchmark).ID
	written := must(report.Export(t.Context(), workspace, id, report.Past{}, export.Target{Path: path}))
	book := must(excelize.OpenFile(path))
	defer book.Close()
	summary, results := must(book.GetRows("Summary")), must(book.GetRows("Results"))
	if !slices.ContainsFunc(summary, func(row []string) bool { return slices.Equal(row, []string{"Accuracy (%)", "50"}) }) {
		t.Errorf("summary: %q", summary)
	}
	second := []string{"1", "=question 1", "bad", "different_cell"}
	if written.Rows != 4 || len(results) != 5 || !slices.Equal(results[2][:4], second) {
		t.Errorf("results: %q", results)
	}
	again := must(datasets.ReadBenchmark(path, datasets.Options{}))
	if fmt.Sprint(again.Questions) != fmt.Sprint(benchmark.Questions) {
		t.Errorf("read back as %+v", again.Questions)
	}
}

func TestAWorkspaceOfANewerFormatIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	workspace := must(engine.Open(dir, engine.Options{}))
	const newer = "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)"
	must(workspace.State().Exec(newer))
	check(workspace.Close())
	if _, err := engine.Open(dir, engine.Options{}); err == nil || !strings.Contains(err.Error(), "newer assay") {
		t.Errorf("got %v", err)
	}
}

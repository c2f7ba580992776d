package benchmarks_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

var wideBounds = prose.Bounds{MaxFalseGood: 0.2, MaxFalseBad: 0.2} // each takes 11 labels

var toldOpinion = regexp.MustCompile(`\[(yes|no) ([\d.]+)\]`)

// obedientJudge gives the verdict and the odds that a question has in brackets. For odds of 0 it gives none.
func obedientJudge(t *testing.T) (context.Context, *engine.Workspace) {
	ctx, _ := modeltest.Serve(t, func(request string) modeltest.Reply {
		told := toldOpinion.FindStringSubmatch(request)
		fields := map[string]any{"logprobs": nil}
		if odds := must(strconv.ParseFloat(told[2], 64)); odds > 0 {
			fields["logprobs"] = modeltest.Odds(told[1], odds)
		}
		return modeltest.Reply{Content: `{"verdict": "` + told[1] + `"}`, Fields: fields}
	})
	return ctx, newWorkspace(t, engine.Options{})
}

func judgedAs(n int, opinion, label string) (questions []datasets.Question) {
	for i := range n {
		text := fmt.Sprintf("%s %d [%s]", label, i, opinion)
		question := datasets.Question{ID: text, Question: text, Note: "Be fair.", ActualAnswer: "Tea.", Label: label}
		questions = append(questions, question)
	}
	return questions
}

// overconfident passes 4 of 16 bad answers with the usual thresholds, and is in doubt of 12.
func overconfident() []datasets.Question {
	return slices.Concat(judgedAs(12, "yes 0.95", "good"), judgedAs(4, "yes 0.88", "bad"), judgedAs(12, "no 0.7", "bad"))
}

func startJudging(ctx context.Context, w *engine.Workspace, questions []datasets.Question, critic string) *benchmarks.Grading {
	benchmark := &datasets.Benchmark{Name: "words", Answered: true, Questions: questions}
	settings := inWords
	settings.CriticPrompt = critic
	return must(benchmarks.Start(ctx, w, benchmark, settings))
}

func judgedRun(ctx context.Context, w *engine.Workspace, questions []datasets.Question, critic string) *benchmarks.Run {
	grading := startJudging(ctx, w, questions, critic)
	check(grading.Finish(ctx))
	return must(benchmarks.Get(ctx, w, grading.ID, benchmarks.Page{}))
}

func TestNewRunsUseTheCalibrationOfTheirModelAndPrompt(t *testing.T) {
	t.Parallel()
	ctx, workspace := obedientJudge(t)
	before := judgedRun(ctx, workspace, overconfident(), "")
	if before.Agreement.FalseGoods != 4 || !strings.Contains(before.Notes[0].Text, "not calibrated") {
		t.Errorf("before: %+v, %q", before.Agreement, before.Notes)
	}
	stopped, stop := context.WithCancel(ctx)
	stop()
	paused := startJudging(ctx, workspace, overconfident(), "")
	_ = paused.Finish(stopped)

	report := must(calibration.Calibrate(ctx, workspace, []int64{before.ID}, wideBounds))
	want := prose.Thresholds{Good: 0.89, Bad: 0.5}
	if report.Calibration == nil || report.Calibration.Thresholds != want || report.Decided != 24 || report.DecidedBefore != 16 {
		t.Fatalf("got %+v", report)
	}
	after := judgedRun(ctx, workspace, overconfident(), "")
	if after.Agreement.FalseGoods != 0 || after.Agreement.Decided != 24 || after.Calibration.Thresholds != want ||
		!strings.Contains(after.Notes[0].Text, "calibrated on 28 labels") {
		t.Errorf("after: %+v, %q", after.Agreement, after.Notes)
	}
	check(must(benchmarks.Resume(ctx, workspace, paused.ID)).Finish(ctx))
	if resumed := storedRun(t, workspace, paused.ID); resumed.Summary.Good != before.Summary.Good {
		t.Errorf("a resumed run changed its thresholds: %+v", resumed.Summary)
	}
	if other := judgedRun(ctx, workspace, overconfident()[:1], "{query} {actual_answer}"); other.Calibration != nil {
		t.Error("another prompt took the calibration")
	}
	if again := must(calibration.Calibrate(ctx, workspace, []int64{1, 2, 3}, wideBounds)); again.Calibration.Labels != 28 {
		t.Errorf("the same answers counted more than once: %+v", again.Calibration)
	}
}

func TestTheModelsAnswersOnDemandsAreCalibratedToo(t *testing.T) {
	t.Parallel()
	ctx, workspace := obedientJudge(t)
	questions := slices.Concat(judgedAs(12, "yes 0.97", "good"), judgedAs(12, "yes 0.92", "bad"))
	for i := range questions {
		questions[i].Note = "Must praise the drink."
	}
	before := judgedRun(ctx, workspace, questions, "")
	if len(before.Results[0].Criteria) != 1 || before.Agreement.FalseGoods != 12 {
		t.Fatalf("before: %+v, %+v", before.Agreement, before.Results[0].Grade)
	}
	must(calibration.Calibrate(ctx, workspace, []int64{before.ID}, wideBounds))
	if after := judgedRun(ctx, workspace, questions, ""); after.Agreement.FalseGoods != 0 || after.Summary.Good != 12 {
		t.Errorf("after: %+v", after.Agreement)
	}
}

func TestReviewsOfDoubtfulAnswersAloneCalibrateNothing(t *testing.T) {
	t.Parallel()
	ctx, workspace := obedientJudge(t)
	questions := append(overconfident(), judgedAs(12, "yes 0.55", "good")...)
	var truth []judge.Verdict
	for i := range questions {
		truth = append(truth, judge.Verdict(questions[i].Label))
		questions[i].Label = ""
	}
	run := judgedRun(ctx, workspace, questions, "")
	review := func(number int) {
		check(benchmarks.Relabel(ctx, workspace, run.ID, number, benchmarks.NewReview{Verdict: truth[number-1]}, 0))
	}
	for _, result := range run.Results {
		if result.Verdict == judge.NeedsReview {
			review(result.Number)
		}
	}
	// Taken as they are, these 24 labels would show no false good at any threshold.
	report := must(calibration.Calibrate(ctx, workspace, []int64{run.ID}, wideBounds))
	if report.Calibration != nil || report.MoreBad != 11-report.LabelledBad || report.LeftOut < 12 {
		t.Fatalf("got %+v", report)
	}
	sample := must(calibration.Sample(ctx, workspace, run.ID, 100))
	byNumber := func(a, b calibration.ResultID) int { return a.Number - b.Number }
	if len(sample) != 16 || slices.IsSortedFunc(sample, byNumber) || !slices.Equal(sample[:10], report.Next) {
		t.Fatalf("the sample is %v, and the next are %v", sample, report.Next)
	}
	for _, id := range sample {
		review(id.Number)
	}
	report = must(calibration.Calibrate(ctx, workspace, []int64{run.ID}, wideBounds))
	if report.Calibration == nil || report.Calibration.Thresholds.Good != 0.89 || report.LeftOut != 0 {
		t.Errorf("after the sample: %+v", report)
	}
}

func TestWhatCannotBeCalibratedIsRefused(t *testing.T) {
	t.Parallel()
	ctx, workspace := obedientJudge(t)
	usual := judgedRun(ctx, workspace, judgedAs(1, "yes 0.9", "good"), "").ID
	critic := judgedRun(ctx, workspace, judgedAs(1, "yes 0.9", "good"), "{query} {actual_answer}").ID
	noOdds := judgedRun(ctx, workspace, judgedAs(1, "yes 0", "good"), "").ID
	byCode := judgedRun(withoutModel(t), workspace, reports(), "").ID
	chat := finishedRun(t, workspace, evenOnesRight(1)).ID
	for want, ids := range map[string][]int64{
		"name the runs": nil, "different models or prompts": {usual, critic}, "no token odds": {noOdds},
		"agent mode": {chat}, "no model": {byCode}, "no run 99": {99},
	} {
		if _, err := calibration.Calibrate(ctx, workspace, ids, wideBounds); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, not %s", ids, err, want)
		}
	}
	if _, err := calibration.Calibrate(ctx, workspace, []int64{usual}, prose.Bounds{MaxFalseGood: 3}); err == nil {
		t.Error("a bound of 3 was taken")
	}
}

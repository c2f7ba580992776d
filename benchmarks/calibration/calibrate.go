package calibration

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// CalibrationReport says what came of a call of Calibrate.
type CalibrationReport struct {
	Calibration *prose.Calibration `json:"calibration,omitempty" doc:"Absent if the labels are too few; then nothing was stored"`
	Message     string             `json:"message"`

	LabelledGood int `json:"labelled_good"`
	LabelledBad  int `json:"labelled_bad"`
	LeftOut      int `json:"left_out" doc:"Labels that do not count until the sample reaches them"`
	MoreGood     int `json:"more_good" doc:"The fewest more answers labelled good that it takes"`
	MoreBad      int `json:"more_bad" doc:"The fewest more answers labelled bad that it takes"`

	Decided       int `json:"decided" doc:"Of the labelled answers, with the new thresholds"`
	DecidedBefore int `json:"decided_before" doc:"In their runs"`

	Next []ResultID `json:"next" doc:"The first results to review for more labels, in order"`
}

const nextToReview = 10

// Calibrate chooses the thresholds of some runs' judge from their labels and reviews.
// It stores them for that model and prompt, and later runs use them. The runs themselves do not change.
func Calibrate(ctx context.Context, workspace *engine.Workspace, ids []int64, bounds prose.Bounds) (*CalibrationReport, error) {
	bounds, err := checked(bounds)
	if err != nil {
		return nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	theirJudge, err := commonJudge(ctx, workspace, ids)
	if err != nil {
		return nil, err
	}
	answers, err := shuffledAnswers(ctx, workspace, ids)
	if err != nil {
		return nil, err
	}
	if lackOdds(answers) {
		return nil, fault.Errorf(fault.Invalid, "the model's server gave no token odds, so there is nothing to calibrate: "+
			"use one that does, which assay doctor tells")
	}
	sample, leftOut := fairSample(answers)
	good := Choose(sample, judge.Good, bounds.MaxFalseGood)
	bad := Choose(sample, judge.Bad, bounds.MaxFalseBad)
	report := &CalibrationReport{
		LabelledBad: good.Labelled, MoreBad: good.Lacking, LabelledGood: bad.Labelled, MoreGood: bad.Lacking,
		LeftOut: leftOut, Next: firstUnlabelled(answers, nextToReview),
	}
	if good.Lacking+bad.Lacking > 0 {
		report.Message = report.shortfall(good.Errors, bad.Errors)
		return report, nil
	}
	thresholds := prose.Thresholds{Good: good.Threshold, Bad: bad.Threshold}
	report.Calibration = &prose.Calibration{
		Thresholds: thresholds, Bounds: bounds, Labels: len(sample), Runs: ids, CreatedAt: time.Now().UTC().Truncate(time.Second),
	}
	report.DecidedBefore = lists.Count(sample, func(a Answer) bool { return a.Graded != judge.NeedsReview })
	report.Decided = lists.Count(sample, func(a Answer) bool { return a.Under(thresholds) != judge.NeedsReview })
	report.Message = report.success()
	return report, report.Calibration.Store(ctx, workspace, theirJudge)
}

// checked fills in the defaults.
func checked(b prose.Bounds) (prose.Bounds, error) {
	b = prose.Bounds{MaxFalseGood: cmp.Or(b.MaxFalseGood, 0.03), MaxFalseBad: cmp.Or(b.MaxFalseBad, 0.1)}
	isShare := func(bound float64) bool { return bound >= 0.001 && bound <= 0.5 }
	if !isShare(b.MaxFalseGood) || !isShare(b.MaxFalseBad) {
		return b, fault.Errorf(fault.Invalid, "a bound is a share from 0.001 to 0.5: write 3%% as 0.03")
	}
	return b, nil
}

// commonJudge refuses runs whose odds cannot be pooled.
func commonJudge(ctx context.Context, workspace *engine.Workspace, ids []int64) (common prose.Digests, err error) {
	if len(ids) == 0 {
		return common, fault.Errorf(fault.Invalid, "name the runs whose labels and reviews to calibrate on")
	}
	for i, id := range ids {
		run, err := benchmarks.GetHeader(ctx, workspace, id)
		if err != nil {
			return common, err
		}
		switch {
		case run.Mode != benchmarks.AgentMode:
			return common, fault.Errorf(fault.Invalid, "run %d compared queries: only a run in agent mode has a judge", id)
		case run.Model == "":
			return common, fault.Errorf(fault.Conflict,
				"run %d had no model: get one, and calibrate on the new run of assay regrade %[1]d", id)
		case run.PromptDigest != prose.Judge{CriticPrompt: run.CriticPrompt}.PromptDigest():
			return common, fault.Errorf(fault.Conflict,
				"run %d is from an assay with another judge: calibrate on the new run of assay regrade %[1]d", id)
		case run.Notes.Have(benchmarks.JudgeChanged):
			return common, fault.Errorf(fault.Conflict,
				"the judge changed during run %d: calibrate on the new run of assay regrade %[1]d", id)
		case i > 0 && run.Judge() != common:
			return common, fault.Errorf(fault.Invalid,
				"runs %d and %d were judged by different models or prompts: calibrate each on its own runs", ids[0], id)
		}
		common = run.Judge()
	}
	return common, nil
}

// lackOdds reports whether the model leaned one way or the other, and never with known odds.
func lackOdds(answers []judgedAnswer) bool {
	leans := func(a judgedAnswer) bool { return a.Leaning != nil }
	hasOdds := func(a judgedAnswer) bool { return leans(a) && a.Leaning.Confidence > 0 }
	return slices.ContainsFunc(answers, leans) && !slices.ContainsFunc(answers, hasOdds)
}

package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/server/internal/api"
)

func (a *app) start(ctx context.Context, files runFiles, settings benchmarks.Settings) (*benchmarks.Grading, error) {
	benchmark, err := a.readBenchmark(files)
	if err != nil {
		return nil, err
	}
	if settings.CriticPrompt, err = readCritic(files.critic); err != nil {
		return nil, api.InputFault(err)
	}
	return benchmarks.Start(ctx, a.workspace, benchmark, settings)
}

// finish grades with a progress bar, and returns the run even if it stopped early.
func (a *app) finish(ctx context.Context, grading *benchmarks.Grading) (run *benchmarks.Run, stopped, err error) {
	bar := a.progress(grading.Total, fmt.Sprint("Run ", grading.ID))
	grading.Progress = func(graded int) { _ = bar.Set(graded) }
	stopped = grading.Finish(ctx)
	_ = bar.Finish()
	run, err = benchmarks.Get(context.WithoutCancel(ctx), a.workspace, grading.ID, benchmarks.Page{})
	return run, stopped, err
}

func (a *app) finishAndReport(ctx context.Context, grading *benchmarks.Grading, gate gate) error {
	run, stopped, err := a.finish(ctx, grading)
	if err != nil {
		return errors.Join(stopped, err)
	}
	a.printRun(run, false)
	passed := stopped == nil && gate.passes(a.terminal, run)
	outcome := gatedRun{Run: run}
	if stopped == nil && gate.baseline != 0 {
		outcome.Baseline, stopped = benchmarks.Diff(ctx, a.workspace, gate.baseline, run.ID)
		passed = stopped == nil && a.holdsUp(outcome.Baseline) && passed
	}
	if passed {
		gate.warnOfDoubts(a.terminal, run)
	}
	a.nextAfter(run)
	if err := errors.Join(a.document(outcome), stopped); err != nil {
		return err
	}
	if err := gate.writeReport(run); err != nil || passed {
		return err
	}
	return errNotGood
}

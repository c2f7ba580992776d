package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) start(ctx context.Context, files runFiles, run service.NewRun) (service.Job, error) {
	var err error
	if run.Benchmark, err = a.readBenchmark(ctx, files, run.Settings); err != nil {
		return service.Job{}, err
	}
	return a.service.Start(ctx, run)
}

// finish grades with a progress bar, and returns the run even if it stopped early.
func (a *app) finish(ctx context.Context, job service.Job) (run *benchmarks.Run, stopped, err error) {
	bar := a.progress(job.Total, fmt.Sprint("Run ", job.ID))
	job.Progress = func(graded int) { _ = bar.Set(graded) }
	stopped = job.Finish(ctx)
	_ = bar.Finish()
	run, err = benchmarks.Get(context.WithoutCancel(ctx), a.workspace, job.ID, benchmarks.Page{})
	return run, stopped, err
}

func (a *app) finishAndReport(ctx context.Context, job service.Job, gate gate) error {
	run, stopped, err := a.finish(ctx, job)
	if err != nil {
		return errors.Join(stopped, err)
	}
	a.printRun(run, false)
	passed := stopped == nil && gate.passes(a.terminal, run)
	outcome := gatedRun{Run: run}
	if stopped == nil && gate.before != nil {
		outcome.Baseline, stopped = gate.before.Diff(ctx, a.workspace, run.ID)
		passed = stopped == nil && a.holdsUp(outcome.Baseline) && passed
	}
	if passed {
		gate.warnOfDoubts(a.terminal, run)
	}
	a.nextAfter(run)
	if err := errors.Join(a.document(outcome), stopped); err != nil {
		return err
	}
	if err := gate.writeReport(a, run); err != nil || passed {
		return err
	}
	return errNotGood
}

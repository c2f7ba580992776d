package service

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Job is a stored run with questions to grade. Whoever gets one must call Finish.
type Job struct {
	*benchmarks.Grading
	Agent string // empty for recorded answers

	end func()
}

// Finish grades the questions. An agent's run reads only that agent's tables, as all its editors will see the rows.
func (j Job) Finish(ctx context.Context) error {
	defer j.end()
	return j.Grading.Finish(rights.Of(ctx).ForEditors(ctx, j.Agent))
}

// FinishInBackground finishes jobs one after the other.
func (s *Service) FinishInBackground(ctx context.Context, jobs ...Job) {
	s.tasks.running.Go(func() {
		for _, job := range jobs {
			err := job.Finish(ctx)
			if err != nil && ctx.Err() == nil && !errors.Is(err, benchmarks.ErrStopped) {
				slog.Warn("a run stopped early", "run", job.ID, "cause", err)
			}
		}
	})
}

// job stores a run, or takes one up, if the caller may have one more under way.
func (s *Service) job(ctx context.Context, agent string, begin func(context.Context) (*benchmarks.Grading, error)) (Job, error) {
	caller := rights.Of(ctx)
	t := &task{user: caller.ID}
	if _, err := s.startTask(ctx, t); err != nil {
		return Job{}, err
	}
	grading, err := begin(caller.ForEditors(ctx, agent))
	if err != nil {
		s.tasks.end(t)
		return Job{}, err
	}
	s.tasks.placeRun(t, grading.ID)
	return Job{grading, agent, func() { s.tasks.end(t) }}, nil
}

// startTask does not refuse for a run that has stored its end, as the caller may have seen that already.
func (s *Service) startTask(ctx context.Context, t *task) (context.Context, error) {
	started, err := s.tasks.start(ctx, t, s.MaxAsking)
	if !errors.Is(err, ErrBusy) {
		return started, err
	}
	for _, other := range s.tasks.find(func(other task) bool { return other.user == t.user && other.run != 0 }) {
		if run, err := benchmarks.GetHeader(ctx, s.Workspace, other.run); err == nil && run.Status != benchmarks.Running {
			select {
			case <-other.done:
			case <-time.After(time.Second): // it was stopped from outside, and is still at its last question
			}
		}
	}
	return s.tasks.start(ctx, t, s.MaxAsking)
}

// NewRun is a run to start.
type NewRun struct {
	benchmarks.Settings
	Benchmark   *datasets.Benchmark // nil for the agent's own
	Name        string              // in place of the benchmark's
	QuestionIDs []string            // nil for all
}

// Start stores a run.
func (s *Service) Start(ctx context.Context, run NewRun) (Job, error) {
	caller := rights.Of(ctx)
	if run.Agent != "" {
		if err := caller.Check(ctx, rights.Editor, rights.Target{Agent: run.Agent}); err != nil {
			return Job{}, err
		}
	}
	benchmark, err := s.benchmarkOf(ctx, run)
	if err != nil {
		return Job{}, err
	}
	run.User = caller.ID
	run.Model = cmp.Or(run.Model, s.Model)
	return s.job(ctx, run.Agent, func(ctx context.Context) (*benchmarks.Grading, error) {
		return benchmarks.Start(ctx, s.Workspace, benchmark, run.Settings)
	})
}

func (s *Service) benchmarkOf(ctx context.Context, run NewRun) (*datasets.Benchmark, error) {
	benchmark := run.Benchmark
	if benchmark == nil && run.Agent == "" {
		return nil, nil // Start says what to give
	}
	if benchmark == nil {
		version, err := agent.Get(ctx, s.Workspace, run.Agent, agent.Sandbox, 0) // whichever stage answers
		if err != nil {
			return nil, err
		}
		if benchmark = version.Benchmark(); len(benchmark.Questions) == 0 {
			return nil, nil // and so it does here
		}
	}
	benchmark.Name = cmp.Or(run.Name, benchmark.Name)
	return benchmarks.Subset(benchmark, run.QuestionIDs)
}

func checkEditor(ctx context.Context, run int64) error {
	return rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Run: run})
}

// editableRun returns a run that the caller may work on.
func (s *Service) editableRun(ctx context.Context, id int64) (benchmarks.Header, error) {
	if err := checkEditor(ctx, id); err != nil {
		return benchmarks.Header{}, err
	}
	return benchmarks.GetHeader(ctx, s.Workspace, id)
}

// Resume takes up the questions of a run that have no verdict yet.
func (s *Service) Resume(ctx context.Context, id int64) (Job, error) {
	run, err := s.editableRun(ctx, id)
	if err != nil {
		return Job{}, err
	}
	return s.job(ctx, run.Agent, func(ctx context.Context) (*benchmarks.Grading, error) {
		return benchmarks.Resume(ctx, s.Workspace, id)
	})
}

// Rerun stores a new run of an earlier one's questions. If that had an agent, it is asked again.
func (s *Service) Rerun(ctx context.Context, id int64, again benchmarks.Retake, patch benchmarks.Patch) (Job, error) {
	earlier, err := s.repeatableRun(ctx, id)
	if err != nil {
		return Job{}, err
	}
	return s.job(ctx, earlier.Agent, func(ctx context.Context) (*benchmarks.Grading, error) {
		return benchmarks.Rerun(ctx, s.Workspace, earlier, again, patch, s.starter(ctx))
	})
}

func (s *Service) starter(ctx context.Context) benchmarks.Starter {
	return benchmarks.Starter{User: rights.Of(ctx).ID, Model: s.Model}
}

// repeatableRun returns a run that the caller may work on, if she may also read each benchmark that keeps its questions.
func (s *Service) repeatableRun(ctx context.Context, id int64) (benchmarks.Header, error) {
	run, err := s.editableRun(ctx, id)
	if err != nil {
		return run, err
	}
	for _, name := range run.Agents() {
		if _, err := agent.Get(ctx, s.Workspace, name, agent.Sandbox, 0); fault.CodeOf(err) == fault.NotFound {
			continue // it was deleted, so the run's own ground truth holds
		}
		if err := rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Agent: name}); err != nil {
			return run, err
		}
	}
	return run, nil
}

// Regrade stores a new run of an earlier one's answers, and asks no agent.
func (s *Service) Regrade(ctx context.Context, id int64, patch benchmarks.Patch, questions []string) (Job, error) {
	earlier, err := s.repeatableRun(ctx, id)
	if err != nil {
		return Job{}, err
	}
	return s.job(ctx, earlier.Agent, func(ctx context.Context) (*benchmarks.Grading, error) {
		return benchmarks.Regrade(ctx, s.Workspace, earlier, patch, s.starter(ctx), questions...)
	})
}

// Pause stops a run, in whichever process it is, so that it can be resumed.
func (s *Service) Pause(ctx context.Context, id int64) error {
	if err := checkEditor(ctx, id); err != nil {
		return err
	}
	return benchmarks.Pause(ctx, s.Workspace, id)
}

// Cancel stops a run for good. Its results so far stay.
func (s *Service) Cancel(ctx context.Context, id int64) error {
	if err := checkEditor(ctx, id); err != nil {
		return err
	}
	return benchmarks.Cancel(ctx, s.Workspace, id)
}

// Relabel gives results the caller's verdict: all of them, or none.
func (s *Service) Relabel(ctx context.Context, id int64, review benchmarks.NewReview, numbers ...int) error {
	if err := checkEditor(ctx, id); err != nil {
		return err
	}
	return state.Atomically(ctx, s.Workspace, func(ctx context.Context) error {
		for _, number := range numbers {
			if err := benchmarks.Relabel(ctx, s.Workspace, id, number, review, rights.Of(ctx).ID); err != nil {
				return err
			}
		}
		return nil
	})
}

package service

import (
	"context"
	"strconv"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/rights"
)

// RunID reads a run's number.
func RunID(text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fault.Errorf(fault.Invalid, "%q is not a run's number: assay runs lists them", text)
	}
	return id, nil
}

func (s *Service) planRun(ctx context.Context, plan *Plan, name string) error {
	id, err := RunID(name)
	if err != nil {
		return err
	}
	if err := rights.Of(ctx).Check(ctx, rights.AuthorOrManager, rights.Target{Run: id}); err != nil {
		return err
	}
	run, err := benchmarks.GetHeader(ctx, s.Workspace, id)
	if err != nil {
		return err
	}
	if err := refuseRunning(run); err != nil {
		return err
	}
	d := plan.add(Run, strconv.FormatInt(id, 10))
	if d == nil {
		return nil
	}
	plan.steps = append(plan.steps, func(ctx context.Context) error { return s.deleteRun(ctx, id) })
	return s.describeRun(ctx, d, run)
}

func refuseRunning(all ...benchmarks.Header) error {
	if run := lists.Find(all, func(run benchmarks.Header) bool { return run.Status == benchmarks.Running }); run.ID != 0 {
		return stillRunning(run.ID)
	}
	return nil
}

func stillRunning(id int64) error {
	return fault.Errorf(fault.Conflict, "run %d is still running: wait for it, or stop it with assay cancel %[1]d", id)
}

func (s *Service) describeRun(ctx context.Context, d *Deletion, run benchmarks.Header) error {
	d.goesWithIt(run.Summary.Total, "result")
	reviews, err := benchmarks.CountReviews(ctx, s.Workspace, run.ID)
	if err != nil {
		return err
	}
	d.goesWithIt(reviews, "review")
	if err := s.describeAnswers(ctx, d, run.ID); err != nil {
		return err
	}
	tried, err := proposals.CountTriedIn(ctx, s.Workspace, run.ID)
	if tried > 0 {
		d.affects("It is in the trial of %s, which will have to be tried again.", phrase.Count(tried, "proposal"))
	}
	return err
}

// describeAnswers says what becomes of the agent's answers to a run.
func (s *Service) describeAnswers(ctx context.Context, d *Deletion, id int64) error {
	sharing, err := benchmarks.SharingAnswers(ctx, s.Workspace, id)
	if err != nil {
		return err
	}
	if len(sharing) > 0 {
		d.affects("The agent's answers stay, as run %d grades them too.", sharing[0])
		return nil
	}
	messages, err := conversations.MessagesInRun(ctx, s.Workspace, id)
	if err != nil {
		return err
	}
	d.goesWithIt(len(messages), "answer")
	repeating, err := proposals.CountFrom(ctx, s.Workspace, messages)
	d.goesWithIt(repeating, "proposal")
	return err
}

func (s *Service) deleteRun(ctx context.Context, id int64) error {
	claim, err := benchmarks.Claim(ctx, s.Workspace, id)
	if fault.CodeOf(err) == fault.Conflict {
		return stillRunning(id)
	}
	if err != nil {
		return err
	}
	defer claim.Close()
	return state.Erase(ctx, s.Workspace, func(ctx context.Context) error {
		sharing, err := benchmarks.SharingAnswers(ctx, s.Workspace, id)
		if err != nil {
			return err
		}
		if len(sharing) > 0 {
			if err := conversations.MoveToRun(ctx, s.Workspace, id, sharing[0]); err != nil {
				return err
			}
		}
		if err := proposals.ForgetTrials(ctx, s.Workspace, id); err != nil {
			return err
		}
		return benchmarks.Delete(ctx, s.Workspace, id)
	})
}

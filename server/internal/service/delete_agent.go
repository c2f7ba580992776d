package service

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/rights"
)

func (s *Service) planAgent(ctx context.Context, plan *Plan, name string) error {
	if err := rights.Of(ctx).Check(ctx, rights.Manager, rights.Target{Agent: name}); err != nil {
		return err
	}
	stored, err := agents.Find(ctx, s.Workspace, name)
	if err != nil {
		return err
	}
	d := plan.add(Agent, stored.Name)
	if d == nil {
		return nil
	}
	plan.steps = append(plan.steps, func(ctx context.Context) error { return s.deleteAgent(ctx, stored) })
	return s.describeAgent(ctx, d, stored)
}

// stoppedRuns returns the runs that a filter picks, or an error if one is still running.
func (s *Service) stoppedRuns(ctx context.Context, filter benchmarks.Filter) ([]benchmarks.Header, error) {
	found, _, err := benchmarks.Find(ctx, s.Workspace, filter, state.Page{})
	if err != nil {
		return nil, err
	}
	return found, refuseRunning(found...)
}

func (s *Service) describeAgent(ctx context.Context, d *Deletion, stored agents.Agent) error {
	latest, err := agent.Get(ctx, s.Workspace, stored.Name, agent.Sandbox, 0)
	if err != nil {
		return err
	}
	d.goesWithIt(stored.Latest, "version")
	d.goesWithIt(len(latest.Definition.Benchmark), "benchmark question")

	itsRuns, err := s.stoppedRuns(ctx, benchmarks.Filter{Agent: stored.Name})
	if err != nil {
		return err
	}
	d.goesWithIt(len(itsRuns), "run")

	everyones := conversations.Whose{Agent: stored.Name, Everyone: true}
	_, threads, err := conversations.List(ctx, s.Workspace, everyones, state.Page{Limit: 1})
	if err != nil {
		return err
	}
	d.goesWithIt(threads, "conversation")

	proposed, err := proposals.Find(ctx, s.Workspace, proposals.Filter{Agent: stored.Name})
	if err != nil {
		return err
	}
	d.goesWithIt(len(proposed), "proposal")

	if stored.Published != 0 {
		d.affects("Version %d is in production, and will stop answering.", stored.Published)
	}
	grants, err := accounts.GrantsOn(ctx, s.Workspace, stored.Name)
	for _, grant := range grants {
		d.affects("%s loses the right to %s it.", grant.User, grant.Level)
	}
	return err
}

func (s *Service) deleteAgent(ctx context.Context, stored agents.Agent) error {
	s.tasks.stop(func(t task) bool { return t.agent == stored.Name })
	return state.Erase(ctx, s.Workspace, func(ctx context.Context) error {
		// Within the transaction, so that no run can start in between.
		if _, err := s.stoppedRuns(ctx, benchmarks.Filter{Agent: stored.Name}); err != nil {
			return err
		}
		return agents.Delete(ctx, s.Workspace, stored.ID)
	})
}

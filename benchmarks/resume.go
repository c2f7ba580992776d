package benchmarks

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Resume takes up the questions of a run that have no verdict yet. The caller must call Finish.
func Resume(ctx context.Context, workspace *engine.Workspace, id int64) (*Grading, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	if header.Status == Cancelled {
		return nil, fault.Errorf(fault.Conflict, "run %d was cancelled: start a new run", id)
	}
	g := &Grading{ID: id, Total: header.Summary.Total, workspace: workspace, settings: header.Settings, origin: header.Origin}
	g.settings.Rules = header.rulesToday() // so that all its verdicts rest on the same rules
	if header.Agent != "" && header.RegradeOf == 0 {
		if g.version, err = agent.Get(ctx, workspace, header.Agent, header.Stage, header.AgentVersion); err != nil {
			return nil, err
		}
		header.With.AddTo(&g.version.Definition)
	}
	if g.claim, err = Claim(ctx, workspace, id); err != nil {
		return nil, err
	}
	if err := g.findUngraded(ctx); err != nil {
		return nil, errors.Join(err, g.claim.Close())
	}
	return g, nil
}

// findUngraded makes the questions that have no verdict pending, and the run running if there are any.
func (g *Grading) findUngraded(ctx context.Context) error {
	all, err := Entries(ctx, g.workspace, g.ID)
	if err != nil {
		return err
	}
	for _, q := range all {
		if q.Verdict == "" {
			g.pending = append(g.pending, q)
		} else if q.Question.Conversation != "" {
			g.gradedTurns = append(g.gradedTurns, q)
		}
	}
	if len(g.pending) == 0 {
		return nil
	}
	tries, err := conversations.TriesInRun(ctx, g.workspace, g.ID)
	if err != nil {
		return err
	}
	// Last come those at which the agent broke down most often, so that they do not hold up the rest.
	slices.SortStableFunc(g.pending, func(a, b Entry) int { return tries[a.Position] - tries[b.Position] })
	if err := g.prepare(ctx); err != nil {
		return err
	}
	const restart = "UPDATE runs SET state = 'running', message = '' WHERE id = ? AND state != 'cancelled'"
	return state.Exec(ctx, g.workspace, restart, g.ID)
}

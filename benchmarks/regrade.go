package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// Regrade stores a new run of an earlier one's answers, with the present ground truth. It asks no agent.
// The caller must call Finish.
func Regrade(ctx context.Context, workspace *engine.Workspace, earlier Header, patch Patch, by Starter) (*Grading, error) {
	id := earlier.ID
	if earlier.Agent != "" && earlier.RegradeOf == 0 && earlier.Summary.Pending > 0 {
		return nil, fault.Errorf(fault.Conflict, "run %d has not asked all its questions: finish it with assay resume %[1]d", id)
	}
	now, err := presentOf(ctx, workspace, earlier)
	if err != nil {
		return nil, err
	}
	g := &Grading{workspace: workspace, settings: earlier.patched(patch, by), agentID: earlier.AgentID, pending: now.entries}
	g.origin = Origin{Answers: earlier.Answers, KeptIn: now.keptIn}
	g.origin.RegradeOf = id
	g.origin.BenchmarkVersion = cmp.Or(now.version, earlier.BenchmarkVersion)
	// The answers were written for the earlier run's data, dialect and clock, whatever the agent has now.
	err = g.resolve(judge.Options{Catalog: earlier.Catalog, Dialect: earlier.Dialect, QuerySettings: earlier.QuerySettings})
	if err != nil {
		return nil, err
	}
	if mode := g.settings.Mode; mode != earlier.Mode && !g.hasAnswersFor(mode) {
		return nil, fault.Errorf(fault.Invalid, "run %d has no answers for %s mode: start a new run with %s %[2]s",
			id, mode, fault.Option("mode"))
	}
	g.notes.add(OfRegrade, "These are the answers of run %d, graded again.", id)
	g.notes = append(g.notes, now.notes...)
	return g, g.begin(ctx, earlier.Name)
}

func (g *Grading) hasAnswersFor(mode string) bool {
	if mode == ChatMode {
		return slices.ContainsFunc(g.pending, func(p Entry) bool {
			return p.Question.ActualSQL != "" || p.Question.ActualResult != nil
		})
	}
	// An agent that was asked in chat mode did not have to give words, so their absence would not be its fault.
	if mode == AgentMode && g.origin.AskedIn == ChatMode {
		return false
	}
	return slices.ContainsFunc(g.pending, func(p Entry) bool { return p.Question.ActualAnswer != "" })
}

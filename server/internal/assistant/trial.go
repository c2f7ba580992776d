package assistant

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Trial is a run of the sandbox without a proposal, and one of a copy that has it.
type Trial struct {
	Before int64 `json:"before"`
	After  int64 `json:"after"`
}

// Try starts the runs of a trial, of the whole benchmark unless ids are given. The caller must finish each that it returns, even with an error.
func (a Assistant) Try(ctx context.Context, name string, id int64, ids []string) (p *Proposal, runs []*benchmarks.Grading, err error) {
	p, version, err := a.open(ctx, name, id)
	if err != nil {
		return nil, nil, err
	}
	benchmark, err := version.Definition.Questions()
	if err != nil {
		return nil, nil, fault.Errorf(fault.Conflict, "agent %s has no benchmark to try it on: add questions to it first", p.Agent)
	} else if len(ids) > 0 {
		if benchmark, err = benchmarks.Subset(benchmark, ids); err != nil {
			return nil, nil, err
		}
	}
	caller := rights.Of(ctx)
	ctx = caller.ForEditors(ctx, p.Agent)
	settings, taught := benchmarks.Settings{Agent: p.Agent, Model: a.Model, User: caller.ID, With: p.additions()}, *benchmark
	if err := a.likeLastRun(ctx, &settings, version.Number); err != nil {
		return nil, nil, err
	}
	taught.Name = fmt.Sprintf("%s with proposal %d", p.Agent, id)
	after, err := benchmarks.Start(ctx, a.Workspace, &taught, settings)
	if err != nil {
		return nil, nil, err
	}
	runs, p.Trial = append(runs, after), &Trial{After: after.ID}
	if p.Trial.Before, err = a.baselineFor(ctx, after.ID); err == nil && p.Trial.Before == 0 {
		var before *benchmarks.Grading
		settings.With = nil
		if before, err = benchmarks.Start(ctx, a.Workspace, benchmark, settings); err == nil {
			runs, p.Trial.Before = []*benchmarks.Grading{before, after}, before.ID
		}
	}
	if err == nil {
		_, err = a.save(ctx, p)
	}
	return p, runs, err
}

// likeLastRun gives a trial the clock and the strictness of the agent's last run, whose faults it is meant to mend.
func (a Assistant) likeLastRun(ctx context.Context, settings *benchmarks.Settings, version int) error {
	runs, _, err := benchmarks.Find(ctx, a.Workspace, benchmarks.Filter{Agent: settings.Agent}, benchmarks.Page{Limit: 1})
	if err != nil || len(runs) == 0 {
		return err
	}
	last := runs[0]
	settings.AsOf, settings.Digits = last.GivenAsOf(), last.Digits
	// Another version may have had this as a setting of its own.
	settings.IgnoreCase = last.IgnoreCase && last.AgentVersion == version
	return nil
}

// baselineFor finds a recent, finished run that differs from a trial's only in the proposal, or returns 0.
// One with reviews will not do, as the trial has none.
func (a Assistant) baselineFor(ctx context.Context, id int64) (int64, error) {
	trial, err := benchmarks.GetHeader(ctx, a.Workspace, id)
	if err != nil {
		return 0, err
	}
	recent, _, err := benchmarks.Find(ctx, a.Workspace, benchmarks.Filter{Agent: trial.Agent}, benchmarks.Page{Limit: 20})
	if err != nil {
		return 0, err
	}
	for _, run := range recent {
		if run.With != nil || run.Summary.Pending > 0 || run.Summary.Total != trial.Summary.Total || run.AgentVersion != trial.AgentVersion || !maps.Equal(run.DataVersions, trial.DataVersions) {
			continue
		}
		// The proposal itself is one change.
		if diff, err := benchmarks.Diff(ctx, a.Workspace, run.ID, id); err != nil || len(diff.Changes) != 1 {
			continue
		}
		all, err := benchmarks.FindResults(ctx, a.Workspace, run.ID, benchmarks.ResultFilter{}, benchmarks.Page{})
		if err != nil {
			return 0, err
		} else if !slices.ContainsFunc(all.Results, func(r benchmarks.Result) bool { return r.Graded != "" }) {
			return run.ID, nil
		}
	}
	return 0, nil
}

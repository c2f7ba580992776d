package assistant

import (
	"context"
	"fmt"
	"maps"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/service"
)

// Try starts the runs of a trial, of the whole benchmark unless ids are given.
// The caller must finish each job that it returns, even with an error.
func (a Assistant) Try(ctx context.Context, name string, id int64, ids []string) (*proposals.Proposal, []service.Job, error) {
	p, version, err := a.open(ctx, name, id)
	if err != nil {
		return nil, nil, err
	}
	if len(version.Definition.Benchmark) == 0 {
		return nil, nil, fault.Errorf(fault.Conflict,
			"agent %s has no benchmark to try it on: add questions to it first", p.Agent)
	}
	plain := service.NewRun{Settings: benchmarks.Settings{Agent: p.Agent}, QuestionIDs: ids}
	if err := a.likeLastRun(ctx, &plain.Settings); err != nil {
		return nil, nil, err
	}
	taught := plain
	taught.Name = fmt.Sprintf("%s with proposal %d", p.Agent, id)
	taught.With = p.Additions()
	after, err := a.Start(ctx, taught)
	if err != nil {
		return nil, nil, err
	}
	jobs := []service.Job{after}
	baseline, err := a.baselineFor(ctx, after.ID)
	if err != nil {
		return p, jobs, err
	}
	if baseline == 0 {
		before, err := a.Start(ctx, plain)
		if err != nil {
			return p, jobs, err
		}
		jobs = []service.Job{before, after}
		baseline = before.ID
	}
	p.Trial = &proposals.Trial{Before: baseline, After: after.ID}
	return p, jobs, proposals.Update(ctx, a.Workspace, p)
}

// TrialOutcome is what a proposal changed. Only the questions that it was not made from say how it will do on new ones.
type TrialOutcome struct {
	benchmarks.RunDiff
	MadeFrom benchmarks.DiffPart `json:"made_from" doc:"The questions that it cites, with their phrasings and conversations"`
	Others   benchmarks.DiffPart `json:"others"`
}

// Outcome compares the runs of a proposal's last trial.
func (a Assistant) Outcome(ctx context.Context, name string, id int64) (*TrialOutcome, error) {
	p, err := a.Get(ctx, name, id)
	if err != nil {
		return nil, err
	}
	if p.Trial == nil {
		return nil, fault.Errorf(fault.NotFound, "proposal %d has not been tried as it is now", id)
	}
	diff, err := a.Diff(ctx, p.Trial.Before, p.Trial.After)
	if err != nil {
		return nil, err
	}
	// By their words, as a message has no question's id, and the same id can be another question in another file.
	cited := map[string]bool{}
	for _, c := range p.Citations {
		cited[datasets.Wording(c.Question)] = true
	}
	if p.Example != nil {
		cited[datasets.Wording(asCited(p.Example.Question))] = true
	}
	outcome := &TrialOutcome{RunDiff: *diff}
	outcome.MadeFrom, outcome.Others = diff.Split(func(q datasets.Question) bool {
		return cited[datasets.Wording(asCited(q.Question))]
	})
	return outcome, nil
}

// likeLastRun gives a trial the options that were chosen for the agent's last run, whose faults it is meant to mend.
func (a Assistant) likeLastRun(ctx context.Context, settings *benchmarks.Settings) error {
	runs, _, err := benchmarks.Find(ctx, a.Workspace, benchmarks.Filter{Agent: settings.Agent}, benchmarks.Page{Limit: 1})
	if err != nil || len(runs) == 0 {
		return err
	}
	settings.Options = runs[0].Chosen
	if settings.Variants != nil { // they go with only one mode
		settings.Mode = runs[0].Mode
	}
	return nil
}

// baselineFor finds a recent, finished run that differs from a trial's only in the proposal, or returns 0.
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
		alike := run.Summary.Total == trial.Summary.Total &&
			run.AgentVersion == trial.AgentVersion &&
			maps.Equal(run.DataVersions, trial.DataVersions)
		if !alike || run.With != nil || run.Summary.Pending > 0 {
			continue
		}
		// The proposal itself is one change.
		if diff, err := benchmarks.Diff(ctx, a.Workspace, run.ID, id); err != nil || len(diff.Changes) != 1 {
			continue
		}
		return run.ID, nil
	}
	return 0, nil
}

package benchmarks

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// Again returns the questions of an earlier run, for a new one: with verdicts, only those that had one of them.
// Where the run's agent has the same question, that takes its place, so that a corrected ground truth counts.
func Again(ctx context.Context, workspace *engine.Workspace, id int64, verdicts []judge.Verdict) ([]datasets.Question, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	current := map[string]datasets.Question{}
	if header.Agent != "" {
		version, err := agent.Get(ctx, workspace, header.Agent, agent.Sandbox, 0)
		if err != nil {
			return nil, err
		}
		if own, err := version.Definition.Questions(); err == nil { // it need not have any
			for _, q := range own.Questions {
				current[q.ID] = q
			}
		}
	}
	asked, err := runs.Questions(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	var questions []datasets.Question
	for _, p := range asked {
		if q, kept := current[p.Question.ID]; kept && q.Question == p.Question.Question {
			p.Question = q
		}
		repeated := len(questions) > 0 && questions[len(questions)-1].ID == p.Question.ID
		if !repeated && (len(verdicts) == 0 || slices.Contains(verdicts, judge.Verdict(p.Verdict))) {
			questions = append(questions, p.Question)
		}
	}
	if questions == nil {
		return nil, fault.Errorf(fault.Invalid, "no result of run %d has one of the verdicts %v", id, verdicts)
	}
	return questions, nil
}

// Subset returns the questions of a benchmark that have the ids, in its order.
func Subset(benchmark *datasets.Benchmark, ids []string) (*datasets.Benchmark, error) {
	found := map[string]bool{}
	for _, id := range ids {
		found[id] = false
	}
	subset := &datasets.Benchmark{Name: benchmark.Name, Answered: benchmark.Answered, Notes: benchmark.Notes}
	for _, q := range benchmark.Questions {
		if _, wanted := found[q.ID]; wanted {
			subset.Questions = append(subset.Questions, q)
			found[q.ID] = true
		}
	}
	for _, id := range ids {
		if !found[id] {
			return nil, fault.Errorf(fault.NotFound, "%s has no question with the id %q", benchmark.Name, id)
		}
	}
	return subset, nil
}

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

// Again returns the questions of an earlier run, for a new one: with verdicts, only those that had one of them,
// and the rest of their conversations.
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
	wanted := map[string]bool{}
	for _, p := range asked {
		if q, kept := current[p.Question.ID]; kept && q.Question == p.Question.Question {
			p.Question = q
		}
		if isRepeat := len(questions) > 0 && questions[len(questions)-1].ID == p.Question.ID; !isRepeat {
			questions = append(questions, p.Question)
		}
		if len(verdicts) == 0 || slices.Contains(verdicts, judge.Verdict(p.Verdict)) {
			wanted[p.Question.ID] = true
		}
	}
	questions = withWholeConversations(questions, wanted)
	if questions == nil {
		return nil, fault.Errorf(fault.Invalid, "no result of run %d has one of the verdicts %v", id, verdicts)
	}
	return questions, nil
}

// Subset returns the questions of a benchmark that have the ids, in its order. A turn brings its whole conversation.
func Subset(benchmark *datasets.Benchmark, ids []string) (*datasets.Benchmark, error) {
	known, wanted := map[string]bool{}, map[string]bool{}
	for _, q := range benchmark.Questions {
		known[q.ID] = true
	}
	for _, id := range ids {
		if !known[id] {
			return nil, fault.Errorf(fault.NotFound, "%s has no question with the id %q", benchmark.Name, id)
		}
		wanted[id] = true
	}
	subset := &datasets.Benchmark{Name: benchmark.Name, Answered: benchmark.Answered, Notes: benchmark.Notes}
	subset.Questions = withWholeConversations(benchmark.Questions, wanted)
	return subset, nil
}

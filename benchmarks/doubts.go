package benchmarks

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/warning"
)

// hearsay is what other questions and other runs say about a run's ground truth. Each is read once, when first needed.
type hearsay struct {
	lacking func() (map[string]string, error) // by question id
	earlier func() (map[truthKey][]testimony, error)
}

func (g *Grading) newHearsay(ctx context.Context) hearsay {
	return hearsay{
		lacking: sync.OnceValues(func() (map[string]string, error) { return g.lackingConditions(ctx) }),
		earlier: sync.OnceValues(func() (map[truthKey][]testimony, error) { return g.earlierAnswers(ctx) }),
	}
}

func (g *Grading) lackingConditions(ctx context.Context) (map[string]string, error) {
	entries := g.pending
	if len(entries) < g.Total { // it was resumed
		var err error
		if entries, err = Entries(ctx, g.workspace, g.ID); err != nil {
			return nil, err
		}
	}
	questions := lists.Map(entries, func(e Entry) datasets.Question { return e.Question })
	return judge.LackingConditions(ctx, g.workspace, questions, g.settings.Options)
}

// doubt warns, beside a verdict that is not good, of evidence that the ground truth is the wrong one.
func (g grader) doubt(ctx context.Context, q datasets.Question, grade *judge.Grade) error {
	if grade.Verdict == judge.Good || q.ExpectedSQL == "" && q.ExpectedResult == nil {
		return nil
	}
	lacking, err := g.hearsay.lacking()
	if err != nil {
		return err
	}
	if message := lacking[q.ID]; message != "" {
		grade.Warn(warning.LacksCondition, message)
	}
	if g.settings.Mode == AgentMode { // no comparer has seen the expected query
		return g.comparer.Doubt(ctx, judge.PairOf(q, g.options), grade)
	}
	return g.doubtByAgreement(ctx, q, grade)
}

package judge

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
)

// trial runs a pair again on variants of the data, by the standard rules.
type trial struct {
	original *comparison
	model    *variant.Model
	loaded   variant.Data
	last     *comparison // on the data that is loaded
	matcher  *match.Matcher
	expected *query // these read the variant
	actual   *engine.Statement
}

// inputsToVary returns what the queries read, or false if variants of it could prove nothing.
func (c *comparison) inputsToVary() (analysis.Inputs, bool) {
	analyzer := analysis.In(c.matcher.Session)
	inputs := analyzer.Inputs(c.expected, c.actual)
	random := c.query.Random || analyzer.Traits(c.actual).Random
	return inputs, !inputs.Partial && inputs.Tables != nil && !random && !c.hasGivenRows()
}

func (c *comparison) newTrial(model *variant.Model) *trial {
	return &trial{original: c, model: model, matcher: c.matcher}
}

func (t *trial) grade(ctx context.Context, data variant.Data) (g Grade, err error) {
	loaded := t.loaded
	t.loaded = nil
	if err = t.model.Load(ctx, data, loaded); err != nil {
		return gradeFailure(err)
	}
	t.loaded = data
	if err = t.redirect(ctx); err != nil {
		return g, err
	}
	standard := ruleSets["standard"]
	t.matcher.Reset(standard.policy(t.original.pair))
	t.last = &comparison{
		pair: t.original.pair, rules: standard, matcher: t.matcher, brief: true, ordered: t.original.ordered,
		expected: t.expected.Statement, query: t.expected, actual: t.actual,
	}
	err = t.last.runExpected(ctx)
	if err == nil {
		g, err = t.last.gradeActual(ctx)
	}
	if err != nil {
		return gradeFailure(err)
	}
	g.Diff = &t.last.diff
	g.Warnings = t.last.warnings
	return g, nil
}

// redirect points both queries at the variant's tables, once those exist.
func (t *trial) redirect(ctx context.Context) (err error) {
	if t.actual != nil {
		return nil
	}
	session := t.matcher.Session
	expected, err := analysis.In(session).OnSubstitutes(ctx, t.original.expected)
	if err != nil {
		return err
	}
	t.expected = newQuery(ctx, session, expected)
	t.expected.readsData = t.original.query.readsData
	t.actual, err = analysis.In(session).OnSubstitutes(ctx, t.original.actual)
	return err
}

// differs reports whether a grade shows a real difference. A query that fails does not,
// as it may have failed on a made-up value that the real data could never hold.
func differs(g Grade) bool {
	return g.Verdict == Bad && g.Reason != reason.Error && g.Reason != reason.Timeout || g.Reason == reason.WholeTie
}

// show shrinks a variant on which the queries differ, in at most so many tries.
// It puts the rows that remain in the diff, and returns them in words.
func (t *trial) show(ctx context.Context, data variant.Data, g Grade, tries int) (string, error) {
	data, err := t.model.Shrink(data, tries, func(smaller variant.Data) (bool, error) {
		tried, err := t.grade(ctx, smaller)
		if differs(tried) {
			g = tried
		}
		return differs(tried), err
	})
	if err != nil {
		return "", err
	}
	shown := &diagnose.Variant{Expected: g.Diff.Expected, Actual: g.Diff.Actual}
	for i := range data {
		shown.Add(t.model.Show(data, i))
	}
	t.original.diff.Variant = shown
	words := shown.Words(g.Diff.ExpectedRows, g.Diff.ActualRows)
	if g.Reason == reason.WholeTie {
		words += " There the expected query's LIMIT cuts through a tie, so the answer may be the better of the two."
	}
	return words, nil
}

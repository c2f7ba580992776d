package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

func (c *comparison) gradeBothEmpty() Grade {
	switch c.rules.bothEmpty {
	case Good:
		return Good.Because(reason.SameResult, "Both queries return no rows, which these rules count as a match.")
	case Bad:
		return Bad.Because(reason.EmptyResult, "The answer returns no rows, which these rules count as wrong "+
			"even though the expected query returns none.")
	}
	return NeedsReview.Because(reason.BothEmpty, "Both queries return no rows, which proves nothing.")
}

// requireEvidence holds back a good grade if a wrong answer would have got it as easily.
func (c *comparison) requireEvidence(ctx context.Context, g Grade) (Grade, error) {
	if g.Verdict != Good || !c.rules.evidence {
		return g, nil
	}
	if c.rows.Right.Count == 0 {
		return c.gradeBothEmpty(), nil
	}
	if !c.query.readsData {
		return g, nil
	}
	if c.rows.Right.IsBlank() || c.rows.Left.IsBlank() && g.Reason != reason.TiedLimit && g.Reason != reason.ValidPick {
		return NeedsReview.Because(reason.ProvesNothing, "Both queries return one row of only NULL or 0, "+
			"as any query does that finds nothing."), nil
	}
	if none, err := c.hasNoMeasure(ctx); none || err != nil {
		return NeedsReview.Because(reason.ProvesNothing, "Both queries return the same rows, but every measure in them is "+
			"NULL or 0, as it is for any query that finds nothing."), err
	}
	t := c.ties
	if !t.showsOneTie(c.rows.Left.Count) {
		return g, nil
	}
	others, err := c.matcher.Query(ctx, "SELECT 1 FROM (%s) LIMIT 1", t.where(t.all, "NOT IN", t.cut))
	if len(others) > 0 || err != nil {
		return g, err
	}
	return NeedsReview.Because(reason.ProvesNothing, "The expected query's LIMIT picks among rows that all tie, "+
		"so any of them would pass."), nil
}

// hasNoMeasure reports whether the expected rows have sums, counts or the like, and all those are NULL or 0.
func (c *comparison) hasNoMeasure(ctx context.Context) (bool, error) {
	if !c.rules.meaning || !c.rows.Left.MayHaveBlankColumn() {
		return false, nil
	}
	measures := lists.Map(c.sides().Expected.Sums(), func(i int) string { return match.Name(i) + " <> 0" })
	if len(measures) == 0 {
		return false, nil
	}
	found, err := c.matcher.Query(ctx, "SELECT 1 FROM %s WHERE %s LIMIT 1", c.rows.Left.From, strings.Join(measures, " OR "))
	return len(found) == 0, err
}

// requireWorkingClock settles a match on old data, if a test by the clock that only one query has takes all rows or none.
func (c *comparison) requireWorkingClock(ctx context.Context, g Grade) (Grade, error) {
	if !hasWarning(c.warnings, warning.StaleData) || c.hasGivenRows() {
		return g, nil
	}
	analyzer := analysis.In(c.matcher.Session)
	blind := true
	if inputs := analyzer.Inputs(c.expected, c.actual); !inputs.Partial {
		_, unshared, err := c.conditions(ctx)
		if err == nil {
			blind, err = analyzer.HasIdleClock(ctx, inputs, slices.Concat(unshared[0], unshared[1]))
		}
		if ignoreUnfit(err) != nil || !blind && err == nil {
			return g, err
		}
	}
	// The real rows vouch for the rest, so it is enough to look for a difference.
	g = NeedsReview.Because(reason.ProvesNothing, "The rows match, but the data is so old that "+
		"the clock filters all of it or none, so another period would match too.")
	tried, words, err := c.searchLuck(ctx, leastVariants)
	if words != "" {
		g.Explanation += " They differ on a variant of the data. " + words
	} else if tried >= leastVariants {
		g = Good.Because(reason.SameOnVariants, "The data is so old that the clock filters all of it or none, "+
			"but the queries agree on %d variants of it too.", tried)
	}
	g.Variants = tried
	return g, err
}

// noteStaleData warns once, for the first of the two queries that has cause.
func (c *comparison) noteStaleData(ctx context.Context) error {
	for _, statement := range []*engine.Statement{c.expected, c.actual} {
		if statement == nil {
			continue
		}
		note, err := c.matcher.Session.StaleData(ctx, statement)
		if err != nil {
			return err
		}
		if note != "" {
			c.warn(warning.StaleData, note)
			break
		}
	}
	return nil
}

package judge

import (
	"context"

	"github.com/assay-eval/assay/engine"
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
	blank := c.rows.Right.IsBlank() || c.rows.Left.IsBlank() && g.Reason != reason.TiedLimit && g.Reason != reason.ValidPick
	if !blank && !c.ties.showsOneTie(c.rows.Left.Count) || !c.query.readsData {
		return g, nil
	}
	if blank {
		return NeedsReview.Because(reason.ProvesNothing, "Both queries return one row of only NULL or 0, "+
			"as any query does that finds nothing."), nil
	}
	others, err := c.matcher.Query(ctx, "SELECT 1 FROM (%s) LIMIT 1", c.ties.where(c.ties.all, "NOT IN", c.ties.cut))
	if len(others) > 0 || err != nil {
		return g, err
	}
	return NeedsReview.Because(reason.ProvesNothing, "The expected query's LIMIT picks among rows that all tie, "+
		"so any of them would pass."), nil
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

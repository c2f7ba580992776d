package judge

import (
	"context"
)

// The codes that one step of grading sets and another reads.
const (
	bothEmpty     = "both_empty"
	provesNothing = "proves_nothing"
	tiedLimit     = "tied_limit"
	validPick     = "valid_pick"
	freePick      = "free_pick"
	wholeTie      = "whole_tie"
	closeValues   = "close_values"
)

func (c *comparison) gradeBothEmpty() Grade {
	switch c.rules.bothEmpty {
	case Good:
		return grade(Good, "same_result", "Both queries return no rows, which these rules count as a match.")
	case Bad:
		return grade(Bad, "empty_result", "The answer returns no rows, which these rules count as wrong "+
			"even though the expected query returns none.")
	}
	return grade(NeedsReview, bothEmpty, "Both queries return no rows, which proves nothing.")
}

// requireEvidence holds back a good grade if a wrong answer would have got it as easily.
func (c *comparison) requireEvidence(ctx context.Context, g Grade) (Grade, error) {
	if g.Verdict != Good || !c.rules.evidence {
		return g, nil
	}
	if c.rows.Right.Count == 0 {
		return c.gradeBothEmpty(), nil
	}
	blank := c.rows.Right.IsBlank() || c.rows.Left.IsBlank() && g.Reason != tiedLimit && g.Reason != validPick
	if !blank && !c.ties.showsOneTie(c.rows.Left.Count) || !c.query.readsData {
		return g, nil
	}
	if blank {
		return grade(NeedsReview, provesNothing, "Both queries return one row of only NULL or 0, "+
			"as any query does that finds nothing."), nil
	}
	others, err := c.matcher.Query(ctx, "SELECT 1 FROM (%s) LIMIT 1", c.ties.where(c.ties.all, "NOT IN", c.ties.cut))
	if len(others) > 0 || err != nil {
		return g, err
	}
	return grade(NeedsReview, provesNothing, "The expected query's LIMIT picks among rows that all tie, "+
		"so any of them would pass."), nil
}

func lacksEvidence(g Grade) bool { return g.Reason == bothEmpty || g.Reason == provesNothing }

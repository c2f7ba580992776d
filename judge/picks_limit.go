package judge

import (
	"context"

	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

var (
	otherPick = Good.Because(reason.TiedLimit,
		"The expected query's LIMIT cuts through a tie, and the answer is another valid pick.")
	allTiedRows = NeedsReview.Because(reason.WholeTie,
		"The expected query keeps only some of the rows that tie for its last place, and the answer gives them all.")
)

// gradePick grades an answer whose rows differ from the expected ones, if that is only by the pick of its top-level LIMIT.
func (c *comparison) gradePick(ctx context.Context) (g Grade, decided bool, err error) {
	surplus := c.rows.Right.Count - c.rows.Left.Count
	if !c.query.Limited || c.rows.Left.Count == 0 || surplus < 0 || surplus > 0 && !c.query.Sorted {
		return g, false, nil
	}
	if err := c.findTies(ctx); !c.ties.isCut() || err != nil {
		return g, false, err
	}
	if surplus > 0 {
		return c.gradeWholeTie(ctx)
	}
	test, err := c.validPick(ctx)
	if err != nil {
		return g, false, err
	}
	links, err := c.matcher.Search(ctx, c.rows, nil, test)
	if links == nil || err != nil {
		return g, false, err
	}
	closeness, err := c.closenessOfPick(ctx, links)
	if err != nil {
		return g, false, err
	}
	if c.ordered {
		if right, err := c.inRightOrder(ctx, match.Paired{Closeness: closeness}); !right || err != nil {
			return wrongOrder, true, err
		}
	}
	c.noteGap(closeness.Gap)
	if !c.query.Sorted {
		return Good.Because(reason.ValidPick, "The expected query has a LIMIT with no ORDER BY, "+
			"and the answer is another valid pick."), true, nil
	}
	return otherPick, true, nil
}

// candidates are the rows that the expected query could have given.
func (c *comparison) candidates(ctx context.Context) (match.Pairing, error) {
	t := c.ties
	query := t.shown
	if len(t.cut) > 0 {
		query = t.where(t.shown, "NOT IN", t.cut) + " UNION ALL " + t.where(t.all, "IN", t.cut)
	}
	return c.againstAnswer(ctx, query)
}

func (c *comparison) closenessOfPick(ctx context.Context, links []match.Link) (match.Closeness, error) {
	if !c.rows.Left.HasFractionType() && !c.rows.Right.HasFractionType() {
		return match.Closeness{}, nil
	}
	p, err := c.candidates(ctx)
	if err != nil {
		return match.Closeness{}, err
	}
	p, err = c.matcher.Trim(ctx, p.With(links))
	if err != nil {
		return match.Closeness{}, err
	}
	return c.matcher.Closeness(ctx, p)
}

// gradeWholeTie leaves it to a person whether a question for the top three allows a fourth that ties.
func (c *comparison) gradeWholeTie(ctx context.Context) (g Grade, decided bool, err error) {
	p, err := c.candidates(ctx)
	if err != nil || p.Left.Count != p.Right.Count {
		return g, false, err
	}
	links, err := c.matcher.Search(ctx, c.rows, nil, func(links []match.Link) (bool, error) {
		return c.matcher.Equal(ctx, p.With(links))
	})
	return allTiedRows, links != nil, err
}

// validPick tests that the answer has every row outside the cut ties, and the right number from each of those.
func (c *comparison) validPick(ctx context.Context) (match.Test, error) {
	sure, err := c.againstAnswer(ctx, c.ties.where(c.ties.shown, "NOT IN", c.ties.cut))
	if err != nil {
		return nil, err
	}
	// With two cut ties, a row that is in both must not be counted for both.
	groups := [][]cutTie{c.ties.cut}
	if len(c.ties.cut) > 1 {
		groups = append(groups, c.ties.cut[:1], c.ties.cut[1:])
	}
	pools := make([]match.Pairing, len(groups))
	for i, group := range groups {
		pools[i], err = c.againstAnswer(ctx, c.ties.where(c.ties.all, "IN", group))
		if err != nil {
			return nil, err
		}
	}
	return func(links []match.Link) (bool, error) {
		picks, err := c.matcher.Leftover(ctx, match.Pairing{Left: sure.Left, Right: c.rows.Right, Links: links})
		if err != nil || picks.Left.Count > 0 {
			return false, err
		}
		for i, pool := range pools {
			outside, err := c.matcher.Outside(ctx, match.Pairing{Left: pool.Left, Right: picks.Right, Links: links})
			if err != nil || picks.Right.Count-outside < shownOf(groups[i]) {
				return false, err
			}
		}
		return true, nil
	}, nil
}

func shownOf(group []cutTie) (rows int64) {
	for _, cut := range group {
		rows += cut.shown
	}
	return rows
}

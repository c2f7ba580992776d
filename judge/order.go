package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

var wrongOrder = Bad.Because(reason.WrongOrder, "The rows are right, but their order is part of the answer and it differs.")

// gradeWrongOrder allows for an order that comes from a sort with ties inside the expected query.
func (c *comparison) gradeWrongOrder(ctx context.Context) (Grade, error) {
	if c.rules.ties && !c.query.Sorted {
		if g, decided, err := c.gradeChoice(ctx); decided || err != nil {
			return g, err
		}
	}
	return wrongOrder, nil
}

// inRightOrder reports whether, under some pairing of columns, each row of the
// answer is one that the expected query could have put in its place.
func (c *comparison) inRightOrder(ctx context.Context, found match.Paired) (bool, error) {
	likenesses := found.Likenesses
	// Close values in each other's places would match too, but less well than the rows do in any order.
	defer c.matcher.Narrow(found.Closeness.Within)()
	test := func(links []match.Link) (bool, error) { return c.matcher.InStep(ctx, c.rows.With(links)) }
	if !c.rules.orderBy && c.query.Sorted {
		if err := c.findTies(ctx); err != nil {
			return false, err
		}
	}
	var err error
	if c.ties != nil && !c.rules.orderBy {
		test, err = c.tiesInPlace(ctx)
		if err != nil {
			return false, err
		}
	} else if likenesses == nil {
		likenesses, err = c.matcher.Likenesses(ctx, c.rows)
		if err != nil {
			return false, err
		}
	}
	links, err := c.matcher.Search(ctx, c.rows, likenesses, test)
	return links != nil, err
}

// tiesInPlace gives each row of the answer the tie that belongs at its position, and tests that such a row exists.
func (c *comparison) tiesInPlace(ctx context.Context) (match.Test, error) {
	t := c.ties
	tie := len(c.expected.Columns)
	allowed, err := c.candidates(ctx)
	if err != nil {
		return nil, err
	}
	answer := c.rows.Right
	query := fmt.Sprintf("SELECT * FROM (SELECT %s FROM %s) POSITIONAL JOIN (SELECT %s FROM (%s))",
		answer.Names(), answer.From, match.Name(tie), t.shown)
	allowed.Right, err = c.matcher.Store(ctx, append(slices.Clip(answer.Columns), t.columns[tie]), query)
	if err != nil {
		return nil, err
	}
	allowed, err = c.matcher.Measure(ctx, allowed)
	return func(links []match.Link) (bool, error) {
		withTie := append(slices.Clip(links), match.Link{Left: tie, Right: tie})
		outside, err := c.matcher.Outside(ctx, allowed.With(withTie))
		return outside == 0, err
	}, err
}

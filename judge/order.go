package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

var wrongOrder = Bad.Because(reason.WrongOrder, "The rows are right, but their order is part of the answer and it differs.")

// orderAsked returns the words by which the question makes order count, if nobody has said whether it does.
func (c *comparison) orderAsked() string {
	if !c.rules.meaning || c.pair.Ordered != nil || c.asked == nil || !c.asked.Sorted {
		return ""
	}
	return c.question.OrderAsked(language.Words(strings.Join(analysis.SortNames(c.asked.Statement), " ")))
}

// inStep reports whether rows that match come in the same order. Where a query leaves its order to chance, this run's
// does not count: it has kept to the other query's if that has none, and otherwise not.
func (c *comparison) inStep(ctx context.Context, found match.Paired) (bool, error) {
	if c.rules.rowSet || found.Left.Count < 2 {
		return true, nil
	}
	if c.rules.meaning && (c.asked.Unsorted || c.isAnswerUnsorted()) {
		if !c.ordered {
			return !c.asked.Sorted, nil
		} else if c.asked.Sorted {
			return false, nil
		}
	}
	return c.matcher.InStepWithin(ctx, found.Pairing, found.Closeness.Within)
}

func (c *comparison) isAnswerUnsorted() bool {
	return analysis.In(c.matcher.Session).Traits(c.answered).Unsorted
}

// isTieBreak reports whether one of a query's last sort keys is there only to make its rows come out the same each time.
func (c *comparison) isTieBreak(column string, descending bool) bool {
	name := language.Words(column)
	periods := []language.List{language.Year, language.Quarter, language.Month, language.Week, language.Day}
	isPeriod := slices.ContainsFunc(periods, name.Has)
	return !c.question.Has(language.ThenBy) && !isPeriod && (!descending || analysis.IsKeyName(column) || name.Has(language.Name))
}

// gradeWithoutTieBreaks passes a bad answer that only breaks ties in another way, where the question does not say how.
func (c *comparison) gradeWithoutTieBreaks(ctx context.Context, bad Grade) (Grade, error) {
	isSet := c.pair.Ordered != nil && *c.pair.Ordered
	mayHelp := bad.Reason == reason.WrongOrder || c.asked.Ranks
	if !c.rules.meaning || c.question == "" || isSet || !mayHelp {
		return bad, nil
	}
	statement, err := analysis.In(c.matcher.Session).WithoutTieBreaks(ctx, c.asked.Statement, c.isTieBreak)
	if statement == nil {
		return bad, err
	}
	loose := c.again(c.asked.as(ctx, c.matcher.Session, statement), c.answered)
	loose.brief = true
	g, err := loose.gradeBoth(ctx)
	if err != nil || g.Verdict != Good && g.Reason != reason.WholeTie {
		return bad, err
	}
	loose.brief, loose.warnings, loose.diff.Expected = false, c.warnings, c.diff.Expected
	*c = *loose
	g.Explanation += " The expected query breaks ties by a further sort key, which the question does not ask for."
	return g, nil
}

// gradeWrongOrder allows for an order that comes from a sort with ties inside the expected query.
func (c *comparison) gradeWrongOrder(ctx context.Context) (Grade, error) {
	if c.rules.meaning && c.isAnswerUnsorted() {
		return Bad.Because(reason.WrongOrder, "The rows are right, but order is part of the answer and the query sets none."), nil
	}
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
	if c.rules.meaning && c.asked.Sorted && c.rows.Right.Count > 1 && c.isAnswerUnsorted() {
		return false, nil
	}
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

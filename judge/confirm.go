package judge

import (
	"cmp"
	"context"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
)

// again returns a comparison of two other queries, or the same on other data, under the same terms. Nothing has run yet.
func (c *comparison) again(expected *query, actual *engine.Statement) *comparison {
	return &comparison{terms: c.terms, expected: expected.Statement, query: expected, actual: actual}
}

// gradeBoth runs both queries. One that fails gives a grade.
func (c *comparison) gradeBoth(ctx context.Context) (g Grade, err error) {
	err = c.runExpected(ctx)
	if err == nil {
		g, err = c.gradeActual(ctx)
	}
	if err != nil {
		return gradeFailure(err)
	}
	return g, nil
}

// confirm holds a good grade against all that could show it to be wrong.
func (c *comparison) confirm(ctx context.Context, g Grade) (_ Grade, err error) {
	if !c.rules.meaning {
		return c.tryLuck(ctx, g)
	}
	finest := c
	if c.inexact {
		unrounded, ofUnrounded, err := c.gradeUnrounded(ctx)
		switch {
		case err != nil:
			return g, err
		case differs(ofUnrounded):
			c.diff = unrounded.diff
			ofUnrounded.Explanation = "The numbers agree only because they are rounded. Before that: " + ofUnrounded.Explanation
			return ofUnrounded, nil
		// Without its rounding, a text may print a made-up number as 2.5E-4.
		case ofUnrounded.Verdict == Good && (unrounded.gap != nil || !c.sides().HasPrintedNumbers()):
			finest = unrounded
		}
	}
	finest.warnings = c.warnings
	defer func() { c.diff.Variant = finest.diff.Variant }()
	if finest.gap != nil {
		return finest.settleGap(ctx, g)
	}
	if g, err = finest.requireWorkingClock(ctx, g); err != nil || g.Verdict != Good || g.Reason == reason.SameOnVariants {
		return g, err
	}
	return finest.tryLuck(ctx, g)
}

// gradeUnrounded compares what the queries round. It gives no verdict if they round nothing.
func (c *comparison) gradeUnrounded(ctx context.Context) (_ *comparison, g Grade, err error) {
	analyzer := analysis.In(c.matcher.Session)
	expected, err := analyzer.Unrounded(ctx, c.asked.Statement, c.sides().Expected.Numbers())
	if err != nil {
		return nil, g, err
	}
	actual, err := analyzer.Unrounded(ctx, c.answered, c.sides().Answer.Numbers())
	if expected == nil && actual == nil || err != nil {
		return nil, g, err
	}
	unrounded := c.again(c.asked.as(ctx, c.matcher.Session, expected), cmp.Or(actual, c.answered))
	g, err = unrounded.gradeBoth(ctx)
	// A rounding that makes groups or ties is more than a form, and a text may not print without its rounding.
	sameRows := unrounded.diff.ExpectedRows == c.diff.ExpectedRows && unrounded.diff.ActualRows == c.diff.ActualRows
	sameTies := g.Reason != reason.WrongOrder && g.Reason != reason.WholeTie
	if err != nil || !sameRows || !sameTies || unrounded.numbers() != c.numbers() {
		return nil, Grade{}, err
	}
	return unrounded, g, nil
}

// numbers counts the columns of both results that hold numbers.
func (c *comparison) numbers() int {
	return len(c.sides().Expected.Numbers()) + len(c.sides().Answer.Numbers())
}

// ignoreUnfit drops an error that only means that variants can prove nothing here.
func ignoreUnfit(err error) error {
	if fault.IsOfQuery(err) || errors.Is(err, variant.ErrUnfit) || errors.Is(err, match.ErrUndecided) {
		return nil
	}
	return err
}

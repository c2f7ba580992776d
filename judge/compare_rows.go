package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// gradeSame grades results of the same width that match, or differ by a pick. It gives any others no verdict.
func (c *comparison) gradeSame(ctx context.Context) (found match.Paired, g Grade, err error) {
	if found, err = c.matcher.PairColumns(ctx, c.rows); err != nil {
		return found, g, err
	}
	c.rows = found.Pairing
	decided := found.Match
	if found.Match {
		g, err = c.gradeMatch(ctx, found)
	}
	for _, gradePick := range []func(context.Context) (Grade, bool, error){c.gradePick, c.gradeChoice} {
		if c.rules.ties && !decided && err == nil {
			g, decided, err = gradePick(ctx)
			c.inexact = decided // its numbers were not looked at
		}
	}
	if !decided || err != nil {
		return found, Grade{}, err
	}
	g, err = c.requireEvidence(ctx, g)
	return found, g, err
}

// gradeMismatch says how results of the same width differ.
func (c *comparison) gradeMismatch(ctx context.Context, found match.Paired) (Grade, error) {
	if c.rows.Right.Count == 0 {
		return c.gradeEmpty(), nil
	}
	if c.brief {
		return Bad.Because(reason.DifferentValues, "The results differ."), nil
	}
	swap, swapped, err := c.gradeSwap(ctx, found)
	if err != nil {
		return Grade{}, err
	}
	finding, err := c.diagnose(ctx, found.Pairing)
	if swapped && err == nil {
		return swap, nil
	}
	if _, blamed := errors.AsType[*failure](err); !blamed && fault.IsOfQuery(err) {
		// That they differ is already certain.
		return Bad.Because(reason.DifferentValues, "The results differ, but finding where failed: %s", sentence(err)), nil
	}
	g := Bad.Because(finding.Reason, "%s", finding.Explanation)
	g.finding = &finding
	return g, err
}

func (c *comparison) diagnose(ctx context.Context, p match.Pairing) (finding diagnose.Finding, err error) {
	if p, err = c.matcher.PairAsSubset(ctx, p); err != nil {
		return finding, err
	}
	joins := analysis.In(c.matcher.Session).Traits(c.actual).Joins
	if finding, err = diagnose.Rows(ctx, c.matcher, p, joins, &c.diff); err != nil {
		return finding, err
	}
	return finding, c.showOwnRows(ctx, p.Links)
}

// gradeMatch grades results that hold the same rows.
func (c *comparison) gradeMatch(ctx context.Context, found match.Paired) (Grade, error) {
	identical, err := c.matcher.Identical(ctx, found.Pairing)
	if err != nil {
		return Grade{}, err
	}
	c.inexact = !identical
	inStep, err := c.inStep(ctx, found)
	if err != nil {
		return Grade{}, err
	}
	if !inStep && (c.ordered || c.rules.orderBy && c.query.MentionsOrder) {
		right, err := c.inRightOrder(ctx, found)
		if err != nil {
			return Grade{}, err
		}
		if !right {
			return c.gradeWrongOrder(ctx)
		}
	} else if !inStep && c.query.Sorted {
		c.warn(warning.OrderDiffers, "The expected query sorts its rows, and the answer has them in another order.")
	}
	c.noteGap(found.Closeness.Gap)
	rows := phrase.Count(c.rows.Left.Count, "row")
	switch {
	case c.forms != nil && len(c.forms.Used) > 0:
	case !identical:
		to := c.rounding(found.Closeness)
		return Good.Because(reason.RoundedMatch, "Both queries return the same %s once numbers are rounded to %s.", rows, to), nil
	case !inStep:
		return Good.Because(reason.DifferentOrder, "Both queries return the same %s, in another order.", rows), nil
	}
	return Good.Because(reason.SameResult, "Both queries return the same %s.", rows), nil
}

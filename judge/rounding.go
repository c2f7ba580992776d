package judge

import (
	"cmp"
	"context"
	"fmt"

	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// rounding ends a sentence on how unequal numbers were matched.
func (c *comparison) rounding(closeness match.Closeness) string {
	digits := fmt.Sprintf("%d significant %s", c.digits(), pick(c.digits() == 1, "digit", "digits"))
	if closeness.Decimals > 0 {
		return fmt.Sprintf("%d decimals or %s", closeness.Decimals, digits)
	}
	return digits
}

func (c *comparison) digits() int { return cmp.Or(c.policy.Digits, match.DefaultDigits) }

// noteGap is for numbers that match, though they differ by more than noise or a rounding.
// Whoever asks for fewer digits than usual has accepted that.
func (c *comparison) noteGap(gap *match.Gap) {
	c.gap = gap
	if gap != nil && (!c.rules.meaning || c.digits() < match.DefaultDigits) {
		c.warn(warning.CloseValues, c.gapInWords()+" Ask for more with --digits.")
		c.gap = pick(c.rules.meaning, nil, gap)
	}
}

func (c *comparison) gapInWords() string {
	return fmt.Sprintf("Some numbers agree to %d digits, but differ by more than rounding explains. "+
		"The largest gap is in %s: %.12g instead of %.12g, or %.2g%%.",
		c.digits(), c.expected.Columns[c.gap.Column].Name, c.gap.Right, c.gap.Left, 100*c.gap.Share)
}

// settleGap lets variants decide on such numbers. On a few rows, a fault that many rows have hidden is plain.
func (c *comparison) settleGap(ctx context.Context, g Grade) (Grade, error) {
	settled, err := c.settle(ctx, NeedsReview.Because(reason.CloseValues, "%s", c.gapInWords()), true)
	switch {
	case settled.Verdict == Good:
		g.Variants = settled.Variants
		g.Explanation += fmt.Sprintf(" They stay that close on %d variants of the data.", g.Variants)
		return g, err
	case c.diff.Variant != nil:
		isCell := c.rows.Left.Count == 1 && len(c.rows.Left.Columns) == 1
		settled.Verdict, settled.Reason = Bad, pick(isCell, reason.DifferentCell, reason.DifferentValues)
	}
	return settled, err
}

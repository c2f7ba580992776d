package judge

import (
	"cmp"
	"fmt"

	"github.com/assay-eval/assay/judge/internal/match"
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

func (c *comparison) digits() int { return cmp.Or(c.matcher.Policy.Digits, match.DefaultDigits) }

// warnOfGap warns of numbers that match, though they differ by more than noise or a rounding.
func (c *comparison) warnOfGap(gap *match.Gap) {
	if gap == nil {
		return
	}
	c.warn(warning.CloseValues, fmt.Sprintf("Some numbers agree to %d digits, but differ by more than rounding explains. "+
		"The largest gap is in %s: %.12g instead of %.12g, or %.2g%%. Ask for more with --digits.",
		c.digits(), c.expected.Columns[gap.Column].Name, gap.Right, gap.Left, 100*gap.Share))
}

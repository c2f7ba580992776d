package match

import (
	"fmt"
	"math"
)

const (
	// DefaultDigits is how many significant digits must agree, unless more are asked for.
	DefaultDigits = 4
	// Below noise a number is zero; below nearZero it matches a zero, but no other small number.
	noise, nearZero = 1e-12, 1e-9
	// fewestDecimals is the coarsest rounding that still matches.
	fewestDecimals = 2
	// fewestDigits is what it must leave of the largest number: 0.01 is not 0.005.
	fewestDigits = 2
)

// tolerance says which unequal numbers match.
type tolerance struct {
	digits int
	within float64 // if set, agreeing digits are not enough: the gap can be at most this share of the numbers

	decimals int  // of the side that has fewer
	coarser  bool // that side may be a rounding of the other
	stated   bool // it is known to be one, so it may have fewer than fewestDecimals
}

// DigitsKept is how many significant digits a number has at so many decimals.
func DigitsKept(number float64, decimals int) int {
	if number == 0 {
		return 0
	}
	return int(math.Floor(math.Log10(math.Abs(number))+1e-9)) + 1 + decimals
}

// widest bounds the relative gap between two numbers whose digits agree: 1.0005 and 1.00149 both round to 1.001.
func (t tolerance) widest() float64 { return 1.1 * math.Pow10(1-t.digits) }

// roundedTo is the decimals of a rounding that matches, if the sides allow one.
func (t tolerance) roundedTo() int {
	if t.stated {
		return t.decimals
	}
	return max(t.decimals, fewestDecimals)
}

// slack bounds the absolute gap that matches beyond widest.
func (t tolerance) slack() float64 {
	if t.coarser {
		return max(nearZero, 1.01*halfUnit(t.roundedTo()))
	}
	return nearZero
}

func halfUnit(decimals int) float64 { return math.Pow10(-decimals) / 2 }

// significant returns SQL for x at so many significant digits, halves away from zero. The
// first factor moves 9999.6 to the decade it rounds into; the second lifts
// 1.2345, which a double holds as 1.23449999….
func significant(x string, digits int) string {
	unit := fmt.Sprintf("pow(10, floor(log10(abs(%s)) + log10(1 + %e)) - %d)", x, halfUnit(digits), digits-1)
	lift := min(1e-12, math.Pow10(-digits-3))
	return fmt.Sprintf(`CASE WHEN NOT isfinite(%[1]s) THEN %[1]s WHEN abs(%[1]s) < %[3]g THEN 0
		ELSE round(%[1]s / %[2]s * (1 + %[4]e)) * %[2]s END`, x, unit, noise, lift)
}

// rounded returns SQL for x in a form that is equal only for numbers that match. Others still may.
func (t tolerance) rounded(x string) string {
	if t.coarser {
		return fmt.Sprintf("round(%s, %d)", x, t.roundedTo())
	}
	return t.inDigits(x)
}

// inDigits is rounded without regard to decimals.
func (t tolerance) inDigits(x string) string {
	if t.within > 0 {
		return x
	}
	return significant(x, t.digits)
}

// isRounding returns SQL for whether one of two numbers, which is known to have no more decimals than the unit,
// is the other rounded. An exact half may go either way: engines differ on it, and a double is a hair off it.
func isRounding(x, y, halfUnit string) string {
	return fmt.Sprintf("abs(%[1]s - %[2]s) <= %[3]s * (1 + 1e-9) + 1e-15 * abs(%[1]s)", x, y, halfUnit)
}

// isRoundingToDigits is for two numbers whose digits agree: one of them has no more, as 46120 for 46117.3.
func isRoundingToDigits(x, y string, digits int) string {
	return fmt.Sprintf("if(%[1]s = %[2]s, true, least(abs(%[1]s - %[3]s), abs(%[2]s - %[3]s)) <= 1e-14 * abs(%[1]s))",
		x, y, significant(x, digits))
}

func bothZero(x, y string) string {
	return fmt.Sprintf("greatest(abs(%[1]s), abs(%[2]s)) < if(%[1]s = 0 OR %[2]s = 0, %[3]g, %[4]g)", x, y, nearZero, noise)
}

// close returns SQL, never NULL, for whether two doubles match. Its first
// test of the gap spares the rounding for most pairs that do not.
func (t tolerance) close(x, y string) string {
	gapIsAtMost := func(share float64) string {
		return fmt.Sprintf("abs(%[1]s - %[2]s) <= %.17[3]g * greatest(abs(%[1]s), abs(%[2]s))", x, y, share*(1+1e-9))
	}
	// Each test is a branch of its own, as DuckDB would work out both sides of an OR.
	branches := fmt.Sprintf("WHEN %s THEN true", bothZero(x, y))
	if t.coarser {
		branches += fmt.Sprintf(" WHEN %s THEN true", isRounding(x, y, fmt.Sprintf("%e", halfUnit(t.roundedTo()))))
	}
	if t.within > 0 {
		branches += fmt.Sprintf(" WHEN NOT %s THEN false", gapIsAtMost(t.within))
	}
	return fmt.Sprintf(`CASE WHEN %[1]s IS NOT DISTINCT FROM %[2]s THEN true
		WHEN NOT coalesce(isfinite(%[1]s) AND isfinite(%[2]s)
			AND abs(%[1]s - %[2]s) <= %[3]e * abs(%[1]s) + %[4]e, false) THEN false
		%[5]s WHEN %[6]s THEN true ELSE %[7]s = %[8]s END`, x, y, t.widest(), t.slack(),
		branches, gapIsAtMost(halfUnit(t.digits)), significant(x, t.digits), significant(y, t.digits))
}

func (t tolerance) closeEach(x, y string) string {
	return fmt.Sprintf("list_transform(%s, lambda n, i: %s)", x, t.close("n", y+"[i]"))
}

// and returns one tolerance for two parts of a nested value, with the finer of their roundings.
func (t tolerance) and(other tolerance) tolerance {
	if t == (tolerance{}) {
		return other
	}
	t.decimals = max(t.decimals, other.decimals)
	t.coarser = (t.coarser || other.coarser) && t.decimals <= mostDecimals
	return t
}

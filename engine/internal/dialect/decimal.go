package dialect

import (
	"fmt"
	"strings"
)

const (
	maxPrecision = 38
	minQuotient  = 6 // digits after the point that a quotient keeps at least
)

// decimal is a DECIMAL type. Spark and T-SQL share the rules for the type of a sum, product and
// quotient, and that type shows in the value: 1 / 3.0 is 0.333333. DuckDB would divide as DOUBLE.
type decimal struct{ precision, scale int }

func (d decimal) String() string { return fmt.Sprintf("DECIMAL(%d,%d)", d.precision, d.scale) }

var integerDigits = map[string]int{"TINYINT": 3, "UTINYINT": 3, "SMALLINT": 5, "INTEGER": 10}

// decimalOf returns the type that an integer or decimal has in decimal arithmetic.
func decimalOf(e *expr) decimal {
	if value, ok := e.literal(); ok && kindOf(e.typ()) != "decimal" {
		return decimal{min(len(strings.TrimPrefix(value, "-")), maxPrecision), 0}
	}
	return decimalNamed(e.typ())
}

func decimalNamed(typ string) decimal {
	var d decimal
	if _, err := fmt.Sscanf(typ, "DECIMAL(%d,%d)", &d.precision, &d.scale); err == nil {
		return d
	}
	if digits := integerDigits[typ]; digits > 0 {
		return decimal{digits, 0}
	}
	return decimal{20, 0}
}

// whole is the number of digits before the point.
func (d decimal) whole() int { return d.precision - d.scale }

// shared is the type that holds both, at the cost of digits after the point if need be.
func (d decimal) shared(other decimal) decimal {
	whole := max(d.whole(), other.whole())
	scale := min(max(d.scale, other.scale), maxPrecision-whole)
	return decimal{whole + scale, scale}
}

// decimalUnified is _decimal_unified(a, b): a in the type that it shares with b.
func decimalUnified(t *translator, args []*expr) *expr {
	shared := decimalNamed(args[0].typ()).shared(decimalNamed(args[1].typ())).String()
	if shared == args[0].typ() {
		return args[0]
	}
	return t.duckCast(args[0], shared)
}

// decimalCompared is _decimal_compared(a, b). DuckDB would keep every digit after the point, and overflow.
func decimalCompared(t *translator, args []*expr) *expr {
	return t.withScale(args[0], decimalOf(args[0]).shared(decimalOf(args[1])).scale)
}

// withScale rounds a number that has more digits after its point.
func (t *translator) withScale(e *expr, scale int) *expr {
	if decimalOf(e).scale <= scale {
		return e
	}
	return t.duckCast(e, decimal{maxPrecision, scale}.String())
}

// fitted gives up digits after the point to keep those before it.
func (d decimal) fitted() decimal {
	if d.precision <= maxPrecision {
		return d
	}
	return decimal{maxPrecision, max(maxPrecision-d.whole(), min(d.scale, minQuotient))}
}

func (t *translator) widened(e *expr) *expr {
	return t.duckCast(e, decimal{maxPrecision, decimalOf(e).scale}.String())
}

func decimalSum(operator string) primitive {
	return func(t *translator, args []*expr) *expr {
		a, b := decimalOf(args[0]), decimalOf(args[1])
		scale := max(a.scale, b.scale)
		sum := decimal{max(a.whole(), b.whole()) + scale + 1, scale}.fitted()
		left, right := t.withScale(args[0], sum.scale), t.withScale(args[1], sum.scale)
		if sum.precision > 18 { // DuckDB would stay in 64 bits and overflow
			left = t.duckCast(left, decimal{maxPrecision, sum.scale}.String())
		}
		return t.duckCast(t.fill("a "+operator+" b", left, right), sum.String())
	}
}

func decimalProduct(t *translator, args []*expr) *expr {
	a, b := decimalOf(args[0]), decimalOf(args[1])
	product := decimal{a.precision + b.precision + 1, a.scale + b.scale}
	left := args[0]
	result := product.fitted()
	if product.precision > 18 {
		left = t.widened(left)
	}
	// Where the result has fewer digits than the exact product, it may fit although that does not.
	rough := fmt.Sprintf("CAST(CAST(CAST(a AS DOUBLE) * CAST(b AS DOUBLE) AS VARCHAR) AS %s)", result)
	switch {
	case product.scale > maxPrecision:
		return t.fill(rough, left, args[1]).typed(result.String())
	case product.scale > result.scale:
		return t.fill(fmt.Sprintf("coalesce(CAST(TRY(a * b) AS %s), %s)", result, rough), left, args[1]).typed(result.String())
	}
	return t.duckCast(t.fill("a * b", left, args[1]), result.String())
}

// decimalQuotient is _decimal_divide(a, b[, scale]). It divides whole numbers of the smallest
// unit, by the table's _divide_units, since a DOUBLE would round 1.15 to 1.1 later on.
func decimalQuotient(t *translator, args []*expr) *expr {
	a, b := decimalOf(args[0]), decimalOf(args[1])
	scale := max(minQuotient, a.scale+b.precision+1)
	q := decimal{a.whole() + b.scale + scale, scale}.fitted()
	if len(args) > 2 {
		q = decimalOf(args[2])
	}
	shift := q.scale - a.scale + b.scale
	room := maxPrecision - 1 - shift // for the digits of a, once it is shifted
	quotient := "_divide_units(a * " + powerOfTen(shift) + ", b)"
	long := fmt.Sprintf("_long_division(a, b, %d)", shift)
	if room <= 0 {
		quotient = long
	} else if a.precision > room {
		quotient = fmt.Sprintf("CASE WHEN abs(a) < %s THEN %s ELSE %s END", powerOfTen(room), quotient, long)
	}
	units := t.fill(quotient, t.units(args[0]), t.units(args[1])).typed("HUGEINT")
	unit := fmt.Sprintf("CAST('0.%0*d' AS %s)", q.scale, 1, decimal{q.scale, q.scale})
	return t.duckCast(t.fill("CAST(a AS DECIMAL(38,0)) * "+unit, units), q.String())
}

func powerOfTen(n int) string { return "1" + strings.Repeat("0", n) }

// units returns a number's digits, less its point, as an integer.
func (t *translator) units(e *expr) *expr {
	d := decimalOf(e)
	switch {
	case d.scale == 0:
	case d.precision+d.scale > maxPrecision:
		e = t.fill("replace(CAST(a AS VARCHAR), '.', '')", t.duckCast(e, d.String()))
	default:
		e = t.fill("a * "+powerOfTen(d.scale), t.widened(e))
	}
	return t.duckCast(e, "HUGEINT")
}

// decimalLike is _decimal_like(x, model, more digits, more scale, least scale): x, cast to a type derived from the model's.
func decimalLike(t *translator, args []*expr) *expr {
	d := decimalOf(args[1])
	digits, _ := args[2].integer()
	places, _ := args[3].integer()
	least, _ := args[4].integer()
	derived := decimal{min(d.precision+digits, maxPrecision), min(max(d.scale+places, least), maxPrecision)}
	return t.duckCast(args[0], derived.String())
}

// roundedLike is _rounded_like(rounded, x): a rounded x keeps its digits before the point, and may gain one.
func roundedLike(t *translator, args []*expr) *expr {
	if t.kind(args[1]) != "decimal" {
		return t.duckCast(args[0], args[1].typ())
	}
	before := decimalOf(args[1])
	scale := decimalOf(args[0]).scale
	return t.duckCast(args[0], decimal{min(before.whole()+1+scale, maxPrecision), scale}.String())
}

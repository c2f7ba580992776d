package dialect

import (
	"fmt"
	"slices"
	"strings"
)

// PostgreSQL's numeric has any number of digits, and each value has its own scale. Here it is a DECIMAL
// that never gives up digits after the point, so a value that does not fit fails, and is left for review.
//
// Where the scale differs from row to row, the value is still right but its text is not. Such a
// number has the scale of a quotient, or the tag "mixed".

// quotientScale is the digits after the point of a quotient. PostgreSQL gives 16 or 20 to one of everyday size.
const quotientScale = 20

func numericType(whole, scale int) string {
	return decimal{min(whole+scale, maxPrecision), scale}.String()
}

// mixedIfAny passes the tag "mixed" on from the operands to their result.
func mixedIfAny(result *expr, args []*expr) *expr {
	if args[0].tag == "mixed" || args[1].tag == "mixed" {
		return result.tagged("mixed")
	}
	return result
}

func numericSum(operator string) primitive {
	return func(t *translator, args []*expr) *expr {
		a, b := decimalOf(args[0]), decimalOf(args[1])
		typ := numericType(max(a.whole(), b.whole())+1, max(a.scale, b.scale))
		sum := t.fill("a "+operator+" b", t.duckCast(args[0], typ), t.duckCast(args[1], typ))
		return mixedIfAny(t.duckCast(sum, typ), args)
	}
}

// numericProduct is exact while the product fits 38 digits, and else right to 15.
func numericProduct(t *translator, args []*expr) *expr {
	a, b := decimalOf(args[0]), decimalOf(args[1])
	scale := a.scale + b.scale
	typ := numericType(a.whole()+b.whole(), min(scale, max(a.scale, b.scale, quotientScale)))
	rough := fmt.Sprintf("CAST(printf('%%.15g', CAST(a AS DOUBLE) * CAST(b AS DOUBLE)) AS %s)", typ)
	product := fmt.Sprintf("CAST(a * b AS %s)", typ)
	if scale > maxPrecision {
		product = rough
	} else if scale > quotientScale {
		product = fmt.Sprintf("coalesce(CAST(TRY(a * b) AS %s), %s)", typ, rough)
	}
	return mixedIfAny(t.fill(product, t.widened(args[0]), args[1]).typed(typ), args)
}

// numericShared is _numeric_shared(a, b): a in a type that also holds b.
func numericShared(t *translator, args []*expr) *expr {
	a, b := decimalNamed(args[0].typ()), decimalNamed(args[1].typ())
	typ := numericType(max(a.whole(), b.whole()), max(a.scale, b.scale))
	shared := args[0]
	if typ != shared.typ() {
		shared = t.duckCast(shared, typ)
	}
	if a.scale != b.scale || args[0].tag == "mixed" {
		return shared.tagged("mixed")
	}
	return shared
}

// numericScaled is _numeric_scaled(x, places): x, shown with that many digits after its point.
func numericScaled(t *translator, args []*expr) *expr {
	places, constant := args[1].integer()
	if !constant || places > quotientScale {
		return t.unsupported("rounding to a computed number of places, or to more than %d", quotientScale)
	}
	return t.duckCast(args[0], numericType(decimalOf(args[0]).whole()+1, max(places, 0)))
}

// numericConstant is _numeric_constant(text), the number that a string spells.
func numericConstant(t *translator, args []*expr) *expr {
	text := args[0].node.Literal()
	digits, scale, ok := plainNumber(strings.TrimSpace(text))
	if !ok {
		return t.untranslatable("it cannot hold the number %.40s exactly", text)
	}
	return t.duckCast(t.string(digits), decimal{len(digits), scale}.String())
}

// tagNumbers tags the columns of a loaded table by what their types tell of those in PostgreSQL.
func tagNumbers(_ *translator, _ []string, columns []*column) {
	// Such a type shows that the table has its warehouse's types. From a CSV file, a DOUBLE may have been numeric.
	typed := slices.ContainsFunc(columns, func(c *column) bool {
		typ := c.value.typ()
		return integerDigits[typ] > 0 || kindOf(typ) == "decimal" && decimalNamed(typ).precision < maxPrecision
	})
	for _, c := range columns {
		size := decimalNamed(c.value.typ())
		if typed && kindOf(c.value.typ()) == "float" {
			c.value = c.value.tagged("double")
		} else if size.precision == maxPrecision && size.scale > 0 { // a numeric with no declared scale is loaded so
			c.value = c.value.tagged("mixed")
		}
	}
}

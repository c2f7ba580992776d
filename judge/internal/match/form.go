package match

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/result"
)

// Form is SQL for a column's value, in a type that it shares with the column it is compared to.
type Form struct {
	Value  string // equal on both sides exactly when the cells are the same value
	IsText bool   // Value and label are VARCHAR

	// A value that holds numbers with a tolerance is also split in two.
	Number string // a DOUBLE, or for a nested value a list of them
	label  string // what is left of a nested value without those numbers

	tolerance tolerance
}

// Forms are the forms of one side's linked columns.
type Forms []Form

const (
	numberSpelling = `'[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?'`
	timeSpelling   = `'\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[+-]\d\d(:?\d\d)?)?)?'`
)

var fitsBigint = []string{"BOOLEAN", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER"}

// form returns the form of x, a value of a, when it is compared to b.
func (p Policy) form(a, b operand, x string, depth int) Form {
	own := a.Column
	other := b.Column
	isText := own.Kind() == result.Text
	if isText && p.EmptyIsNull {
		x = "nullif(" + x + "::VARCHAR, '')"
	}
	switch {
	case own.Kind() == result.Nested && other.Kind() == result.Nested:
		return p.nestedForm(a, b, x, depth)
	case isNumeric(own) && isNumeric(other):
		return p.numberForm(a, b, x)
	case isTime(own) && isTime(other):
		return timeForm(own, other, x)
	case isText && other.Kind().IsNumber(), own.Kind().IsNumber() && other.Kind() == result.Text:
		return textForm(p.spelledNumber(own, other, x))
	case isText && isTime(other):
		const asTime = "coalesce(if(regexp_full_match(%[1]s, %[2]s), " +
			"TRY_CAST(%[1]s AS TIMESTAMPTZ)::TIMESTAMP::VARCHAR, NULL), %[1]s)"
		return textForm(fmt.Sprintf(asTime, x+"::VARCHAR", timeSpelling))
	case isTime(own) && other.Kind() == result.Text:
		return textForm(timeText(own, x))
	case own.Type == "INTERVAL" && other.Type == "INTERVAL":
		return Form{Value: "epoch(" + x + ")"}
	case isText && other.Kind() == result.Text && p.IgnoreCase:
		return textForm("lower(" + own.TextOf(x) + ")")
	}
	return textForm(own.TextOf(x))
}

func textForm(value string) Form { return Form{Value: value, IsText: true} }

func (p Policy) numberForm(a, b operand, x string) Form {
	own := a.Column
	other := b.Column
	tolerance, tolerant := p.toleranceOf(a, b)
	if !isWhole(own) || !isWhole(other) {
		form := Form{Value: double(own, x)}
		if tolerant {
			form.Number = form.Value
			form.tolerance = tolerance
		}
		return form
	}
	form := Form{Value: x + "::BIGINT"}
	// DuckDB hashes a 128-bit number by folding its halves together, so -1 and 0 collide.
	if !slices.Contains(fitsBigint, own.Type) || !slices.Contains(fitsBigint, other.Type) {
		form = textForm(wholeText(own, x))
	}
	if p.RoundIntegers {
		form.Number = double(own, x)
		form.tolerance = tolerance
	}
	return form
}

// spelledNumber gives a number and any text that spells exactly it the same text. Other text stays as it is.
func (p Policy) spelledNumber(own, other result.Column, x string) string {
	isText := own.Kind() == result.Text
	text := x + "::VARCHAR"
	switch {
	case isText && !p.TextAsNumber:
		return "'text ' || " + text
	case isText && isWhole(other):
		return `regexp_replace(` + text + `, '^(?:\+|(-))?0*(\d+)(?:\.0*)?$', '\1\2')`
	case isText:
		const asNumber = "coalesce(if(regexp_full_match(%[1]s, %[2]s), (TRY_CAST(%[1]s AS DOUBLE) + 0)::VARCHAR, NULL), %[1]s)"
		return fmt.Sprintf(asNumber, text, numberSpelling)
	case isWhole(own):
		return text
	}
	return "(" + double(own, x) + " + 0)::VARCHAR" // adding 0 turns -0.0 into 0.0
}

func timeForm(own, other result.Column, x string) Form {
	switch {
	case own.Type == other.Type:
		return Form{Value: x}
	case strings.HasSuffix(own.Type, "_NS") || strings.HasSuffix(other.Type, "_NS"):
		return textForm(timeText(own, x))
	}
	return Form{Value: x + "::TIMESTAMP"}
}

func timeText(column result.Column, x string) string {
	if column.Type == "TIMESTAMP_NS" {
		return x + "::VARCHAR"
	}
	return x + "::TIMESTAMP::VARCHAR"
}

func double(column result.Column, x string) string {
	if column.Type == "FLOAT" {
		return x + "::VARCHAR::DOUBLE" // 0.1, not 0.10000000149
	}
	return x + "::DOUBLE"
}

func wholeText(column result.Column, x string) string {
	if column.Kind() == result.Boolean {
		return x + "::INTEGER::VARCHAR"
	}
	return x + "::VARCHAR"
}

func isNumeric(c result.Column) bool { return c.Kind().IsNumber() || c.Kind() == result.Boolean }

// isWhole includes DECIMAL(n,0), the type in which many warehouses export ids.
func isWhole(c result.Column) bool {
	_, scale := c.Digits()
	return c.Kind() == result.Integer || c.Kind() == result.Boolean || c.Kind() == result.Decimal && scale == 0
}

func isTime(c result.Column) bool { return c.Kind() == result.Date || c.Kind() == result.Timestamp }

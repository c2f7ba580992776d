package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/result"
)

// Role is what a column is good for.
type Role int

// The roles.
const (
	Unused   Role = iota // a key, a code, free text, or a name that nobody could read
	Text                 // short text with many values, which may name a row
	Category             // text with few values
	Year
	Flag
	Date
	Amount // a number that adds up
	Level  // a number that has an average and a highest value, but no total: a price, a rate, an age
	Metric // a measure of a metric view
)

// mostGroups is how many values a category has at most.
const mostGroups = 30

var (
	isKeyName   = regexp.MustCompile(`\b(id|key|code|number|sku|uuid)$|^id\b`).MatchString
	isCount     = regexp.MustCompile(`^number |\b(citation|reference|vote|review|employee|student)s? number$`).MatchString
	isVerb      = regexp.MustCompile(`^\w+([^e]ed|ing)$|\b(by|to|from|of)$`).MatchString
	isYes       = regexp.MustCompile(`(?i)^(y|yes|t|true)$`).MatchString
	isYesOrNo   = regexp.MustCompile(`(?i)^(y|yes|t|true|n|no|f|false)$`).MatchString
	isAdjective = regexp.MustCompile(`^(highest|lowest|average|minimum|maximum)$`).MatchString
	isPrivate   = naming.AnyWord(`id key email mail phone fax mobile address url homepage website comment description abstract
		note text password zip postal postcode ssn token hash ip uuid image photo detail reference date time`)
	isNoQuantity = naming.AnyWord(`id key code zip postal postcode phone fax mobile latitude longitude coordinate x y year
		quarter month week weekday epoch date time line rank position sequence version priority status type flag index ssn
		isbn pin floor`)
	isRate = naming.AnyWord(`unit per rate ratio percent percentage average mean median maximum minimum score rating age limit
		list retail standard level`)
	isState    = naming.AnyWord(`is has active`)
	isStock    = naming.AnyWord(`balance population`)
	isPrice    = naming.AnyWord(`price cost salary`)
	isWholeSum = naming.AnyWord(`total extended sale`)
	addsUp     = naming.AnyWord(`amount total subtotal quantity revenue sale profit income expense spend fee tax commission
		freight discount refund payment volume count population budget balance share click vote visit tip bonus earning`)
)

// roleOf sums a number only if its name says that it adds up, as a wrong total is worse than a missing one.
func roleOf(c *Column) Role {
	switch kind := c.Kind(); {
	case slices.Contains(c.Table.Source.Measures, c.Name):
		return Metric
	case !naming.IsClear(c.Words) || c.Distinct < 2:
		return Unused
	case c.IsDate():
		return Date
	case kind == result.Boolean:
		return Flag
	case kind == result.Text:
		return roleOfText(c)
	case kind.IsNumber():
		return roleOfNumber(c)
	}
	return Unused
}

// IsDate reports whether the column holds dates, even as text.
func (c *Column) IsDate() bool { return c.Spread != nil && !c.Kind().IsNumber() }

// Yes returns the value that a flag has when it is set.
func (c *Column) Yes() string {
	if c.Kind() == result.Integer {
		return "1"
	}
	return cmp.Or(lists.Find(c.Values, isYes), "true")
}

func roleOfText(c *Column) Role {
	isLong := func(value string) bool { return len(value) > 50 }
	repeats := c.Distinct*4 <= c.Table.Rows*3 || c.Table.IsMetricView()
	isOwnName := slices.Contains([]string{"name", "title", "first name", "last name", c.Table.Noun + " name"}, c.Words)
	switch {
	case isPrivate(c.Words) || c.isUnit() || c.Type == "JSON" || c.Type == "UUID":
		return Unused
	case c.Values != nil && lists.All(c.Values, isYesOrNo) && lists.Count(c.Values, isYes) == 1:
		return Flag
	case c.Values != nil && lists.All(c.Values, number.MatchString): // digits in text are a code, or were loaded wrongly
		return Unused
	case c.Values != nil && repeats && !isOwnName && !slices.ContainsFunc(c.Values, isLong):
		return Category
	}
	return Text
}

func roleOfNumber(c *Column) Role {
	least, _ := strconv.ParseFloat(c.Spread[0], 64)
	greatest, _ := strconv.ParseFloat(c.Spread[len(c.Spread)-1], 64)
	isWhole := c.Kind() == result.Integer
	isSerial := isWhole && c.Unique && (greatest-least+1 == float64(c.Table.Rows) || c == c.Table.Columns[0])
	isDated := slices.ContainsFunc(c.Table.Columns, (*Column).IsDate)
	switch words := c.Words; {
	case isWhole && least >= 1000 && greatest <= 2200 && slices.Contains(strings.Fields(words), "year"):
		return Year
	case c.Table.IsMetricView(): // only its own measures can be taken of it
		return Unused
	case isWhole && least == 0 && greatest == 1 && isState(words):
		return Flag
	case isNoQuantity(words), isSerial && !addsUp(words), isKeyName(words) && !isCount(words), isWhole && greatest <= 1:
		return Unused
	case isWhole && isVerb(words) && !isRate(words), isAdjective(words): // "cited" is a row's id; "highest" does not say what
		return Unused
	case c.hasMixedUnits():
		return Unused
	case isStock(words) && c.Table.IsPeriodic(), isRate(words) && words != "units", least >= -1 && greatest <= 1:
		return Level
	case isPrice(words) && isWholeSum(words) && (isDated || !strings.Contains(words, "sale")):
		return Amount
	case !isPrice(words) && (addsUp(words) || isCount(words) || words == "units"):
		return Amount
	}
	return Level
}

// qualifies holds for dose_unit and dose_amount, and for discount_type and discount_value.
func (c *Column) qualifies(number *Column) bool {
	what, aspect, _ := strings.Cut(c.Words, " ")
	words := strings.Fields(number.Words)
	return c.Kind() == result.Text && number.Kind().IsNumber() && slices.Contains(words, what) &&
		(aspect == "unit" || aspect == "type" && words[len(words)-1] == "value")
}

func (c *Column) isUnit() bool {
	return strings.HasSuffix(c.Words, " unit") && slices.ContainsFunc(c.Table.Columns, c.qualifies)
}

func (c *Column) hasMixedUnits() bool {
	return slices.ContainsFunc(c.Table.Columns, func(unit *Column) bool { return unit.Distinct > 1 && unit.qualifies(c) })
}

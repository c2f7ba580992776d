package forms

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/engine/sqltext"
)

// numberStyle is a way to write numbers, with a pattern that Go and DuckDB both read.
type numberStyle struct {
	point   string
	pattern *regexp.Regexp
}

// The groups of a style's pattern.
const leadGroup, digitsGroup, fractionGroup, tailGroup = 1, 2, 3, 4

const currency = `(?:US|R|C|A)?[$€£¥₹]|USD|EUR|GBP|CHF|JPY|CAD|AUD`

func newStyle(point, separator string) numberStyle {
	digits := `(?:\d{1,3}(?:[` + separator + ` '’\x{a0}\x{202f}]\d{3})+|\d*)(?:[` + point + `](\d+))?`
	lead := `(?:[-+−(\s\x{a0}]|` + currency + `)*`
	tail := `(?:[\s\x{a0}]*(?:[%$€£¥₹]|\pL+\.?)){0,2}`
	return numberStyle{point, regexp.MustCompile(`^(` + lead + `)(` + digits + `)(` + tail + `)\)?\s*$`)}
}

var (
	pointStyle, commaStyle = newStyle(".", ","), newStyle(",", ".")
	currencyPattern        = regexp.MustCompile(currency)
	symbols                = strings.NewReplacer("USD", "$", "US$", "$", "EUR", "€", "GBP", "£", "JPY", "¥")
	multiples              = []language.List{language.Thousands, language.Millions, language.Billions}
)

// formatting is what all the values of a column of text have in common, if they are numbers.
type formatting struct {
	numberStyle
	unit     string // a currency, % or a word such as days
	multiple language.List
	decimals int
	isPlain  bool // nothing but digits, a sign and a point
}

// findFormatted reads numbers such as $1,234.50, 23.3%, (500), 1.234,50 € and 1.2M.
func findFormatted(s *search, own, other *Side) {
	if s.isAskedOf(own, language.AsksFormat) {
		return
	}
	for _, c := range own.all(isText) {
		f := formattingOf(c)
		if f == nil || f.isPlain && !c.isWorkedOut(f.decimals) {
			continue
		}
		endsInWord := f.unit != "" && f.unit != "%" && !currencyPattern.MatchString(f.unit)
		if endsInWord && c.isPassedOn() && !own.Given {
			continue // such as an address
		}
		fits := func(o *column) bool {
			if isNumber(o) {
				return !o.isShown || f.agrees(o.shownUnit)
			}
			theirs := formattingOf(o)
			return theirs != nil && f.agrees(theirs.unit) && overlap(c.set(plain), o.set(plain)) < len(c.values)
		}
		if len(c.counterparts(other, fits)) == 0 || !own.isSampledWhole() && !s.isExact(c, f.checked(c)) {
			continue
		}
		s.found(own, "%s as text, such as %s", c.title(), quoted(c.values[0]))
		c.isShown, c.shownUnit, c.decimals = true, f.unit, f.decimals
		if f.unit == "%" || language.Words(f.unit).Is(language.Percent) {
			c.unit = language.Percent
		} else if f.multiple != "" {
			c.unit, c.shownIn = "", f.multiple // each value has been multiplied
			c.decimals -= int(math.Log10(factors[f.multiple]))
		}
		s.apply(own, c.as("DOUBLE", f.sql(c)))
	}
}

// isWorkedOut tells a number in plain digits from a code or a period such as 202503, by what the query does.
func (c *column) isWorkedOut(decimals int) bool {
	if c.isSummed() {
		return true
	}
	isPeriod := decimals == 0 && slices.ContainsFunc(longPeriods, c.saysItIs)
	return !isPeriod && (c.origin.Rounds || c.origin.Calls("format", "printf", "/"))
}

// agrees is false for dollars against euros.
func (f *formatting) agrees(unit string) bool { return f.unit == unit || f.unit == "" || unit == "" }

// formattingOf reads 1,234 as over a thousand, unless the query swaps its separators.
func formattingOf(c *column) *formatting {
	styles := []numberStyle{pointStyle, commaStyle}
	if sqltext.Has(c.side.Statement.Tokens, "replace", "translate") && slices.Contains(c.origin.Texts, ".") {
		slices.Reverse(styles)
	}
	for _, style := range styles {
		if f := style.read(c.values); f != nil && isText(c) {
			return f
		}
	}
	return nil
}

func (style numberStyle) read(values []string) *formatting {
	f := &formatting{numberStyle: style, isPlain: true}
	for i, value := range values {
		parts := style.pattern.FindStringSubmatch(value)
		if parts == nil || parts[digitsGroup] == "" {
			return nil
		}
		unit, multiple, ok := readTail(parts[tailGroup])
		unit = symbols.Replace(currencyPattern.FindString(parts[leadGroup]) + unit)
		if !ok || i > 0 && unit != f.unit {
			return nil
		}
		f.unit = unit
		f.decimals = max(f.decimals, len(parts[fractionGroup]))
		f.isPlain = f.isPlain && strings.Trim(value, "-.0123456789") == "" && style.point == "."
		if factors[multiple] > factors[f.multiple] {
			f.multiple = multiple
		}
	}
	return f
}

// readTail splits what follows the digits. It fails for 1st, 10b2 and 2025 March.
func readTail(tail string) (unit string, multiple language.List, ok bool) {
	first, _, _ := strings.Cut(string(language.Words(tail)), " ")
	for _, list := range multiples {
		if language.Text(first).Is(list) {
			_, rest, _ := strings.Cut(strings.ToLower(tail), first)
			return strings.ToUpper(strings.Trim(rest, ". \u00a0")), list, true
		}
	}
	unit = strings.Trim(tail, " \u00a0")
	isApart := unit != tail || unit == "" || unit == "%" || currencyPattern.MatchString(unit)
	return unit, "", isApart && language.Months.Numbered()[first] == 0
}

func (f *formatting) checked(c *column) string {
	return fmt.Sprintf("if(regexp_matches(%s, %s), %s, NULL)", c.text(), sqltext.QuoteValue(f.pattern.String()), f.sql(c))
}

// sql reads a column whose every value has the pattern. It does without that, as DuckDB is slow to compile it.
func (f *formatting) sql(c *column) string {
	digits := fmt.Sprintf(`regexp_replace(regexp_extract(%s, '[.,]?\d(.*\d)?'), '[^\d%s]', '', 'g')`, c.text(), f.point)
	sql := fmt.Sprintf(`TRY_CAST(replace(%s, ',', '.') AS DOUBLE) * if(regexp_matches(%s, '^\D*[-−(]'), -1, 1)`, digits, c.text())
	for _, list := range multiples {
		if f.multiple != "" {
			words := sqltext.QuoteValue(`\d[^a-z\d]*(` + strings.Join(list.Entries(), "|") + `)([^a-z]|$)`)
			sql += fmt.Sprintf(" * if(regexp_matches(lower(%s), %s), %g, 1)", c.text(), words, factors[list])
		}
	}
	return sql
}

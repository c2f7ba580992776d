package forms

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge/internal/match"
)

// factors says what 1 stands for in each unit.
var factors = map[language.List]float64{
	"": 1, language.Percent: 0.01, language.Thousands: 1e3, language.Millions: 1e6, language.Billions: 1e9,
}

var units = []language.List{language.Percent, language.Thousands, language.Millions, language.Billions}

func unitIn(name language.Text) language.List {
	for _, unit := range units {
		if name.Has(unit) {
			return unit
		}
	}
	return ""
}

// findScale brings percentages, thousands and the like into the expected unit. The numbers' sizes say which columns.
func findScale(s *search, own, other *Side) {
	if own != s.Answer {
		return
	}
	for _, c := range own.open(isNumber) {
		var best *column
		var ours, theirs language.List
		nearest := math.Log(4) // a wrong answer in another unit is still of about the right size
		for _, o := range other.open(isNumber) {
			for _, pair := range s.unitsOf(c, o) {
				if gap := math.Abs(math.Log(c.size() * factors[pair[0]] / o.size() / factors[pair[1]])); gap < nearest {
					best, ours, theirs, nearest = o, pair[0], pair[1], gap
				}
			}
		}
		if ours == theirs {
			continue
		}
		scaled, unit := c, ours
		if ours == "" {
			scaled, unit = best, theirs
		}
		switch {
		case unit != language.Percent:
			s.found(scaled.side, "%s in %s", scaled.title(), unit)
		case scaled.unit == unit || s.question.Has(unit):
			s.found(scaled.side, "%s as a percentage", scaled.title())
		default:
			s.found(scaled.side, "%s times 100, though nothing calls it a percentage", scaled.title())
		}
		shift := int(math.Round(math.Log10(factors[ours] / factors[theirs])))
		c.shift, c.unit = c.shift+shift, best.unit
		s.apply(own, c.as("DOUBLE", shifted(c.sql(), shift)))
	}
}

// shifted divides by a whole power of ten, as 0.01 is no exact double.
func shifted(sql string, places int) string {
	if places < 0 {
		return fmt.Sprintf("%s::DOUBLE / 1e%d", sql, -places)
	}
	return fmt.Sprintf("%s::DOUBLE * 1e%d", sql, places)
}

// unitsOf lists the units that a column of the answer and an expected one may be in.
func (s *search) unitsOf(answer, expected *column) [][2]language.List {
	pairs := [][2]language.List{{"", ""}}
	if answer.shownIn != "" && s.question.Has(answer.shownIn) {
		pairs = append(pairs, [2]language.List{"", answer.shownIn})
	}
	isAsked := expected.unit != "" && s.question.Has(expected.unit)
	if !isAsked && !s.question.Has(language.AsksPlain) {
		pairs = append(pairs, [2]language.List{answer.unit, expected.unit})
	}
	for _, unit := range units {
		if s.question.Has(unit) {
			pairs = append(pairs, [2]language.List{unit, ""})
		}
	}
	isRatio := func(c *column) bool { return c.origin.Calls("/", "//", "avg") || c.side.Given }
	if s.doubting && answer.unit == "" && expected.unit == "" && isRatio(answer) && isRatio(expected) {
		pairs = append(pairs, [2]language.List{language.Percent, ""})
		if !s.question.Has(language.Percent) {
			pairs = append(pairs, [2]language.List{"", language.Percent})
		}
	}
	return pairs
}

// A rounding is sure if it leaves so many digits of the largest number, and in doubt with one less.
const sureDigits = 3

// plainDecimals is the coarsest rounding that the comparison allows for by itself.
const plainDecimals = 2

// findRounding has the comparison allow for a rounding that a query or a text states.
func findRounding(s *search, own, other *Side) {
	for _, c := range own.all(isNumber) {
		if c.isRounded || !c.isShown && !c.origin.Rounds {
			continue
		}
		decimals, largest := c.precision()
		isFiner := func(o *column) bool {
			theirs, _ := o.precision()
			return isNumber(o) && theirs > decimals
		}
		if len(c.counterparts(other, isFiner)) == 0 {
			continue
		}
		written := decimals + c.shift
		digits := match.DigitsKept(largest, decimals)
		isUsual := written >= plainDecimals && digits >= sureDigits-1
		switch {
		case isUsual, s.onVariant:
		case s.isAskedOf(own, language.AsksRounding):
			continue
		case digits >= sureDigits, own == s.Expected && !own.Given && digits > 0:
			s.found(own, "%s rounded to %s", c.title(), placeOf(written))
		case s.doubting && (digits == sureDigits-1 || digits > 0 && written >= plainDecimals):
			s.found(own, "%s rounded to %s", c.title(), phrase.Count(digits, "digit"))
		default:
			continue
		}
		s.changed = s.changed || s.onVariant
		c.isRounded, c.decimals = true, decimals
	}
}

func placeOf(decimals int) string {
	switch {
	case decimals > 0:
		return phrase.Count(decimals, "decimal")
	case decimals == 0:
		return "whole numbers"
	}
	return "the nearest 1" + strings.Repeat("0", -decimals)
}

// precision returns a column's decimals, as it states them or else as its values have them, and its largest number.
func (c *column) precision() (decimals int, largest float64) {
	for _, value := range c.values {
		number, _ := strconv.ParseFloat(value, 64)
		if math.IsNaN(number) || math.IsInf(number, 0) {
			continue
		}
		largest = max(largest, math.Abs(number))
		own, _ := strconv.ParseFloat(strconv.FormatFloat(number/math.Pow10(c.shift), 'g', 14, 64), 64) // without noise
		_, fraction, _ := strings.Cut(strconv.FormatFloat(own, 'f', -1, 64), ".")
		decimals = max(decimals, len(fraction))
	}
	switch stated := c.origin.Decimals; {
	case c.isRounded:
		return c.decimals, largest
	case c.isShown && stated != nil && *stated < c.decimals && decimals <= max(0, *stated):
		decimals = *stated
	case c.isShown:
		decimals = c.decimals
	case stated != nil && decimals <= max(0, *stated):
		decimals = *stated
	}
	return decimals - c.shift, largest
}

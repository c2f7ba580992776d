package forms

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// period is what a column's values name. A whole period becomes its first day, and a part of one its number.
type period string

// The periods, in the order in which they are tried.
const (
	monthOfYear, quarterOfYear, weekday period = "month of year", "quarter of year", "weekday"
	week, month, quarter, year, day     period = "week", "month", "quarter", "year", "day"
)

var (
	parts       = []period{monthOfYear, quarterOfYear, weekday}
	longPeriods = []period{week, month, quarter, year}
	periods     = slices.Concat(parts, longPeriods, []period{day})
	// signs are the words, functions and formats by which a name or a query says that it gives a period.
	signs = map[period]struct {
		words  language.List
		inCode string
	}{
		week:    {language.Week, "week yearweek %V %W"},
		month:   {language.Month, "month last_day make_date %m %b %B"},
		quarter: {language.Quarter, "quarter"},
		year:    {language.Year, "year isoyear make_date %Y"},
		day:     {language.Day, "%d"},
	}
)

// reading is a way to take a column for a period.
type reading struct {
	period   period
	sql      string
	words    string    // "" if the column needs no conversion
	absorbed []*column // a year that goes into it
}

// findPeriods converts both sides' columns of one period.
func findPeriods(s *search, own, other *Side) {
	if own != s.Answer {
		return
	}
	for _, c := range own.open(isAny) {
		if c.index >= 0 && c.partner == nil && !c.isPeriod {
			s.pairPeriods(c, other.open(func(o *column) bool { return !o.isPeriod }))
		}
	}
}

func (s *search) pairPeriods(c *column, others []*column) {
	for _, p := range periods {
		for _, o := range others {
			ours, theirs := s.readAs(p, c, o), s.readAs(p, o, c)
			if ours == nil || theirs == nil {
				continue
			}
			isSameReading := ours.sql == strings.ReplaceAll(theirs.sql, o.sql(), c.sql())
			if ours.words+theirs.words == "" || isSameReading && maps.Equal(c.set(shapeOf), o.set(shapeOf)) {
				return // they are in one form already
			}
			if theirs.words != "" && s.question.Has(language.AsksFormat) || !s.isExact(c, ours.sql) || !s.isExact(o, theirs.sql) {
				continue
			}
			s.convertPeriod(c, ours)
			s.convertPeriod(o, theirs)
			return
		}
	}
}

var anyDigit = regexp.MustCompile(`\d`)

func shapeOf(value string) string { return anyDigit.ReplaceAllString(value, "0") }

func (s *search) convertPeriod(c *column, r *reading) {
	c.isPeriod = true
	if r.words == "" {
		return
	}
	s.found(c.side, "%s", r.words)
	duckType := "DATE"
	if slices.Contains(parts, r.period) {
		duckType = "INTEGER"
	}
	s.apply(c.side, c.as(duckType, r.sql, r.absorbed...))
}

// readAs returns nil if a column is no such period. It would be compared with another.
func (s *search) readAs(p period, c, other *column) *reading {
	switch {
	case len(c.values) == 0 || len(other.values) == 0:
		return nil
	case c.Kind() == result.Date || c.Kind() == result.Timestamp || lists.All(c.values, isoDay.MatchString):
		return s.readDates(p, c)
	}
	if r := s.readSpelled(p, c, other); r != nil {
		return r
	}
	return s.readWithYear(p, c, other)
}

var isoDay = regexp.MustCompile(`^\d{4}-\d\d-\d\d( 00:00:00(\+00)?)?$`)

// declares reports whether something says that a column is a period, where its values could be anything.
func (s *search) declares(c *column, p period) bool {
	if c.isSummed() {
		return false
	}
	// A column that says what it is is nothing else, whatever the question mentions.
	isOther := slices.ContainsFunc(longPeriods, c.saysItIs)
	return c.saysItIs(p) || !isOther && (c.side.Given || s.question.Has(signs[p].words))
}

// saysItIs reports whether a column's names or its expression speak of a period.
func (c *column) saysItIs(p period) bool {
	names := language.Words(c.origin.Name + " " + strings.Join(c.origin.Sources, " "))
	return names.Has(signs[p].words) || slices.ContainsFunc(strings.Fields(signs[p].inCode), c.hasCode)
}

// hasCode reports whether a column's expression has a function, a date part or a format.
func (c *column) hasCode(code string) bool {
	return c.origin.Calls(code) || slices.ContainsFunc(c.origin.Texts, func(text string) bool {
		return strings.Contains(text, code) || strings.EqualFold(text, code)
	})
}

// readDates takes dates for periods if all are the first day of one, or all the last.
func (s *search) readDates(p period, c *column) *reading {
	moment := "TRY_CAST(" + c.sql() + " AS TIMESTAMP)"
	if p == day {
		return &reading{period: day, sql: moment}
	}
	if slices.Contains(parts, p) || !s.declares(c, p) {
		return nil
	}
	first := fmt.Sprintf("date_trunc('%s', %s)", p, moment)
	switch edgeOf(p, c.values) {
	case firstDay:
		return &reading{period: p, sql: fmt.Sprintf("if(%s = %s, %[1]s, NULL)", first, moment)}
	case lastDay:
		sql := fmt.Sprintf("if(%s + INTERVAL 1 %s - INTERVAL 1 DAY = %s, %[1]s, NULL)", first, p, moment)
		return &reading{period: p, sql: sql, words: fmt.Sprintf("%s as the last day of the %s", c.title(), p)}
	}
	return nil
}

var yearPattern = regexp.MustCompile(`\b(19|20)\d\d\b`)

// readWithYear completes a month or quarter with a column of years, or with the one year that is asked about.
func (s *search) readWithYear(p period, c, other *column) *reading {
	part := map[period]period{month: monthOfYear, quarter: quarterOfYear}[p]
	if part == "" {
		return nil
	}
	r := s.readSpelled(part, c, other)
	if r == nil {
		return nil
	}
	if p == quarter {
		r.sql = "3 * " + r.sql + " - 2"
	}
	r.period = p
	years := lists.Find(c.side.columns, func(y *column) bool {
		return y != c && len(y.values) > 0 && lists.All(y.values, isYear) && s.declares(y, year)
	})
	if years != nil {
		r.words = fmt.Sprintf("the %s in two columns, %s and %s", p, years.title(), c.title())
		r.sql = fmt.Sprintf("TRY(make_date(%s::INTEGER, %s, 1))", years.sql(), r.sql)
		if years.partner == nil {
			r.absorbed = []*column{years}
		}
		return r
	}
	only := yearPattern.FindString(other.values[0])
	isOfYear := func(text string) bool { return strings.Contains(text, only) }
	inQuery := slices.ContainsFunc(c.side.Statement.Tokens, func(token sqltext.Token) bool { return isOfYear(token.Text) })
	if only == "" || !lists.All(other.values, isOfYear) || !inQuery && !isOfYear(string(s.question)) {
		return nil
	}
	r.words = fmt.Sprintf("%s as the %s of %s, such as %s", c.title(), p, only, quoted(c.values[0]))
	r.sql = fmt.Sprintf("TRY(make_date(%s, %s, 1))", only, r.sql)
	return r
}

func isYear(value string) bool { return len(value) == len("2025") && yearPattern.MatchString(value) }

package forms

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// findWide turns columns such as n_2024 and n_2025 into rows, where the other side has a column of those keys.
func findWide(s *search, own, other *Side) {
	if s.isAskedOf(own, language.AsksColumns) || s.isAskedOf(other, language.AsksColumns) {
		return
	}
	for _, key := range other.open(isAny) {
		named := columnsByKey(own, key)
		long := other.all(func(c *column) bool { return isNumber(c) && c != key })
		if named == nil || len(long) < len(named[0]) {
			continue
		}
		isNamed := fmt.Sprintf("%s IN (%s)", key.text(), sqltext.QuoteValues(key.values))
		if !s.holds(other, "%s", isNamed) {
			continue
		}
		s.found(own, "a column for each %s", key.title())
		wide := slices.Concat(named...)
		st := own.without(func(c *column) bool { return slices.Contains(wide, c) })
		keys := &column{Column: key.Column, side: own, source: -1, origin: key.origin, name: key.name}
		each := fmt.Sprintf("unnest([%s]::%s[])", sqltext.QuoteValues(key.values), key.Type)
		st.items = append(st.items, item{keys, each, key.Type})
		for i, first := range named[0] {
			cells := lists.Map(named, func(of []*column) string { return of[i].sql() + "::DOUBLE" })
			st.items = append(st.items, item{first, "unnest([" + strings.Join(cells, ", ") + "])", "DOUBLE"})
			first.siblings = lists.Map(named[1:], func(of []*column) int { return of[i].source })
		}
		st.spreads = true
		s.apply(own, st)
		// A wide result has a cell where a long one has no row.
		s.apply(own, own.only("%s", hasFigure(named[0])))
		s.apply(other, other.only("%s AND %s", isNamed, hasFigure(long[len(long)-len(named[0]):])))
		return
	}
}

// hasFigure returns SQL for whether any of some numbers is neither 0 nor NULL.
func hasFigure(columns []*column) string {
	tests := lists.Map(columns, func(c *column) string { return "coalesce(" + c.sql() + ", 0) <> 0" })
	return "(" + strings.Join(tests, " OR ") + ")"
}

// columnsByKey returns, for each value of a key, the columns whose names have it. Each must have as many, or it is nil.
func columnsByKey(side *Side, key *column) [][]*column {
	if len(key.values) < 2 || len(key.values) > len(side.columns) || key.hasNull || isMeasure(key) && !key.side.Given {
		return nil
	}
	spellings := lists.Map(key.values, spellingsInNames)
	named := make([][]*column, len(key.values))
	for _, c := range side.all(isNumber) {
		name := withoutZeros(c.name)
		// The longest wins: partly_paid is not paid.
		best, length, tied := -1, 0, false
		for i := range spellings {
			for _, spelling := range spellings[i] {
				if name.Contains(spelling) && len(spelling) >= length {
					tied = len(spelling) == length && (tied || best != i)
					best, length = i, len(spelling)
				}
			}
		}
		if best >= 0 && !tied {
			named[best] = append(named[best], c)
		}
	}
	if len(named[0]) == 0 || !lists.All(named, func(of []*column) bool { return len(of) == len(named[0]) }) {
		return nil
	}
	return named
}

var leadingZeros = regexp.MustCompile(`\b0+(\d)`)

func withoutZeros(words language.Text) language.Text {
	return language.Text(leadingZeros.ReplaceAllString(string(words), "$1"))
}

// spellingsInNames returns the ways in which a column's name may have a key.
func spellingsInNames(value string) []language.Text {
	words := withoutZeros(language.Words(plain(value)))
	spellings := []string{string(words), strings.ReplaceAll(string(words), " ", "")}
	month, _ := strconv.Atoi(value)
	year := ""
	for _, layout := range []string{time.DateOnly, "2006-01"} {
		if day, err := time.Parse(layout, plain(value)); err == nil {
			month, year = int(day.Month()), strconv.Itoa(day.Year())
			quarter := fmt.Sprint("q ", (month+2)/3)
			spellings = append(spellings, year, fmt.Sprint(year, " ", month), quarter, year+" "+quarter, quarter+" "+year)
		}
	}
	for name, number := range language.Months.Numbered() {
		if number == month {
			spellings = append(spellings, name, name+" "+year, year+" "+name)
		}
	}
	return lists.Map(spellings, func(spelling string) language.Text { return language.Text(spelling) })
}

// findTransposed turns one row of figures into a row for each, where the other side labels its rows in words of its own.
func findTransposed(s *search, own, other *Side) {
	figures, labels := own.all(isNumber), other.all(func(c *column) bool { return !isNumber(c) })
	isOneRow := own.Rows.Count == 1 && len(figures) == len(own.columns) && len(figures) > 1
	if !s.doubting || !isOneRow || other.Rows.Count != int64(len(figures)) || len(other.columns) != 2 || len(labels) != 1 {
		return
	}
	s.found(own, "in columns what %s has in rows", other.who)
	cells := lists.Map(figures, func(c *column) string { return c.sql() + "::DOUBLE" })
	s.apply(own, step{items: []item{{figures[0], "unnest([" + strings.Join(cells, ", ") + "])", "DOUBLE"}}, spreads: true})
	s.apply(other, other.without(func(c *column) bool { return c == labels[0] }))
}

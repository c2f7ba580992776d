package plan

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/result"
)

var usualStarts = map[Part]string{
	Month: "CAST(DATE_TRUNC('month', %s) AS DATE)", Week: "CAST(DATE_TRUNC('week', %s) AS DATE)", Day: "CAST(%s AS DATE)",
}

// part writes what a dimension takes of a date. A fiscal year is reckoned from the month, which all dialects can do.
func (s spelling) part(d Dimension, date string) string {
	year, month := fmt.Sprintf(s.year, date), fmt.Sprintf(s.month, date)
	switch d.Part {
	case YearNumber:
		if d.Fiscal.Late == 0 {
			return year
		} else if d.Fiscal.Ahead == 1 {
			return fmt.Sprintf("%s + CASE WHEN %s > %d THEN 1 ELSE 0 END", year, month, d.Fiscal.Late)
		}
		return fmt.Sprintf("%s - CASE WHEN %s > %d THEN 0 ELSE 1 END", year, month, d.Fiscal.Late)
	case QuarterNumber:
		sql := "CASE"
		for quarter := range 4 {
			nth := func(n int) int { return (d.Fiscal.Late+3*quarter+n)%12 + 1 }
			sql += fmt.Sprintf(" WHEN %s IN (%d, %d, %d) THEN %d", month, nth(0), nth(1), nth(2), quarter+1)
		}
		return sql + " END"
	case MonthNumber:
		return month
	}
	return fmt.Sprintf(cmp.Or(s.starts[d.Part], usualStarts[d.Part]), date)
}

// within tests up to the day after a period, which holds for times of day too.
func (s spelling) within(column string, kind result.Kind, p Period) string {
	var tests []string
	if !p.First.IsZero() {
		tests = append(tests, column+" >= "+s.day(kind, p.First))
	}
	if !p.Last.IsZero() {
		tests = append(tests, column+" < "+s.day(kind, p.Last.AddDate(0, 0, 1)))
	}
	return strings.Join(tests, " AND ")
}

// day writes a date to set against a column. Dates in text sort as their days do.
func (s spelling) day(kind result.Kind, day time.Time) string {
	if kind == result.Text {
		return s.syntax.Quote(day.Format(time.DateOnly))
	}
	return fmt.Sprintf(s.date, day.Format(time.DateOnly))
}

// Months returns how many whole months a period has, or 0 if it is not made of those.
func (p Period) Months() int {
	next := p.Last.AddDate(0, 0, 1)
	if p.First.IsZero() || p.Last.IsZero() || p.First.Day() != 1 || next.Day() != 1 {
		return 0
	}
	return 12*(next.Year()-p.First.Year()) + int(next.Month()-p.First.Month())
}

// Words says when a period is: "in March 2025".
func (p Period) Words() string {
	const layout = "2 January 2006"
	switch months := p.Months(); {
	case p.Name != "":
		return "in " + p.Name
	case p.First.IsZero():
		return "before " + p.Last.AddDate(0, 0, 1).Format(layout)
	case p.Last.IsZero():
		return "from " + p.First.Format(layout)
	case p.First.Equal(p.Last):
		return "on " + p.First.Format(layout)
	case months == 1:
		return "in " + p.First.Format("January 2006")
	case months == 3 && p.Last.Month()%3 == 0:
		return fmt.Sprintf("in Q%d %d", p.Last.Month()/3, p.Last.Year())
	case months == 12 && p.First.Month() == time.January:
		return fmt.Sprint("in ", p.First.Year())
	}
	return "from " + p.First.Format(layout) + " to " + p.Last.Format(layout)
}

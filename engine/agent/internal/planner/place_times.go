package planner

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// dateField returns the date that periods are about. That of a parent is taken for a table that is part of it.
func (p *placer) dateField() plan.Field {
	usual, year := p.from.MainDate(), lists.Find(p.from.Columns, isYear)
	if usual == nil || usual.IsClerical() && year != nil {
		usual = year
	}
	date := cmp.Or(p.date, p.guidedDate(p.from), usual)
	for _, j := range p.from.Parents {
		if date == nil && p.from.IsPartOf(j.To) {
			date = cmp.Or(p.guidedDate(j.To), j.To.MainDate())
		}
	}
	for _, t := range p.named {
		if date == nil && !isPerson(t.Noun) {
			date = cmp.Or(t.MainDate(), lists.Find(t.Columns, isYear))
		}
	}
	if date == nil {
		p.fails = true
		return plan.Field{Column: p.from.Columns[0]}
	}
	return p.field(date)
}

// fiscalField returns a calendar's own column for a date's fiscal year or quarter. Its Column is nil if there is none.
func fiscalField(date plan.Field, part plan.Part) plan.Field {
	for _, j := range date.Column.Table.Parents {
		if c := j.To.FiscalColumn(part); c != nil && j.Columns[0] == date.Column {
			return plan.Field{Path: slices.Concat(date.Path, plan.Path{j}), Column: c}
		}
	}
	return plan.Field{}
}

func (p *placer) parts(g group) (dimensions []plan.Dimension) {
	date, parts := p.dateField(), []plan.Part{g.part}
	if !date.Column.IsDate() {
		p.fails = p.fails || g.part != plan.YearNumber || g.isFiscal
		return []plan.Dimension{{Field: date}}
	}
	if isOfOneYear := len(p.spans) == 1 && p.spans[0].grain == figures.Year; g.part == plan.QuarterNumber && !isOfOneYear {
		parts = []plan.Part{plan.YearNumber, g.part}
	}
	return lists.Map(parts, func(part plan.Part) plan.Dimension {
		if own := fiscalField(date, part); g.isFiscal && own.Column != nil {
			return plan.Dimension{Field: own}
		} else if g.isFiscal {
			return plan.Dimension{Field: date, Part: part, Fiscal: *p.fiscal}
		}
		return plan.Dimension{Field: date, Part: part}
	})
}

// during returns the filters for rows that are in any of some spans.
func (p *placer) during(spans []span) []plan.Filter {
	if len(spans) > 1 {
		return []plan.Filter{{Any: lists.Map(spans, func(s span) []plan.Filter { return p.during([]span{s}) })}}
	}
	s, date := spans[0], p.dateField()
	equal := func(f plan.Field, op plan.Op, n int) plan.Filter {
		return plan.Filter{Field: f, Op: op, Value: strconv.Itoa(n), Period: plan.Period{Name: s.Name}}
	}
	year, quarter := fiscalField(date, plan.YearNumber), fiscalField(date, plan.QuarterNumber)
	switch {
	case !date.Column.IsDate():
		return p.inYears(date, s)
	case s.fiscal != nil && s.grain == figures.Year && year.Column != nil:
		y, _ := s.numbers()
		return []plan.Filter{equal(year, plan.Equal, y)}
	case s.fiscal != nil && s.grain == figures.Quarter && year.Column != nil && quarter.Column != nil:
		y, q := s.numbers()
		return []plan.Filter{equal(year, plan.Equal, y), equal(quarter, plan.Equal, q)}
	}
	return []plan.Filter{{Field: date, Op: plan.Within, Period: s.Period}}
}

// inYears tests a column that has only the year.
func (p *placer) inYears(year plan.Field, s span) (tests []plan.Filter) {
	test := func(op plan.Op, n int) {
		tests = append(tests, plan.Filter{Field: year, Op: op, Value: strconv.Itoa(n)})
	}
	p.fails = p.fails || s.fiscal != nil || s.First.YearDay() != 1 || !s.Last.IsZero() && s.Last.AddDate(0, 0, 1).YearDay() != 1
	if s.grain == figures.Year {
		test(plan.Equal, s.First.Year())
		return tests
	}
	if !s.First.IsZero() {
		test(plan.AtLeast, s.First.Year())
	}
	if !s.Last.IsZero() {
		test(plan.AtMost, s.Last.Year())
	}
	return tests
}

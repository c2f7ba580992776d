package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/plan"
)

// loseLastDay is what BETWEEN does to times of day, and < to dates.
func loseLastDay(filters []plan.Filter) []plan.Filter {
	filters = slices.Clone(filters)
	period := &filters[len(filters)-1].Period
	period.Last = period.Last.AddDate(0, 0, -1)
	return filters
}

func endEarly(p *plan.Plan) { p.Where = loseLastDay(p.Where) }

// isSteady holds for an average that has nothing to do with time, or is of so many rows that a day would not show.
func (s *stock) isSteady(f figure) bool {
	return f.Func == plan.Average && (s.Rows > smallTable || !s.isEvent() && !s.IsPeriodic())
}

// inPeriod: What is the total fee across orders with an order date in March 2024?
func (s *stock) inPeriod() *idea {
	period := s.anyPeriod()
	if s.Rows < 1000 || s.oneIn(3) { // few rows seldom fall on a month's last day
		period = s.anyRange()
	}
	f := s.anyFigure()
	if period.words == "" || s.isSteady(f) {
		return nil
	}
	i, _ := s.measured(f, grouping{}, period)
	return i.trapped(trapPeriod, endEarly)
}

// trend: For each month of 2024, what is the total fee across orders?
func (s *stock) trend() *idea {
	date, day, has := s.anyDay()
	f := s.anyFigure()
	if !has || s.isSteady(f) {
		return nil
	}
	year := s.during(date, day, 12)
	if s.oneIn(3) {
		i, conditions := s.measured(f, grouping{by: []plan.Dimension{{Field: date, Part: plan.YearNumber}}}, s.anyValue())
		if len(conditions) == 0 || date.Column.HasNulls {
			return nil
		}
		i.text = fmt.Sprintf("Show the %s for each calendar year that has any, going by the %s.",
			s.over(f, conditions), dateName(date))
		return i.trapped(trapFilter, dropLastFilter)
	}
	i, conditions := s.measured(f, grouping{by: []plan.Dimension{{Field: date, Part: plan.MonthNumber}}}, year)
	i.text = fmt.Sprintf("Show the %s, month by month. Give each month as its number, and leave out any with none.",
		s.over(f, conditions))
	if s.Rows < 1000 { // the mistake adds up the months of all years
		return i.trapped(trapPeriod, dropLastFilter)
	}
	return i.trapped(trapPeriod, endEarly)
}

// twoPeriods: For each status, compare the total fee in 2023 and in 2024.
func (s *stock) twoPeriods() *idea {
	date, day, has := s.anyDay()
	f, g := s.anyFigure(), s.anyGrouping()
	if !has || g.words == "" || g.size > fewGroups || strings.Contains(g.words, "year") || !f.addsUp() {
		return nil
	}
	months := pick(s, []int{12, 3, 1})
	later := s.during(date, day, months)
	earlier := s.during(date, later.Period.First.AddDate(0, 0, -1), months)
	i, conditions := s.measured(f, g)
	i.Measures = nil
	for _, c := range []condition{earlier, later} {
		m := f.Measure
		m.Where, m.Name = []plan.Filter{c.Filter}, s.when(c.Period)
		i.Measures = append(i.Measures, m)
	}
	i.text = fmt.Sprintf("For each %s, compare the %s %s and %s, going by the %s.",
		g.words, s.over(f, conditions), s.when(earlier.Period), s.when(later.Period), dateName(date))
	i.text += " Give a column for each period, with 0 for none." + g.naming()
	return i.trapped(trapPeriod, func(p *plan.Plan) {
		for at := range p.Measures {
			p.Measures[at].Where = loseLastDay(p.Measures[at].Where)
		}
	})
}

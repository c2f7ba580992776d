package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/plan"
)

// anyDay returns a date with a day that some row has.
func (s *stock) anyDay() (plan.Field, time.Time, bool) {
	date := pick(s, s.dates)
	if len(s.dates) > 1 && s.oneIn(2) { // the first is usually the one that people go by
		date = s.dates[0]
	}
	if date.Column == nil {
		return date, time.Time{}, false
	}
	day, err := time.Parse(time.DateOnly, pick(s, date.Column.Spread[1:4]))
	return date, day, err == nil
}

// anyPeriod returns a year, a quarter or a month.
func (s *stock) anyPeriod() condition {
	date, day, has := s.anyDay()
	if !has {
		return condition{}
	}
	return s.during(date, day, pick(s, []int{12, 12, 3, 1}))
}

// during returns the period of 1, 3 or 12 months that has a day.
func (s *stock) during(date plan.Field, day time.Time, months int) condition {
	first := time.Date(day.Year(), day.Month()-(day.Month()-1)%time.Month(months), 1, 0, 0, 0, 0, time.UTC)
	period := plan.Period{First: first, Last: first.AddDate(0, months, -1)}
	return s.within(date, period, s.when(period))
}

// when words a period. Beside a fiscal calendar, a bare year or quarter could be either.
func (s *stock) when(p plan.Period) string {
	isFiscal := func(text string) bool { return strings.Contains(strings.ToLower(text), "fiscal") }
	hasFiscal := slices.ContainsFunc(s.agent.Instructions, isFiscal) ||
		slices.ContainsFunc(s.categories, func(g grouping) bool { return isFiscal(g.words) })
	switch months := p.Last.Month() - p.First.Month() + 1; {
	case months == 1:
		return "in " + p.First.Format("January 2006")
	case months == 3 && hasFiscal:
		return fmt.Sprintf("from %s to %s", p.First.Month(), p.Last.Format("January 2006"))
	case months == 3:
		return fmt.Sprintf("in Q%d %d", p.Last.Month()/3, p.Last.Year())
	case hasFiscal:
		return "in calendar year " + strconv.Itoa(p.First.Year())
	}
	return "in " + strconv.Itoa(p.First.Year())
}

// anyRange ends on a day that has rows.
func (s *stock) anyRange() condition {
	date, day, has := s.anyDay()
	if !has {
		return condition{}
	}
	first := day.AddDate(0, 0, 1-day.Day())
	if day.Day() < 10 || s.Rows < 100 {
		first = first.AddDate(0, -1, 0)
	}
	const layout = "2 January 2006"
	words := fmt.Sprintf("from %s to %s inclusive", first.Format(layout), day.Format(layout))
	return s.within(date, plan.Period{First: first, Last: day}, words)
}

var happened = regexp.MustCompile(`^(\w+ed|paid|sent|sold)( at| on| time| date)?$`)

// within names the date, unless it is the only one and has no name of its own.
func (s *stock) within(date plan.Field, period plan.Period, when string) condition {
	c := condition{Filter: plan.Filter{Field: date, Op: plan.Within, Period: period}}
	switch verb := happened.FindStringSubmatch(date.Words()); {
	case verb != nil:
		c.words = verb[1] + " " + when
	case len(s.dates) == 1 && slices.Contains([]string{"date", "time", "date time", "day"}, date.Words()):
		c.words = "dated " + when
	default:
		c.words = fmt.Sprintf("with %s %s", withArticle(dateName(date)), when)
	}
	return c
}

func dateName(date plan.Field) string {
	words := strings.TrimSuffix(strings.TrimSuffix(date.Words(), " at"), " on")
	if what, is := strings.CutPrefix(words, "date "); is && what != "time" && !strings.HasPrefix(what, "of ") {
		return what + " date"
	}
	if strings.Contains(words, "date") || strings.Contains(words, "time") || strings.HasSuffix(words, "day") {
		return strings.Replace(words, "date time", "date", 1)
	}
	return words + " date"
}

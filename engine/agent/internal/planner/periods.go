package planner

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/engine/plan"
)

// period is a time as a question gives it: by its name, or by how far back it is.
type period struct {
	at       figures.Period // zero for one that is relative
	isFiscal bool

	grain        figures.Grain
	back, length int  // in grains: it begins so far before the present one
	isRolling    bool // it ends today, and begins on the same day of an earlier grain
	isToDate     bool
	isShift      bool // it is reckoned from another period of the question, if there is one
}

// span is the days of a period.
type span struct {
	plan.Period
	grain  figures.Grain // figures.Grains if it is not one whole grain
	fiscal *plan.Fiscal
}

var grains = map[string]figures.Grain{
	"year": figures.Year, "fy": figures.Year, "quarter": figures.Quarter, "month": figures.Month, "week": figures.Week,
	"day": figures.Day, "y": figures.Year, "q": figures.Quarter, "m": figures.Month,
}

const theSame = `same (?:period|time|month|quarter) (?:of |in )?(?:last|the previous|a|the) `

const aGrain = `(?P<kind>(?:fiscal|financial|calendar|full|complete) )?(?P<grain>year|fy|quarter|month|week|day)s?`

// relatives are the ways to say a period by the clock.
var relatives = []struct {
	pattern *regexp.Regexp
	period
}{
	{relative(`(?:last|past|previous|trailing) (?P<n>\w+) ` + aGrain), period{isRolling: true}},
	{relative(`past ` + aGrain), period{isRolling: true, back: 1}},
	{relative(`(?:last|final) ` + aGrain), period{back: 1}},
	{relative(`(?:previous|prior|preceding) ` + aGrain), period{back: 1, isShift: true}},
	{relative(aGrain + ` (?:before|earlier|ago)`), period{back: 1, isShift: true}},
	{relative(theSame + aGrain + `(?: before| earlier| ago)?`), period{back: 1, isShift: true}},
	{relative(`(?:this|current) ` + aGrain), period{}},
	{relative(aGrain + ` to date`), period{isToDate: true}},
	{relative(`(?P<grain>[yqm])td`), period{isToDate: true}},
	{relative(`to(?P<grain>day)`), period{}},
	{relative(`yester(?P<grain>day)`), period{back: 1}},
}

func relative(pattern string) *regexp.Regexp { return regexp.MustCompile(`^` + pattern + `\b`) }

// relativeAt returns the period by the clock that begins at a word.
func relativeAt(words []word, at int) (phrases []stretch) {
	rest := textOf(words[at:])
	for _, r := range relatives {
		found := r.pattern.FindStringSubmatch(rest)
		if found == nil {
			continue
		}
		named := func(name string) string {
			if i := r.pattern.SubexpIndex(name); i > 0 {
				return strings.TrimSpace(found[i])
			}
			return ""
		}
		p := r.period
		p.grain, p.length = grains[named("grain")], 1
		p.isFiscal = named("kind") == "fiscal" || named("kind") == "financial" || named("grain") == "fy"
		if n := named("n"); n != "" {
			if p.back, _ = strconv.Atoi(n); p.back == 0 {
				p.back = int(language.English().Meaning(n).Number(language.Number))
			}
			if p.back == 0 || p.back > 10_000 {
				continue
			}
			p.length, p.isRolling = p.back, named("kind") == "" && !p.isFiscal
		}
		phrases = append(phrases, stretch{[]sense{{period: &p}}, at + len(strings.Fields(found[0]))})
	}
	return phrases
}

var monthsIn = map[figures.Grain]int{figures.Year: 12, figures.Half: 6, figures.Quarter: 3, figures.Month: 1}

func moved(day time.Time, grain figures.Grain, by int) time.Time {
	if months := monthsIn[grain]; months > 0 {
		first := time.Date(day.Year(), day.Month()+time.Month(by*months), 1, 0, 0, 0, 0, time.UTC)
		return first.AddDate(0, 0, min(day.Day(), first.AddDate(0, 1, -1).Day())-1)
	}
	if grain == figures.Week {
		by *= 7
	}
	return day.AddDate(0, 0, by)
}

// startOf returns the first day of the grain that has a day, in a year that begins some months late.
func startOf(day time.Time, grain figures.Grain, late int) time.Time {
	if months := monthsIn[grain]; months > 0 {
		into := (int(day.Month()) + 11 - late) % months
		return time.Date(day.Year(), day.Month()-time.Month(into), 1, 0, 0, 0, 0, time.UTC)
	}
	if grain == figures.Week {
		return day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	}
	return day
}

func wholeSpan(first time.Time, grain figures.Grain, fiscal *plan.Fiscal) span {
	s := span{plan.Period{First: first, Last: moved(first, grain, 1).AddDate(0, 0, -1)}, grain, fiscal}
	if fiscal == nil || monthsIn[grain] < 3 {
		s.fiscal = nil
		return s
	}
	year, quarter := s.numbers()
	s.Name = map[figures.Grain]string{
		figures.Half: fmt.Sprintf("H%d of ", (quarter+1)/2), figures.Quarter: fmt.Sprintf("Q%d of ", quarter),
	}[grain] + fmt.Sprint("fiscal ", year)
	return s
}

// numbers returns the fiscal year and quarter in which a span begins.
func (s span) numbers() (year, quarter int) {
	shifted := s.First.AddDate(s.fiscal.Ahead, -s.fiscal.Late, 0)
	return shifted.Year(), (int(shifted.Month()) + 2) / 3
}

// earlier returns the same span some grains before.
func (s span) earlier(grain figures.Grain, by int) span {
	if s.grain < figures.Grains && s.grain >= grain {
		return wholeSpan(moved(s.First, grain, -by), s.grain, s.fiscal)
	}
	last := moved(s.Last.AddDate(0, 0, 1), grain, -by).AddDate(0, 0, -1)
	return span{Period: plan.Period{First: moved(s.First, grain, -by), Last: last}, grain: figures.Grains}
}

// previous returns the span of the same length just before. It is false for one with an open end.
func (s span) previous() (span, bool) {
	switch {
	case s.First.IsZero() || s.Last.IsZero():
		return s, false
	case s.grain < figures.Grains:
		return s.earlier(s.grain, 1), true
	case s.Months() > 0:
		return s.earlier(figures.Month, s.Months()), true
	}
	return s.earlier(figures.Day, int(s.Last.Sub(s.First).Hours()/24)+1), true
}

// days works a period out. One that lacks its year is the latest that has begun. fiscal is nil for the calendar's year.
func (p period) days(today time.Time, fiscal *plan.Fiscal) span {
	var year plan.Fiscal
	if fiscal != nil {
		year = *fiscal
	}
	if p.at == (figures.Period{}) {
		return p.daysByClock(today, fiscal, year.Late)
	}
	at, grain := p.at, p.at.Grain()
	if at[figures.Year] == 0 {
		for p.at[figures.Year] = today.Year() + 1; p.days(today, fiscal).First.After(today); {
			p.at[figures.Year]--
		}
		return p.days(today, fiscal)
	}
	first := time.Date(at[figures.Year]-year.Ahead, time.Month(1+year.Late), 1, 0, 0, 0, 0, time.UTC)
	switch grain {
	case figures.Half, figures.Quarter:
		first = moved(first, grain, at[grain]-1)
	case figures.Month, figures.Day:
		first = first.AddDate(0, (at[figures.Month]+11-year.Late)%12, max(at[figures.Day]-1, 0))
	}
	return wholeSpan(first, grain, fiscal)
}

func (p period) daysByClock(today time.Time, fiscal *plan.Fiscal, late int) span {
	first := moved(startOf(today, p.grain, late), p.grain, -p.back)
	switch {
	case p.isRolling:
		return span{Period: plan.Period{First: moved(today, p.grain, -p.back), Last: today}, grain: figures.Grains}
	case p.isToDate:
		return span{Period: plan.Period{First: first, Last: today}, grain: figures.Grains}
	case p.length > 1:
		last := moved(first, p.grain, p.length).AddDate(0, 0, -1)
		return span{Period: plan.Period{First: first, Last: last}, grain: figures.Grains}
	}
	return wholeSpan(first, p.grain, fiscal)
}

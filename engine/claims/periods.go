package claims

import (
	"slices"
	"strconv"
	"time"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// numberedGrains are those that a column may hold as bare numbers, if its name says so.
var numberedGrains = []struct {
	grain       figures.Grain
	name        language.List
	least, most int
}{
	{figures.Year, language.Year, 1900, 2100}, {figures.Quarter, language.Quarter, 1, 4},
	{figures.Month, language.Month, 1, 12}, {figures.Week, language.Week, 1, 53},
}

// takePeriods adds a column to the rows' periods, if it holds any. Of two columns of dates, the second is only labels.
func (t *table) takePeriods(c column, periods []figures.Period) bool {
	read := map[string]figures.Period{"": {}}
	var kinds []figures.Period
	for _, text := range c.texts {
		if _, known := read[text]; known {
			continue
		}
		period, isPeriod := periodIn(text, c)
		if !isPeriod {
			if totalLabel(text) {
				read[text] = period
				continue
			}
			return false
		}
		read[text] = period
		kinds = append(kinds, period)
	}
	if kinds == nil || kinds[0][figures.Day] != 0 && t.grains[figures.Day] {
		return false
	}
	grain := t.grain
	t.noteGrains(kinds[0])
	t.grain = max(grain, grainOf(kinds, c))
	for i, text := range c.texts {
		periods[i] = periods[i].With(read[text])
	}
	t.timeColumns = append(t.timeColumns, c)
	return true
}

func (t *table) noteGrains(period figures.Period) {
	for grain, value := range period.Filled() {
		t.grains[grain] = t.grains[grain] || value != 0
	}
	t.grain = max(t.grain, period.Grain())
}

func periodIn(text string, c column) (p figures.Period, isPeriod bool) {
	if day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return figures.PeriodOf(day), true
	}
	if number, err := strconv.Atoi(text); err == nil {
		return numberedPeriod(number, c)
	}
	const longest = 30
	for _, l := range language.All() {
		found := figures.Reader{Language: l}.Read(text[:min(len(text), longest)])
		if len(found) == 1 && found[0].Periods != nil && found[0].Text == text {
			return found[0].Periods[0], true
		}
	}
	return p, false
}

func numberedPeriod(number int, c column) (p figures.Period, isPeriod bool) {
	// In orders_per_month and years_employed the numbers are amounts.
	words := c.words()
	if slices.ContainsFunc(c.keys, func(key string) bool { return key[0] == '~' }) || words.Contains("per") {
		return p, false
	}
	for _, g := range numberedGrains {
		if g.least <= number && number <= g.most && words.Has(g.name) && !words.Contains("months") && !words.Contains("weeks") {
			p[g.grain] = number
			return p, true
		}
	}
	p[figures.Year], p[figures.Month] = number/100, number%100
	return p, words.Has(language.Month) && p[figures.Year] >= 1900 && p[figures.Year] <= 2100 && p[figures.Month] <= 12
}

// grainOf tells months from days by whether every date is the first of one, and likewise quarters and years.
func grainOf(periods []figures.Period, c column) figures.Grain {
	all := func(test func(figures.Period) bool) bool { return lists.All(periods, test) }
	several := len(periods) > 1
	switch {
	case periods[0][figures.Day] == 0:
		return periods[0].Grain()
	case c.words().Has(language.Week):
		return figures.Week
	case !all(func(p figures.Period) bool { return p[figures.Day] == 1 }):
		return figures.Day
	case all(func(p figures.Period) bool { return p[figures.Month] == 1 }) && (several || c.words().Has(language.Year)):
		return figures.Year
	case all(func(p figures.Period) bool { return p[figures.Month]%3 == 1 }) && !c.words().Has(language.Month):
		return figures.Quarter
	}
	return figures.Month
}

func comparePeriods(a, b figures.Period) int { return slices.Compare(a[:], b[:]) }

// placePeriod returns a period as the table can tell it apart. A table of months with no year is taken to be of any.
func (t *table) placePeriod(p figures.Period) (placed figures.Period, ok bool) {
	if !t.grains[figures.Year] {
		p[figures.Year] = 0
	}
	grain := p.Grain()
	// The first day of a quarter stands for it, but its first month does not.
	isTooFine := grain > t.grain && grain != figures.Day && grain != figures.Weekday
	return p, p != figures.Period{} && t.grains[grain] && !isTooFine
}

var grainNames = map[figures.Grain]language.List{
	figures.Year: language.Year, figures.Quarter: language.Quarter, figures.Month: language.Month,
	figures.Week: language.Week, figures.Day: language.Day,
}

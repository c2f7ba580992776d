package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/engine/plan"
)

// findTimes reads the periods, and the date that they are about.
func (p *parser) findTimes() bool {
	items := p.open(func(it *item) bool { return it.period != nil })
	spans := p.spansOf(items)
	for _, it := range items {
		s, stands := spans[it]
		if it.isUsed || !stands {
			continue
		}
		before, next := p.before(it), p.after(it)
		if before.is("to") && !it.isNext() { // "came through in May"
			before = p.at(-1)
		}
		for next.period != nil && next.isUsed { // the year of "March of last year"
			next = p.after(next)
		}
		end, isRange := spans[p.after(next)]
		isRange = isRange && !p.has("change", "fall", "versus") && (next.is("to") || next.is("and") && before.is("between"))
		switch {
		case isRange:
			s = span{Period: plan.Period{First: s.First, Last: end.Last}, grain: figures.Grains}
			use(next, p.after(next))
		case before.is("before"):
			s = span{Period: plan.Period{Last: s.First.AddDate(0, 0, -1)}, grain: figures.Grains}
		case before.is("after"):
			s = span{Period: plan.Period{First: s.Last.AddDate(0, 0, 1)}, grain: figures.Grains}
		case before.is("since") && !p.has("change", "fall"), next.is("or more"):
			s = span{Period: plan.Period{First: s.First}, grain: figures.Grains}
		case before.is("at most", "to") && p.spans == nil, next.is("or less"):
			s = span{Period: plan.Period{Last: s.Last}, grain: figures.Grains}
		case before.is("since"):
			return false
		}
		if before.is("between", "before", "after", "since", "at most", "to", "or") || before.text == "over" {
			use(before)
		}
		if next.is("or more", "or less") {
			use(next)
		}
		use(it)
		p.spans = append(p.spans, s)
	}
	p.findDate()
	isBackwards := func(s span) bool { return !s.Last.IsZero() && s.Last.Before(s.First) }
	return !slices.ContainsFunc(p.spans, isBackwards)
}

// spansOf works out the days of each period. One that only gives the year of the period before it is used up.
func (p *parser) spansOf(items []*item) map[*item]span {
	var fiscal *plan.Fiscal
	if p.isFiscal {
		fiscal = p.fiscal
	}
	spans := map[*item]span{}
	var later *item
	for _, it := range slices.Backward(items) {
		own := *it.period
		year, hasYear := spans[later]
		isOfLater := hasYear && later == p.after(it) && year.grain == figures.Year
		if isOfLater && own.grain == figures.Quarter && own.back == 1 { // "the last quarter of 2025"
			own = period{at: figures.Period{figures.Quarter: 4}}
		}
		if hasYear && own.at != (figures.Period{}) && own.at[figures.Year] == 0 {
			if own.at[figures.Year] = year.First.Year(); year.fiscal != nil {
				own.at[figures.Year], _ = year.numbers()
			}
			if isOfLater {
				use(later)
				delete(spans, later)
			}
		}
		spans[it], later = own.days(p.today, fiscal), it
	}
	var anchors []span
	for _, it := range items {
		if s, stands := spans[it]; stands && !it.period.isShift {
			anchors = append(anchors, s)
		}
	}
	if p.last != nil {
		anchors = append(anchors, p.last.spans...)
	}
	for _, it := range items {
		if it.period.isShift && anchors != nil && !anchors[0].First.IsZero() && !anchors[0].Last.IsZero() {
			spans[it] = anchors[0].earlier(it.period.grain, 1)
		}
	}
	return spans
}

// findDate takes the date that stands as a verb, as in "signed up", or beside a period or a part.
func (p *parser) findDate() {
	isTime := func(it *item) bool { return it.period != nil || it.part != "" }
	if !slices.ContainsFunc(p.items, isTime) {
		return
	}
	for _, it := range p.open((*item).isDate) {
		next, before := p.after(it), p.before(it)
		if !next.isName() && next.period == nil {
			next = p.after(next)
		}
		isBeside := isTime(next) || isTime(before) && it.isNext()
		if (isBeside || it.cost > 0 && it.column.IsDate()) && !before.is("each", "by", "most", "least") {
			p.date = it.column
			use(it)
			return
		}
	}
}

func (p *parser) isTheDate(it *item) bool { return it.column != nil && it.column == p.date }

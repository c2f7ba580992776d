package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// findBareMeasures reads the measures that have no cue: "revenue by region", "orders per month", "how much did we sell".
func (p *parser) findBareMeasures() bool {
	if p.sortedBy != nil {
		return true
	}
	for _, it := range p.open(func(it *item) bool { return !it.hasMeasure() && it.isFigure() }) {
		if !it.isColumn() || it.column.Role == plan.Metric || !p.isListed(it) {
			p.makeMeasure(it)
		}
	}
	columns := p.open((*item).isColumn)
	switch {
	case p.any((*item).hasMeasure), p.rank != nil, p.absent != nil:
	case len(columns) == 1 && p.has("breakdown"):
		p.give(p.find("breakdown"), countOf(columns[0].column.Table))
	case columns == nil:
		return p.findImpliedMeasure()
	}
	return true
}

var isListing = naming.AnyWord("show give find what pull fetch see")

// findImpliedMeasure is for a question that names no column and no term.
func (p *parser) findImpliedMeasure() bool {
	table := lists.Find(p.open((*item).isTable), func(it *item) bool { return !it.isQualifier && !it.isParticiple() })
	isNarrowed := p.where != nil || p.spans != nil
	isOverview := p.isReport && p.by == nil && p.last == nil && !p.asksWhich() && (table == nil || !isSale(table.table.Noun))
	switch {
	case p.has("how much"), isOverview, p.has("sold", "earned") && table == nil:
		p.items = append(p.items, &item{text: "."})
		return p.giveDefault(p.items[len(p.items)-1]) || p.last != nil
	case p.last != nil && (isNarrowed || p.by != nil): // it keeps the last measure
	case table == nil && p.by != nil && p.tested != nil: // "returns by month"
		p.makeMeasure(p.tested[0])
	case table == nil:
	case p.by != nil, p.last != nil, p.has("change", "fall", "versus", "greater"):
		p.makeMeasure(table)
	case isNarrowed && !p.asksWhich() && !isListing(p.items[0].gap): // "orders last month?"
		p.makeMeasure(table)
	}
	return true
}

// isListed tells "the name and price of each product" from "the fees of each country".
func (p *parser) isListed(it *item) bool {
	c, isMeasured := it.column, p.any((*item).hasMeasure)
	isEachRow := func(g group) bool {
		return g.home() != nil && p.reaches(g.home(), c.Table) && (g.column == nil || namesRows(g.column))
	}
	isShownBeside := func(other *item) bool {
		isRows := other.isTable() && !other.isQualifier && !other.isAside() && p.precedes(other, it)
		return (isRows || other.isColumn() && !other.isNumeric()) && p.reaches(other.home(), c.Table)
	}
	switch {
	case slices.ContainsFunc(p.by, isEachRow):
		return !isMeasured
	case !addsUp(c):
		return p.by == nil || isMeasured
	case isMeasured || p.by != nil:
		return false
	}
	return p.open(isShownBeside) != nil || p.asksWhich() && !p.has("sold", "earned") && p.spans == nil
}

// makeMeasure makes one of a name that has no cue. It leaves the item as it is if that cannot be done.
func (p *parser) makeMeasure(it *item) {
	switch {
	case it.hasMeasure():
	case it.term != nil:
		p.give(it, termOf(it.term))
	case it.isNumeric() && addsUp(it.column):
		p.give(it, measureOf(plan.Sum, it.column))
	case it.isNumeric() && isRate(it.column.Words):
		p.give(it, measureOf(plan.Average, it.column))
	case it.isNumeric():
		p.give(it, measureOf(either(p.chooser, plan.Sum, plan.Average), it.column))
	case it.isTable() && isMoneyTable(it.table.Noun) && slices.ContainsFunc(it.table.Columns, isMainAmount):
		amount := measureOf(plan.Sum, lists.Find(it.table.Columns, isMainAmount))
		p.give(it, either(p.chooser, amount, countOf(it.table)))
	case !it.isColumn() && it.home() != nil:
		p.give(it, countOf(it.home()))
	}
	it.isUsed = it.isUsed || it.hasMeasure() && !it.is("sold")
}

// giveDefault finds the measure of "how much did we sell?": the money of a table that is named, or else that of the sales.
func (p *parser) giveDefault(to *item) bool {
	var options []option[measure]
	offer := func(m measure, cost int) {
		if !slices.ContainsFunc(options, func(o option[measure]) bool { return o.value.isSame(m) }) {
			options = append(options, option[measure]{m, cost})
		}
	}
	offerNamed := func(name string, cost int) {
		for _, e := range p.names[keyOf(name)] {
			if e.term != nil {
				offer(termOf(e.term), cost)
			} else if e.column != nil && addsUp(e.column) {
				offer(measureOf(plan.Sum, e.column), cost+max(e.cost-costOfPart, 0))
			}
		}
	}
	for _, it := range those(p.items, func(it *item) bool { return it.isTable() || it.isTest() && it.home().Parents != nil }) {
		for _, c := range those(it.home().Having(plan.Amount), isMainAmount) {
			offer(measureOf(plan.Sum, c), 0)
		}
	}
	cost := 1
	if p.has("sold") && !p.has("how much") && !p.isReport { // what "sells best" is counted sooner than priced
		offerNamed("quantity", cost)
		cost++
	}
	if p.has("sold", "earned") || p.isReport {
		offerNamed("revenue", cost)
		offerNamed("sales", cost)
	}
	m, has := pick(p.chooser, options)
	if has {
		to.measure, to.isUsed = &m, !to.is("sold") // which still names the sales
	}
	return has
}

// collectMeasures takes each measure once, the ranked one last. Two must have an "and" between them.
func (p *parser) collectMeasures() bool {
	isLinked := true
	for _, it := range p.items {
		switch {
		case it.cue == "and" || it.cue == "versus":
			isLinked = true
		case !it.hasMeasure() || slices.ContainsFunc(p.measures, it.measure.isSame):
		case p.ranked != nil && it.measure.isSame(*p.ranked):
			p.showsRanked = p.showsRanked || it.measure != p.ranked || p.isAskedFor(it)
		case !isLinked:
			return false
		default:
			p.measures, isLinked = append(p.measures, *it.measure), false
		}
	}
	if p.ranked == nil {
		return true
	}
	isAlone := p.measures == nil
	ranked := *p.ranked
	ranked.Hidden = !p.showsRanked && !p.isReport && !p.has("how much")
	p.measures = append(p.measures, ranked)
	return isAlone || p.has("and") || p.subjectBefore(p.items[len(p.items)-1]) != nil
}

// isAskedFor holds for a measure that comes before what it ranks: "revenue by region, highest first".
func (p *parser) isAskedFor(it *item) bool {
	subject, before := lists.Find(p.items, p.isSubject), p.before(it)
	return subject == nil || p.precedes(it, subject) && before.cue != "most" && before.cue != "least"
}

package planner

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

var funcs = map[cue]plan.Func{"total": plan.Sum, "average": plan.Average, "most": plan.Highest, "least": plan.Lowest}

// findAggregates gives each cue such as "how many" its measure. Counts and totals go first, as one can be averaged.
func (p *parser) findAggregates() bool {
	for _, kinds := range [][]cue{{"count"}, {"total"}, {"average"}, {"most", "least"}, {"share", "fraction"}} {
		for _, it := range p.cues(kinds...) {
			var works bool
			switch it.cue {
			case "count":
				works = p.count(it)
			case "most", "least":
				works = p.isRanking(it) || p.aggregate(it)
			case "share", "fraction":
				works = p.has("change", "fall") || p.shareOf(it)
			default:
				works = p.aggregate(it)
			}
			if !works {
				return false
			}
		}
	}
	return true
}

// object returns the name that follows a cue, past any adjectives. If there is none, it returns the last of those, or nil.
func (p *parser) object(cue *item) (object *item) {
	for it := p.after(cue); it.text != ""; it = p.after(it) {
		switch isTaken := object == nil && it.isUsed && it.cue == ""; {
		case !it.isNext() && !isTaken:
			return object
		case p.standsBetween(cue, it):
		case it.hasMeasure(), it.isName() && !it.isQualifier && !p.isTheDate(it):
			return it
		case it.home() != nil:
			object = it
		default:
			return object
		}
	}
	return object
}

// standsBetween holds for what a cue reaches over, as in "the lowest and highest price" and "the average monthly revenue".
func (p *parser) standsBetween(cue, it *item) bool {
	before, next := p.before(it), p.after(it)
	isChained := it.cue == "and" && funcs[next.cue] != "" || funcs[it.cue] != "" && before.cue == "and"
	isAdverb := it.is("each") && it.text == next.text || it.part != "" && it.text == before.text && before != cue
	return isChained && funcs[cue.cue] != "" || isAdverb || it.is("distinct") || it.period != nil || it.cue == "not"
}

// subjectOf is object for a cue that may also follow its name: "order count", "on average".
func (p *parser) subjectOf(cue *item, fits func(*item) bool) *item {
	if object := p.object(cue); object != nil && fits(object) {
		return object
	}
	for it := p.before(cue); it.text != "" && it.text != "."; it = p.before(it) {
		if (!it.isUsed || it.measure != nil) && fits(it) {
			return it
		}
	}
	return nil
}

func (p *parser) give(cue *item, m measure, from ...*item) bool {
	cue.measure = &m
	use(append(from, cue)...)
	return true
}

func (p *parser) count(cue *item) bool {
	of := p.object(cue)
	if before := p.before(cue); of == nil && before.table != nil && cue.gap == "" {
		of = before
	}
	switch {
	case of == nil: // "and how many?"
		use(cue)
		p.showsRanked = true
		return p.last != nil || p.has("most", "least", "top", "bottom", "sold") || p.countAny(cue)
	case of.test != nil && p.last != nil && !of.isNext():
		use(cue)
		return lists.All(p.last.measures, func(m measure) bool { return m.Func == plan.Count }) && p.last.measures != nil
	case of.term != nil:
		return p.give(cue, termOf(of.term), of)
	case of.part != "" || of.measure != nil:
		return false
	case of.isNumeric() && !p.after(cue).is("distinct") && (addsUp(of.column) || cue.text == "how many"):
		return p.give(cue, measureOf(plan.Sum, of.column), of)
	case of.isNumeric() && !p.after(cue).is("distinct"): // "the number of the seat" is just its name
		use(cue)
		return true
	case of.column != nil && !p.isTheDate(of):
		return p.give(cue, measureOf(plan.Distinct, of.column), of)
	}
	return p.give(cue, p.numberOf(of), of)
}

// countAny counts the only table that a question is about, as in "how many are there in each country?".
func (p *parser) countAny(cue *item) bool {
	first := lists.Find(p.items, func(it *item) bool { return it.table != nil && !p.before(it).is("each", "by") })
	if first == nil {
		first = lists.Find(p.items, func(it *item) bool { return it.test != nil })
	}
	return first != nil && p.give(cue, countOf(first.home()), first)
}

// numberOf counts a table's rows. But "how many bikes were sold" is the quantity of their sales, or the number of those.
func (p *parser) numberOf(things *item) measure {
	t := things.home()
	tables := append(lists.Map(t.Children, func(j *plan.Join) *plan.Table { return j.From }), t)
	sales := lists.Find(tables, func(t *plan.Table) bool { return isSale(t.Noun) })
	isGoods := !isPerson(t.Noun) && (!isSale(t.Noun) || things.isTest())
	if sales == nil || !isGoods || !p.has("sold") || p.has("distinct") {
		return countOf(t)
	}
	if c := lists.Find(sales.Having(plan.Amount), func(c *plan.Column) bool { return isQuantity(c.Words) }); c != nil {
		return measureOf(plan.Sum, c)
	}
	return countOf(sales)
}

// aggregate reads a total, an average, a highest or a lowest value.
func (p *parser) aggregate(cue *item) bool {
	f := funcs[cue.cue]
	isExtreme := f == plan.Highest || f == plan.Lowest
	of := p.subjectOf(cue, func(it *item) bool {
		if it.hasMeasure() || it.term != nil || it.isNumeric() {
			return true
		} else if isExtreme {
			return it.isDate()
		}
		return it == p.object(cue) && !it.isColumn() && it.home() != nil
	})
	switch {
	case of == nil && f == plan.Sum:
		use(cue)
		cue.cue = "how much"
		p.showsRanked = true
		return true
	case of == nil:
		return false
	case of.measure != nil && f == plan.Sum: // "the total number of orders"
		use(cue)
		return true
	case of.measure != nil, of.term != nil && f != plan.Sum:
		p.makeMeasure(of)
		use(cue)
		return f == plan.Average && p.average(cue, of)
	case of.term != nil:
		return p.give(cue, termOf(of.term), of)
	case of.column == nil:
		return p.ofTable(cue, of, f)
	case of.column.Role == plan.Metric && f != plan.Sum:
		return strings.Contains(of.column.Words, string(f)) && p.give(cue, measureOf(f, of.column), of)
	}
	p.give(cue, measureOf(f, of.column), of)
	// "The average price and cost"
	for last := of; p.precedes(cue, of) && p.after(last).is("and"); {
		if last = p.after(p.after(last)); last.isUsed || !last.isNumeric() {
			break
		}
		p.give(last, measureOf(f, last.column))
	}
	return f != plan.Average || p.averagePer(cue, of.column)
}

// averagePer tells the average of a column for each group from the average of each group's total.
func (p *parser) averagePer(cue *item, c *plan.Column) bool {
	switch unit := p.unitOf(cue); {
	case unit == nil:
	case unit.table == c.Table:
		use(unit)
		use(those([]*item{p.beforeAdjectives(unit)}, func(it *item) bool { return it.is("each") })...)
	case !addsUp(c):
	case unit.isTable() && isSale(unit.table.Noun) || either(p.chooser, !unit.isTable(), unit.isTable()):
		cue.measure.Func = plan.Sum
		return p.average(cue, cue)
	}
	return true
}

// ofTable reads "total sales" and "the average order", which name no column.
func (p *parser) ofTable(cue, of *item, f plan.Func) bool {
	var options []option[measure]
	t := of.home()
	for _, c := range those(t.Having(plan.Amount), isMainAmount) {
		if isMoneyTable(t.Noun) || f == plan.Average {
			options = append(options, option[measure]{measureOf(f, c), 0})
		} else {
			options = append(options, option[measure]{measureOf(f, c), 1})
		}
	}
	if isPer := p.unitOf(cue) != nil; f == plan.Average && isPer && of.isPlural() { // "average orders per customer"
		return p.give(cue, countOf(t), of) && p.average(cue, cue)
	} else if f == plan.Sum && (options == nil || !isMoneyTable(t.Noun)) {
		options = append(options, option[measure]{countOf(t), 0})
	}
	m, has := pick(p.chooser, options)
	return has && p.give(cue, m, of)
}

// unitOf returns the table or the part of time that an average is per, as in "per order" or "order value", or nil.
func (p *parser) unitOf(it *item) *item {
	return lists.Find(p.items, func(other *item) bool {
		before := p.beforeAdjectives(other)
		isEach := before.is("each") && !other.isQualifier && (p.precedes(it, other) || it.text == "on average")
		isPer := isEach && (before.text == "per" || isSale(other.text) || before.text == other.text) // or "monthly"
		isUnit := other.table != nil || other.part != "" && other.part != plan.QuarterNumber && !p.isFiscal
		return isUnit && !other.isUsed && (isPer || other.isQualifier && before.cue == "average" && isSale(other.table.Noun))
	})
}

// average divides an item's measure by the number of some table's rows, or of the days or months that it has.
func (p *parser) average(cue, it *item) bool {
	unit := p.unitOf(cue)
	if unit == nil || unit.isTable() && (unit.table.Key == nil || it.measure.isSame(countOf(unit.table))) {
		return false
	}
	if before := p.beforeAdjectives(unit); before.is("each") {
		use(before)
	}
	use(unit)
	it.measure.per = &group{table: unit.table, part: unit.part}
	return true
}

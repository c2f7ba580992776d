package planner

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

var funcs = map[cue]plan.Func{"total": plan.Sum, "average": plan.Average, "most": plan.Highest, "least": plan.Lowest}

// findAggregates gives each cue such as "how many" its measure. Counts and totals go first, as one can be averaged.
func (p *parser) findAggregates() bool {
	for _, kinds := range [][]cue{{"count"}, {"total"}, {"average"}, {"most", "least"}, {"share", "fraction"}} {
		for _, it := range p.open(func(it *item) bool { return it.is(kinds...) }) {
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
	for it := p.after(cue); it.text != "" && (it.isNext() || object == nil && it.isUsed && it.cue == ""); it = p.after(it) {
		switch {
		case it.measure != nil && funcs[it.cue] != "" && funcs[cue.cue] != "" && p.before(it).cue == "and":
		case it.measure != nil, it.isName() && !it.isQualifier && !p.isTheDate(it) && (it.part == "" || p.before(it) == cue || it.text != p.before(it).text):
			return it
		case it.home() != nil:
			object = it
		case it.is("and") && funcs[p.after(it).cue] != "" && funcs[cue.cue] != "", funcs[it.cue] != "" && p.before(it).cue == "and":
		case it.is("each") && it.text == p.after(it).text, it.part != "" && it.text == p.before(it).text: // "monthly"
		case !it.is("distinct") && it.period == nil && it.cue != "not":
			return object
		}
	}
	return object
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
	case of == nil && p.after(cue).is("sold"): // "how many were sold"
		use(cue)
		p.showsRanked = true
		return true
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
	case of.isNumeric() && !p.after(cue).is("distinct") && of.column.Role != plan.Level:
		return p.give(cue, measureOf(plan.Sum, of.column), of)
	case of.isNumeric() && !p.after(cue).is("distinct"): // "the number of cylinders" is just its name
		use(cue)
		return true
	case of.column != nil && !p.isTheDate(of):
		return p.give(cue, measureOf(plan.Distinct, of.column), of)
	}
	if sold, has := p.soldOf(of); has {
		return p.give(cue, sold, of)
	}
	return p.give(cue, countOf(of.home()), of)
}

// countAny counts the only table that a question is about, as in "how many are there in each country?".
func (p *parser) countAny(cue *item) bool {
	first := lists.Find(p.items, func(it *item) bool { return it.table != nil && !p.before(it).is("each", "by") })
	if first == nil {
		first = lists.Find(p.items, func(it *item) bool { return it.test != nil })
	}
	return first != nil && p.give(cue, countOf(first.home()), first)
}

// soldOf reads "how many bikes were sold" as the quantity of their sales, or else as the number of those.
func (p *parser) soldOf(goods *item) (m measure, has bool) {
	t := goods.home()
	if t == nil || !p.has("sold") || p.has("distinct") || isPerson(t.Noun) || isSale(t.Noun) && goods.test == nil {
		return m, false
	}
	tables := append(lists.Map(t.Children, func(j *plan.Join) *plan.Table { return j.From }), t)
	sales := lists.Find(tables, func(t *plan.Table) bool { return isSale(t.Noun) })
	if sales == nil {
		return m, false
	}
	if c := lists.Find(sales.Having(plan.Amount), func(c *plan.Column) bool { return isQuantity(c.Words) }); c != nil {
		return measureOf(plan.Sum, c), true
	}
	return countOf(sales), true
}

// aggregate reads a total, an average, a highest or a lowest value.
func (p *parser) aggregate(cue *item) bool {
	f := funcs[cue.cue]
	isExtreme := f == plan.Highest || f == plan.Lowest
	of := p.subjectOf(cue, func(it *item) bool {
		return it.measure != nil || it.term != nil || it.isNumeric() || isExtreme && it.column != nil && (it.column.IsDate() || isYear(it.column)) ||
			it == p.object(cue) && it.home() != nil && it.column == nil && !isExtreme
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
	if per := p.unitOf(cue); f == plan.Average && of.column.Role == plan.Amount && per != nil && per.table != of.column.Table {
		if per.table != nil && isSale(per.table.Noun) || either(p.chooser, per.part != "", per.part == "") {
			cue.measure.Func = plan.Sum
			return p.average(cue, cue)
		}
	} else if f == plan.Average && per != nil && per.table == of.column.Table {
		use(per, p.before(per))
	}
	// "The average price and cost"
	for link := p.after(of); link.is("and") && p.after(link).isNumeric() && !p.after(link).isUsed && p.precedes(cue, of); link = p.after(p.after(link)) {
		p.give(p.after(link), measureOf(f, p.after(link).column))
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
		before := p.before(other)
		isEach := before.is("each") && !other.isQualifier && (p.precedes(it, other) || p.precedes(other, it) && it.text == "on average")
		isPer := isEach && (before.text == "per" || isSale(other.text) || before.text == other.text) // or "monthly"
		isUnit := other.table != nil || other.part != "" && other.part != plan.QuarterNumber && !p.isFiscal
		return isUnit && !other.isUsed && (isPer || other.isQualifier && before.cue == "average" && isSale(other.table.Noun))
	})
}

// average divides an item's measure by the number of some table's rows, or of the days or months that it has.
func (p *parser) average(cue, it *item) bool {
	unit := p.unitOf(cue)
	if unit == nil || unit.table != nil && (unit.table.Key == nil || unit.table == it.measure.table && it.measure.Func == plan.Count) {
		return false
	}
	if before := p.before(unit); before.is("each") {
		use(before)
	}
	use(unit)
	it.measure.per = &group{table: unit.table, part: unit.part}
	return true
}

// makeMeasure makes one of a name that has no cue. It leaves the item as it is if that cannot be done.
func (p *parser) makeMeasure(it *item) {
	switch {
	case it.measure != nil:
	case it.term != nil:
		p.give(it, termOf(it.term))
	case it.isNumeric() && it.column.Role == plan.Level:
		p.give(it, measureOf(plan.Average, it.column))
	case it.isNumeric():
		p.give(it, measureOf(plan.Sum, it.column))
	case it.table != nil && isMoneyTable(it.table.Noun) && slices.ContainsFunc(it.table.Columns, isMainAmount):
		amount := measureOf(plan.Sum, lists.Find(it.table.Columns, isMainAmount))
		p.give(it, either(p.chooser, amount, countOf(it.table)))
	case it.column == nil && it.home() != nil:
		p.give(it, countOf(it.home()))
	}
	it.isUsed = it.isUsed || it.measure != nil
}

// giveDefault finds the measure of "how much did we sell?", which names none.
func (p *parser) giveDefault(to *item) bool {
	var options []option[measure]
	add := func(m measure, cost int) {
		if !slices.ContainsFunc(options, func(o option[measure]) bool { return o.value.isSame(m) }) {
			options = append(options, option[measure]{m, cost})
		}
	}
	for _, it := range p.items {
		if it.home() != nil && it.home().Parents != nil || it.table != nil {
			for _, c := range those(it.home().Having(plan.Amount), isMainAmount) {
				add(measureOf(plan.Sum, c), 0)
			}
		}
	}
	isOfGoods := p.has("sold") && !p.has("how much") && !p.isReport
	for _, name := range []string{"quantity", "revenue", "sales"} {
		for _, e := range p.names[keyOf(name)] {
			cost := 1 + max(e.cost-costOfPart, 0)
			if name == "quantity" != isOfGoods {
				cost++
			}
			switch {
			case !p.has("sold", "earned") && !p.isReport, name == "quantity" && !isOfGoods:
			case e.term != nil:
				add(termOf(e.term), cost)
			case e.column != nil && (e.column.Role == plan.Amount || e.column.Role == plan.Metric):
				add(measureOf(plan.Sum, e.column), cost)
			}
		}
	}
	m, has := pick(p.chooser, options)
	if has && to.is("sold") {
		to.measure = &m // and it still names the sales
		return true
	}
	return has && p.give(to, m)
}

// shareOf reads "what percentage of orders" and "the return rate".
func (p *parser) shareOf(cue *item) bool {
	of := p.subjectOf(cue, func(it *item) bool { return it.isFigure() || it.table != nil || it.test != nil })
	if before := p.before(cue); before.test != nil && cue.gap == "" && (of == nil || !p.after(cue).isNext()) {
		of = &item{sense: sense{table: before.home()}}
	}
	if of == nil {
		return false
	}
	if of.table != nil {
		p.give(of, countOf(of.table))
	}
	if p.makeMeasure(of); of.measure.Func == plan.Average || of.measure.Func == plan.Highest || of.measure.Func == plan.Lowest {
		return false
	}
	m := *of.measure
	of.measure, m.share = nil, plan.Share
	if cue.cue == "fraction" {
		m.share = plan.Fraction
	}
	return p.give(cue, m)
}

var isPredicate = anyOf("is are was were get got do does did come comes came have has had")

// findShare tells the part from the whole. With no filter for a part, it is each group's share.
func (p *parser) findShare() bool {
	at := slices.IndexFunc(p.measures, func(m measure) bool { return m.share != "" })
	if at < 0 {
		return true
	}
	var options []option[*item]
	for i, it := range slices.Compact(slices.Clone(p.tested)) {
		cost := 1 + min(1, len(slices.Compact(slices.Clone(p.tested)))-1-i)
		if isPredicate(it.gap) || p.after(it).measure != nil && p.after(it).measure.share != "" {
			cost = 0
		}
		options = append(options, option[*item]{it, cost})
	}
	if p.by != nil && p.listed == nil {
		options = append(options, option[*item]{nil, 2})
	}
	part, has := pick(p.chooser, options)
	for i, it := range slices.Backward(p.tested) {
		if it == part {
			p.measures[at].part = append(p.measures[at].part, p.where[i])
			p.where = slices.Delete(p.where, i, i+1)
		}
	}
	p.listed = nil
	return has && p.absent == nil
}

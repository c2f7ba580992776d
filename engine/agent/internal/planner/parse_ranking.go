package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// usualTop is how many "the top customers" are.
const usualTop = 10

// isSubject holds for a name that a question could be asking for.
func (p *parser) isSubject(it *item) bool {
	before, next := p.before(it), p.after(it)
	if before.isQualifier {
		before = p.before(before)
	}
	if it.isUsed || !it.isName() || it.isFigure() || before.is("each", "by") {
		return false
	}
	return !it.isQualifier || before.cue == "which" || next.isUsed || next.isFigure() // "which product costs"
}

// subjectBefore returns the first name before an item that the question asks for, or nil.
func (p *parser) subjectBefore(limit *item) *item {
	return lists.Find(p.items, func(it *item) bool {
		isAsked := !it.isAside() || p.before(it).isName() || p.before(it).cue == "which"
		return p.isSubject(it) && p.precedes(it, limit) && isAsked && !it.isParticiple()
	})
}

// subjectAfter returns the last name of "the three most expensive products", or nil.
func (p *parser) subjectAfter(cue *item) *item {
	for it := p.after(cue); it.text != "" && it.gap == "" && !it.is("by", "each", "and"); it = p.after(it) {
		if p.isSubject(it) && !it.isQualifier && (!it.isColumn() || !it.column.IsDate()) {
			return it
		}
	}
	return nil
}

// isRanking tells "the product with the highest price" from "the highest price".
func (p *parser) isRanking(cue *item) bool {
	object := p.object(cue)
	isOfColumn := object != nil && object.isColumn() && !object.hasMeasure() && (!p.isSubject(object) || object.isDate())
	isChained := p.before(cue).cue == "and" || p.after(cue).is("and")
	return p.subjectBefore(cue) != nil || p.subjectAfter(cue) != nil || !isOfColumn && !isChained
}

// findRanking reads what is ranked or sorted, by what, and how many stay.
func (p *parser) findRanking() bool {
	ends, sorts := p.cues("most", "least", "top", "bottom"), p.cues("sorted", "ranked", "descending", "ascending")
	var subject *item
	switch {
	case len(ends) > 2, len(ends) == 2 && !ends[0].is("top"), ends != nil && p.having != nil:
		return false
	case ends != nil:
		last := ends[len(ends)-1]
		subject = cmp.Or(p.subjectBefore(last), p.subjectAfter(last), p.subjectAfter(ends[0]))
		p.rank = &plan.Rank{Top: p.topOf(ends[0], subject), Lowest: last.is("least", "bottom")}
	case sorts != nil:
		subject = cmp.Or(p.subjectBefore(sorts[0]), p.subjectAfter(sorts[0]), lists.Find(p.items, p.isSubject))
		p.rank = &plan.Rank{Lowest: p.has("ascending") || !p.has("ranked", "descending")}
	default:
		return true
	}
	by := p.rankedBy(subject, slices.Concat(ends, sorts))
	use(slices.Concat(ends, sorts)...)
	return p.rankBy(by, subject)
}

func (p *parser) rankBy(by, subject *item) bool {
	isPlainOrder := p.rank.Top == 0 && p.rank.Lowest // which a result has anyway, by its first column
	switch {
	case by == nil && p.last != nil && p.last.measures != nil:
		return p.rank.Top > 0
	case by == nil:
		p.rank = nil
		return isPlainOrder && p.any(func(it *item) bool { return strings.Contains(it.text, "alphabet") })
	case !by.hasMeasure() && by.isColumn() && p.ranksRows(by, subject):
		use(by)
		p.sortedBy = &group{column: by.column, hidden: p.rank.Top <= 1 || p.namesColumns()}
		return true
	case !by.hasMeasure() && (by.isColumn() && !by.isNumeric() || by.part != ""):
		use(by)
		p.rank = nil
		first := p.after(p.find("each", "by"))
		return isPlainOrder && first.column == by.column && first.part == by.part
	}
	p.makeMeasure(by)
	if !by.hasMeasure() || p.ranked != nil && !p.ranked.isSame(*by.measure) {
		return false
	}
	p.ranked = by.measure
	p.showsRanked = p.showsRanked || p.rank.Top != 1 && !p.namesColumns()
	return true
}

// namesColumns reports whether the question says which columns of a table it wants.
func (p *parser) namesColumns() bool {
	return slices.ContainsFunc(p.open(p.isSubject), func(it *item) bool {
		return it.isColumn() && (p.after(it).isTable() || p.after(it).is("and") || it.column == it.column.Table.Name())
	})
}

// topOf reads how many rows stay.
func (p *parser) topOf(end, subject *item) int {
	for _, it := range p.open((*item).isNumber) {
		isBeside := p.after(it) == end || p.before(it) == end || p.after(it) == subject || p.before(it).cue == "which"
		if n, err := strconv.Atoi(it.number); err == nil && n > 0 && isBeside {
			use(it)
			return n
		}
	}
	if subject != nil && subject.isPlural() && p.precedes(end, subject) {
		return usualTop
	}
	return 1
}

var isOfNumber, isOfSize = naming.AnyWord("most least fewest"), naming.AnyWord("top bottom biggest largest smallest")

// rankedBy returns what a ranking goes by, or nil: that after "by", that after its cue, or else the last figure there is.
func (p *parser) rankedBy(subject *item, cues []*item) *item {
	isKey := func(it *item) bool { return it != subject && (it.isFigure() || !it.isUsed && it.isDate()) }
	isCounted := func(it *item) bool { return it != subject && (it.isPlural() && !it.isUsed || it.isTest()) }
	for _, by := range p.cues("by") {
		object := cmp.Or(p.object(by), &item{})
		if isKey(object) || isCounted(object) && subject != nil && !object.isTest() && !p.after(object).isTest() {
			use(by)
			return object
		}
	}
	for _, cue := range slices.Backward(cues) {
		object := cmp.Or(p.object(cue), &item{isUsed: true})
		isSort := cue.is("sorted", "ranked", "descending", "ascending")
		switch {
		case isKey(object), isSort && !object.isUsed && !object.isTable() && object != subject:
			return object
		case object.isTable() && p.after(object).isFigure() && p.after(object).gap == "": // "the most sales revenue"
			return p.after(object)
		case isCounted(object) && isOfNumber(cue.text) && p.subjectBefore(cue) != nil:
			p.give(object, p.numberOf(object))
			return object
		}
	}
	if often := p.find("often"); often != nil && subject != nil {
		return p.countFor(often, subject)
	}
	if keys := those(p.items, isKey); keys != nil {
		return keys[len(keys)-1]
	}
	verb := cmp.Or(p.find("sold", "earned"), lists.Find(p.open((*item).isTable), (*item).isParticiple))
	if verb == nil && subject != nil && isOfSize(cues[0].text) { // "our biggest customers" are those with the most revenue
		verb = &item{sense: sense{cue: "earned"}, text: "."}
		p.items = append(p.items, verb)
	}
	if verb != nil && (p.last == nil || p.last.measures == nil) && p.giveDefault(verb) {
		return verb
	}
	return nil
}

// countFor counts the rows in which a subject occurs, for "the most common".
func (p *parser) countFor(often, subject *item) *item {
	var options []option[*plan.Table]
	for _, it := range p.open(func(it *item) bool { return it.isTable() && it != subject }) {
		options = append(options, option[*plan.Table]{it.table, 0})
	}
	if subject.isColumn() && !subject.column.Unique {
		options = append(options, option[*plan.Table]{subject.column.Table, 0})
	} else if subject.home() != nil {
		for _, j := range subject.home().Children {
			options = append(options, option[*plan.Table]{j.From, costOfJoin})
		}
	}
	table, has := pick(p.chooser, options)
	if !has {
		return nil
	}
	p.give(often, countOf(table))
	return often
}

// ranksRows reports whether a column ranks single rows, and not groups by its total or its average.
func (p *parser) ranksRows(by, subject *item) bool {
	c := by.column
	switch {
	case subject == nil || subject.home() == nil || c.Role == plan.Metric || p.any((*item).hasMeasure):
		return false
	case !by.isNumeric():
		return true
	}
	isOfRows := slices.ContainsFunc(p.open(p.isSubject), func(it *item) bool {
		if it.isColumn() {
			return it.column.Table == c.Table && namesRows(it.column)
		}
		return it.table == c.Table && (it == subject || !it.isQualifier && it.isNext())
	})
	isOfParent := subject.home() != c.Table && p.reaches(subject.home(), c.Table)
	return isOfRows || isOfParent || !addsUp(c) && either(p.chooser, true, false)
}

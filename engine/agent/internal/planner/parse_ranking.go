package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

var isOfNumber = anyOf("most least fewest")

// usualTop is how many "the top customers" are.
const usualTop = 10

// isSubject holds for a name that a question could be asking for.
func (p *parser) isSubject(it *item) bool {
	before := p.before(it)
	if before.isQualifier {
		before = p.before(before)
	}
	isGroup := before.is("each") || before.is("by")
	return !it.isUsed && it.isName() && !it.isFigure() && !isGroup && (!it.isQualifier || before.cue == "which" || p.after(it).isUsed || p.after(it).isFigure())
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
		if p.isSubject(it) && !it.isQualifier && (it.column == nil || !it.column.IsDate()) {
			return it
		}
	}
	return nil
}

// isRanking tells "the product with the highest price" from "the highest price".
func (p *parser) isRanking(cue *item) bool {
	object := p.object(cue)
	isOfColumn := object != nil && object.column != nil && object.measure == nil && !p.isSubject(object) || object != nil && object.column != nil && object.column.IsDate()
	return p.subjectBefore(cue) != nil || p.subjectAfter(cue) != nil || !isOfColumn && p.before(cue).cue != "and" && !p.after(cue).is("and")
}

// findRanking reads what is ranked or sorted, by what, and how many stay.
func (p *parser) findRanking() bool {
	ends := p.open(func(it *item) bool { return it.is("most", "least", "top", "bottom") })
	sorts := p.open(func(it *item) bool { return it.is("sorted", "ranked", "descending", "ascending") })
	if ends == nil && sorts == nil {
		return true
	}
	isLowest := func(it *item) bool { return it.cue == "least" || it.cue == "bottom" }
	cue := slices.Concat(ends, sorts)[max(len(ends)-1, 0)]
	rank := &plan.Rank{Lowest: slices.ContainsFunc(ends, isLowest) || ends == nil && !p.has("ranked", "descending")}
	if len(ends) > 2 || len(ends) == 2 && !ends[0].is("top") || p.having != nil && ends != nil {
		return false
	}
	if ends == nil && p.has("ascending") {
		rank.Lowest = true
	}
	subject := cmp.Or(p.subjectBefore(cue), p.subjectAfter(cue))
	if ends == nil {
		subject = cmp.Or(subject, lists.Find(p.items, p.isSubject))
	} else {
		subject = cmp.Or(subject, p.subjectAfter(ends[0]))
		rank.Top = p.topOf(ends[0], subject)
	}
	by := p.rankedBy(cue, subject, slices.Concat(ends, sorts))
	use(slices.Concat(ends, sorts)...)
	p.rank = rank
	switch {
	case by == nil:
		return rank.Top > 0 && (p.last != nil && p.last.measures != nil) || p.rankByName(subject)
	case by.measure == nil && by.column != nil && p.ranksRows(by, subject):
		use(by)
		p.by = []group{{column: by.column, hidden: rank.Top <= 1 || p.namesColumns()}}
		return true
	case by.measure == nil && (by.column != nil && !by.isNumeric() || by.part != ""): // the usual order is that of the groups
		p.rank, by.isUsed = nil, true
		first := lists.Find(p.items, func(it *item) bool { return p.before(it).is("each", "by") })
		return rank.Top == 0 && rank.Lowest && first != nil && first.column == by.column && first.part == by.part
	}
	p.makeMeasure(by)
	p.showsRanked = p.showsRanked || rank.Top != 1 && !p.namesColumns()
	isOther := p.ranked != nil && by.measure != nil && !p.ranked.isSame(*by.measure)
	p.ranked = by.measure
	return by.measure != nil && !isOther
}

// rankByName reads "alphabetically", which is the order that a list has anyway.
func (p *parser) rankByName(subject *item) bool {
	isUsual := p.rank.Top == 0 && p.rank.Lowest && subject != nil &&
		slices.ContainsFunc(p.items, func(it *item) bool { return strings.Contains(it.text, "alphabet") })
	p.rank = nil
	return isUsual
}

// namesColumns reports whether the question says which columns of a table it wants.
func (p *parser) namesColumns() bool {
	return slices.ContainsFunc(p.open(p.isSubject), func(it *item) bool {
		return it.column != nil && p.after(it).table != nil || it.column != nil && (it.column == it.column.Table.Name() || p.after(it).is("and"))
	})
}

// topOf reads how many rows stay.
func (p *parser) topOf(end, subject *item) int {
	for _, it := range p.open(func(it *item) bool { return it.number != "" }) {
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

// rankedBy returns what a ranking goes by: that after "by", that after its cue, or else the only figure there is.
func (p *parser) rankedBy(cue, subject *item, cues []*item) *item {
	isFigure := func(it *item) bool {
		return it != nil && it != subject && (it.isFigure() || !it.isUsed && it.column != nil && (it.column.IsDate() || isYear(it.column)))
	}
	isCounted := func(it *item) bool {
		return it != nil && it != subject && (it.table != nil && it.isPlural() && !it.isUsed || it.test != nil)
	}
	for _, by := range p.open(func(it *item) bool { return it.is("by") }) {
		if object := p.object(by); isFigure(object) || isCounted(object) && object.test == nil && subject != nil && p.after(object).test == nil {
			use(by)
			if next := p.after(cue); next.is("sold") {
				use(next)
			}
			return object
		}
	}
	for _, other := range slices.Backward(cues) {
		object := p.object(other)
		isSortKey := !other.is("most", "least", "top", "bottom") && object != nil && !object.isUsed && object != subject && object.table == nil
		if isFigure(object) || isCounted(object) && p.subjectBefore(other) != nil && isOfNumber(other.text) || isSortKey {
			if sold, has := p.soldOf(object); has && isCounted(object) {
				p.give(object, sold)
			} else if object.table != nil {
				p.give(object, countOf(object.table))
			}
			return object
		}
	}
	if often := p.find("often"); often != nil && subject != nil {
		return p.countFor(often, subject)
	}
	if figures := those(p.items, isFigure); figures != nil {
		return figures[len(figures)-1]
	}
	to := cmp.Or(p.find("sold", "earned"), lists.Find(p.open(func(it *item) bool { return it.table != nil }), (*item).isParticiple))
	if to != nil && (p.last == nil || p.last.measures == nil) && p.giveDefault(to) {
		return to
	}
	return nil
}

// countFor counts the rows in which a subject occurs.
func (p *parser) countFor(often, subject *item) *item {
	var options []option[*plan.Table]
	for _, it := range p.open(func(it *item) bool { return it.table != nil && it != subject }) {
		options = append(options, option[*plan.Table]{it.table, 0})
	}
	if subject.column != nil && !subject.column.Unique {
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
	case subject == nil || subject.home() == nil || c.Role == plan.Metric:
		return false
	case slices.ContainsFunc(p.items, func(it *item) bool { return it.measure != nil }):
		return false
	case !by.isNumeric():
		return true
	}
	isOfRows := slices.ContainsFunc(p.open(p.isSubject), func(it *item) bool {
		return it.table == c.Table && (it == subject || !it.isQualifier && it.isNext()) ||
			it.column != nil && it.column.Table == c.Table && (it.column.Unique || it.column == c.Table.Name())
	})
	isOfParent := subject.home() != c.Table && p.reaches(subject.home(), c.Table)
	return isOfRows || isOfParent || c.Role == plan.Level && either(p.chooser, true, false)
}

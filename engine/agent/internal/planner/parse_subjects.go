package planner

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

func (p *parser) takeGroup(it *item) {
	use(it)
	isFiscal := p.isFiscal || p.last != nil && len(p.last.spans) > 0 && p.last.spans[0].fiscal != nil
	isFiscal = isFiscal && (it.part == plan.YearNumber || it.part == plan.QuarterNumber)
	p.addGroup(group{column: it.column, table: it.table, part: it.part, isFiscal: isFiscal})
}

// findGroups reads what follows "by" and "each".
func (p *parser) findGroups() bool {
	for _, cue := range p.cues("by", "each") {
		it := p.object(cue)
		if it != nil && p.isMerePreposition(cue, it) {
			use(cue)
			it.isUsed = it.isUsed || it.isColumn()
			continue
		}
		for it != nil && !it.isUsed && it.isName() && it.term == nil {
			use(cue)
			p.takeGroup(it)
			link := p.after(it)
			if it = p.object(link); link.text != "and" || it != nil && it.isFigure() {
				break
			}
		}
	}
	if p.rank != nil && p.rank.Top > 0 {
		p.rank.Within = len(p.by)
	}
	return true
}

// isMerePreposition holds for "bought by dealers", "across all stores" and "the country of each customer".
func (p *parser) isMerePreposition(cue, object *item) bool {
	before := p.before(cue)
	switch {
	case !object.isTable():
		return object.isTest() || object.isColumn() && (object.isUsed || cue.text == "across" && object.gap == "all")
	case cue.text == "across" && p.any(func(it *item) bool { return it.hasMeasure() && it.measure.table == object.table }):
		return true
	case object.isPlural() && (object.gap == "all" || cue.is("by") && p.isTested(object.table)):
		return true
	}
	return cue.gap == "of" && before.isColumn() && !before.isFigure()
}

// findSubjects reads the names that have no cue: what a list shows, or what is ranked.
func (p *parser) findSubjects() bool {
	isGrouped := p.by != nil
	shown := p.shownNames()
	first := lists.Find(p.items, (*item).hasMeasure)
	for _, it := range shown {
		// "Show the country and its revenue", or a sentence that lists the columns once more
		isAdded := p.has("and") && (p.precedes(it, first) || p.sentenceOf(it) > p.sentenceOf(first))
		if p.asksForRows() || p.has("breakdown", "versus") || isAdded {
			p.takeGroup(it)
		} else if it.isColumn() && p.before(it).is("to") && strings.HasSuffix(it.text, "s") && !it.column.HasNulls {
			use(it) // "paid to vendors", as every row is
			p.within = append(p.within, it.column.Table)
		}
	}
	if p.rank != nil && p.rank.Within > 0 && p.rank.Within == len(p.by) { // "the top 3 by region" has nothing else to rank
		p.rank.Within--
	}
	if p.sortedBy != nil {
		return p.addSortKey(*p.sortedBy)
	}
	// "Which countries" wants each once, and "the countries of our customers" one for each of those.
	isKind := func(g group) bool { return g.column != nil && g.column.Role == plan.Category }
	isOwner := func(it *item) bool { return it.isTable() && it.isNext() && it.gap != "" }
	p.distinct = p.measures == nil && p.rank == nil && lists.All(p.by, isKind) && !p.any(isOwner)
	return p.measures != nil || !isGrouped || shown != nil || p.last != nil
}

func (p *parser) asksForRows() bool {
	return p.measures == nil || p.rank != nil || p.having != nil || p.asksWhich()
}

// addSortKey puts the column that ranks a list last. It stays shown if the list has it anyway.
func (p *parser) addSortKey(key group) bool {
	if p.by == nil {
		return false
	}
	if at := slices.IndexFunc(p.by, func(g group) bool { return g.column == key.column }); at >= 0 {
		key.hidden, p.by = false, slices.Delete(p.by, at, at+1)
	}
	p.by = append(p.by, key)
	return true
}

// shownNames returns the unused columns and parts, and the tables whose rows are asked for by name.
func (p *parser) shownNames() []*item {
	names := p.open(func(it *item) bool { return it.isColumn() || it.part != "" })
	for i, it := range p.open(func(it *item) bool { return it.isTable() && !it.isParticiple() }) {
		isOwn := func(other *item) bool { return other.isColumn() && other.home() == it.table && !other.isNumeric() }
		own := lists.Find(names, isOwn)
		isSpelledOut := own != nil && p.sentenceOf(own) > p.sentenceOf(it) // "Which customers…? Give their emails."
		if i == 0 && p.isAskedFirst(it, names) && !isSpelledOut || own == nil && p.isAdded(it) {
			names = slices.Insert(names, 0, it)
		}
	}
	return names
}

// isAskedFirst holds for the customers of "which customers, with their country", and not of "the country of our customers".
func (p *parser) isAskedFirst(table *item, names []*item) bool {
	before := p.before(table)
	if before.isTest() {
		before = p.before(before)
	}
	switch {
	case !p.asksForRows(), table.isQualifier && p.isGrouped(table.table):
		return false
	case p.last != nil && p.rank == nil && (p.last.measures != nil || p.where != nil):
		return false
	case names == nil:
		return !table.isAside() || !before.isColumn() && before.term == nil
	}
	return p.precedes(table, names[0]) && !table.isAside() && !table.isQualifier && p.after(table) != names[0]
}

// isAdded holds for a table that stands in a list with "and".
func (p *parser) isAdded(table *item) bool {
	before, next := p.before(table), p.after(table)
	isLinked := before.is("and") && before.text != "." || next.is("and") && p.after(next).hasMeasure()
	return isLinked && !table.isQualifier && !table.isAside() && !before.isTest()
}

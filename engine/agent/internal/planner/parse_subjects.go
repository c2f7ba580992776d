package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

func (p *parser) groupOf(it *item) group {
	use(it)
	isFiscal := p.isFiscal || p.last != nil && len(p.last.spans) > 0 && p.last.spans[0].fiscal != nil
	isFiscal = isFiscal && (it.part == plan.YearNumber || it.part == plan.QuarterNumber)
	return group{column: it.column, table: it.table, part: it.part, isFiscal: isFiscal}
}

// findGroups reads what follows "by" and "each".
func (p *parser) findGroups() bool {
	ranked := p.by // the column that ranks a list comes last
	p.by = nil
	for _, cue := range p.open(func(it *item) bool { return it.is("by", "each") }) {
		it := p.object(cue)
		switch {
		case it == nil:
			continue
		case it.test != nil || it.isUsed && it.column != nil:
			use(cue) // "bought by dealers"
			continue
		case it.table != nil && it.isPlural() && (cue.is("by") && p.before(cue).text != "" && p.isTested(it.table) || it.gap == "all"),
			it.table != nil && cue.gap == "of" && p.before(cue).column != nil && !p.before(cue).isFigure():
			use(cue)
			continue
		}
		for it != nil && !it.isUsed && it.isName() && it.term == nil {
			use(cue)
			p.addGroup(p.groupOf(it))
			link := p.after(it)
			if it = p.object(link); !link.is("and") || link.text != "and" || it != nil && it.isFigure() {
				break
			}
		}
	}
	if p.rank != nil && p.rank.Top > 0 {
		p.rank.Within = len(p.by)
	}
	p.by = append(p.by, ranked...)
	return true
}

func (p *parser) isTested(t *plan.Table) bool {
	return slices.ContainsFunc(p.where, func(f plan.Filter) bool { return homeOf(f) == t })
}

// findSubjects reads the names that have no cue: what a list shows, what is ranked, and bare measures.
func (p *parser) findSubjects() bool {
	var ranked []group
	if p.rank != nil && p.ranked == nil && len(p.by) > 0 && (p.last == nil || p.last.measures == nil) {
		ranked, p.by = slices.Clone(p.by[len(p.by)-1:]), p.by[:len(p.by)-1]
	}
	isGrouped := len(p.by) > 0
	if ranked == nil && !p.findBareMeasures() {
		return false
	}
	if !p.collectMeasures() {
		return false
	}
	shown := p.shownNames()
	firstMeasure := lists.Find(p.items, func(it *item) bool { return it.measure != nil })
	isAsked := p.measures == nil || p.rank != nil || p.having != nil || p.asksWhich() || p.has("breakdown", "versus")
	for _, it := range shown {
		// "Show the country and its revenue", or a sentence that lists the columns once more
		isAdded := p.has("and") && (p.precedes(it, firstMeasure) || p.sentenceOf(it) > p.sentenceOf(firstMeasure))
		if isAsked || isAdded {
			p.addGroup(p.groupOf(it))
		} else if it.column != nil {
			return false
		}
	}
	if p.rank != nil && p.rank.Within == len(p.by) && p.rank.Within > 0 { // "the top 3 by region" has nothing else to rank
		p.rank.Within--
	}
	for _, g := range ranked {
		at := slices.IndexFunc(p.by, func(other group) bool { return other.column == g.column })
		if at >= 0 {
			g.hidden, p.by = false, slices.Delete(p.by, at, at+1)
		}
		if g.hidden = g.hidden && len(p.by) > 0; len(p.by) == 0 && at < 0 {
			return false
		}
		p.by = append(p.by, g)
	}
	// "Which countries" wants each once, and "the countries of our customers" one for each of those.
	isKind := func(g group) bool { return g.column != nil && g.column.Role == plan.Category }
	p.distinct = p.measures == nil && p.rank == nil && lists.All(p.by, isKind) && !slices.ContainsFunc(p.items, func(it *item) bool {
		return it.table != nil && it.isNext() && it.gap != ""
	})
	return p.measures != nil || !isGrouped || len(shown) > 0 || p.last != nil
}

// shownNames returns the unused columns and parts, and the table that is asked for, unless only some of its columns are.
func (p *parser) shownNames() []*item {
	names := p.open(func(it *item) bool { return it.column != nil || it.part != "" })
	isLeading := p.measures == nil || p.rank != nil || p.having != nil || p.asksWhich()
	for _, it := range p.open(func(it *item) bool { return it.table != nil && !it.isParticiple() }) {
		before := p.before(it)
		isOwner := it.isAside() && (before.column != nil || before.term != nil || before.test != nil && p.before(before).column != nil)
		isFirst := names == nil && !isOwner || names != nil && p.precedes(it, names[0]) && !it.isAside() && !it.isQualifier && p.after(it) != names[0]
		isAdded := !it.isQualifier && !it.isAside() && (before.is("and") && before.text != "." || p.after(it).is("and") && p.after(p.after(it)).measure != nil)
		hasOwn := slices.ContainsFunc(names, func(other *item) bool { return other.home() == it.table && other.column != nil && !other.isNumeric() })
		isSpelledOut := hasOwn && p.sentenceOf(names[len(names)-1]) > p.sentenceOf(it)
		isAgain := p.last != nil && p.rank == nil && (p.last.measures != nil || len(p.where) > 0)
		if isFirst && isLeading && !isAgain && !isSpelledOut || isAdded && !hasOwn {
			names = append([]*item{it}, names...)
		}
		isLeading = false
	}
	return names
}

// findBareMeasures reads "revenue by region" and "orders per month".
func (p *parser) findBareMeasures() bool {
	hasMeasure := func() bool { return slices.ContainsFunc(p.items, func(it *item) bool { return it.measure != nil }) }
	for _, it := range p.open(func(it *item) bool { return it.measure == nil && it.isFigure() }) {
		if it.column == nil || it.column.Role == plan.Metric || !p.isListed(it, hasMeasure()) {
			p.makeMeasure(it)
		}
	}
	tables := p.open(func(it *item) bool { return it.table != nil && !it.isQualifier && !it.isParticiple() })
	columns := p.open(func(it *item) bool { return it.column != nil })
	switch {
	case hasMeasure(), p.rank != nil, p.absent != nil:
	case p.has("how much") && columns == nil, p.isReport && len(p.by) == 0 && !p.asksWhich() && (tables == nil || !isSale(tables[0].table.Noun)) && columns == nil && p.last == nil,
		p.has("sold", "earned") && tables == nil && columns == nil:
		p.items = append(p.items, &item{text: "."})
		return p.giveDefault(p.items[len(p.items)-1]) || p.last != nil
	case p.last != nil && (len(p.where)+len(p.by)+len(p.spans) > 0 || tables == nil):
	case tables != nil && columns == nil && (len(p.by) > 0 || p.last != nil || p.has("change", "fall", "versus", "greater")):
		p.makeMeasure(tables[0])
	case tables != nil && columns == nil && !p.asksWhich() && !isListing(p.items[0].gap) && len(p.where)+len(p.spans) > 0:
		p.makeMeasure(tables[0])
	case len(p.by) > 0 && tables == nil && columns == nil && p.tested != nil: // "returns by month"
		p.makeMeasure(p.tested[0])
	case len(columns) == 1 && p.has("breakdown"):
		p.give(p.find("breakdown"), countOf(columns[0].column.Table))
	}
	return true
}

var isListing = anyOf("show give find what pull fetch see")

// isListed tells "the name and price of each product" from "the fees of each country".
func (p *parser) isListed(it *item, hasMeasure bool) bool {
	c := it.column
	isOfRows := func(home *plan.Table, column *plan.Column) bool {
		return home != nil && p.reaches(home, c.Table) && (column == nil || column.Unique || column == home.Name())
	}
	if slices.ContainsFunc(p.by, func(g group) bool { return isOfRows(g.home(), g.column) }) {
		return !hasMeasure
	}
	isShown := func(other *item) bool {
		return other.column != nil && !other.isNumeric() && p.reaches(other.home(), c.Table) ||
			other.table != nil && !other.isQualifier && !other.isAside() && p.precedes(other, it) && isOfRows(other.table, nil)
	}
	if c.Role == plan.Amount {
		return !hasMeasure && len(p.by) == 0 && (len(p.open(isShown)) > 0 || p.asksWhich() && !p.has("sold", "earned") && len(p.spans) == 0)
	}
	return len(p.by) == 0 || hasMeasure
}

// collectMeasures takes each measure once, the ranked one last. Two must have an "and" between them.
func (p *parser) collectMeasures() bool {
	isLinked := true
	for _, it := range p.items {
		isLinked = isLinked || it.cue == "and" || it.cue == "versus"
		if it.measure == nil {
			continue
		}
		isRanked := p.ranked != nil && it.measure.isSame(*p.ranked)
		isAgain := slices.ContainsFunc(p.measures, it.measure.isSame)
		if isRanked && (it.measure != p.ranked || p.isAskedFor(it)) {
			p.showsRanked = true
		}
		if !isAgain && !isRanked && !isLinked && p.measures != nil {
			return false
		} else if !isAgain && !isRanked {
			p.measures, isLinked = append(p.measures, *it.measure), false
		}
	}
	if p.ranked != nil {
		ranked := *p.ranked
		ranked.Hidden = !p.showsRanked && !p.isReport && !p.has("how much")
		if p.measures != nil && !p.has("and") && p.subjectBefore(p.items[len(p.items)-1]) == nil {
			return false
		}
		p.measures = append(p.measures, ranked)
	}
	return true
}

// isAskedFor holds for a measure that comes before the ranking: "revenue by region, highest first".
func (p *parser) isAskedFor(it *item) bool {
	subject := lists.Find(p.items, p.isSubject)
	return subject == nil || p.precedes(it, subject) && p.before(it).cue != "most" && p.before(it).cue != "least"
}

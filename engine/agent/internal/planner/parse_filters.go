package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

func (p *parser) addTest(from *item, test plan.Filter) {
	p.where, p.tested = append(p.where, test), append(p.tested, from)
}

// findAbsence reads "with no orders in 2025" or "who never bought a bike", to the end of the sentence.
func (p *parser) findAbsence() bool {
	at := slices.IndexFunc(p.items, p.deniesRows)
	if at < 0 {
		return true
	}
	end := at + 1
	for end < len(p.items) && p.items[end].text != "." && !p.items[end].is("each", "by", "sorted") {
		end++
	}
	inner := &parser{Planner: p.Planner, chooser: p.chooser, setting: p.setting, isFiscal: p.isFiscal}
	inner.items = slices.Clone(p.items[at+1 : end])
	p.items = slices.Delete(p.items, at, end)
	if !inner.findTimes() || !inner.findTests() || !inner.findTables() || inner.named == nil || inner.date != nil {
		return false
	}
	p.absent = &absence{inner.named[0], inner.where, inner.spans}
	use(inner.cues("earned", "and")...)
	return !inner.any(func(it *item) bool { return !it.isUsed }) && len(slices.Compact(inner.named)) == 1
}

// deniesRows tells "customers who have no returned orders" from "revenue without returned orders", which is a test.
func (p *parser) deniesRows(it *item) bool {
	next := p.after(it)
	for next.test != nil {
		next = p.after(next)
	}
	if !it.is("none", "not") || next.table == nil && !next.is("sold", "earned") {
		return false
	}
	subject := lists.Find(p.items, func(other *item) bool { return other.home() != nil && p.precedes(other, it) })
	isTest := p.after(it).test != nil || p.after(next).test != nil
	return subject != nil && (!isTest || !p.reaches(subject.home(), next.table))
}

// findTests reads stored values, flags and terms that are conditions.
func (p *parser) findTests() bool {
	for _, it := range p.open(func(it *item) bool { return it.test != nil }) {
		if !it.isUsed && !p.takeTests(it) {
			return false
		}
	}
	p.findNoun()
	for _, it := range p.open(func(it *item) bool { return it.column != nil }) {
		field := plan.Field{Column: it.column}
		switch before := p.before(it); {
		case before.is("none", "not"):
			if !it.column.HasNulls {
				return false // so something else is meant
			}
			p.addTest(it, plan.Filter{Field: field, Op: plan.IsNull})
			use(before, it)
		case it.column.IsDate() && it.isParticiple() && it.cost > 0: // "shipped"
			if use(it); it.column.HasNulls {
				p.addTest(it, plan.Filter{Field: field, Op: plan.NotNull})
			}
		}
	}
	return true
}

// findNoun supplies the table of a value that stands for its rows, as in "the cheapest e-bike" or "list our dealers".
func (p *parser) findNoun() {
	at := slices.IndexFunc(p.items, (*item).isTest)
	value, next := p.at(at), p.at(at+1)
	isAdjective := next.isName() && next.gap == "" && !next.isFigure()
	if at < 0 || p.last != nil || value.isAside() || isAdjective {
		return
	}
	isCue := func(it *item) bool { return it.is("which", "top", "bottom", "most", "least") }
	isOpening := func(it *item) bool {
		return isCue(it) || it.is("sold", "often") || it.isNumber() || it.isNumeric() && it.gap == ""
	}
	isAsked := slices.ContainsFunc(p.items[:at], isCue) || len(p.items) == 1 && isListing(value.gap)
	if isAsked && lists.All(p.items[:at], isOpening) {
		p.items = slices.Insert(p.items, at+1, &item{sense: sense{table: value.home()}, text: value.text})
	}
}

// takeTests takes a test with the other values of its column that follow it, and any "not" before them.
func (p *parser) takeTests(first *item) bool {
	test, last := p.joinValues(first)
	p.takeColumnBeside(test, first, last)
	before := p.before(first)
	for before.isUsed && before.isColumn() || before.isTable() && p.before(before).is("not") {
		before = p.before(before)
	}
	isSame := func(f plan.Filter) bool { return f.Column == test.Column && f.Value == test.Value }
	switch {
	case before.is("not") || before.is("none") && before.text == "without":
		use(before)
		p.listed = nil
		for _, opposite := range negated(test) {
			p.addTest(first, opposite)
		}
		return test.Term == nil
	case p.touches(test.Column): // with another value, it would hold for no row
		return slices.ContainsFunc(p.where, isSame)
	}
	p.addTest(first, test)
	return true
}

// joinValues makes one test of "East, West and South".
func (p *parser) joinValues(first *item) (test plan.Filter, last *item) {
	use(first)
	test, last = *first.test, first
	for test.Op == plan.Equal || test.Op == plan.OneOf {
		var links []*item
		next := p.after(last)
		if next.isTable() && next.gap == "" && p.after(next).is("and", "or", "versus") { // "Club customers and Fleet customers"
			next = p.after(next)
		}
		for ; next.is("and", "or", "versus", "to"); next = p.after(next) {
			links = append(links, next)
		}
		if !next.isTest() || next.test.Column != test.Column || next.test.Op == plan.IsNull {
			break
		}
		test, last = oneOf(test, valuesOf(*next.test)...), next
		if links != nil && (!links[len(links)-1].is("or") || p.has("greater")) {
			p.listed = test.Column
		}
		use(next)
		use(those(links, func(link *item) bool { return !link.is("versus") })...)
	}
	return test, last
}

// takeColumnBeside takes the column that is named beside its value, as in "the West region". Another one there is odd.
func (p *parser) takeColumnBeside(test plan.Filter, first, last *item) {
	before, next := p.before(first), p.after(last)
	if before.is("not") {
		before = p.before(before)
	}
	for _, beside := range []*item{before, next} {
		isAdjacent := beside == before && first.isNext() || beside == next && next.gap == ""
		switch {
		case !beside.isColumn() || beside.isUsed || p.before(beside).is("each") && p.before(beside).text != "between":
		case beside.column == test.Column && (beside == before || next.isNext()):
			use(beside)
		case isAdjacent && !beside.isNumeric():
			p.cost += costOfPart
		}
	}
}

// negated returns the tests that a row passes if it fails one.
func negated(test plan.Filter) []plan.Filter {
	op := plan.Unequal
	switch {
	case test.Term != nil:
		return nil
	case test.Op == plan.IsNull:
		return []plan.Filter{{Field: test.Field, Op: plan.NotNull}}
	case test.Column.HasNulls:
		op = plan.OtherThan
	}
	return lists.Map(valuesOf(test), func(value string) plan.Filter { return *testOf(test.Column, op, value) })
}

package planner

import (
	"slices"
	"strings"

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
	inner.by = []group{{}}
	p.items = slices.Delete(p.items, at, end)
	if !inner.findTimes() || !inner.findTests() || !inner.usesAll() || inner.named == nil || inner.date != nil {
		return false
	}
	p.absent = &absence{inner.named[0], inner.where, inner.spans}
	return true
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
	return subject != nil && !(isTest && next.table != nil && p.reaches(subject.home(), next.table))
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
	at := slices.IndexFunc(p.items, func(it *item) bool { return it.test != nil })
	if at < 0 || p.last != nil || p.items[at].isAside() || p.at(at+1).isName() && p.at(at+1).gap == "" && !p.at(at+1).isFigure() {
		return
	}
	isOpening := func(it *item) bool {
		return it.is("which", "top", "bottom", "most", "least", "sold", "often") || it.number != "" || it.isNumeric() && it.gap == ""
	}
	hasCue := slices.ContainsFunc(p.items[:at], func(it *item) bool { return it.is("which", "top", "bottom", "most", "least") })
	if lists.All(p.items[:at], isOpening) && (hasCue || len(p.items) == 1 && isListing(p.items[0].gap)) {
		p.items = slices.Insert(p.items, at+1, &item{sense: sense{table: p.items[at].home()}, text: p.items[at].text})
	}
}

// takeTests takes a test with the other values of its column that follow it.
func (p *parser) takeTests(first *item) bool {
	test, last := *first.test, first
	use(first)
	for {
		link := p.after(last)
		for link.is("and", "or", "versus") && p.after(link).is("and", "or") {
			link = p.after(link)
		}
		next := link
		if link.is("and", "or", "versus", "to") {
			next = p.after(link)
		}
		if next.test == nil || test.Term != nil || next.test.Column != test.Column || next.test.Op == plan.IsNull {
			break
		}
		if test = oneOf(test, valuesOf(*next.test)...); (!link.is("or") || p.has("greater")) && link != next {
			p.listed = test.Column
		}
		use(next)
		if !link.is("versus") {
			use(link)
		}
		last = next
	}
	// The column may be named beside its value, as in "the West region".
	before := p.before(first)
	for _, beside := range []*item{p.after(last), before, p.before(before)} {
		isBeside := beside == before || beside == p.after(last) && beside.isNext() || before.is("not")
		if beside.column == nil || beside.isUsed || !isBeside || p.before(beside).is("each") {
			continue
		} else if beside.column == test.Column {
			use(beside)
		} else if beside == before && first.isNext() && !beside.isNumeric() || beside != before && beside.gap == "" && !beside.isNumeric() {
			p.cost += costOfPart
		}
	}
	for before.isUsed && before.column != nil || before.table != nil && !p.before(before).isUsed && p.before(before).is("not") {
		before = p.before(before)
	}
	if before.is("not") || before.is("none") && before.text == "without" {
		use(before)
		p.listed = nil
		return p.addNegated(first, test)
	}
	if test.Term == nil && p.touches(test.Column) { // it would hold for no row
		return slices.ContainsFunc(p.where, func(f plan.Filter) bool { return f.Column == test.Column && f.Value == test.Value })
	}
	p.addTest(first, test)
	return true
}

func (p *parser) addNegated(from *item, test plan.Filter) bool {
	for _, opposite := range negated(test) {
		p.addTest(from, opposite)
	}
	return test.Term == nil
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
	return lists.Map(valuesOf(test), func(value string) plan.Filter { return plan.Filter{Field: test.Field, Op: op, Value: value} })
}

var bounds = map[cue]plan.Op{
	"above": plan.Above, "at least": plan.AtLeast, "under": plan.Under, "at most": plan.AtMost, "between": plan.AtLeast,
	"or more": plan.AtLeast, "or less": plan.AtMost,
}

// findBounds reads the likes of "under $20" and "with at least 5 orders".
func (p *parser) findBounds() bool {
	for _, number := range p.open(func(it *item) bool { return it.number != "" }) {
		first, last := p.before(number), number
		sign := first
		if next := p.after(number); next.is("or more", "or less") {
			first, last, sign = number, next, next
		} else if number.isUsed || first.isUsed || bounds[first.cue] == "" || first.is("or more", "or less") {
			continue
		}
		tests := []plan.Filter{{Op: bounds[sign.cue], Value: number.number}}
		if sign.is("between") {
			link := p.after(number)
			if last = p.after(link); !link.is("and", "to") || last.number == "" {
				return false
			}
			tests = append(tests, plan.Filter{Op: plan.AtMost, Value: last.number})
			use(link)
		}
		use(first, number, last)
		if !p.bound(first, last, tests) {
			return false
		}
	}
	return true
}

// bound finds what some tests are of: the name after them or before, or else any quantity of the question.
func (p *parser) bound(first, last *item, tests []plan.Filter) bool {
	isQuantity := func(it *item) bool {
		return it.isFigure() && it.cue != "count" || !it.isUsed && it.column != nil && isYear(it.column)
	}
	next, before := p.after(last), p.before(first)
	for before.isUsed && before.isName() { // to the cue that has its measure
		before = p.before(before)
	}
	for next.isUsed && next.test != nil {
		next = p.after(next)
	}
	hasSubject := p.subjectBefore(first) != nil || p.last != nil && p.last.by != nil
	var of *item
	switch {
	case !next.isUsed && next.table != nil && next.gap == "":
		of, next.measure = next, new(countOf(next.table))
	case isQuantity(next) && len(next.gapWords()) <= 1:
		of = next
	case isQuantity(before) && (before.measure == nil || hasSubject), before.measure != nil && hasSubject:
		of = before
	case before.is("earned", "sold") && hasSubject:
		of = before
		if !p.giveDefault(before) {
			return false
		}
	default:
		return p.boundAny(first, tests)
	}
	subject := p.subjectBefore(first)
	if of.measure == nil && of.column != nil && of.column.Role != plan.Metric {
		isOfChildren := subject != nil && of.column.Role == plan.Amount && subject.home() != of.column.Table
		if !isOfChildren || !either(p.chooser, true, false) {
			if use(of); p.before(of).column == of.column { // "whose age is older than"
				use(p.before(of))
			}
			return p.boundColumn(of, of.column, tests)
		}
	}
	isFirst := p.having == nil
	p.makeMeasure(of)
	p.ranked, p.having = of.measure, &tests[0]
	return isFirst && hasSubject && len(tests) == 1 && of.measure != nil
}

func (p *parser) boundColumn(from *item, c *plan.Column, tests []plan.Filter) bool {
	for _, test := range tests {
		test.Column = c
		p.addTest(from, test)
	}
	return true
}

// boundAny offers the quantities that the question names, and else those of the tables that it names.
func (p *parser) boundAny(from *item, tests []plan.Filter) bool {
	var options []option[*plan.Column]
	for _, it := range p.items {
		if it.isNumeric() && it.column.Role != plan.Metric {
			options = append(options, option[*plan.Column]{it.column, 0})
		} else if it.table != nil {
			for _, c := range it.table.Having(plan.Amount, plan.Level) {
				cost := 2 * costOfPart
				if isMainAmount(c) || strings.HasSuffix(c.Words, "price") {
					cost = costOfPart
				}
				options = append(options, option[*plan.Column]{c, cost})
			}
		}
	}
	c, has := pick(p.chooser, options)
	return has && p.boundColumn(from, c, tests)
}

// findEqualNumbers reads "store 5", "a rating of 4" and "6 cylinders".
func (p *parser) findEqualNumbers() bool {
	for _, it := range p.open(func(it *item) bool { return it.number != "" }) {
		of := p.before(it)
		if of.isUsed || !of.isName() || it.isAside() && !it.isNext() {
			of = p.after(it)
		}
		c := of.column
		if of.table != nil && of == p.before(it) && it.gap == "" && !of.isPlural() {
			c = of.table.Key
		}
		if c == nil || of.isUsed || c.IsDate() || c.Role == plan.Metric {
			return false
		}
		use(it, of)
		p.boundColumn(it, c, []plan.Filter{{Op: plan.Equal, Value: it.number}})
	}
	return true
}

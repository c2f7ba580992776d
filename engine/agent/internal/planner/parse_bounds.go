package planner

import (
	"strings"

	"github.com/assay-eval/assay/engine/plan"
)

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
		return it.isFigure() && it.cue != "count" || !it.isUsed && it.isColumn() && isYear(it.column)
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
		isOfChildren := subject != nil && addsUp(of.column) && subject.home() != of.column.Table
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

package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// This file has the edits that need no like part in the expected query, which may be built in quite another way.

// ownColumns returns one use of each column that the other query does not have.
func (s *side) ownColumns(other *side) (columns []*expr) {
	for _, e := range s.Exprs() {
		isSame := func(found *expr) bool { return found.Key() == e.Key() }
		isName := e.Kind == outline.Column && e.Meant().Kind == outline.Column && (e.Defined == nil || !e.Meant().IsWritten())
		if isName && !other.has(e) && !slices.ContainsFunc(columns, isSame) {
			columns = append(columns, e)
		}
	}
	return firstFew(columns)
}

// storedColumns returns one use of each.
func (s *side) storedColumns() (columns []*expr) {
	for _, e := range s.Exprs() {
		if e.Meant().Stored != "" && !slices.ContainsFunc(columns, func(found *expr) bool { return found.Key() == e.Key() }) {
			columns = append(columns, e.Meant())
		}
	}
	return columns
}

// names offers one column for another, wherever it stands.
func (f *finder) names() {
	for _, own := range f.answer.ownColumns(f.expected) {
		places := lists.Filter(f.answer.Exprs(), func(e *expr) bool {
			return e.Kind == outline.Column && e.Key() == own.Key() && (e.Defined == nil || !e.Defined.IsWritten())
		})
		wanted := f.expected.ownColumns(f.answer)
		if own.IsUnknown() { // it may be on the wrong table, or on two
			wanted = append(wanted, f.expected.storedColumns()...)
		}
		for _, right := range wanted {
			if f.isSpent() {
				return
			}
			changes, ok := respelled(places, right)
			if !ok || right.IsUnknown() {
				continue
			}
			alike := likeness(triplesOf(own.Name()), triplesOf(right.Name()))
			cost := pick(own.IsUnknown() || isTested(own) && isTested(right), likely-0.2, possible) - 0.7*alike
			general := edit.General{Before: own.Key(), After: right.Key(), Tables: tablesOf(right)}
			f.offer(candidate{
				Edit:    edit.Edit{Kind: pick(own.IsUnknown(), edit.Name, edit.Column), Before: textOf(own), General: general},
				changes: changes, part: own.Span, cost: cost,
			})
		}
	}
}

func isTested(e *expr) bool {
	_, kind := partAround(e)
	return kind == edit.ConditionChanged
}

// ownValues returns the constants that a query compares columns with, and that the other query does not have.
func (s *side) ownValues(other *side) (values []*expr) {
	for _, e := range s.Exprs() {
		if len(values) < mostUnmatched && e.Kind == outline.Literal && e.Defined == nil && !other.has(e) && isTested(e) {
			values = append(values, e)
		}
	}
	return values
}

func comparedWith(value *expr) []string {
	test, _ := partAround(value)
	return test.Columns()
}

// values offers one constant for another that is compared with the same column.
func (f *finder) values() {
	wanted := f.expected.ownValues(f.answer)
	for _, own := range f.answer.ownValues(f.expected) {
		for _, right := range wanted {
			if slices.Equal(comparedWith(own), comparedWith(right)) {
				f.swap(own, right, likely+0.3-0.6*likeness(triplesOf(own.Key()), triplesOf(right.Key())))
			}
		}
	}
}

// subqueryKeys sets x IN (SELECT y …) against the keys of the expected query's joins.
func (f *finder) subqueryKeys() {
	isOnSubquery := func(e *expr) bool {
		return e.Is("IN", "NOT IN") && e.Args[1].IsSubquery() && len(e.Args[1].Query.Arms[0].Outputs) == 1
	}
	for _, e := range firstFew(lists.Filter(f.answer.Exprs(), isOnSubquery)) {
		outer, inner := e.Args[0], e.Args[1].Query.Arms[0].Outputs[0].Expr
		for _, l := range slices.Concat(lists.Map(f.expected.flows, flow.links)...) {
			if l.own.Key() == outer.Key() {
				f.compare(inner, l.other, likely+0.2)
			} else if l.own.Key() == inner.Key() && outer.IsWritten() && l.other.Key() != outer.Key() {
				f.swap(outer, l.other, likely+0.2)
			}
		}
	}
}

func triplesOf(name string) []string {
	name = " " + strings.ToLower(name) + " "
	return lists.Times(len(name)-2, func(i int) string { return name[i : i+3] })
}

var (
	otherEdges = map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
	opposites  = map[string]string{"min": "max", "max": "min"}
)

// slips offers the usual small mistakes.
func (f *finder) slips() {
	maySlip := func(e *expr) bool { return e.Is("/") || otherEdges[e.Op] != "" || e.IsAggregate() }
	suspects := lists.Filter(f.answer.Exprs(), func(e *expr) bool { return maySlip(e) && (e.Is("/") || !f.expected.has(e)) })
	for _, e := range firstFew(suspects) {
		switch {
		case e.Is("/") && f.dividesWholes:
			f.divideExactly(e)
		case e.Kind == outline.Operator && otherEdges[e.Op] != "":
			f.otherOperator(e, otherEdges[e.Op], likely+0.05)
		case e.IsAggregate() && opposites[e.Op] != "":
			name := f.answer.TokensIn(e.Span)[0]
			word := pick(name.Text == e.Op, opposites[e.Op], strings.ToUpper(opposites[e.Op]))
			f.offer(changed(e, possible, change{Start: name.Start, End: name.End(), Text: word}))
		case e.IsAggregate() && len(e.Args) > 0 && e.Args[0].Kind != outline.Star:
			f.toggleDistinct(e)
		}
	}
}

func (f *finder) divideExactly(division *expr) {
	same := lists.Filter(f.answer.Exprs(), func(e *expr) bool { return e.Is("/") && e.Key() == division.Key() })
	general := edit.General{Before: division.Key(), Tables: tablesOf(division)}
	f.offer(candidate{
		Edit:    edit.Edit{Kind: edit.IntegerDivision, Before: textOf(division), General: general},
		changes: lists.Map(same, func(e *expr) change { return inserted(e.Start, "1.0 * ") }),
		part:    division.Span, cost: pick(f.expected.has(division), remote, likely-0.3),
	})
}

func (f *finder) toggleDistinct(call *expr) {
	isDistinct := call.Distinct.End > 0
	for _, places := range f.repeats(call) {
		c := changed(call, pick(call.Is("count") || isDistinct, likely+0.3, remote))
		c.Kind, c.id = pick(isDistinct, edit.DistinctRemoved, edit.DistinctAdded), fmt.Sprint(len(places))
		for _, place := range lists.Filter(places, (*expr).IsAggregate) {
			if isDistinct {
				c.changes = append(c.changes, change{Start: place.Distinct.Start, End: place.Args[0].Start})
			} else {
				c.changes = append(c.changes, inserted(place.Args[0].Start, keyword(place.Block, "DISTINCT ")))
			}
		}
		f.offer(c)
	}
}

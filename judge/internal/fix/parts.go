package fix

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// partAround returns what a reader would call the changed part, and the kind of edit.
func partAround(e *expr) (*expr, edit.Kind) {
	for part := e; part != nil; part = part.Parent {
		isCondition := part.Parent == nil && part.Item.List.Separator == "AND"
		switch {
		case isCondition && isLink(part.Item):
			return part, edit.JoinKey
		case isCondition, part.IsTest():
			return part, edit.ConditionChanged
		case part.IsAggregate() && !isInSort(part):
			return part, edit.Aggregate
		case part.IsAggregate():
			return part, edit.Sort
		}
	}
	switch {
	case isInSort(e):
		return e, edit.Sort
	case slices.ContainsFunc(e.Block.Group.Items, func(key *item) bool { return key.Key() == e.Key() }):
		return e, edit.GroupingChanged
	case e.Kind == outline.Column:
		return e, edit.Column
	}
	return e.Item.Expr, edit.Expression
}

func isInSort(e *expr) bool {
	for part := e; part.Parent != nil; part = part.Parent {
		if order := part.Parent.Order; order != nil && order.Holds(e.Span) {
			return true
		}
	}
	return e.Item.List == &e.Block.Order
}

// changed describes an edit within an expression. What it becomes is read once the edit is made.
func changed(e *expr, cost float64, changes ...change) candidate {
	part, kind := partAround(e)
	general := edit.General{Before: part.Key(), Tables: tablesOf(part)}
	before := pick(part.Kind == outline.Literal, part.Key(), textOf(part)) // a position in ORDER BY says nothing
	return candidate{Edit: edit.Edit{Kind: kind, Before: before, General: general}, changes: changes, cost: cost, part: part.Span}
}

// repeats returns the places where the answer says the same as at one, in each way that they could be one mistake.
func (f *finder) repeats(e *expr) [][]*expr {
	part, _ := partAround(e)
	same := lists.Filter(f.answer.Exprs(), func(other *expr) bool {
		if other.Kind == outline.Brackets || other.Key() != e.Key() {
			return false
		}
		around, _ := partAround(other)
		return around.Key() == part.Key()
	})
	everywhere := lists.Filter(same, func(other *expr) bool {
		return pick(e.Defined == nil, other.Defined == nil, other.Source != nil && other.Source == e.Source)
	})
	if isInSort(e) {
		return [][]*expr{lists.Filter(same, isInSort), {e}, everywhere}
	}
	return [][]*expr{everywhere, {e}}
}

// rename gives a swap the kind that says most.
func (c *candidate) rename(own, right *expr) {
	// The wrong column in a condition is one mistake, whatever each question compares it with.
	isColumn := c.Kind == edit.ConditionChanged && own.Meant().Stored != "" && right.Stored != ""
	switch {
	case own.IsUnknown() || isColumn:
		c.Kind, c.part = pick(isColumn, edit.Column, edit.Name), own.Span
		c.Before, c.General.Before = textOf(own), own.Key()
	case c.Kind == edit.Column && right.Kind != outline.Column:
		c.Kind = edit.Expression
	case c.Kind == edit.Aggregate && differsByDistinct(own, right):
		c.Kind = pick(own.Distinct.End == 0, edit.DistinctAdded, edit.DistinctRemoved)
	}
}

func differsByDistinct(a, b *expr) bool {
	return a.IsAggregate() && a.Op == b.Op && (a.Distinct.End == 0) != (b.Distinct.End == 0) &&
		(slices.Equal(a.Columns(), b.Columns()) || a.Columns() == nil)
}

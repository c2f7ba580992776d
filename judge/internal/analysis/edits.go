package analysis

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltree"
)

// edited returns a statement with a change to its tree, or nil if there is nothing to change or it would not run then.
func (a Analyzer) edited(ctx context.Context, statement *engine.Statement, edit func(tree node) bool) (*engine.Statement, error) {
	changed := *statement
	changed.Tree = statement.Tree.Clone()
	if statement.StandIn || !edit(changed.Tree) {
		return nil, nil
	}
	bound, err := a.rewritten(ctx, changed.Tree)
	if fault.IsOfQuery(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	changed.SQL = bound.SQL
	changed.Columns = bound.Columns
	for i := range changed.Columns {
		changed.Columns[i].Name = statement.Columns[i].Name
	}
	return &changed, nil
}

// Wrapped returns a query around a statement. around gets an item for FROM whose columns are c0, c1 and so on.
func (a Analyzer) Wrapped(
	ctx context.Context, statement *engine.Statement, columns []result.Column, around func(from string) string,
) (*engine.Statement, error) {
	const hole = "_assay_wrapped"
	tree, err := a.session.Parse(ctx, around(hole))
	if err != nil {
		return nil, err
	}
	for _, table := range tree.Find(func(n node) bool { return n.TableName() == hole }) {
		table.Become(sqltree.Derived(statement.Tree, "query", statement.Positions()...))
	}
	wrapped := *statement
	wrapped.SQL, wrapped.Columns, wrapped.Tree = around(statement.Relation()), columns, tree
	return &wrapped, nil
}

// Unrounded returns a statement that does not round the numbers in some columns, or nil if it rounds none.
func (a Analyzer) Unrounded(ctx context.Context, statement *engine.Statement, columns []int) (*engine.Statement, error) {
	var roundings []node
	var parseErr error
	unrounded, err := a.edited(ctx, statement, func(tree node) bool {
		aliased := definitions(tree)
		for _, column := range columns {
			eachPart(tree, aliased, statement, column, func(part node, at within) {
				// Any other cast is of a stored value, or is how a dialect gives an operand its type.
				isLast := !at.call && part.Has(func(n node) bool { return isMeasuring(n, aliased) })
				if isRound(part) || isRounding(part) && (isLast || isRound(part.Child())) {
					roundings = append(roundings, part)
				}
			})
		}
		if roundings == nil {
			return false
		}
		var asDouble node
		if asDouble, parseErr = a.session.Parse(ctx, "SELECT NULL::DOUBLE"); parseErr != nil {
			return false
		}
		for _, rounding := range lists.Filter(roundings, isRounding) {
			rounded := rounding.Child()
			if isRound(rounding) {
				rounded = rounding.Arguments()[0]
			}
			rounding.Become(asDouble.SelectList()[0].Copy().SetChild(rounded).SetAlias(rounding.Alias()))
		}
		return true
	})
	if parseErr != nil {
		return nil, parseErr
	}
	return unrounded, err
}

func isMeasuring(n node, aliased map[string][]node) bool {
	return isAggregate(n) || n.FunctionName() == "/" || n.FunctionName() == "*" || aliased[strings.ToLower(n.ColumnName())] != nil
}

// WithoutRollups returns a statement that gives only the finest groups of ROLLUP and its kin, or nil if it has none.
func (a Analyzer) WithoutRollups(ctx context.Context, statement *engine.Statement) (*engine.Statement, error) {
	rollsUp := func(n node) bool { return len(n.GroupSets()) > 1 }
	if !statement.Tree.Has(rollsUp) {
		return nil, nil
	}
	return a.edited(ctx, statement, func(tree node) bool {
		for _, query := range tree.Find(rollsUp) {
			query.SetGroupSets(slices.MaxFunc(query.GroupSets(), func(a, b []any) int { return len(a) - len(b) }))
		}
		return true
	})
}

// WithoutTieBreaks returns a statement without its last sort keys, where those only make ties come out the same
// each time. It returns nil if there are none. isTieBreak is asked about each that is a plain column.
func (a Analyzer) WithoutTieBreaks(
	ctx context.Context, statement *engine.Statement, isTieBreak func(column string, descending bool) bool,
) (*engine.Statement, error) {
	return a.edited(ctx, statement, func(tree node) (changed bool) {
		aliased := tree.Aliased()
		trim := func(sorter node, selected []node) {
			keys := sorter.SortKeys()
			for len(keys) > 1 {
				last := keys[len(keys)-1]
				column := plainColumn(last.SortedBy(), selected, aliased)
				if column == "" || !isTieBreak(column, last.IsDescending()) {
					break
				}
				keys = keys[:len(keys)-1]
				sorter.SetSortKeys(sqltree.List(keys))
				changed = true
			}
		}
		for n := range tree.All() {
			if n.IsSorted() {
				trim(n.Modifier(sqltree.OrderClause), n.SelectList())
			} else if n.FunctionName() == "row_number" {
				trim(n, nil)
			}
		}
		return changed
	})
}

// plainColumn returns the name that a sort key stands for, or "" if it is a measure.
func plainColumn(key node, selected []node, aliased map[string][]node) string {
	if position, ok := integerOf(key); ok && position >= 1 && int(position) <= len(selected) {
		key = selected[position-1]
	}
	behind := append([]node{key}, aliased[strings.ToLower(key.ColumnName())]...)
	isWorkedOut := func(n node) bool { return n.Has(isAggregate) || n.Has(sqltree.OfKind(sqltree.Window)) }
	if names := columnsIn(key, nil); len(names) == 1 && !slices.ContainsFunc(behind, isWorkedOut) {
		return names[0]
	}
	return ""
}

// WithoutLimits returns a statement that gives all the rows which it sorts, or nil if it keeps no top rows.
func (a Analyzer) WithoutLimits(ctx context.Context, statement *engine.Statement) (*engine.Statement, error) {
	return a.edited(ctx, statement, func(tree node) bool {
		limited := tree.Find(func(n node) bool { return n.IsSorted() && n.IsLimited() })
		for _, query := range limited {
			query.RemoveModifier(sqltree.LimitClause)
		}
		return len(limited) > 0
	})
}

// Package condition finds the tests and constants on which a query's rows depend, and the near misses of each.
package condition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

type node = sqltree.Node

// Kind is the sort of a Condition.
type Kind int

// The kinds.
const (
	Test    Kind = iota // true or false for a row or a group
	Limit               // a LIMIT or OFFSET
	Number              // a number anywhere else, as in least(x, 500)
	Measure             // a sort key, an aggregate or a window
	Ranking             // the first sort key under a LIMIT
)

// Condition is one place in a query.
type Condition struct {
	Kind    Kind
	Node    node
	Negated bool   // it stands under NOT
	Bounds  []node // its operands that are the same for every row
}

var aggregates = strings.Fields(`count count_star count_if sum avg min max median first any_value stddev_samp quantile_cont
	arg_max arg_min max_by min_by arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last mode`)

func isAggregate(n node) bool { return slices.Contains(aggregates, n.FunctionName()) }

// Find lists the conditions of a query, in the same order for any copy of it.
// isWritten says whether a constant is the author's, and not a translation's.
func Find(query node, isWritten func(string) bool) []Condition {
	w := &walk{isWritten: isWritten}
	w.visit(query, place{})
	return w.found
}

type walk struct {
	isWritten func(string) bool
	found     []Condition
}

// place is what the nodes above say about a node.
type place struct{ predicate, negated, inCase, inTest bool }

func (w *walk) visit(n node, at place) {
	if n.IsSortKey() || n.Is(sqltree.Window) || isAggregate(n) {
		w.found = append(w.found, Condition{Kind: Measure, Node: n})
	}
	switch {
	case n.IsQuery():
		at = place{}
		if orders := n.OrderBy(); len(orders) > 0 && n.IsLimited() {
			w.found = append(w.found, Condition{Kind: Ranking, Node: orders[0]})
		}
	case n.Is(sqltree.LimitClause):
		for _, count := range n.Children() {
			w.found = append(w.found, Condition{Kind: Limit, Node: count, Bounds: []node{count}})
		}
		return
	case n.Is(sqltree.Conjunction), n.Op() == sqltree.Not:
		at.predicate = true
		at.negated = at.negated != (n.Op() == sqltree.Not)
	case n.Is(sqltree.Constant):
		if !at.inTest && w.isOwnNumber(n) {
			w.found = append(w.found, Condition{Kind: Number, Node: n, Bounds: []node{n}})
		}
	case n.Is(sqltree.Lambda, sqltree.TypeName):
		return
	case at.predicate || n.Compares():
		// A translation adds tests of its own in CASE, as for a division by zero.
		if !isConstant(n) && (!at.inCase || len(Literals(n, w.isWritten)) > 0) {
			bounds := slices.DeleteFunc(operandsOf(n), func(operand node) bool { return !isConstant(operand) })
			w.found = append(w.found, Condition{Kind: Test, Node: n, Negated: at.negated, Bounds: bounds})
		}
		at = place{inCase: at.inCase, inTest: true}
	}
	at.inCase = at.inCase || n.Is(sqltree.Case)
	for child, isPredicate := range n.Inputs() {
		below := at
		below.predicate = at.predicate || isPredicate
		w.visit(child, below)
	}
}

// isOwnNumber leaves out 0 and 1, which are mostly idiom, as in count(1) and nullif(x, 0).
func (w *walk) isOwnNumber(constant node) bool {
	number, isNumber := numberOf(constant)
	return isNumber && number != 0 && number != 1 && w.isWritten(constant.Literal())
}

// operandsOf returns what a test compares, or a function takes.
func operandsOf(test node) (operands []node) {
	for _, child := range test.Children() {
		if child.IsExpression() {
			operands = append(operands, child)
		} else if argument := child.ArgumentValue(); argument != nil {
			operands = append(operands, argument)
		}
	}
	return operands
}

// isConstant reports whether an expression is the same for every row.
func isConstant(expression node) bool {
	return len(ColumnRefs(expression)) == 0 && IsOfOneRow(expression)
}

// IsOfOneRow reports whether an expression needs no other rows, as far as the common aggregates go.
func IsOfOneRow(expression node) bool {
	return !expression.Has(func(n node) bool {
		return n.Is(sqltree.Subquery, sqltree.Window, sqltree.Star, sqltree.Position) || isAggregate(n)
	})
}

// ColumnRefs returns the references to columns in an expression.
func ColumnRefs(expression node) []node {
	return expression.Find(func(n node) bool { return n.Is(sqltree.ColumnRef) && !n.IsClockKeyword() })
}

// Literals returns the author's constants in an expression, outside its subqueries.
func Literals(expression node, isWritten func(string) bool) (texts []string) {
	for n := range expression.Above(sqltree.SelectQuery) {
		if isWritten(n.Literal()) {
			texts = append(texts, n.Literal())
		}
	}
	return texts
}

var mirrored = map[sqltree.Op]sqltree.Op{
	sqltree.Less: sqltree.Greater, sqltree.AtMost: sqltree.AtLeast,
	sqltree.Greater: sqltree.Less, sqltree.AtLeast: sqltree.AtMost,
}

// Shape spells a condition without its bounds, so that two spellings of one test are mostly equal.
func (c Condition) Shape() string {
	if c.Kind == Measure || c.Kind == Ranking {
		return fmt.Sprint(c.Kind, c.Node.Shape())
	}
	if c.Kind != Test {
		return fmt.Sprint(c.Kind)
	}
	op := c.Node.Op()
	var operands []string
	for _, operand := range operandsOf(c.Node) {
		if isConstant(operand) {
			operands = append(operands, "?")
		} else {
			operands = append(operands, operand.Shape())
		}
	}
	if c.Node.Is(sqltree.Comparison) && operands[0] < operands[1] {
		slices.Reverse(operands)
		op = cmp.Or(mirrored[op], op)
	}
	return fmt.Sprint(op, c.Node.FunctionName(), operands)
}

package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// siteKind is the sort of a site.
type siteKind int

const (
	testSite    siteKind = iota // true or false for a row or a group
	limitSite                   // a LIMIT or OFFSET
	numberSite                  // a number anywhere else, as in least(x, 500)
	measureSite                 // a sort key, an aggregate, a window or the ON of an outer join
	rankingSite                 // the first sort key under a LIMIT
)

// site is where a Condition stands in a query's tree.
type site struct {
	kind     siteKind
	node     node
	negated  bool   // it stands under NOT
	optional bool   // a row may fail it and still count: under OR, NOT or CASE, or in an aggregate
	bounds   []node // its operands that are the same for every row
}

var aggregates = strings.Fields(`count count_star count_if sum avg min max median first any_value stddev_samp quantile_cont
	arg_max arg_min max_by min_by arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last mode`)

func isAggregate(n node) bool { return slices.Contains(aggregates, n.FunctionName()) }

// findSites lists those of a query, in the same order for any copy of it.
// isWritten says whether a constant is the author's, and not a translation's.
func findSites(query node, isWritten func(string) bool) []site {
	w := &walk{isWritten: isWritten}
	w.visit(query, place{})
	return w.found
}

type walk struct {
	isWritten func(string) bool
	found     []site
}

// place is what the nodes above say about a node.
type place struct{ predicate, negated, inCase, inTest, optional bool }

func (w *walk) visit(n node, at place) {
	if n.IsSortKey() || n.Is(sqltree.Window) || isAggregate(n) {
		w.found = append(w.found, site{kind: measureSite, node: n})
	}
	if n.Is(sqltree.Join) && !n.IsInner() && n.On() != nil {
		w.found = append(w.found, site{kind: measureSite, node: n.On()})
	}
	switch {
	case n.IsQuery():
		at = place{optional: at.optional || at.inTest || n.Is(sqltree.SetOperation)}
		if orders := n.OrderBy(); len(orders) > 0 && n.IsLimited() {
			w.found = append(w.found, site{kind: rankingSite, node: orders[0]})
		}
	case n.Is(sqltree.LimitClause):
		for _, count := range n.Children() {
			w.found = append(w.found, site{kind: limitSite, node: count, bounds: []node{count}})
		}
		return
	case n.Is(sqltree.Conjunction), n.Op() == sqltree.Not:
		at.predicate = true
		at.negated = at.negated != (n.Op() == sqltree.Not)
	case n.Is(sqltree.Constant):
		if !at.inTest && w.isOwnNumber(n) {
			w.found = append(w.found, site{kind: numberSite, node: n, bounds: []node{n}})
		}
	case n.Is(sqltree.Lambda, sqltree.TypeName):
		return
	case at.predicate || n.Compares():
		// A translation adds tests of its own in CASE, as for a division by zero.
		if !isConstant(n) && (!at.inCase || len(literalsIn(n, w.isWritten)) > 0) {
			bounds := lists.Filter(operandsOf(n), isConstant)
			w.found = append(w.found, site{kind: testSite, node: n, negated: at.negated, optional: at.optional, bounds: bounds})
		}
		at = place{inCase: at.inCase, inTest: true}
	}
	at.optional = at.optional || n.Is(sqltree.Case, sqltree.Function) || n.Op() == sqltree.Or || n.Op() == sqltree.Not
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
	return len(columnRefs(expression)) == 0 && isOfOneRow(expression)
}

// isOfOneRow reports whether an expression needs no other rows, as far as the common aggregates go.
func isOfOneRow(expression node) bool {
	return !expression.Has(func(n node) bool {
		return n.Is(sqltree.Subquery, sqltree.Window, sqltree.Star, sqltree.Position) || isAggregate(n)
	})
}

// columnRefs returns the references to columns in an expression.
func columnRefs(expression node) []node {
	return expression.Find(func(n node) bool { return n.Is(sqltree.ColumnRef) && !n.IsClockKeyword() })
}

// literalsIn returns the author's constants in an expression, outside its subqueries.
func literalsIn(expression node, isWritten func(string) bool) (texts []string) {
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

// shape spells a condition without its bounds, so that two spellings of one test are mostly equal.
func (c site) shape() string {
	if c.kind == measureSite || c.kind == rankingSite {
		return fmt.Sprint(c.kind, c.node.Shape())
	}
	if c.kind != testSite {
		return fmt.Sprint(c.kind)
	}
	op := c.node.Op()
	var operands []string
	for _, operand := range operandsOf(c.node) {
		if isConstant(operand) {
			operands = append(operands, "?")
		} else {
			operands = append(operands, operand.Shape())
		}
	}
	if c.node.Is(sqltree.Comparison) && operands[0] < operands[1] {
		slices.Reverse(operands)
		op = cmp.Or(mirrored[op], op)
	}
	return fmt.Sprint(op, c.node.FunctionName(), operands)
}

// Package condition finds the tests and constants on which a query's rows depend, and the near misses of each.
package condition

import (
	"fmt"
	"maps"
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

// Finder knows what the tree alone does not say.
type Finder struct {
	ClockWords []string          // names that look like columns, but are not
	IsWritten  func(string) bool // whether a constant is the author's, and not a translation's
}

var (
	predicateKeys = []string{"where_clause", "having", "qualify", "condition", "filter", "filter_expr", "when_expr"}
	aggregates    = strings.Fields(`count count_star count_if sum avg min max median first any_value stddev_samp quantile_cont
		arg_max arg_min max_by min_by arg_max_null arg_min_null arg_max_nulls_last arg_min_nulls_last mode`)
)

// Find lists the conditions of a query, in the same order for any copy of it.
func (f Finder) Find(query node) []Condition {
	w := &walk{Finder: f}
	w.visit(query, place{})
	return w.found
}

type walk struct {
	Finder
	found []Condition
}

// place is what the nodes above say about a node.
type place struct{ predicate, negated, inCase, inTest bool }

func (w *walk) visit(n node, at place) {
	class, kind := n.Text("class"), n.Text("type")
	if n.Text("null_order") != "" || class == "WINDOW" || slices.Contains(aggregates, n.Text("function_name")) {
		w.found = append(w.found, Condition{Kind: Measure, Node: n})
	}
	switch {
	case strings.HasSuffix(kind, "_NODE"):
		at = place{}
		orders := n.Modifier("ORDER_MODIFIER").Nodes("orders")
		if len(orders) > 0 && n.Modifier("LIMIT_MODIFIER") != nil {
			w.found = append(w.found, Condition{Kind: Ranking, Node: orders[0]})
		}
	case kind == "LIMIT_MODIFIER":
		for _, count := range n.Children() {
			w.found = append(w.found, Condition{Kind: Limit, Node: count, Bounds: []node{count}})
		}
		return
	case class == "CONJUNCTION", kind == "OPERATOR_NOT":
		at.predicate = true
		at.negated = at.negated != (kind == "OPERATOR_NOT")
	case class == "CONSTANT":
		if !at.inTest && w.isOwnNumber(n) {
			w.found = append(w.found, Condition{Kind: Number, Node: n, Bounds: []node{n}})
		}
	case class == "LAMBDA", class == "TYPE":
		return
	case at.predicate || strings.HasPrefix(kind, "COMPARE_"):
		// A translation adds tests of its own in CASE, as for a division by zero.
		if !w.IsConstant(n) && (!at.inCase || len(w.Literals(n)) > 0) {
			w.found = append(w.found, Condition{Kind: Test, Node: n, Negated: at.negated, Bounds: w.boundsOf(n)})
		}
		at = place{inCase: at.inCase, inTest: true}
	}
	at.inCase = at.inCase || class == "CASE"
	for _, key := range slices.Sorted(maps.Keys(n)) {
		below := at
		below.predicate = at.predicate || slices.Contains(predicateKeys, key)
		for i, child := range sqltree.Within(n[key]) {
			if !isSetting(n, key, i, child) {
				w.visit(child, below)
			}
		}
	}
}

// isSetting reports whether a child is no value: a column's position, a type, or the decimals of a rounding.
func isSetting(parent node, key string, at int, child node) bool {
	isPosition := key == "group_expressions" || key == "distinct_on_targets" || parent.Text("null_order") != ""
	isDecimals := key == "arguments" && at > 0 && strings.HasPrefix(parent.Text("function_name"), "round")
	return isPosition && child.Text("class") == "CONSTANT" || isDecimals || key == "cast_type"
}

// isOwnNumber leaves out 0 and 1, which are mostly idiom, as in count(1) and nullif(x, 0).
func (f Finder) isOwnNumber(constant node) bool {
	literal := constant.Node("literal")
	number, isNumber := numberOf(constant)
	return isNumber && number != 0 && number != 1 && f.IsWritten(literal.Text("text"))
}

// Operands returns what a test compares, or a function takes.
func Operands(test node) (operands []node) {
	for _, child := range test.Children() {
		if child.Text("class") != "" {
			operands = append(operands, child)
		} else if argument := child.Node("expression"); argument != nil {
			operands = append(operands, argument)
		}
	}
	return operands
}

func (f Finder) boundsOf(test node) []node {
	return slices.DeleteFunc(Operands(test), func(operand node) bool { return !f.IsConstant(operand) })
}

// IsConstant reports whether an expression is the same for every row.
func (f Finder) IsConstant(expression node) bool {
	return len(f.ColumnRefs(expression)) == 0 && IsOfOneRow(expression)
}

// IsOfOneRow reports whether an expression needs no other rows, as far as the common aggregates go.
func IsOfOneRow(expression node) bool {
	alone := true
	expression.Walk(func(n node) bool {
		needsRows := slices.Contains([]string{"SUBQUERY", "WINDOW", "STAR", "POSITIONAL_REFERENCE"}, n.Text("class"))
		alone = alone && !needsRows && !slices.Contains(aggregates, n.Text("function_name"))
		return alone
	})
	return alone
}

// ColumnRefs returns the references to columns in an expression.
func (f Finder) ColumnRefs(expression node) (refs []node) {
	expression.Walk(func(n node) bool {
		path := n.Texts("column_names")
		if len(path) > 1 || len(path) == 1 && !slices.Contains(f.ClockWords, strings.ToLower(path[0])) {
			refs = append(refs, n)
		}
		return true
	})
	return refs
}

// Literals returns the author's constants in an expression, outside its subqueries.
func (f Finder) Literals(expression node) (texts []string) {
	expression.Walk(func(n node) bool {
		if text := n.Node("literal").Text("text"); f.IsWritten(text) {
			texts = append(texts, text)
		}
		return n.Text("type") != "SELECT_NODE"
	})
	return texts
}

var mirrored = map[string]string{
	"COMPARE_LESSTHAN": "COMPARE_GREATERTHAN", "COMPARE_LESSTHANOREQUALTO": "COMPARE_GREATERTHANOREQUALTO",
	"COMPARE_GREATERTHAN": "COMPARE_LESSTHAN", "COMPARE_GREATERTHANOREQUALTO": "COMPARE_LESSTHANOREQUALTO",
}

// Shape spells a condition without its bounds, so that two spellings of one test are mostly equal.
func (f Finder) Shape(c Condition) string {
	if c.Kind == Measure || c.Kind == Ranking {
		return fmt.Sprint(c.Kind, spell(c.Node))
	}
	if c.Kind != Test {
		return fmt.Sprint(c.Kind)
	}
	kind := c.Node.Text("type")
	var operands []string
	for _, operand := range Operands(c.Node) {
		if f.IsConstant(operand) {
			operands = append(operands, "?")
		} else {
			operands = append(operands, spell(operand))
		}
	}
	if c.Node.Text("class") == "COMPARISON" && operands[0] < operands[1] {
		slices.Reverse(operands)
		if other, isInequality := mirrored[kind]; isInequality {
			kind = other
		}
	}
	return fmt.Sprint(kind, c.Node.Text("function_name"), operands)
}

// spell leaves out where a node stands and what its tables are called.
func spell(n node) string {
	if path := n.Texts("column_names"); len(path) > 0 {
		return strings.ToLower(path[len(path)-1])
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(n)) {
		children := sqltree.Within(n[key])
		for _, child := range children {
			parts = append(parts, spell(child))
		}
		if children == nil && key != "alias" && !strings.HasPrefix(key, "query_location") {
			parts = append(parts, fmt.Sprint(n[key]))
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}

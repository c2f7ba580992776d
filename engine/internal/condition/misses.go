package condition

import (
	"slices"
	"strconv"

	"github.com/assay-eval/assay/engine/internal/sqltree"
)

var otherStrictness = map[string]string{
	"COMPARE_LESSTHAN": "COMPARE_LESSTHANOREQUALTO", "COMPARE_LESSTHANOREQUALTO": "COMPARE_LESSTHAN",
	"COMPARE_GREATERTHAN": "COMPARE_GREATERTHANOREQUALTO", "COMPARE_GREATERTHANOREQUALTO": "COMPARE_GREATERTHAN",
}

// NearMisses returns what could stand in a condition's place and be just wrong.
// Data that tells each of them from the condition has put it to the test.
func (f Finder) NearMisses(c Condition) (misses []node) {
	n := c.Node
	if c.Kind != Test {
		if number, isNumber := numberOf(n); isNumber {
			misses = append(misses, sqltree.Integer(int64(number)+1))
		}
		return misses
	}
	if kind, isInequality := otherStrictness[n.Text("type")]; isInequality {
		return []node{compare(kind, n.Node("left"), n.Node("right"))}
	}
	switch items := n.Nodes("children"); {
	case n.Text("class") == "BETWEEN":
		for _, end := range []string{"lower", "upper"} {
			misses = append(misses, join("AND", n, compare("COMPARE_NOTEQUAL", n.Node("input"), n.Node(end))))
		}
	case n.Text("type") == "COMPARE_IN":
		for _, item := range items[1:] {
			misses = append(misses, join("AND", n, compare("COMPARE_NOTEQUAL", items[0], item)))
		}
	case len(f.Literals(n)) > 0 || slices.ContainsFunc(c.Bounds, func(bound node) bool { return bound.Text("class") != "CONSTANT" }):
		// Never true and never false, but NULL as before.
		misses = []node{join("AND", n, Not(n)), join("OR", n, Not(n))}
	}
	return misses
}

func numberOf(constant node) (float64, bool) {
	literal := constant.Node("literal")
	number, err := strconv.ParseFloat(literal.Text("text"), 64)
	return number, err == nil && literal.Text("kind") != "STRING"
}

func compare(kind string, left, right node) node {
	return node{"class": "COMPARISON", "type": kind, "left": left, "right": right}
}

func join(word string, a, b node) node {
	return node{"class": "CONJUNCTION", "type": "CONJUNCTION_" + word, "children": []any{a, b}}
}

// Not negates a test.
func Not(test node) node {
	return node{"class": "OPERATOR", "type": "OPERATOR_NOT", "children": []any{test}}
}

package condition

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

var otherStrictness = map[string]string{
	"COMPARE_LESSTHAN": "COMPARE_LESSTHANOREQUALTO", "COMPARE_LESSTHANOREQUALTO": "COMPARE_LESSTHAN",
	"COMPARE_GREATERTHAN": "COMPARE_GREATERTHANOREQUALTO", "COMPARE_GREATERTHANOREQUALTO": "COMPARE_GREATERTHAN",
}

// NearMisses returns what could stand in a condition's place and be just wrong.
// Data that tells each of them from the condition has put it to the test.
func NearMisses(c Condition) (misses []node) {
	n := c.Node
	if c.Kind == Ranking {
		reversed := n.Clone()
		reversed["type"] = "DESCENDING"
		if n.Text("type") == "DESCENDING" {
			reversed["type"] = "ASCENDING"
		}
		return []node{reversed}
	}
	if c.Kind != Test {
		if number, isNumber := numberOf(n); isNumber {
			misses = append(misses, sqltree.Integer(int64(number)+1))
		}
		return misses
	}
	if strings.HasSuffix(n.Text("type"), "_NULL") {
		return nil // data that has no NULL there is as it should be
	}
	// Never true and never false, but NULL as before.
	misses = []node{join("AND", n, Not(n)), join("OR", n, Not(n))}
	var turns []node // what it tests, and then the values at which it turns
	items := n.Nodes("children")
	switch {
	case otherStrictness[n.Text("type")] != "":
		return append(misses, compare(otherStrictness[n.Text("type")], n.Node("left"), n.Node("right")))
	case n.Text("class") == "BETWEEN":
		turns = []node{n.Node("input"), n.Node("lower"), n.Node("upper")}
	case n.Text("type") == "COMPARE_IN":
		turns = items
	default:
		return misses
	}
	for _, turn := range turns[1:] {
		misses = append(misses, join("AND", n, compare("COMPARE_NOTEQUAL", turns[0], turn)))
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

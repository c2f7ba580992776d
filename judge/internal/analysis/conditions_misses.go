package analysis

import (
	"strconv"

	"github.com/assay-eval/assay/engine/sqltree"
)

var otherStrictness = map[sqltree.Op]sqltree.Op{
	sqltree.Less: sqltree.AtMost, sqltree.AtMost: sqltree.Less,
	sqltree.Greater: sqltree.AtLeast, sqltree.AtLeast: sqltree.Greater,
}

// nearMisses returns what could stand in a condition's place and be just wrong.
// Data that tells each of them from the condition has put it to the test.
func nearMisses(c site) (misses []node) {
	n := c.node
	if c.kind == rankingSite {
		return []node{n.Clone().Reverse()}
	}
	if c.kind != testSite {
		if number, isNumber := numberOf(n); isNumber {
			misses = append(misses, sqltree.Integer(int(number)+1))
		}
		return misses
	}
	if n.TestsNull() {
		return nil // data that has no NULL there is as it should be
	}
	// Never true and never false, but NULL as before.
	opposite := sqltree.Apply(sqltree.Not, n)
	misses = []node{sqltree.Connect(sqltree.And, n, opposite), sqltree.Connect(sqltree.Or, n, opposite)}
	var turns []node // what it tests, and then the values at which it turns
	switch {
	case otherStrictness[n.Op()] != "":
		return append(misses, sqltree.Compare(otherStrictness[n.Op()], n.Left(), n.Right()))
	case n.Is(sqltree.Between):
		value, low, high := n.Range()
		turns = []node{value, low, high}
	case n.Op() == sqltree.In:
		turns = n.Operands()
	default:
		return misses
	}
	for _, turn := range turns[1:] {
		misses = append(misses, sqltree.Connect(sqltree.And, n, sqltree.Compare(sqltree.NotEqual, turns[0], turn)))
	}
	return misses
}

func numberOf(constant node) (float64, bool) {
	number, err := strconv.ParseFloat(constant.Literal(), 64)
	return number, err == nil && constant.LiteralKind() != sqltree.StringLiteral
}

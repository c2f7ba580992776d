package dialect

import (
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// isRow reports whether a node is a row value, such as (a, b).
func isRow(n node) bool { return n.FunctionName() == "row" }

// strictly gives the comparison that decides a row's order before its last column.
var strictly = map[sqltree.Op]sqltree.Op{
	sqltree.Less: sqltree.Less, sqltree.AtMost: sqltree.Less,
	sqltree.Greater: sqltree.Greater, sqltree.AtLeast: sqltree.Greater,
}

// columnByColumn spells out a comparison of row values, in which a NULL
// is unknown. DuckDB would take it for a value. It returns any other node as it is.
func columnByColumn(n node) node {
	value, low, high := n.Range()
	sides := n.Operands()
	switch {
	case n.Is(sqltree.Comparison) && isRow(n.Left()) && isRow(n.Right()):
		left, right := n.Left().Arguments(), n.Right().Arguments()
		if len(left) == len(right) && len(left) > 0 {
			return rowComparison(n.Op(), left, right)
		}
	case n.Is(sqltree.Between) && isRow(value):
		above, below := sqltree.Compare(sqltree.AtLeast, value, low), sqltree.Compare(sqltree.AtMost, value, high)
		return sqltree.Connect(sqltree.And, above, below)
	case n.Op() == sqltree.In && isRow(sides[0]):
		equalities := lists.Map(sides[1:], func(row node) node { return sqltree.Compare(sqltree.Equal, sides[0], row) })
		return sqltree.Connect(sqltree.Or, equalities...)
	case n.Op() == sqltree.NotIn && isRow(sides[0]):
		return sqltree.Apply(sqltree.Not, sqltree.Apply(sqltree.In, sides...))
	}
	return n
}

func rowComparison(operator sqltree.Op, left, right []node) node {
	first := sqltree.Compare(operator, left[0], right[0])
	if len(left) == 1 {
		return first
	}
	rest := rowComparison(operator, left[1:], right[1:])
	switch operator {
	case sqltree.Equal, sqltree.NotDistinct:
		return sqltree.Connect(sqltree.And, first, rest)
	case sqltree.NotEqual, sqltree.Distinct:
		return sqltree.Connect(sqltree.Or, first, rest)
	}
	tied := sqltree.Connect(sqltree.And, sqltree.Compare(sqltree.Equal, left[0], right[0]), rest)
	return sqltree.Connect(sqltree.Or, sqltree.Compare(strictly[operator], left[0], right[0]), tied)
}

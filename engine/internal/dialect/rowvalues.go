package dialect

// isRow reports whether a node is a row value, such as (a, b).
func isRow(n node) bool { return n.Text("function_name") == "row" }

// strictly gives the comparison that decides a row's order before its last column.
var strictly = map[string]string{
	"COMPARE_LESSTHAN": "COMPARE_LESSTHAN", "COMPARE_LESSTHANOREQUALTO": "COMPARE_LESSTHAN",
	"COMPARE_GREATERTHAN": "COMPARE_GREATERTHAN", "COMPARE_GREATERTHANOREQUALTO": "COMPARE_GREATERTHAN",
}

// columnByColumn spells out a comparison of row values, in which a NULL
// is unknown. DuckDB would take it for a value. It returns any other node as it is.
func columnByColumn(n node) node {
	operator := n.Text("type")
	sides := n.Nodes("children")
	switch {
	case n.Text("class") == "COMPARISON" && isRow(n.Node("left")) && isRow(n.Node("right")):
		left, right := arguments(n.Node("left")), arguments(n.Node("right"))
		if len(left) == len(right) && len(left) > 0 {
			return rowComparison(operator, left, right)
		}
	case operator == "COMPARE_BETWEEN" && isRow(n.Node("input")):
		above := comparisonNode("COMPARE_GREATERTHANOREQUALTO", n.Node("input"), n.Node("lower"))
		below := comparisonNode("COMPARE_LESSTHANOREQUALTO", n.Node("input"), n.Node("upper"))
		return conjunctionNode("CONJUNCTION_AND", above, below)
	case operator == "COMPARE_IN" && isRow(sides[0]):
		equalities := mapped(sides[1:], func(row node) node { return comparisonNode("COMPARE_EQUAL", sides[0], row) })
		return conjunctionNode("CONJUNCTION_OR", equalities...)
	case operator == "COMPARE_NOT_IN" && isRow(sides[0]):
		return node{"class": "OPERATOR", "type": "OPERATOR_NOT", "children": []any{with(n, node{"type": "COMPARE_IN"})}}
	}
	return n
}

func rowComparison(operator string, left, right []node) node {
	first := comparisonNode(operator, left[0], right[0])
	if len(left) == 1 {
		return first
	}
	rest := rowComparison(operator, left[1:], right[1:])
	switch operator {
	case "COMPARE_EQUAL", "COMPARE_NOT_DISTINCT_FROM":
		return conjunctionNode("CONJUNCTION_AND", first, rest)
	case "COMPARE_NOTEQUAL", "COMPARE_DISTINCT_FROM":
		return conjunctionNode("CONJUNCTION_OR", first, rest)
	}
	tied := conjunctionNode("CONJUNCTION_AND", comparisonNode("COMPARE_EQUAL", left[0], right[0]), rest)
	return conjunctionNode("CONJUNCTION_OR", comparisonNode(strictly[operator], left[0], right[0]), tied)
}

func comparisonNode(operator string, left, right node) node {
	return node{"class": "COMPARISON", "type": operator, "left": left, "right": right}
}

func conjunctionNode(operator string, parts ...node) node {
	return node{"class": "CONJUNCTION", "type": operator, "children": anys(parts)}
}

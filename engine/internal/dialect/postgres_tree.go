package dialect

// sortedDistinct sorts the values of an aggregate, as PostgreSQL does to find the distinct ones.
func sortedDistinct(n node) node {
	name, _ := callName(n)
	if n["distinct"] != true || name != "string_agg" && name != "array_agg" {
		return n
	}
	args := arguments(n)
	if len(args) == 0 || args[0].Text("class") == "CONSTANT" || len(n.Node("order_bys").Nodes("orders")) > 0 {
		return n
	}
	order := node{"type": "ASCENDING", "null_order": "ORDER_DEFAULT", "expression": args[0]}
	return with(n, node{"order_bys": orderNode([]any{order})})
}

// operatorCall undoes what postgresOperator wrote.
func operatorCall(n node) node {
	if n.Text("function_name") != "||" || arguments(n)[0].Text("function_name") != "||" {
		return n
	}
	left := arguments(arguments(n)[0])
	if left[1].Text("function_name") != "_operator" {
		return n
	}
	symbol, _ := literalOf(arguments(left[1])[0])
	return functionNode("_"+symbol, []any{left[0], arguments(n)[1]})
}

func isQuantifier(n node) bool {
	return n.Text("function_name") == "_some" || n.Text("function_name") == "_every"
}

// quantifiedTest finds a comparison or an operator with what quantifiedArray wrote on its right.
func quantifiedTest(n node) node {
	args := arguments(n)
	switch {
	case n.Text("class") == "COMPARISON" && isQuantifier(n.Node("right")):
		return quantified(n.Node("left"), n.Node("right"), func(a, b node) node { return with(n, node{"left": a, "right": b}) })
	case len(args) == 2 && isQuantifier(args[1]):
		call := func(a, b node) node { return with(n, node{"arguments": argumentNodes([]any{a, b})}) }
		return quantified(args[0], args[1], call)
	}
	return n
}

// quantified spells out a test of a value against ANY or ALL of an array.
func quantified(value, quantifier node, test func(a, b node) node) node {
	array := arguments(quantifier)[0]
	if name, _ := callName(array); name == "array" && len(arguments(array)) > 0 {
		join := map[string]string{"_some": "CONJUNCTION_OR", "_every": "CONJUNCTION_AND"}[quantifier.Text("function_name")]
		return conjunctionNode(join, mapped(arguments(array), func(element node) node { return test(value, element) })...)
	}
	a, b := columnNode("_value"), columnNode("_element")
	lambda := node{"class": "LAMBDA", "lhs": functionNode("row", []any{a, b}), "expr": test(a, b)}
	return functionNode(quantifier.Text("function_name"), []any{value, array, lambda})
}

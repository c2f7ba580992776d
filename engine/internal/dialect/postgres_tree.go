package dialect

import (
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// sortedDistinct sorts the values of an aggregate, as PostgreSQL does to find the distinct ones.
func sortedDistinct(n node) node {
	name, _ := callName(n)
	if !n.IsDistinct() || name != "string_agg" && name != "array_agg" {
		return n
	}
	args := n.Arguments()
	if len(args) == 0 || args[0].Is(sqltree.Constant) || len(n.ArgumentOrder()) > 0 {
		return n
	}
	return n.Copy().SetArgumentOrder([]any{sqltree.Ascending(args[0], sqltree.NullsUnsaid)})
}

// operatorCall undoes what postgresOperator wrote.
func operatorCall(n node) node {
	if n.FunctionName() != "||" || n.Arguments()[0].FunctionName() != "||" {
		return n
	}
	left := n.Arguments()[0].Arguments()
	if left[1].FunctionName() != "_operator" {
		return n
	}
	return sqltree.Call("_"+left[1].Arguments()[0].Literal(), left[0], n.Arguments()[1])
}

func isQuantifier(n node) bool {
	return n.FunctionName() == "_some" || n.FunctionName() == "_every"
}

// quantifiedTest finds a comparison or an operator with what quantifiedArray wrote on its right.
func quantifiedTest(n node) node {
	args := n.Arguments()
	switch {
	case n.Is(sqltree.Comparison) && isQuantifier(n.Right()):
		return quantified(n.Left(), n.Right(), func(a, b node) node { return sqltree.Compare(n.Op(), a, b) })
	case len(args) == 2 && isQuantifier(args[1]):
		return quantified(args[0], args[1], func(a, b node) node { return n.Copy().SetArguments([]any{a, b}) })
	}
	return n
}

// quantified spells out a test of a value against ANY or ALL of an array.
func quantified(value, quantifier node, test func(a, b node) node) node {
	array := quantifier.Arguments()[0]
	if name, _ := callName(array); name == "array" && len(array.Arguments()) > 0 {
		join := map[string]sqltree.Op{"_some": sqltree.Or, "_every": sqltree.And}[quantifier.FunctionName()]
		return sqltree.Connect(join, lists.Map(array.Arguments(), func(element node) node { return test(value, element) })...)
	}
	lambda := sqltree.LambdaOf([]string{"_value", "_element"}, test(sqltree.Column("_value"), sqltree.Column("_element")))
	return sqltree.Call(quantifier.FunctionName(), value, array, lambda)
}

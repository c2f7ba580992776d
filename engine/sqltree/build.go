package sqltree

import (
	"strconv"

	"github.com/assay-eval/assay/datasets/lists"
)

func expression(kind Kind, op Op) Node { return Node{"class": string(kind), "type": string(op)} }

// Literal returns a constant.
func Literal(kind LiteralKind, text string) Node {
	return expression(Constant, "VALUE_CONSTANT").set("literal", Node{"kind": string(kind), "text": text})
}

// Integer returns a constant.
func Integer(n int) Node { return Literal(IntegerLiteral, strconv.Itoa(n)) }

// Column returns a reference to a column, or to a table's whole row.
func Column(path ...string) Node { return expression(ColumnRef, "COLUMN_REF").SetColumnPath(path) }

// AllColumns returns the * of a select list.
func AllColumns() Node { return expression(Star, "STAR").set("columns", false) }

// Call returns a call of a function.
func Call(name string, arguments ...any) Node {
	return expression(Function, "FUNCTION").SetFunction(name).SetArguments(arguments).SetArgumentOrder(nil)
}

// Compare returns a Comparison.
func Compare(op Op, left, right any) Node { return expression(Comparison, op).SetSides(left, right) }

// Connect returns tests with And or Or between them.
func Connect[T any](op Op, tests ...T) Node {
	return expression(Conjunction, op).SetOperands(List(tests))
}

// Apply returns an Operator, such as Not or In.
func Apply[T any](op Op, operands ...T) Node {
	return expression(Operator, op).SetOperands(List(operands))
}

// Choose returns a Case. The last of its results is that of ELSE.
func Choose[T any](conditions, results []T) Node {
	checks := lists.Times(len(conditions), func(i int) any { return Node{"when_expr": conditions[i], "then_expr": results[i]} })
	return expression(Case, "CASE_EXPR").set("case_checks", checks).set("else_expr", results[len(checks)])
}

// LambdaOf returns lambda variables: body.
func LambdaOf(variables []string, body any) Node {
	head := Column(variables[0])
	if len(variables) > 1 {
		head = Call("row", Columns(variables)...)
	}
	return expression(Lambda, "LAMBDA").set("syntax_type", "LAMBDA_KEYWORD").set("lhs", head).set("expr", body)
}

// Columns returns a Column for each name.
func Columns(names []string) []any {
	return lists.Map(names, func(name string) any { return Column(name) })
}

// Scalar returns a query as a value.
func Scalar(query Node) Node {
	return expression(Subquery, "SUBQUERY").set("subquery_type", "SCALAR").set("comparison_type", "INVALID").SetQuery(query)
}

// Select returns a query of some expressions. from may be nil.
func Select(from Node, selected ...any) Node {
	if from == nil {
		from = Node{"type": string(NoTable)}
	}
	query := Node{"type": string(SelectQuery), "aggregate_handling": "STANDARD_HANDLING"}
	return query.SetCTEs(nil).SetSelectList(List(selected)).SetFrom(from)
}

// SelectAll returns SELECT * from a table.
func SelectAll(from Node) Node { return Select(from, AllColumns()) }

// Table returns a name as an item for FROM.
func Table(name string) Node {
	return Node{"type": string(BaseTable), "table_name": name, "qualified_name": Node{"path": []any{name}}}
}

// Derived returns a query as an item for FROM.
func Derived(query Node, alias string, columns ...string) Node {
	return Node{"type": "SUBQUERY"}.SetQuery(query).SetAlias(alias).SetColumnAliases(columns)
}

// InlinedCTE returns an entry of WITH that DuckDB puts in the place of each use.
func InlinedCTE(name string, query Node) Node {
	return Node{"key": name, "value": Node{"query_node": query, "materialized": "CTE_MATERIALIZE_NEVER"}}
}

// Order returns an OrderClause.
func Order(keys ...any) Node { return Node{"type": string(OrderClause)}.SetSortKeys(keys) }

// Ascending returns a sort key.
func Ascending(by Node, nulls Nulls) Node {
	return Node{"type": "ASCENDING"}.SetSortedBy(by).SetNulls(nulls)
}

// LimitTo returns a LimitClause.
func LimitTo(count any) Node {
	return Node{"type": string(LimitClause), "limit_type": "ROW_COUNT"}.SetLimit(count)
}

// List returns items as a node holds them. It is never nil, which DuckDB would not take for a list.
func List[T any](items []T) []any { return lists.Map(items, func(item T) any { return item }) }

package sqltree

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// A Function or a Window. A call in FROM is the function of its TableFunction.

func (n Node) FunctionName() string { return n.Text("function_name") }
func (n Node) IsOperator() bool     { return n["is_operator"] == true }
func (n Node) Arguments() []Node    { return n.eachOf("arguments", "expression") }

// Path returns the parts of a function's or table's name.
func (n Node) Path() []string { return n.Node("qualified_name").Texts("path") }

// SetFunction gives a call another name, which may have a schema.
func (n Node) SetFunction(path ...string) Node {
	return n.set("function_name", path[len(path)-1]).set("qualified_name", Node{"path": List(path)})
}

// ArgumentNames has "" for an argument that is not written as name := value.
func (n Node) ArgumentNames() []string {
	return lists.Map(n.Nodes("arguments"), func(argument Node) string { return argument.Text("name") })
}

func (n Node) HeldArguments() []any {
	return lists.Map(n.Nodes("arguments"), func(argument Node) any { return argument["expression"] })
}

// SetArguments gives a call its arguments, and the first of them their names.
func (n Node) SetArguments(values []any, names ...string) Node {
	return n.set("arguments", AsArguments(values, names...))
}

// A call lists its arguments as nodes of their own, each with a name and a value.

func (n Node) ArgumentValue() Node { return n.Node("expression") }

func AsArguments(values []any, names ...string) []any {
	arguments := lists.Map(values, func(value any) any { return Node{"name": "", "expression": value} })
	for i, name := range names {
		arguments[i].(Node)["name"] = name
	}
	return arguments
}

// The clauses of an aggregate, as in f(DISTINCT x ORDER BY y) FILTER (z). A Window keeps them under other keys.

func (n Node) IsDistinct() bool               { return n["distinct"] == true }
func (n Node) SetDistinct(distinct bool) Node { return n.set("distinct", distinct) }
func (n Node) Filter() Node                   { return n.Node(n.filterKey()) }
func (n Node) HeldFilter() any                { return n[n.filterKey()] }
func (n Node) SetFilter(filter any) Node      { return n.set(n.filterKey(), filter) }

func (n Node) filterKey() string {
	if n.Is(Window) {
		return "filter_expr"
	}
	return "filter"
}

func (n Node) OrderClause() Node { return n.Node("order_bys") }
func (n Node) ArgumentOrder() []Node {
	return append(n.OrderClause().SortKeys(), n.Nodes("arg_orders")...)
}

func (n Node) SetArgumentOrder(keys []any) Node {
	if n.Is(Window) {
		return n.set("arg_orders", List(keys))
	}
	return n.set("order_bys", Order(keys...))
}

// A Window also has SortKeys.

func (n Node) Partitions() []Node            { return n.Nodes("partitions") }
func (n Node) SetPartitions(keys []any) Node { return n.set("partitions", keys) }

// Over returns a call in the partitions, order and frame of another.
func (n Node) Over(window Node) Node {
	call := window.Copy().SetFunction(n.FunctionName()).set("arguments", n["arguments"])
	if !n.Is(Window) {
		return call.set("type", "WINDOW_AGGREGATE").set("qualified_name", n["qualified_name"])
	}
	for _, key := range []string{"type", "ignore_nulls", "has_ignore_nulls"} {
		call[key] = n[key]
	}
	return call
}

// Edge is where a window's frame starts or ends.
type Edge string

// The edges that have no count.
const (
	FirstRow Edge = "UNBOUNDED_PRECEDING"
	LastRow  Edge = "UNBOUNDED_FOLLOWING"
	LastPeer Edge = "CURRENT_ROW_RANGE" // the default end
)

// CountsRows tells ROWS from RANGE and GROUPS.
func (e Edge) CountsRows() bool { return strings.HasSuffix(string(e), "_ROWS") }

func (n Node) Frame() (start, end Edge)  { return Edge(n.Text("start")), Edge(n.Text("end")) }
func (n Node) SetFrameEnd(end Edge) Node { return n.set("end", string(end)) }

// ChangeFrameCounts replaces the 2 in 2 PRECEDING and 2 FOLLOWING, where a window has them.
func (n Node) ChangeFrameCounts(change func(Node) any) Node {
	return n.change("start_expr", change).change("end_expr", change)
}

package sqltree

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// Any expression or table.

func (n Node) Alias() string              { return n.Text("alias") }
func (n Node) SetAlias(alias string) Node { return n.set("alias", alias) }

// Location is the byte of the SQL at which a node starts, or 0.
func (n Node) Location() int { return n.number("query_location") }

// Position is the number in #2.
func (n Node) Position() int { return n.number("index") }

func (n Node) number(key string) int {
	text, _ := n[key].(json.Number)
	number, _ := strconv.Atoi(string(text))
	return number
}

// A Constant. Any other node has no text and no kind.

func (n Node) Literal() string          { return n.Node("literal").Text("text") }
func (n Node) LiteralKind() LiteralKind { return LiteralKind(n.Node("literal").Text("kind")) }

// A ColumnRef. Its path may start with a table and go on into the fields of a struct.

func (n Node) ColumnPath() []string             { return n.Texts("column_names") }
func (n Node) SetColumnPath(path []string) Node { return n.set("column_names", List(path)) }

// ColumnName is the last part of a column's path, and "" for any other node.
func (n Node) ColumnName() string {
	if path := n.list("column_names"); len(path) > 0 {
		return path[len(path)-1].(string)
	}
	return ""
}

// BareName is ColumnName for a path of one part, and otherwise "".
func (n Node) BareName() string {
	if len(n.list("column_names")) != 1 {
		return ""
	}
	return n.ColumnName()
}

// IsClockKeyword reports whether what looks like a column reads the clock, as current_date does.
func (n Node) IsClockKeyword() bool {
	return slices.Contains(sqltext.ClockKeywords, strings.ToLower(n.BareName()))
}

// A Star, as in table.* EXCLUDE (a, table.b) REPLACE (…), or COLUMNS(pattern).

func (n Node) StarTable() string   { return n.Text("relation_name") }
func (n Node) Excluded() []string  { return n.Texts("exclude_list") }
func (n Node) ExcludesPaths() bool { return len(n.list("qualified_exclude_list")) > 0 }
func (n Node) Replaces() bool      { return len(n.list("replace_list")) > 0 }
func (n Node) IsColumns() bool     { return n["columns"] == true }
func (n Node) HasPattern() bool    { return n.Node("expr") != nil }

// A Comparison has two sides, as a Join and a RecursiveQuery do. A Conjunction, an Operator and a SetOperation have operands.

func (n Node) Left() Node                      { return n.Node("left") }
func (n Node) Right() Node                     { return n.Node("right") }
func (n Node) SetSides(left, right any) Node   { return n.set("left", left).set("right", right) }
func (n Node) Operands() []Node                { return n.Nodes("children") }
func (n Node) SetOperands(operands []any) Node { return n.set("children", operands) }

// Range returns the parts of value BETWEEN low AND high.
func (n Node) Range() (value, low, high Node) {
	return n.Node("input"), n.Node("lower"), n.Node("upper")
}

// A Cast or a Collate works on its child, and a Subquery compares its child with its rows.

func (n Node) Child() Node             { return n.Node("child") }
func (n Node) HeldChild() any          { return n["child"] }
func (n Node) SetChild(child any) Node { return n.set("child", child) }
func (n Node) CastType() string        { return n.Node("type_expr").Text("type_name") }
func (n Node) IsTryCast() bool         { return n["try_cast"] == true }
func (n Node) Collation() string       { return strings.Trim(n.Text("collation"), `"`) }

// CastSizes returns the numbers in a Cast's type, as the 9 and 2 of DECIMAL(9, 2).
func (n Node) CastSizes() []Node { return n.Node("type_expr").Find(OfKind(Constant)) }

// A Subquery is a value, a test against any of its rows, or EXISTS. A DerivedTable has a query too.

func (n Node) IsScalar() bool           { return n.Text("subquery_type") == "SCALAR" }
func (n Node) IsAny() bool              { return n.Text("subquery_type") == "ANY" }
func (n Node) Query() Node              { return n.Node("subquery").Node("node") }
func (n Node) SetQuery(query Node) Node { return n.set("subquery", Node{"node": query}) }

// A Case has a result for each of its conditions, and one for ELSE.

func (n Node) Whens() []Node { return n.eachOf("case_checks", "when_expr") }
func (n Node) Thens() []Node { return n.eachOf("case_checks", "then_expr") }
func (n Node) Else() Node    { return n.Node("else_expr") }

// A Lambda.

func (n Node) Body() Node { return n.Node("expr") }

func (n Node) Variables() (names []string) {
	for part := range n.Node("lhs").All() {
		names = append(names, part.ColumnPath()...)
	}
	return names
}

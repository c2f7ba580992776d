package sqltree

import "github.com/assay-eval/assay/datasets/lists"

// Enclosed is the key of assay's own mark on a table or view in FROM. See sandbox.Enclose.
const Enclosed = "assay_enclosed"

// Any item of FROM.

func (n Node) ColumnAliases() []string              { return n.Texts("column_name_alias") }
func (n Node) SetColumnAliases(names []string) Node { return n.set("column_name_alias", List(names)) }
func (n Node) IsSampled() bool                      { return n.Node("sample") != nil }

// Inline puts a query in the place of a table. It keeps the table's sample and its mark.
func (n Node) Inline(query Node, alias string, columns []string) {
	derived := Derived(query, alias, columns...)
	for _, key := range []string{"sample", Enclosed} {
		if kept := n.Node(key); kept != nil {
			derived[key] = kept
		}
	}
	n.Become(derived)
}

// A BaseTable also has a Path.

func (n Node) TableName() string             { return n.Text("table_name") }
func (n Node) SetTableName(name string) Node { return n.set("table_name", name) }

// SetPath points a table at [catalog.]schema.table. Its TableName stays as it was written.
func (n Node) SetPath(path ...string) Node {
	n["schema_name"] = path[len(path)-2]
	if len(path) > 2 {
		n["catalog_name"] = path[0]
	}
	return n.set("qualified_name", Node{"path": List(path)})
}

// A Join also has two sides.

func (n Node) On() Node            { return n.Node("condition") }
func (n Node) SetOn(test any) Node { return n.set("condition", test) }
func (n Node) Using() []string     { return n.Texts("using_columns") }
func (n Node) IsNatural() bool     { return n.Text("ref_type") == "NATURAL" }
func (n Node) IsInner() bool       { return n.Text("join_type") == "INNER" }

// IsPlainJoin reports whether a join only pairs rows by its ON, if it has one, so that its sides may swap.
func (n Node) IsPlainJoin() bool {
	kind := n.Text("ref_type")
	return n.IsInner() && (kind == "REGULAR" || kind == "CROSS") && len(n.Using()) == 0
}

// OnlyFilters reports whether a join gives no column of its right side.
func (n Node) OnlyFilters() bool {
	return n.Text("join_type") == "SEMI" || n.Text("join_type") == "ANTI"
}

// A TableFunction, Values and a Show.

func (n Node) Call() Node              { return n.Node("function") }
func (n Node) SetCall(call any) Node   { return n.set("function", call) }
func (n Node) HasOrdinality() bool     { return n.Text("with_ordinality") == "WITH_ORDINALITY" }
func (n Node) Rows() [][]Node          { return lists.Map(n.list("values"), listOf[Node]) }
func (n Node) SetRows(rows []any) Node { return n.set("values", rows) }
func (n Node) Described() Node         { return n.Node("query") }

// A Pivot turns its source by some FOR … IN clauses. With no aggregates it is an UNPIVOT,
// in which it names the columns of values, and each clause the columns of names.

func (n Node) Source() Node              { return n.Node("source") }
func (n Node) SetSource(table Node) Node { return n.set("source", table) }
func (n Node) Aggregates() []Node        { return n.Nodes("aggregates") }
func (n Node) ForClauses() []Node        { return n.Nodes("pivots") }
func (n Node) ForKeys() []Node           { return n.Nodes("pivot_expressions") }
func (n Node) UnpivotNames() []string    { return n.Texts("unpivot_names") }

// ForValues returns the IN list of a clause as expressions, each with its alias.
func (n Node) ForValues() (values []Node) {
	for _, entry := range n.Nodes("entries") {
		value := entry.Node("star_expr")
		if names := entry.Nodes("values"); len(names) > 0 { // written as a name
			value = Literal(StringLiteral, names[0].Text("value"))
		}
		values = append(values, value.Copy().SetAlias(entry.Alias()))
	}
	return values
}

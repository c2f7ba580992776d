package sqltree

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
)

// A SelectQuery.

func (n Node) SelectList() []Node             { return n.Nodes("select_list") }
func (n Node) HeldSelectList() []any          { return n.list("select_list") }
func (n Node) SetSelectList(items []any) Node { return n.set("select_list", items) }
func (n Node) From() Node                     { return n.Node("from_table") }
func (n Node) Where() Node                    { return n.Node("where_clause") }
func (n Node) SetWhere(test any) Node         { return n.set("where_clause", test) }
func (n Node) Having() Node                   { return n.Node("having") }
func (n Node) HeldHaving() any                { return n["having"] }
func (n Node) SetHaving(test any) Node        { return n.set("having", test) }
func (n Node) Qualify() Node                  { return n.Node("qualify") }
func (n Node) SetQualify(test any) Node       { return n.set("qualify", test) }
func (n Node) SetFrom(table Node) Node        { return n.set("from_table", table) }

// GROUP BY has keys, and sets of their positions: one set, or several for ROLLUP and its kin.

func (n Node) GroupKeys() []Node            { return n.Nodes("group_expressions") }
func (n Node) SetGroupKeys(keys []any) Node { return n.set("group_expressions", keys) }
func (n Node) HasGroupKeys() bool           { return len(n.list("group_expressions")) > 0 }
func (n Node) GroupSets() [][]any           { return listOf[[]any](n["group_sets"]) }
func (n Node) GroupsByAll() bool            { return n.Text("aggregate_handling") == "FORCE_AGGREGATES" }
func (n Node) SetGroupsByAll() Node         { return n.set("aggregate_handling", "FORCE_AGGREGATES") }

func (n Node) SetGroupSets(sets ...[]any) Node { return n.set("group_sets", List(sets)) }

// AddGroupKeys adds to a GROUP BY of at most one set. They take the place of GROUP BY ALL.
func (n Node) AddGroupKeys(keys ...any) Node {
	all := n.list("group_expressions")
	set := List(slices.Concat(n.GroupSets()...))
	for i := range keys {
		set = append(set, len(all)+i)
	}
	n["aggregate_handling"] = "STANDARD_HANDLING"
	n["group_sets"] = []any{set}
	return n.SetGroupKeys(List(slices.Concat(all, keys)))
}

// A SetOperation, or for AsUnion a RecursiveQuery.

func (n Node) IsUnion() bool { return n.Text("setop_type") == "UNION" }

// AsUnion returns the plain union of a recursive query's two sides.
func (n Node) AsUnion() Node {
	return Node{
		"type": string(SetOperation), "setop_type": "UNION", "setop_all": n["union_all"],
		"children": []any{n.Left(), n.Right()}, "cte_map": n["cte_map"], "modifiers": n["modifiers"],
	}
}

// Any query has a WITH clause, each of whose entries has a name, a query and names for its first columns.

func (n Node) CTEs() []Node               { return n.Node("cte_map").Nodes("map") }
func (n Node) SetCTEs(entries []any) Node { return n.set("cte_map", Node{"map": List(entries)}) }
func (n Node) CTEName() string            { return n.Text("key") }
func (n Node) CTEColumns() []string       { return n.Node("value").Texts("aliases") }
func (n Node) CTEQuery() Node             { return n.Node("value").Node("query_node") }

func (n Node) SetCTEQuery(query Node) Node {
	return n.set("value", n.Node("value").Copy().set("query_node", query))
}

// Any query has modifiers: at most one DistinctClause, OrderClause and LimitClause, in that order.

func (n Node) Modifiers() []Node                  { return n.Nodes("modifiers") }
func (n Node) SetModifiers(modifiers []Node) Node { return n.set("modifiers", List(modifiers)) }
func (n Node) IsSorted() bool                     { return n.Modifier(OrderClause) != nil }
func (n Node) IsLimited() bool                    { return n.Modifier(LimitClause) != nil }
func (n Node) OrderBy() []Node                    { return n.Modifier(OrderClause).SortKeys() }
func (n Node) DistinctOn() []Node                 { return n.Modifier(DistinctClause).Targets() }

// Modifier returns a query's modifier of a kind, or nil.
func (n Node) Modifier(kind Kind) Node { return lists.Find(n.Modifiers(), OfKind(kind)) }

// AddModifier puts a modifier last, but for a LimitClause.
func (n Node) AddModifier(modifier Node) Node {
	modifiers := n.Modifiers()
	at := slices.IndexFunc(modifiers, OfKind(LimitClause))
	if at < 0 {
		at = len(modifiers)
	}
	return n.SetModifiers(slices.Insert(modifiers, at, modifier))
}

func (n Node) RemoveModifier(kind Kind) Node {
	return n.SetModifiers(slices.DeleteFunc(n.Modifiers(), OfKind(kind)))
}

// A DistinctClause has the keys of DISTINCT ON, and a LimitClause its two counts.

func (n Node) Targets() []Node                         { return n.Nodes("distinct_on_targets") }
func (n Node) SetTargets(keys []any) Node              { return n.set("distinct_on_targets", keys) }
func (n Node) Limit() Node                             { return n.Node("limit") }
func (n Node) HeldLimit() any                          { return n["limit"] }
func (n Node) SetLimit(count any) Node                 { return n.set("limit", count) }
func (n Node) ChangeLimit(change func(Node) any) Node  { return n.change("limit", change) }
func (n Node) Offset() Node                            { return n.Node("offset") }
func (n Node) ChangeOffset(change func(Node) any) Node { return n.change("offset", change) }

// An OrderClause or a Window has sort keys, each of which sorts by an expression.

func (n Node) SortKeys() []Node                { return n.Nodes("orders") }
func (n Node) SetSortKeys(keys []any) Node     { return n.set("orders", List(keys)) }
func (n Node) IsSortKey() bool                 { return n.Nulls() != "" }
func (n Node) SortedBy() Node                  { return n.Node("expression") }
func (n Node) SetSortedBy(expression any) Node { return n.set("expression", expression) }
func (n Node) IsDescending() bool              { return n.Text("type") == "DESCENDING" }
func (n Node) Nulls() Nulls                    { return Nulls(n.Text("null_order")) }
func (n Node) SetNulls(nulls Nulls) Node       { return n.set("null_order", string(nulls)) }

// Reverse makes a sort key go the other way.
func (n Node) Reverse() Node {
	if n.IsDescending() {
		return n.set("type", "ASCENDING")
	}
	return n.set("type", "DESCENDING")
}

// Nulls is where a sort key puts NULL.
type Nulls string

const (
	NullsUnsaid Nulls = "ORDER_DEFAULT"
	NullsFirst  Nulls = "NULLS FIRST"
	NullsLast   Nulls = "NULLS LAST"
)

package dialect

import (
	"slices"
	"strings"
)

// pivot translates PIVOT and UNPIVOT into a subquery.
func (f *fromClause) pivot(n node) (node, []*column) {
	inner := &fromClause{translator: f.translator, scope: &scope{parent: f.scope}}
	table, columns := inner.read(n.Node("source"))
	pivots := n.Nodes("pivots")
	var query node
	switch {
	case columns == nil:
		return with(n, node{"source": table}), nil
	case len(pivots) != 1 || len(pivots[0].Nodes("pivot_expressions"))+len(pivots[0].Texts("unpivot_names")) != 1:
		f.unsupported("PIVOT or UNPIVOT on several columns")
		return n, nil
	case len(n.Nodes("aggregates")) > 0:
		query, columns = inner.grouped(n, pivots[0], table, columns)
	default:
		unnamed := with(n, node{"source": table, "alias": "", "column_name_alias": []any{}})
		query, columns = inner.unpivoted(unnamed, pivots[0], columns)
	}
	return subqueryNode(query, n.Text("alias"), anys(n.Texts("column_name_alias"))), columns
}

// unmentioned returns the columns that no name in the nodes refers to.
func unmentioned(columns []*column, nodes ...node) []*column {
	names := map[string]bool{}
	node{"all": anys(nodes)}.Walk(func(n node) bool {
		if path := n.Texts("column_names"); len(path) > 0 {
			names[strings.ToLower(path[len(path)-1])] = true
		}
		return true
	})
	return slices.DeleteFunc(slices.Clone(columns), func(c *column) bool { return names[strings.ToLower(c.name)] })
}

// grouped writes a PIVOT as filtered aggregates, since DuckDB's own takes no template of several.
func (f *fromClause) grouped(n, pivot, table node, all []*column) (node, []*column) {
	aggregates := n.Nodes("aggregates")
	key := pivot.Nodes("pivot_expressions")[0]
	columns := unmentioned(all, append(aggregates, key)...)
	items := mapped(columns, func(c *column) any { return columnNode(c.name) })
	for _, entry := range pivot.Nodes("entries") {
		value, name := pivotValue(entry)
		filter := node{"class": "COMPARISON", "type": "COMPARE_NOT_DISTINCT_FROM", "left": key, "right": value}
		present := f.finish(with(functionNode("count_star", nil), node{"filter": f.condition(filter, f.scope)}))
		for _, call := range aggregates {
			cell := f.expr(f.filtered(call, filter).(node), f.scope)
			c := &column{name: name, value: f.applyIfAny("_pivoted", cell, present)}
			if len(aggregates) > 1 {
				c.name += "_" + call.Text("alias")
			}
			items = append(items, c.value.named(c.name))
			columns = append(columns, c)
		}
	}
	return with(f.selectOf(items, table), node{"aggregate_handling": "FORCE_AGGREGATES"}), columns
}

// pivotValue returns an entry of the IN list as an expression, and the name of its column.
func pivotValue(entry node) (node, string) {
	value := entry.Node("star_expr")
	if values := entry.Nodes("values"); len(values) > 0 { // written as a name
		value = constantNode("STRING", values[0].Text("value"))
	}
	if alias := entry.Text("alias"); alias != "" {
		return value, alias
	}
	name, _ := literalOf(value)
	return value, name
}

// filtered returns a copy of v with a FILTER on each aggregate.
func (t *translator) filtered(v any, filter node) any {
	switch v := v.(type) {
	case []any:
		return mapped(v, func(item any) any { return t.filtered(item, filter) })
	case node:
		if t.roleOf(v) == aggregate {
			return with(v, node{"filter": filter})
		}
		n := node{}
		for key, field := range v {
			n[key] = t.filtered(field, filter)
		}
		return n
	}
	return v
}

func (f *fromClause) unpivoted(n, pivot node, all []*column) (node, []*column) {
	columns := unmentioned(all, pivot)
	var values []*expr
	for _, c := range all {
		if !slices.Contains(columns, c) {
			values = append(values, c.value)
		}
	}
	if len(values) == 0 || len(n.Texts("unpivot_names")) != 1 {
		f.untranslatable("it can UNPIVOT only a list of the table's columns into one")
		return f.parsed("SELECT 1"), nil
	}
	added := []*column{
		{name: pivot.Texts("unpivot_names")[0], value: unknown().typed("VARCHAR")},
		{name: n.Texts("unpivot_names")[0], value: f.commonTyped(values[0], values)},
	}
	if f.unpivotValueFirst {
		slices.Reverse(added)
	}
	columns = append(columns, added...)
	return f.selectOf(mapped(columns, func(c *column) any { return columnNode(c.name) }), n), columns
}

package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// pivot translates PIVOT and UNPIVOT into a subquery.
func (f *fromClause) pivot(n node) (node, []*column) {
	inner := &fromClause{translator: f.translator, scope: &scope{parent: f.scope}}
	table, columns := inner.read(n.Source())
	pivots := n.ForClauses()
	var query node
	switch {
	case columns == nil:
		return n.Copy().SetSource(table), nil
	case len(pivots) != 1 || len(pivots[0].ForKeys())+len(pivots[0].UnpivotNames()) != 1:
		f.unsupported("PIVOT or UNPIVOT on several columns")
		return n, nil
	case len(n.Aggregates()) > 0:
		query, columns = inner.grouped(n, pivots[0], table, columns)
	default:
		unnamed := n.Copy().SetSource(table).SetAlias("").SetColumnAliases(nil)
		query, columns = inner.unpivoted(unnamed, pivots[0], columns)
	}
	return sqltree.Derived(query, n.Alias(), n.ColumnAliases()...), columns
}

// unmentioned returns the columns that no name in the nodes refers to.
func unmentioned(columns []*column, nodes ...node) []*column {
	columns = slices.Clone(columns)
	for _, n := range nodes {
		for _, ref := range n.Find(sqltree.OfKind(sqltree.ColumnRef)) {
			columns = slices.DeleteFunc(columns, func(c *column) bool { return strings.EqualFold(c.name, ref.ColumnName()) })
		}
	}
	return columns
}

// grouped writes a PIVOT as filtered aggregates, since DuckDB's own takes no template of several.
func (f *fromClause) grouped(n, pivot, table node, all []*column) (node, []*column) {
	aggregates := n.Aggregates()
	key := pivot.ForKeys()[0]
	columns := unmentioned(all, append(aggregates, key)...)
	items := sqltree.Columns(namesOf(columns))
	for _, value := range pivot.ForValues() {
		filter := sqltree.Compare(sqltree.NotDistinct, key, value)
		present := f.finish(sqltree.Call("count_star").SetFilter(f.condition(filter, f.scope)))
		for _, call := range aggregates {
			cell := f.expr(f.filtered(call, filter), f.scope)
			c := &column{name: cmp.Or(value.Alias(), value.Literal()), value: f.applyIfAny("_pivoted", cell, present)}
			if len(aggregates) > 1 {
				c.name += "_" + call.Alias()
			}
			items = append(items, c.value.named(c.name))
			columns = append(columns, c)
		}
	}
	return sqltree.Select(table, items...).SetGroupsByAll(), columns
}

// filtered returns a copy of an expression with a FILTER on each aggregate.
func (t *translator) filtered(expression, filter node) node {
	expression = expression.Clone()
	expression.Walk(func(n node) bool {
		if t.roleOf(n) == aggregate {
			n.SetFilter(filter)
		}
		return t.roleOf(n) != aggregate
	})
	return expression
}

func (f *fromClause) unpivoted(n, pivot node, all []*column) (node, []*column) {
	columns := unmentioned(all, pivot)
	turned := lists.Filter(all, func(c *column) bool { return !slices.Contains(columns, c) })
	values := lists.Map(turned, func(c *column) *expr { return c.value })
	if len(values) == 0 || len(n.UnpivotNames()) != 1 {
		f.untranslatable("it can UNPIVOT only a list of the table's columns into one")
		return sqltree.Select(nil, unknown()), nil
	}
	added := []*column{
		{name: pivot.UnpivotNames()[0], value: unknown().typed("VARCHAR")},
		{name: n.UnpivotNames()[0], value: f.commonTyped(values[0], values)},
	}
	if f.unpivotValueFirst {
		slices.Reverse(added)
	}
	columns = append(columns, added...)
	return sqltree.Select(n, sqltree.Columns(namesOf(columns))...), columns
}

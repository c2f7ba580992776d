package dialect

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

func (t *translator) orders(keys []node, s *scope) []any {
	return t.sortKeys(keys, func(by node) any { return t.expr(by, s) })
}

// sortKeys translates what some keys sort by, and spells out where NULL goes.
func (t *translator) sortKeys(keys []node, translate func(node) any) []any {
	return lists.Map(keys, func(key node) any {
		key = key.Copy().SetSortedBy(translate(key.SortedBy()))
		switch {
		case key.Nulls() != sqltree.NullsUnsaid:
			return key
		case key.IsDescending() == t.nullsAreGreatest:
			return key.SetNulls(sqltree.NullsFirst)
		}
		return key.SetNulls(sqltree.NullsLast)
	})
}

func (t *translator) selectSortKey(key, query node, s *scope) any {
	if aliasIndex(s.items, key.BareName()) >= 0 {
		return key
	}
	distinct := query.Modifier(sqltree.DistinctClause)
	if distinct != nil && len(distinct.Targets()) == 0 && !t.distinctSortsByAny && !t.isSelected(key, s) {
		return t.wrong("with DISTINCT, %s can sort only by what is selected", t.title)
	}
	e := t.expr(key, s)
	if e.node.Is(sqltree.Constant) { // DuckDB would take it for a position, or refuse it
		return t.fill("CAST(a AS VARCHAR)", e)
	}
	return e
}

// isSelected reports whether a sort key needs only the select list. T-SQL
// matches a whole item, and Spark computes with the names of the result.
func (t *translator) isSelected(key node, s *scope) bool {
	columns := map[*column]bool{}
	for _, item := range s.items {
		if item.Is(sqltree.Star) || s.rule == noAliases && item.Shape() == key.Shape() {
			return true
		}
		found, _ := s.find(item.ColumnPath())
		columns[found] = true
	}
	return !key.Has(func(n node) bool {
		found, _ := s.find(n.ColumnPath())
		return found != nil && !columns[found] && aliasIndex(s.items, n.BareName()) < 0
	})
}

// sortedItem returns the select item that a sort key names by alias or position, or else the key.
func (t *translator) sortedItem(key node, items []node) node {
	position, ok := t.finish(key).integer()
	if ok && position >= 1 && position <= len(items) {
		return items[position-1]
	}
	if at := aliasIndex(items, key.BareName()); at >= 0 {
		return items[at]
	}
	return key
}

// checkDistinctOn refuses an ORDER BY that starts with another column than those of DISTINCT ON.
func (t *translator) checkDistinctOn(query node, items []node) {
	resolve := func(key node) node { return t.sortedItem(key, items) }
	keys := lists.Map(query.DistinctOn(), resolve)
	orders := query.OrderBy()
	isComputed := func(n node) bool { return !n.Is(sqltree.ColumnRef) }
	isGenerator := func(n node) bool { return t.roleOf(n) == generator }
	givesRows := func(item node) bool { return item.Has(isGenerator, sqltree.Subquery) }
	if len(keys) > 0 && slices.ContainsFunc(items, givesRows) {
		t.unsupported("DISTINCT ON beside a function that gives rows")
	}
	if len(keys) == 0 || len(orders) == 0 || slices.ContainsFunc(keys, isComputed) {
		return
	}
	first := orders[0].SortedBy()
	if first.Is(sqltree.Constant) && slices.ContainsFunc(items, sqltree.OfKind(sqltree.Star)) {
		return
	}
	first = resolve(first)
	if !first.Is(sqltree.Cast) && !slices.ContainsFunc(keys, func(key node) bool { return key.Shape() == first.Shape() }) {
		t.wrong("ORDER BY must start with the expressions of DISTINCT ON")
	}
}

package dialect

import "slices"

func (t *translator) orders(orders []node, s *scope) []any {
	return mapped(orders, func(order node) any { return t.sortKey(order, t.expr(order.Node("expression"), s)) })
}

// sortKey spells out where NULL goes.
func (t *translator) sortKey(order node, key any) node {
	order = with(order, node{"expression": key})
	if order.Text("null_order") == "ORDER_DEFAULT" {
		order["null_order"] = "NULLS FIRST"
		if descending := order.Text("type") == "DESCENDING"; descending != t.nullsAreGreatest {
			order["null_order"] = "NULLS LAST"
		}
	}
	return order
}

func (t *translator) selectSortKey(key, query node, s *scope) any {
	if name := variableName(key); name != "" && aliasIndex(s.items, name) >= 0 {
		return key
	}
	distinct := query.Modifier("DISTINCT_MODIFIER")
	if distinct != nil && len(distinct.Nodes("distinct_on_targets")) == 0 && !t.distinctSortsByAny && !t.isSelected(key, s) {
		return t.wrong("with DISTINCT, %s can sort only by what is selected", t.title)
	}
	e := t.expr(key, s)
	if e.node.Text("class") == "CONSTANT" { // DuckDB would take it for a position, or refuse it
		return t.fill("CAST(a AS VARCHAR)", e)
	}
	return e
}

// isSelected reports whether a sort key needs only the select list. T-SQL
// matches a whole item, and Spark computes with the names of the result.
func (t *translator) isSelected(key node, s *scope) bool {
	columns := map[*column]bool{}
	for _, item := range s.items {
		if item.Text("class") == "STAR" || s.rule == noAliases && sameNode(item, key) {
			return true
		}
		found, _ := s.find(item.Texts("column_names"))
		columns[found] = true
	}
	selected := true
	key.Walk(func(n node) bool {
		found, _ := s.find(n.Texts("column_names"))
		if found != nil && !columns[found] && aliasIndex(s.items, variableName(n)) < 0 {
			selected = false
		}
		return selected
	})
	return selected
}

// sortedItem returns the select item that a sort key names by alias or position, or else the key.
func (t *translator) sortedItem(key node, items []node) node {
	position, ok := t.finish(key).integer()
	if ok && position >= 1 && position <= len(items) {
		return items[position-1]
	}
	if name := variableName(key); name != "" && aliasIndex(items, name) >= 0 {
		return items[aliasIndex(items, name)]
	}
	return key
}

// checkDistinctOn refuses an ORDER BY that starts with another column than those of DISTINCT ON.
func (t *translator) checkDistinctOn(query node, items []node) {
	resolve := func(key node) node { return t.sortedItem(key, items) }
	keys := mapped(query.Modifier("DISTINCT_MODIFIER").Nodes("distinct_on_targets"), resolve)
	orders := query.Modifier("ORDER_MODIFIER").Nodes("orders")
	isComputed := func(n node) bool { return n.Text("class") != "COLUMN_REF" }
	isStar := func(n node) bool { return n.Text("class") == "STAR" }
	if len(keys) > 0 && slices.ContainsFunc(items, t.givesRows) {
		t.unsupported("DISTINCT ON beside a function that gives rows")
	}
	if len(keys) == 0 || len(orders) == 0 || slices.ContainsFunc(keys, isComputed) {
		return
	}
	first := orders[0].Node("expression")
	if first.Text("class") == "CONSTANT" && slices.ContainsFunc(items, isStar) {
		return
	}
	first = resolve(first)
	if first.Text("class") != "CAST" && !slices.ContainsFunc(keys, func(key node) bool { return sameNode(key, first) }) {
		t.wrong("ORDER BY must start with the expressions of DISTINCT ON")
	}
}

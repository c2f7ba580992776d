package dialect

import (
	"slices"
	"strconv"
)

// topMarker rewrites TOP n [PERCENT] [WITH TIES] as a select item.
func (l *level) topMarker() string {
	count := l.rewrite(l.take(2)[1:])
	percent := l.skip("PERCENT")
	ties := l.skip("WITH", "TIES")
	return callOf("_top", count, strconv.FormatBool(percent), strconv.FormatBool(ties))
}

// top applies a TOP clause to a translated SELECT, whose own sort keys are given untranslated.
func (t *translator) top(query, marker node, orders []node, s *scope) node {
	args := arguments(marker)
	count := t.expr(args[0], &scope{parent: s.parent})
	percent := args[1].Node("literal").Text("text") == "true"
	ties := args[2].Node("literal").Text("text") == "true"
	if query.Modifier("LIMIT_MODIFIER") != nil {
		t.wrong("a query cannot have both TOP and OFFSET")
	}
	if percent {
		all := subqueryNode(with(query, node{"cte_map": node{"map": []any{}}}), "_all", nil)
		rows := t.selectOf([]any{functionNode("count_star", nil)}, all)
		count = t.fill("CAST(ceil(a * b / 100) AS BIGINT)", t.scalarSubquery(rows), count)
	}
	if !ties {
		return with(query, node{"modifiers": append(anys(query.Nodes("modifiers")), limitNode(count))})
	}
	if len(orders) == 0 {
		t.wrong("WITH TIES needs an ORDER BY")
	}
	if query.Modifier("DISTINCT_MODIFIER") != nil {
		if len(query["group_expressions"].([]any)) > 0 {
			t.unsupported("WITH TIES with both DISTINCT and GROUP BY")
		}
		query = t.groupedByItems(query) // so that a rank counts each row once
		query["modifiers"] = anys(slices.DeleteFunc(query.Nodes("modifiers"), isModifier("DISTINCT_MODIFIER")))
	}
	return with(query, node{"qualify": t.fill("a <= b", t.rankBy(orders, count, s), count)})
}

// rankBy ranks rows by sort keys. A window cannot sort by another, but the first
// rows by ROW_NUMBER() are those where it is 1, which is a common way to pick one for each group.
func (t *translator) rankBy(orders []node, count *expr, s *scope) *expr {
	orders = mapped(orders, func(order node) node {
		return with(order, node{"expression": t.sortedItem(order.Node("expression"), s.items)})
	})
	for _, order := range orders {
		key := order.Node("expression")
		name, _ := callName(key)
		n, _ := count.integer()
		takesLowest := n == 1 && len(orders) == 1 && order.Text("type") != "DESCENDING"
		if takesLowest && set("row_number rank dense_rank")[name] {
			return t.expr(key, s)
		}
		key.Walk(func(n node) bool {
			if n.Text("class") == "WINDOW" {
				t.unsupported("WITH TIES sorted by a window function")
			}
			return true
		})
	}
	return t.finish(with(t.template("rank() OVER ()"), node{"orders": t.orders(orders, s)}))
}

// topInLimit takes the marker of FETCH FIRST … WITH TIES out of a query's LIMIT. The marker is nil if there is none.
func (t *translator) topInLimit(n node) (query, marker node) {
	limit := n.Modifier("LIMIT_MODIFIER")
	if limit.Node("limit").Text("function_name") != "_top" {
		return n, nil
	}
	if limit.Node("offset") != nil || len(n.Modifier("DISTINCT_MODIFIER").Nodes("distinct_on_targets")) > 0 {
		t.unsupported("WITH TIES beside OFFSET or DISTINCT ON")
	}
	return with(n, node{"modifiers": anys(slices.DeleteFunc(n.Nodes("modifiers"), isModifier("LIMIT_MODIFIER")))}), limit.Node("limit")
}

package dialect

import (
	"strconv"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// topMarker rewrites TOP n [PERCENT] [WITH TIES] as a select item.
func (l *level) topMarker() string {
	count := l.rewrite(l.take(2)[1:])
	percent := l.skip("PERCENT")
	ties := l.skip("WITH", "TIES")
	return callOf("_top", count, strconv.FormatBool(percent), strconv.FormatBool(ties))
}

// top applies a TOP clause to a translated SELECT, in place. Its own sort keys are given untranslated.
func (t *translator) top(query, marker node, orders []node, s *scope) {
	args := marker.Arguments()
	count := t.expr(args[0], &scope{parent: s.parent})
	percent, ties := args[1].Literal() == "true", args[2].Literal() == "true"
	if query.IsLimited() {
		t.wrong("a query cannot have both TOP and OFFSET")
	}
	if percent {
		all := sqltree.Derived(query.Copy().SetCTEs(nil), "_all")
		rows := sqltree.Scalar(sqltree.Select(all, sqltree.Call("count_star")))
		count = t.fill("CAST(ceil(a * b / 100) AS BIGINT)", t.finish(rows), count)
	}
	if !ties {
		query.AddModifier(sqltree.LimitTo(count))
		return
	}
	if len(orders) == 0 {
		t.wrong("WITH TIES needs an ORDER BY")
	}
	if query.Modifier(sqltree.DistinctClause) != nil {
		if query.HasGroupKeys() {
			t.unsupported("WITH TIES with both DISTINCT and GROUP BY")
		}
		t.groupByItems(query) // so that a rank counts each row once
		query.RemoveModifier(sqltree.DistinctClause)
	}
	query.SetQualify(t.fill("a <= b", t.rankBy(orders, count, s), count))
}

// rankBy ranks rows by sort keys. A window cannot sort by another, but the first
// rows by ROW_NUMBER() are those where it is 1, which is a common way to pick one for each group.
func (t *translator) rankBy(orders []node, count *expr, s *scope) *expr {
	orders = lists.Map(orders, func(order node) node { return order.Copy().SetSortedBy(t.sortedItem(order.SortedBy(), s.items)) })
	for _, order := range orders {
		key := order.SortedBy()
		name, _ := callName(key)
		n, _ := count.integer()
		takesLowest := n == 1 && len(orders) == 1 && !order.IsDescending()
		if takesLowest && set("row_number rank dense_rank")[name] {
			return t.expr(key, s)
		}
		if key.Has(sqltree.OfKind(sqltree.Window)) {
			t.unsupported("WITH TIES sorted by a window function")
		}
	}
	return t.finish(t.template("rank() OVER ()").Copy().SetSortKeys(t.orders(orders, s)))
}

// topInLimit takes the marker of FETCH FIRST … WITH TIES out of a query's LIMIT. The marker is nil if there is none.
func (t *translator) topInLimit(n node) (query, marker node) {
	limit := n.Modifier(sqltree.LimitClause)
	if limit.Limit().FunctionName() != "_top" {
		return n, nil
	}
	if limit.Offset() != nil || len(n.DistinctOn()) > 0 {
		t.unsupported("WITH TIES beside OFFSET or DISTINCT ON")
	}
	return n.Copy().RemoveModifier(sqltree.LimitClause), limit.Limit()
}

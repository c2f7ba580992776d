package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// selectList is a select list less the markers that the token rules put in it.
type selectList struct {
	items  []node
	labels []string // each item as the query spells it
	top    node     // the marker of a TOP clause
}

func readSelectList(n node) selectList {
	var l selectList
	label := ""
	for _, item := range n.SelectList() {
		switch item.FunctionName() {
		case "_top":
			l.top = item
		case "_label":
			label = item.Arguments()[0].Literal()
		default:
			l.items = append(l.items, item)
			l.labels = append(l.labels, label)
		}
	}
	return l
}

func (t *translator) selectQuery(n node, s *scope) (node, []*column) {
	l := readSelectList(n)
	if t.itemsNamedByFunction {
		l.items = lists.Map(l.items, withImpliedName)
	}
	if t.distinctOnLeadsOrder {
		t.checkDistinctOn(n, l.items)
	}
	if l.top == nil {
		n, l.top = t.topInLimit(n)
	}
	written := n
	from := &fromClause{translator: t, scope: s}
	table, star := from.read(n.From())
	s.items = l.items
	s.grouped = map[*column]bool{}
	s.keys = map[int]bool{}
	n = n.Copy().SetFrom(table)
	conditions := from.lateConditions()
	if where := n.Where(); where != nil {
		conditions = append(conditions, t.condition(where, s.seeing(t.aliasesIn.where, len(l.items))))
	}
	if len(conditions) > 0 {
		n.SetWhere(t.conjunction(sqltree.And, conditions))
	}
	groups := s.seeing(t.aliasesIn.groups, len(l.items))
	n.SetGroupKeys(lists.Map(n.GroupKeys(), func(key node) any { return t.groupKey(key, groups) }))
	if n.GroupsByAll() {
		t.noteGroupedByAll(s)
	}
	t.selects = append(t.selects, writtenSelect{written, s})
	if t.bareColumns {
		s = s.withBare(t.bareColumnRule(n, s))
	}
	items, columns := t.selectItems(l, star, s)
	n.SetSelectList(items)
	if having := n.Having(); having != nil {
		condition := t.expr(having, s.seeing(t.aliasesIn.having, len(l.items)))
		n.SetHaving(t.convert(t.applyIfAny("_having", condition), "condition"))
	}
	if t.keysCoverColumns {
		t.groupDependentColumns(n, written, star, s)
	}
	if t.noEmptyTotals && hasGrandTotal(n) {
		t.onlyWithRows(n)
	}
	if qualify := n.Qualify(); qualify != nil {
		n.SetQualify(t.condition(qualify, s.seeing(columnsFirst, len(l.items))))
	}
	// DuckDB's own GROUP BY ALL does not go with QUALIFY or windows. It must stay beside a *, the one item that SelectList sees.
	if n.GroupsByAll() && len(n.SelectList()) == 0 {
		t.groupByItems(n)
	}
	order := s.seeing(t.aliasesIn.order, len(l.items))
	orders := n.OrderBy()
	n.SetModifiers(t.modifiers(n, s, func(key node) any { return t.selectSortKey(key, n, order) }))
	if l.top != nil {
		t.top(n, l.top, orders, order)
	}
	return n, columns
}

func (t *translator) selectItems(l selectList, star []*column, s *scope) (items []any, columns []*column) {
	known := true
	add := func(name string, e *expr, origin node) {
		if e.node.Is(sqltree.ColumnRef) && e.node.ColumnName() == name {
			items = append(items, e)
		} else {
			items = append(items, e.named(name))
		}
		columns = append(columns, &column{name: name, value: e, origin: origin})
	}
	for i, item := range l.items {
		switch {
		case item.Is(sqltree.Star):
			expanded, ok := t.starColumns(item, star, s)
			known = known && ok
			if !ok || s.bare == nil && !t.changesStar(slices.Concat(star, expanded)) {
				items = append(items, item)
				columns = append(columns, expanded...)
				continue
			}
			for _, c := range expanded {
				path := slices.DeleteFunc([]string{c.table, c.name}, isEmpty)
				add(c.name, t.applyIfAny("_output", t.columnValue(c, path, s)), nil)
			}
		case t.roleOf(item) == generator && !t.generatorsAreValues:
			for _, c := range t.generated(item, t.itemScope(s, i), strings.Split(item.Alias(), aliasSeparator)) {
				add(c.name, c.value, nil)
			}
		default:
			label := cmp.Or(t.table.entries["labels"][strings.ToLower(l.labels[i])], l.labels[i])
			value := t.expr(item, t.itemScope(s, i))
			add(cmp.Or(item.Alias(), item.ColumnName(), label), t.applyIfAny("_output", value), item)
		}
	}
	if !known {
		return items, nil
	}
	return items, columns
}

func isEmpty(s string) bool { return s == "" }

// changesStar reports whether the dialect gives the columns of a star in another order or type than DuckDB.
func (t *translator) changesStar(star []*column) bool {
	return slices.ContainsFunc(star, func(c *column) bool {
		return c.table == "" || t.firstFit("_output", []*expr{c.value}, false) != nil
	})
}

func (t *translator) starColumns(item node, all []*column, s *scope) (columns []*column, known bool) {
	table := item.StarTable()
	known = true
	for _, from := range s.sources {
		if table == "" || strings.EqualFold(from.name, table) {
			known = known && !from.open
			columns = append(columns, from.columns...)
		}
	}
	if table == "" {
		columns = slices.Clone(all)
	} else if t.sharedColumnsLeadTables {
		isShared := func(c *column) bool {
			i := columnNamed(all, c.name)
			return i >= 0 && all[i].table == ""
		}
		shared := lists.Filter(columns, isShared)
		slices.SortStableFunc(shared, func(a, b *column) int { return columnNamed(all, a.name) - columnNamed(all, b.name) })
		columns = slices.Concat(shared, slices.DeleteFunc(columns, isShared))
	}
	for _, name := range item.Excluded() {
		columns = slices.DeleteFunc(columns, func(c *column) bool { return strings.EqualFold(c.name, name) })
	}
	return columns, known && len(columns) > 0 && !item.ExcludesPaths()
}

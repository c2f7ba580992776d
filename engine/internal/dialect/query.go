package dialect

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// query translates a query and returns it with its columns, which are nil if they are not known.
func (t *translator) query(n node, outer *scope) (node, []*column) {
	n, s := t.withClause(n, outer)
	switch n.Kind() {
	case sqltree.SelectQuery:
		return t.selectQuery(n, s)
	case sqltree.SetOperation:
		return t.setOperation(n, s)
	}
	t.fail(sqltree.ErrNotQuery)
	return n, nil
}

// withClause translates a query's WITH clause, and returns the scope in which its names are known.
func (t *translator) withClause(n node, outer *scope) (node, *scope) {
	s := &scope{parent: outer, ctes: map[string]*source{}}
	entries := lists.Map(n.CTEs(), func(entry node) any { return entry.Copy().SetCTEQuery(t.cte(entry, s)) })
	return n.Copy().SetCTEs(entries), s
}

// cte returns the translated query of an entry of WITH, and adds its name to the scope.
func (t *translator) cte(entry node, s *scope) node {
	name := strings.ToLower(entry.CTEName())
	body := entry.CTEQuery()
	isItself := func(n node) bool { return strings.EqualFold(n.TableName(), name) }
	define := func(columns []*column) { s.ctes[name] = newSource(name, columns, entry.CTEColumns()) }
	if body.Is(sqltree.RecursiveQuery) && !body.Right().Has(isItself) {
		// Without the subquery, DuckDB takes it for recursive again.
		body = sqltree.SelectAll(sqltree.Derived(body.AsUnion(), ""))
	}
	if !body.Is(sqltree.RecursiveQuery) {
		body, columns := t.query(body, s)
		define(columns)
		return body
	}
	body, inner := t.withClause(body, s)
	anchor, columns := t.query(body.Left(), inner)
	anchor, columns = project(anchor, columns, func(_ int, e *expr) *expr { return t.applyIfAny("_anchor", e) })
	define(columns)
	step, stepColumns := t.query(body.Right(), inner)
	for i := range min(len(columns), len(stepColumns)) {
		// DuckDB would cast every later row to the type of the first.
		first, later := t.kind(columns[i].value), t.kind(stepColumns[i].value)
		if first != later && later != "null" && first != "text" {
			t.unsupported("a recursive query whose column %s changes from %s to %s", s.ctes[name].columns[i].name, first, later)
		}
	}
	return body.SetSides(anchor, step)
}

// newSource makes a table of a query's columns, renaming the first of them.
func newSource(name string, columns []*column, aliases []string) *source {
	from := &source{name: name, open: columns == nil}
	for i, c := range columns {
		renamed := &column{name: c.name, value: c.value, table: name}
		if i < len(aliases) {
			renamed.name = aliases[i]
		}
		from.columns = append(from.columns, renamed)
	}
	return from
}

// project wraps a query to convert its columns, unless convert leaves them all as they are.
func project(query node, columns []*column, convert func(int, *expr) *expr) (node, []*column) {
	var items []any
	var names []string
	var converted []*column
	changed := false
	for i, c := range columns {
		name := "c" + strconv.Itoa(i+1)
		before := reference(c.value, name)
		after := convert(i, before)
		changed = changed || after.node.BareName() != name
		items = append(items, after.named(c.name))
		names = append(names, name)
		converted = append(converted, &column{name: c.name, value: after, origin: c.origin})
	}
	if !changed {
		return query, columns
	}
	return sqltree.Select(sqltree.Derived(query, "_part", names...), items...), converted
}

// modifiers translates DISTINCT, ORDER BY and LIMIT.
func (t *translator) modifiers(n node, s *scope, translateKey func(node) any) []node {
	keyOrPosition := func(key node) any {
		if key.LiteralKind() == sqltree.IntegerLiteral || key.Is(sqltree.Star) {
			return key
		}
		return translateKey(key)
	}
	count := func(hook string) func(node) any {
		return func(n node) any { return t.applyIfAny(hook, t.expr(n, &scope{parent: s})) }
	}
	return lists.Map(n.Modifiers(), func(m node) node {
		switch m.Kind() {
		case sqltree.OrderClause:
			return sqltree.Order(t.sortKeys(m.SortKeys(), keyOrPosition)...)
		case sqltree.DistinctClause:
			return m.Copy().SetTargets(lists.Map(m.Targets(), keyOrPosition))
		}
		return m.Copy().ChangeLimit(count("_limit")).ChangeOffset(count("_offset"))
	})
}

// firstRow cuts a translated query to one row, in place.
func (t *translator) firstRow(query node) {
	limit := query.Modifier(sqltree.LimitClause)
	count, ok := limit.HeldLimit().(*expr)
	if limit == nil {
		query.AddModifier(sqltree.LimitTo(t.integer(1)))
	} else if !ok || !t.is(count, "constant") || t.is(count, "positive") {
		limit.SetLimit(t.integer(1))
	}
}

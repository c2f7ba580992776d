package dialect

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

// query translates a query and returns it with its columns, which are nil if they are not known.
func (t *translator) query(n node, outer *scope) (node, []*column) {
	n, s := t.withClause(n, outer)
	switch n.Text("type") {
	case "SELECT_NODE":
		return t.selectQuery(n, s)
	case "SET_OPERATION_NODE":
		return t.setOperation(n, s)
	}
	t.fail(sqltree.ErrNotQuery)
	return n, nil
}

// withClause translates a query's WITH clause, and returns the scope in which its names are known.
func (t *translator) withClause(n node, outer *scope) (node, *scope) {
	s := &scope{parent: outer, ctes: map[string]*source{}}
	entries := mapped(n.Node("cte_map").Nodes("map"), func(entry node) any { return t.cte(entry, s) })
	return with(n, node{"cte_map": node{"map": entries}}), s
}

func (t *translator) cte(entry node, s *scope) node {
	name := strings.ToLower(entry.Text("key"))
	definition := entry.Node("value")
	body := definition.Node("query_node")
	aliases := definition.Texts("aliases")
	define := func(columns []*column) { s.ctes[name] = newSource(name, columns, aliases) }
	if body.Text("type") == "RECURSIVE_CTE_NODE" && !refersTo(body.Node("right"), name) {
		union := node{
			"type": "SET_OPERATION_NODE", "setop_type": "UNION", "setop_all": body["union_all"],
			"children": []any{body["left"], body["right"]},
			"cte_map":  body["cte_map"], "modifiers": body["modifiers"],
		}
		// Without the subquery, DuckDB takes it for recursive again.
		body = with(t.parsed("SELECT *"), node{"from_table": subqueryNode(union, "", nil)})
	}
	if body.Text("type") != "RECURSIVE_CTE_NODE" {
		body, columns := t.query(body, s)
		define(columns)
		return with(entry, node{"value": with(definition, node{"query_node": body})})
	}
	body, inner := t.withClause(body, s)
	anchor, columns := t.query(body.Node("left"), inner)
	anchor, columns = t.project(anchor, columns, func(_ int, e *expr) *expr { return t.applyIfAny("_anchor", e) })
	define(columns)
	step, stepColumns := t.query(body.Node("right"), inner)
	for i := range min(len(columns), len(stepColumns)) {
		// DuckDB would cast every later row to the type of the first.
		first, later := t.kind(columns[i].value), t.kind(stepColumns[i].value)
		if first != later && later != "null" && first != "text" {
			t.unsupported("a recursive query whose column %s changes from %s to %s", s.ctes[name].columns[i].name, first, later)
		}
	}
	return with(entry, node{"value": with(definition, node{"query_node": with(body, node{"left": anchor, "right": step})})})
}

func refersTo(query node, table string) (found bool) {
	query.Walk(func(n node) bool {
		found = found || strings.EqualFold(n.Text("table_name"), table)
		return !found
	})
	return found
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

// sameNode reports whether two expressions are written alike, but for aliases, qualifiers and the case of names.
func sameNode(a, b node) bool {
	canonical := func(n node) node {
		n = plain(n, ownNode).(node)
		n.Walk(func(part node) bool {
			if names := part.Texts("column_names"); len(names) > 0 {
				part["column_names"] = strings.ToLower(names[len(names)-1])
			}
			delete(part, "alias")
			return true
		})
		return n
	}
	return a != nil && reflect.DeepEqual(canonical(a), canonical(b))
}

// project wraps a query to convert its columns, unless convert leaves them all as they are.
func (t *translator) project(query node, columns []*column, convert func(int, *expr) *expr) (node, []*column) {
	var items, names []any
	var converted []*column
	changed := false
	for i, c := range columns {
		name := "c" + strconv.Itoa(i+1)
		before := reference(c.value, name)
		after := convert(i, before)
		changed = changed || variableName(after.node) != name
		items = append(items, after.named(c.name))
		names = append(names, name)
		converted = append(converted, &column{name: c.name, value: after, origin: c.origin})
	}
	if !changed {
		return query, columns
	}
	return t.selectOf(items, subqueryNode(query, "_part", names)), converted
}

// selectOf builds a plain SELECT. from may be nil.
func (t *translator) selectOf(items []any, from node) node {
	n := with(t.parsed("SELECT 1"), node{"select_list": items})
	if from != nil {
		n["from_table"] = from
	}
	return n
}

func subqueryNode(query node, alias string, columns []any) node {
	return node{
		"type": "SUBQUERY", "alias": alias, "subquery": node{"node": query}, "column_name_alias": append([]any{}, columns...),
	}
}

// modifiers translates DISTINCT, ORDER BY and LIMIT.
func (t *translator) modifiers(n node, s *scope, translateKey func(node) any) []any {
	keyOrPosition := func(key node) any {
		if _, kind := literalOf(key); kind == "INTEGER" || key.Text("class") == "STAR" {
			return key
		}
		return translateKey(key)
	}
	return mapped(n.Nodes("modifiers"), func(m node) any {
		switch m.Text("type") {
		case "ORDER_MODIFIER":
			return orderNode(mapped(m.Nodes("orders"), func(order node) any {
				return t.sortKey(order, keyOrPosition(order.Node("expression")))
			}))
		case "DISTINCT_MODIFIER":
			return with(m, node{"distinct_on_targets": mapped(m.Nodes("distinct_on_targets"), keyOrPosition)})
		case "LIMIT_MODIFIER":
			m = with(m, nil)
			for _, key := range []string{"limit", "offset"} {
				if count := m.Node(key); count != nil {
					m[key] = t.applyIfAny("_"+key, t.expr(count, &scope{parent: s}))
				}
			}
		}
		return m
	})
}

func limitNode(count *expr) node {
	return node{"type": "LIMIT_MODIFIER", "limit": count, "limit_type": "ROW_COUNT"}
}

func isModifier(kind string) func(node) bool {
	return func(m node) bool { return m.Text("type") == kind }
}

// firstRow cuts a query to one row, which is what SQLite takes of a subquery used as a value.
func (t *translator) firstRow(query node) node {
	modifiers := query.Nodes("modifiers")
	at := slices.IndexFunc(modifiers, isModifier("LIMIT_MODIFIER"))
	if at < 0 {
		return with(query, node{"modifiers": append(anys(modifiers), limitNode(t.integer(1)))})
	}
	count, ok := modifiers[at]["limit"].(*expr)
	if ok && t.is(count, "constant") && !t.is(count, "positive") {
		return query
	}
	modifiers[at] = with(modifiers[at], node{"limit": t.integer(1)})
	return with(query, node{"modifiers": anys(modifiers)})
}

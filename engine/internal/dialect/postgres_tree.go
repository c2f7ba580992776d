package dialect

import (
	"slices"
	"strings"
)

// postgresExpression respells an expression that DuckDB's tree has no form for, or gives another meaning.
func postgresExpression(n node) node {
	n = withOperator(n)
	name, _ := callName(n)
	args := arguments(n)
	switch {
	case n.Text("class") == "COMPARISON" && isQuantifier(n.Node("right")):
		return quantified(n.Node("left"), n.Node("right"), func(a, b node) node { return with(n, node{"left": a, "right": b}) })
	case len(args) == 2 && isQuantifier(args[1]):
		call := func(a, b node) node { return with(n, node{"arguments": argumentNodes([]any{a, b})}) }
		return quantified(args[0], args[1], call)
	case n["distinct"] == true && (name == "string_agg" || name == "array_agg") && len(args) > 0:
		if len(n.Node("order_bys").Nodes("orders")) == 0 && args[0].Text("class") != "CONSTANT" {
			// PostgreSQL sorts to find the distinct values.
			order := node{"type": "ASCENDING", "null_order": "ORDER_DEFAULT", "expression": args[0]}
			return with(n, node{"order_bys": orderNode([]any{order})})
		}
	}
	return n
}

// withOperator undoes what postgresOperator wrote.
func withOperator(n node) node {
	if n.Text("function_name") != "||" || arguments(n)[0].Text("function_name") != "||" {
		return n
	}
	left := arguments(arguments(n)[0])
	if left[1].Text("function_name") != "_operator" {
		return n
	}
	symbol, _ := literalOf(arguments(left[1])[0])
	return functionNode("_"+symbol, []any{left[0], arguments(n)[1]})
}

func isQuantifier(n node) bool {
	return n.Text("function_name") == "_some" || n.Text("function_name") == "_every"
}

// quantified spells out a test of a value against ANY or ALL of an array.
func quantified(value, quantifier node, test func(a, b node) node) node {
	array := arguments(quantifier)[0]
	if name, _ := callName(array); name == "array" && len(arguments(array)) > 0 {
		join := map[string]string{"_some": "CONJUNCTION_OR", "_every": "CONJUNCTION_AND"}[quantifier.Text("function_name")]
		return conjunctionNode(join, mapped(arguments(array), func(element node) node { return test(value, element) })...)
	}
	a, b := columnNode("_value"), columnNode("_element")
	lambda := node{"class": "LAMBDA", "lhs": functionNode("row", []any{a, b}), "expr": test(a, b)}
	return functionNode(quantifier.Text("function_name"), []any{value, array, lambda})
}

// postgresSelect names the items of a SELECT as PostgreSQL does, and takes WITH TIES out of its LIMIT.
func (t *translator) postgresSelect(n node, l selectList) (node, selectList) {
	l.items = mapped(l.items, func(item node) node {
		if item.Text("alias") != "" || item.Text("class") == "COLUMN_REF" || item.Text("class") == "STAR" {
			return item
		}
		return with(item, node{"alias": impliedName(item)})
	})
	t.checkDistinctOn(n, l.items)
	limit := n.Modifier("LIMIT_MODIFIER")
	if limit.Node("limit").Text("function_name") != "_top" {
		return n, l
	}
	if limit.Node("offset") != nil || len(n.Modifier("DISTINCT_MODIFIER").Nodes("distinct_on_targets")) > 0 {
		t.unsupported("WITH TIES beside OFFSET or DISTINCT ON")
	}
	l.top = limit.Node("limit")
	return with(n, node{"modifiers": anys(slices.DeleteFunc(n.Nodes("modifiers"), isModifier("LIMIT_MODIFIER")))}), l
}

// impliedName is the name of an item with no alias, by which ORDER BY and an outer query can refer to it.
func impliedName(n node) string {
	name, written := callName(n)
	switch {
	case n.Text("alias") != "" || n.Text("class") == "COLUMN_REF":
		return itemName(n, "")
	case written:
		return writtenName(name)
	case name == "_subscript" || name == "_slice":
		return impliedName(arguments(n)[0])
	case n.Text("class") == "CASE":
		return impliedName(n.Node("else_expr"))
	case n.Text("subquery_type") == "SCALAR":
		if items := readSelectList(n.Node("subquery").Node("node")).items; len(items) > 0 {
			return impliedName(items[0])
		}
	case n.Text("class") == "CAST":
		if inner := impliedName(n.Node("child")); inner != "" {
			return inner
		}
		if typ := strings.TrimPrefix(n.Node("type_expr").Text("type_name"), mark); typ == "date" || typ == "text" {
			return typ
		}
	}
	return ""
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

func (t *translator) givesRows(item node) (found bool) {
	item.Walk(func(n node) bool {
		found = found || t.roleOf(n) == generator
		return n.Text("class") != "SUBQUERY"
	})
	return found
}

// generatedValue translates a call that gives rows, such as unnest, as a value.
func (t *translator) generatedValue(call node, s *scope) *expr {
	columns := t.generated(call, s, nil)
	if len(columns) != 1 {
		name, _ := callName(call)
		return t.unsupported("%s outside FROM", name)
	}
	value := *columns[0].value
	value.volatile = true // so that no template repeats it, or moves it into a lambda
	value.closed = false
	return &value
}

// functionColumns names a function's only column after its table, and adds that of WITH ORDINALITY.
func (t *translator) functionColumns(table node, alias string, columns []*column) []*column {
	if len(columns) == 0 {
		return nil
	}
	if columns[0].name == "unnamed" {
		columns[0].name = alias
	}
	if table.Text("with_ordinality") != "WITH_ORDINALITY" {
		return columns
	}
	list := t.finish(columns[0].value.node.Nodes("arguments")[0]["expression"]) // every column is unnest(list)
	counter := &column{name: "ordinality", value: t.fill("unnest(generate_series(1, len(a)))", list)}
	if aliases := table.Texts("column_name_alias"); len(aliases) > len(columns) {
		counter.name = aliases[len(columns)]
	}
	return append(columns, counter)
}

func (s *scope) sourceNamed(name string) *source {
	for ; s != nil; s = s.parent {
		for _, from := range s.sources {
			if strings.EqualFold(from.name, name) {
				return from
			}
		}
	}
	return nil
}

// wholeRow translates a table's name where a value should stand.
func (t *translator) wholeRow(from *source, s *scope) *expr {
	if !from.scalar {
		return t.unsupported("the whole row of %s as a value", from.name)
	}
	return t.column(columnNode(from.name, from.columns[0].name), s)
}

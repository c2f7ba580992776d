package dialect

import (
	"slices"
	"strings"
)

// treeRule respells an expression that DuckDB's tree has no form for, or gives another meaning. It returns any other as it is.
type treeRule func(node) node

// expr translates an expression of the query. The result has no alias.
func (t *translator) expr(n node, s *scope) *expr {
	t.steps++
	if t.steps > t.budget {
		return t.tooLarge()
	}
	if n.Text("alias") != "" {
		n = with(n, node{"alias": ""})
	}
	for _, respell := range t.treeRules {
		n = respell(n)
	}
	if t.rowsCompareByColumn {
		n = columnByColumn(n)
	}
	switch n.Text("class") {
	case "CONSTANT":
		return t.constant(n)
	case "COLUMN_REF":
		return t.column(n, s)
	case "FUNCTION", "WINDOW":
		return t.call(n, s)
	case "CAST":
		return t.writtenCast(n, s)
	case "COMPARISON":
		left, right := t.comparable(t.expr(n.Node("left"), s), t.expr(n.Node("right"), s))
		return t.finish(with(n, node{"left": left, "right": right}))
	case "BETWEEN":
		return t.between(t.expr(n.Node("input"), s), t.expr(n.Node("lower"), s), t.expr(n.Node("upper"), s))
	case "CONJUNCTION":
		return t.conjunction(n.Text("type"), mapped(n.Nodes("children"), func(n node) *expr { return t.condition(n, s) }))
	case "CASE":
		return t.caseExpr(n, s)
	case "OPERATOR":
		return t.operator(n, s)
	case "SUBQUERY":
		return t.subquery(n, s)
	case "COLLATE":
		return t.collate(t.expr(n.Node("child"), s), strings.ToLower(strings.Trim(n.Text("collation"), `"`)))
	}
	return t.untranslatable("it cannot translate a %s expression here", strings.ToLower(n.Text("class")))
}

func (t *translator) exprs(nodes []node, s *scope) []*expr {
	return mapped(nodes, func(n node) *expr { return t.expr(n, s) })
}

func (t *translator) condition(n node, s *scope) *expr {
	return t.convert(t.expr(n, s), "condition")
}

func (t *translator) constant(n node) *expr {
	value, kind := literalOf(n)
	if kind == "STRING" && t.untypedStrings {
		return t.finish(n).tagged("unknown")
	}
	if kind != "NUMERIC" || strings.ContainsAny(value, "eE") {
		return t.finish(n)
	}
	if t.noDecimals {
		return t.finish(constantNode(kind, value+"e0")).typed("DOUBLE")
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(value, "-0"), ".")
	if digits := max(len(whole)+len(fraction), 1); digits < maxPrecision {
		return t.finish(n).typed(decimal{digits, len(fraction)}.String())
	}
	return t.finish(n)
}

func (t *translator) conjunction(operator string, parts []*expr) *expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return t.finish(node{"class": "CONJUNCTION", "type": operator, "children": anys(parts)})
}

// comparable converts two values as the dialect does before it compares them.
func (t *translator) comparable(a, b *expr) (left, right *expr) {
	return t.applyIfAny("_compared", a, b), t.applyIfAny("_compared", b, a)
}

// comparedAlike reports whether a value is converted in the same way for each of others.
func (t *translator) comparedAlike(value *expr, others []*expr) bool {
	first := t.firstFit("_compared", []*expr{value, others[0]}, false)
	return !slices.ContainsFunc(others, func(other *expr) bool {
		return t.firstFit("_compared", []*expr{value, other}, false) != first
	})
}

func (t *translator) between(value, low, high *expr) *expr {
	fromLow, low2 := t.comparable(value, low)
	fromHigh, high2 := t.comparable(value, high)
	if t.comparedAlike(value, []*expr{low, high}) {
		return t.fill("a BETWEEN b AND c", fromLow, low2, high2)
	}
	return t.fill("a >= b AND c <= d", fromLow, low2, fromHigh, high2)
}

func (t *translator) in(value *expr, items []*expr) *expr {
	if !t.comparedAlike(value, items) {
		return t.conjunction("CONJUNCTION_OR", mapped(items, func(item *expr) *expr { return t.helper("_equal", value, item) }))
	}
	children := []any{t.applyIfAny("_compared", value, items[0])}
	for _, item := range items {
		children = append(children, t.applyIfAny("_compared", item, value))
	}
	return t.finish(node{"class": "OPERATOR", "type": "COMPARE_IN", "children": children})
}

func (t *translator) caseExpr(n node, s *scope) *expr {
	checks := n.Nodes("case_checks")
	results := mapped(checks, func(check node) *expr { return t.expr(check.Node("then_expr"), s) })
	results, tag := t.unify(append(results, t.expr(n.Node("else_expr"), s)))
	conditions := mapped(checks, func(check node) *expr { return t.condition(check.Node("when_expr"), s) })
	choose := func(values []*expr) *expr {
		translated := make([]any, len(checks))
		for i := range checks {
			translated[i] = node{"when_expr": conditions[i], "then_expr": values[i]}
		}
		return t.commonTyped(t.finish(with(n, node{"case_checks": translated, "else_expr": values[len(checks)]})), values)
	}
	e := choose(results).tagged(tag)
	mayBeWhole := func(e *expr) bool { return t.is(e, "int+nonzero") || t.is(e, "loose") }
	if t.typesPerValue && t.kind(e) == "float" && slices.ContainsFunc(results, mayBeWhole) {
		e.whole = choose(mapped(results, func(e *expr) *expr { return t.helper("_is_whole", e) }))
	}
	return e
}

func (t *translator) operator(n node, s *scope) *expr {
	operator := n.Text("type")
	args := t.exprs(n.Nodes("children"), s)
	switch operator {
	case "OPERATOR_NOT":
		return t.fill("NOT a", t.convert(args[0], "condition"))
	case "OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL":
		return t.finish(with(n, node{"children": []any{t.applyIfAny("_null_tested", args[0])}}))
	case "COMPARE_IN":
		return t.in(args[0], args[1:])
	case "COMPARE_NOT_IN":
		return t.fill("NOT a", t.in(args[0], args[1:]))
	}
	return t.untranslatable("it cannot translate the operator %s", strings.ToLower(operator))
}

func (t *translator) subquery(n node, s *scope) *expr {
	query, columns := t.query(n.Node("subquery").Node("node"), s)
	first := unknown()
	if len(columns) > 0 {
		first = columns[0].value
	}
	changes := node{}
	switch n.Text("subquery_type") {
	case "SCALAR":
		if t.subqueriesGiveFirstRow {
			query = t.firstRow(query)
		}
		return t.finish(with(n, node{"subquery": node{"node": query}})).like(first)
	case "ANY":
		value := t.expr(n.Node("child"), s)
		changes["child"] = value
		if len(columns) == 1 {
			changes["child"] = t.applyIfAny("_compared", value, first)
			query, _ = t.project(query, columns, func(_ int, e *expr) *expr { return t.applyIfAny("_compared", e, value) })
		}
	}
	changes["subquery"] = node{"node": query}
	return t.finish(with(n, changes)).typed("BOOLEAN")
}

// scalarSubquery makes a value of a translated query.
func (t *translator) scalarSubquery(query node) *expr {
	return t.finish(node{
		"class": "SUBQUERY", "type": "SUBQUERY", "subquery_type": "SCALAR", "comparison_type": "INVALID",
		"subquery": node{"node": query},
	})
}

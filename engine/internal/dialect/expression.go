package dialect

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// treeRule respells an expression that DuckDB's tree has no form for, or gives another meaning. It returns any other as it is.
type treeRule func(node) node

// expr translates an expression of the query. The result has no alias.
func (t *translator) expr(n node, s *scope) *expr {
	t.steps++
	if t.steps > t.budget {
		return t.tooLarge()
	}
	if n.Alias() != "" {
		n = n.Copy().SetAlias("")
	}
	for _, respell := range t.treeRules {
		n = respell(n)
	}
	if t.rowsCompareByColumn {
		n = columnByColumn(n)
	}
	switch n.Kind() {
	case sqltree.Constant:
		return t.constant(n)
	case sqltree.ColumnRef:
		return t.column(n, s)
	case sqltree.Function, sqltree.Window:
		return t.call(n, s)
	case sqltree.Cast:
		return t.writtenCast(n, s)
	case sqltree.Comparison:
		left, right := t.comparable(t.expr(n.Left(), s), t.expr(n.Right(), s))
		return t.finish(sqltree.Compare(n.Op(), left, right))
	case sqltree.Between:
		value, low, high := n.Range()
		return t.between(t.expr(value, s), t.expr(low, s), t.expr(high, s))
	case sqltree.Conjunction:
		return t.conjunction(n.Op(), t.conditions(n.Operands(), s))
	case sqltree.Case:
		return t.caseExpr(n, s)
	case sqltree.Operator:
		return t.operator(n, s)
	case sqltree.Subquery:
		return t.subquery(n, s)
	case sqltree.Collate:
		return t.collate(t.expr(n.Child(), s), strings.ToLower(n.Collation()))
	}
	return t.untranslatable("it cannot translate a %s expression here", strings.ToLower(string(n.Kind())))
}

func (t *translator) exprs(nodes []node, s *scope) []*expr {
	return lists.Map(nodes, func(n node) *expr { return t.expr(n, s) })
}

func (t *translator) condition(n node, s *scope) *expr {
	return t.convert(t.expr(n, s), "condition")
}

func (t *translator) conditions(nodes []node, s *scope) []*expr {
	return lists.Map(nodes, func(n node) *expr { return t.condition(n, s) })
}

func (t *translator) constant(n node) *expr {
	value, kind := n.Literal(), n.LiteralKind()
	if kind == sqltree.StringLiteral && t.untypedStrings {
		return t.finish(n).tagged("unknown")
	}
	if kind != sqltree.NumericLiteral || strings.ContainsAny(value, "eE") {
		return t.finish(n)
	}
	if t.noDecimals {
		return t.finish(sqltree.Literal(kind, value+"e0")).typed("DOUBLE")
	}
	whole, fraction, _ := strings.Cut(strings.TrimLeft(value, "-0"), ".")
	if digits := max(len(whole)+len(fraction), 1); digits < maxPrecision {
		return t.finish(n).typed(decimal{digits, len(fraction)}.String())
	}
	return t.finish(n)
}

func (t *translator) conjunction(operator sqltree.Op, parts []*expr) *expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return t.finish(sqltree.Connect(operator, parts...))
}

// comparable converts two values as the dialect does before it compares them.
func (t *translator) comparable(a, b *expr) (left, right *expr) {
	return t.applyIfAny("_compared", a, b), t.applyIfAny("_compared", b, a)
}

// comparedAlike reports whether a value is converted in the same way for each of others.
func (t *translator) comparedAlike(value *expr, others []*expr) bool {
	first := t.firstFit("_compared", []*expr{value, others[0]}, false)
	return lists.All(others, func(other *expr) bool { return t.firstFit("_compared", []*expr{value, other}, false) == first })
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
		return t.conjunction(sqltree.Or, lists.Map(items, func(item *expr) *expr { return t.helper("_equal", value, item) }))
	}
	children := []any{t.applyIfAny("_compared", value, items[0])}
	for _, item := range items {
		children = append(children, t.applyIfAny("_compared", item, value))
	}
	return t.finish(sqltree.Apply(sqltree.In, children...))
}

func (t *translator) caseExpr(n node, s *scope) *expr {
	results, tag := t.unify(t.exprs(append(n.Thens(), n.Else()), s))
	conditions := t.conditions(n.Whens(), s)
	choose := func(values []*expr) *expr { return t.commonTyped(t.finish(sqltree.Choose(conditions, values)), values) }
	e := choose(results).tagged(tag)
	mayBeWhole := func(e *expr) bool { return t.is(e, "int+nonzero") || t.is(e, "loose") }
	if t.typesPerValue && t.kind(e) == "float" && slices.ContainsFunc(results, mayBeWhole) {
		e.whole = choose(lists.Map(results, func(e *expr) *expr { return t.helper("_is_whole", e) }))
	}
	return e
}

func (t *translator) operator(n node, s *scope) *expr {
	args := t.exprs(n.Operands(), s)
	switch n.Op() {
	case sqltree.Not:
		return t.fill("NOT a", t.convert(args[0], "condition"))
	case sqltree.IsNull, sqltree.IsNotNull:
		return t.finish(sqltree.Apply(n.Op(), t.applyIfAny("_null_tested", args[0])))
	case sqltree.In:
		return t.in(args[0], args[1:])
	case sqltree.NotIn:
		return t.fill("NOT a", t.in(args[0], args[1:]))
	}
	return t.untranslatable("it cannot translate the operator %s", strings.ToLower(string(n.Op())))
}

func (t *translator) subquery(n node, s *scope) *expr {
	query, columns := t.query(n.Query(), s)
	first := unknown()
	if len(columns) > 0 {
		first = columns[0].value
	}
	n = n.Copy()
	switch {
	case n.IsScalar():
		if t.subqueriesGiveFirstRow {
			t.firstRow(query)
		}
		return t.finish(n.SetQuery(query)).like(first)
	case n.IsAny():
		value := t.expr(n.Child(), s)
		n.SetChild(value)
		if len(columns) == 1 {
			n.SetChild(t.applyIfAny("_compared", value, first))
			query, _ = project(query, columns, func(_ int, e *expr) *expr { return t.applyIfAny("_compared", e, value) })
		}
	}
	return t.finish(n.SetQuery(query)).typed("BOOLEAN")
}

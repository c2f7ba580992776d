package dialect

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// kindTypes are the types that a parameter's kind converts to.
var kindTypes = map[string]string{
	"text": "VARCHAR", "int": "BIGINT", "float": "DOUBLE", "date": "DATE", "timestamp": "TIMESTAMP", "bool": "BOOLEAN",
}

// convert makes e fit a parameter, by the table's _as_KIND if there is one that fits, or else by a cast.
func (t *translator) convert(e *expr, kind string) *expr {
	if kindTypes[kind] != "" && t.kind(e) == kind && !stringLike(e.typ()) {
		return e
	}
	name := "_as_" + kind
	if kindTypes[kind] == "" || t.firstFit(name, []*expr{e}, false) != nil {
		return t.apply(name, e)
	}
	return t.cast(e, kindTypes[kind])
}

// stringLike reports whether a type counts as text although DuckDB's text functions may refuse it.
func stringLike(typ string) bool { return kindOf(typ) == "text" && typ != "VARCHAR" }

// cast converts e to a DuckDB type as the dialect would. The table's _cast_KIND
// prepares a value for which DuckDB's own cast gives the dialect's result.
func (t *translator) cast(e *expr, typ string) *expr {
	if kindOf(typ) == "list" && t.kind(e) == "list" {
		element := &expr{arity: 1, call: func(args []*expr) *expr { return t.cast(args[0], strings.TrimSuffix(typ, "[]")) }}
		return t.duckCast(t.fill("list_transform(a, lambda x: b(x))", e, element), typ)
	}
	return t.duckCast(t.applyIfAny("_cast_"+kindOf(typ), e), typ)
}

func (t *translator) duckCast(e *expr, typ string) *expr {
	if e.typ() == typ && kindOf(typ) != "decimal" { // a decimal's type here may be narrower than DuckDB's
		return e.tagged("")
	}
	return t.fill("CAST(a AS "+typ+")", e).typed(typ)
}

// writtenCast translates a cast in the query. Its type is still in the dialect's words.
func (t *translator) writtenCast(n node, s *scope) *expr {
	name, written := strings.CutPrefix(n.CastType(), mark)
	operand := n.Child()
	if !written && name == "BOOLEAN" { // the parser's own, for IS TRUE
		return t.condition(operand, s)
	} else if !written {
		return t.untranslatable("it cannot read a literal of the type %s", name)
	}
	var style *expr
	if operand.FunctionName() == "_styled" {
		style = t.expr(operand.Arguments()[1], s)
		operand = operand.Arguments()[0]
	}
	target, ok := t.readType(name)
	if !ok {
		return unknown()
	}
	convert := func(args []*expr) *expr { return t.castTo(args[0], target, style) }
	if n.IsTryCast() {
		return t.fill("TRY(b(a))", t.expr(operand, s), &expr{arity: 1, call: convert})
	}
	return convert([]*expr{t.expr(operand, s)})
}

func (t *translator) castTo(e *expr, target sqlType, style *expr) *expr {
	if instead := "_instead_" + target.name; t.table.functions[instead] != nil {
		return t.apply(instead, e)
	}
	if style != nil {
		e = t.applyIfAny("_styled_"+kindOf(target.duck), e, style)
	}
	cast := t.cast(e, target.duck)
	if kindOf(target.duck) == "text" {
		cast = cast.tagged("was_" + t.kind(e))
	}
	return t.applyIfAny("_type_"+target.name, append([]*expr{cast}, lists.Map(target.sizes, t.integer)...)...)
}

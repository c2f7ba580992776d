package dialect

import (
	"slices"
	"sync"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// unify converts values that must share a type, such as the results of a CASE, where DuckDB would
// not: the table's _unified says what becomes of each beside another of a different kind.
func (t *translator) unify(values []*expr) (unified []*expr, tag string) {
	if len(values) == 0 {
		return nil, ""
	}
	samples := t.oneOfEachKind(values)
	unified = lists.Map(values, func(e *expr) *expr {
		e = t.unifyWith(e, samples)
		if inheritedTags[e.tag] {
			tag = e.tag
		}
		return e
	})
	return unified, tag
}

func (t *translator) oneOfEachKind(values []*expr) []*expr {
	var samples []*expr
	for _, e := range values {
		known := slices.ContainsFunc(samples, func(sample *expr) bool { return t.alike(sample, e) })
		if !known && t.kind(e) != "null" {
			samples = append(samples, e)
		}
	}
	return samples
}

// alike tells integers and decimals apart by their types, which decide the type that they share.
func (t *translator) alike(a, b *expr) bool {
	if t.noDecimals || t.kind(a) != "decimal" && t.kind(a) != "int" {
		return t.kind(a) == t.kind(b)
	}
	return a.typ() == b.typ()
}

func (t *translator) unifyWith(e *expr, samples []*expr) *expr {
	for _, sample := range samples {
		e = t.applyIfAny("_unified", e, sample)
	}
	return e
}

// inheritedTags pass from one of several unified values to the result.
var inheritedTags = set("mixed double nocase cased datetime years months days hours minutes seconds")

// commonTyped gives e, which is one of values, their common type without asking about all of e.
func (t *translator) commonTyped(e *expr, values []*expr) *expr {
	c := *e
	c.typ = sync.OnceValue(func() string {
		types := lists.Map(values, func(v *expr) string { return v.typ() })
		types = slices.DeleteFunc(types, func(typ string) bool { return typ == nullType })
		slices.Sort(types)
		types = slices.Compact(types)
		if len(types) <= 1 {
			return append(types, nullType)[0]
		}
		standIns := lists.Map(types, func(typ string) any { return unknown().typed(typ) })
		return t.inferType(sqltree.Apply(sqltree.Coalesce, standIns...))
	})
	return &c
}

package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltree"
)

func withImpliedName(item node) node {
	if item.Alias() != "" || item.Is(sqltree.ColumnRef, sqltree.Star) {
		return item
	}
	return item.Copy().SetAlias(impliedName(item))
}

// impliedName is the name of an item with no alias, by which ORDER BY and an outer query can refer to it.
func impliedName(n node) string {
	name, written := callName(n)
	switch {
	case n.Alias() != "" || n.Is(sqltree.ColumnRef):
		return cmp.Or(n.Alias(), n.ColumnName())
	case written:
		return writtenName(name)
	case name == "_subscript" || name == "_slice":
		return impliedName(n.Arguments()[0])
	case n.Is(sqltree.Case):
		return impliedName(n.Else())
	case n.IsScalar():
		if items := readSelectList(n.Query()).items; len(items) > 0 {
			return impliedName(items[0])
		}
	case n.Is(sqltree.Cast):
		if inner := impliedName(n.Child()); inner != "" {
			return inner
		}
		if typ := strings.TrimPrefix(n.CastType(), mark); typ == "date" || typ == "text" {
			return typ
		}
	}
	return ""
}

// mayNameItem reports whether Spark may have made up a name for an expression, as sum(x), 1, or b for a.b.
func mayNameItem(name string, s *scope) bool {
	isField := func(item node) bool {
		path := item.ColumnPath()
		_, taken := s.find(path)
		return taken > 0 && taken < len(path) && strings.EqualFold(item.ColumnName(), name)
	}
	return strings.Contains(name, "(") || strings.Trim(name, "0123456789.") == "" || slices.ContainsFunc(s.items, isField)
}

package dialect

import (
	"slices"
	"strings"
)

func itemName(item node, label string) string {
	if alias := item.Text("alias"); alias != "" {
		return alias
	}
	if names := item.Texts("column_names"); len(names) > 0 {
		return names[len(names)-1]
	}
	return label
}

func withImpliedName(item node) node {
	if item.Text("alias") != "" || item.Text("class") == "COLUMN_REF" || item.Text("class") == "STAR" {
		return item
	}
	return with(item, node{"alias": impliedName(item)})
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

// mayNameItem reports whether Spark may have made up a name for an expression, as sum(x), 1, or b for a.b.
func mayNameItem(name string, s *scope) bool {
	isField := func(item node) bool {
		path := item.Texts("column_names")
		_, taken := s.find(path)
		return taken > 0 && taken < len(path) && strings.EqualFold(path[len(path)-1], name)
	}
	return strings.Contains(name, "(") || strings.Trim(name, "0123456789.") == "" || slices.ContainsFunc(s.items, isField)
}

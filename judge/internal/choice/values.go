package choice

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine/sqltree"
)

// valuesOf returns expressions that differ between any two rows which a query would show differently.
func (r *rewriter) valuesOf(query node) (values []node) {
	selected := query.Nodes("select_list")
	var late []string // aliases that have no value until the windows are done
	isLate := func(n node) bool {
		path := n.Texts("column_names")
		return n.Text("class") == "WINDOW" || n.Text("class") == "STAR" || isOneOf(n, []string{"unnest"}) ||
			len(path) == 1 && slices.ContainsFunc(late, func(alias string) bool { return sqltree.SameName(alias, path[0]) })
	}
	for _, item := range selected {
		if holds(item, isLate) {
			late = append(late, item.Text("alias"))
		}
	}
	for _, item := range append(selected, query.Node("qualify")) {
		item.Walk(func(n node) bool {
			switch {
			case n.Text("class") == "STAR":
				values = append(values, r.wholeRows(query.Node("from_table"))...)
			case isQuery(n), n.Text("class") == "CONSTANT", n.Text("class") == "LAMBDA", n.Text("class") == "TYPE":
			case n.Text("class") == "" || holds(n, isLate):
				return true
			default:
				values = append(values, n)
			}
			return false
		})
	}
	return values
}

// holds looks for a part of an expression, outside its subqueries.
func holds(expression node, test func(node) bool) (found bool) {
	expression.Walk(func(n node) bool {
		found = found || test(n)
		return !found && !isQuery(n)
	})
	return found
}

// wholeRows refers to each table of a FROM clause by its name, which gives its row as a struct.
func (r *rewriter) wholeRows(from node) []node {
	kind := from.Text("type")
	switch {
	case from.Text("alias") != "":
	case kind == "BASE_TABLE":
		return []node{sqltree.Column(from.Text("table_name"))}
	case kind == "JOIN" && (from.Text("join_type") == "SEMI" || from.Text("join_type") == "ANTI"):
		return r.wholeRows(from.Node("left"))
	case kind == "JOIN":
		return append(r.wholeRows(from.Node("left")), r.wholeRows(from.Node("right"))...)
	default:
		r.aliases++
		from["alias"] = fmt.Sprint("_assay_from_", r.aliases)
	}
	return []node{sqltree.Column(from.Text("alias"))}
}

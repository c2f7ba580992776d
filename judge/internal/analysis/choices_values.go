package analysis

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine/sqltree"
)

// valuesOf returns expressions that differ between any two rows which a query would show differently.
func (r *rewriter) valuesOf(query node) (values []node) {
	selected := query.SelectList()
	var late []string // aliases that have no value until the windows are done
	isLate := func(n node) bool {
		isIt := func(alias string) bool { return alias != "" && sqltree.SameName(alias, n.BareName()) }
		return n.Is(sqltree.Window, sqltree.Star) || isOneOf(n, []string{"unnest"}) || slices.ContainsFunc(late, isIt)
	}
	holdsLate := func(n node) bool {
		return n.Has(isLate, sqltree.SelectQuery, sqltree.SetOperation, sqltree.RecursiveQuery)
	}
	for _, item := range selected {
		if holdsLate(item) {
			late = append(late, item.Alias())
		}
	}
	for _, item := range append(selected, query.Qualify()) {
		item.Walk(func(n node) bool {
			switch {
			case n.Is(sqltree.Star):
				values = append(values, r.wholeRows(query.From())...)
			case n.IsQuery(), n.Is(sqltree.Constant, sqltree.Lambda, sqltree.TypeName):
			case !n.IsExpression() || holdsLate(n):
				return true
			default:
				values = append(values, n)
			}
			return false
		})
	}
	return values
}

// wholeRows refers to each table of a FROM clause by its name, which gives its row as a struct.
func (r *rewriter) wholeRows(from node) []node {
	switch {
	case from.Alias() != "":
	case from.Is(sqltree.BaseTable):
		return []node{sqltree.Column(from.TableName())}
	case from.OnlyFilters():
		return r.wholeRows(from.Left())
	case from.Is(sqltree.Join):
		return append(r.wholeRows(from.Left()), r.wholeRows(from.Right())...)
	default:
		r.aliases++
		from.SetAlias(fmt.Sprint("_assay_from_", r.aliases))
	}
	return []node{sqltree.Column(from.Alias())}
}

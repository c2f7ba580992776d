package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
)

// SameLogic reports whether two statements differ only in names, and in the order of their columns, tests and
// inner joins. Their top-level sort counts if there is a LIMIT, or if ordered is set. In doubt it reports false.
func (a Analyzer) SameLogic(one, other *engine.Statement, ordered bool) bool {
	return !one.StandIn && !other.StandIn && a.logicOf(one, ordered) == a.logicOf(other, ordered)
}

func (a Analyzer) logicOf(statement *engine.Statement, ordered bool) string {
	tree := statement.Tree.Clone()
	if !ordered && !tree.IsLimited() && len(tree.DistinctOn()) == 0 {
		tree.RemoveModifier(sqltree.OrderClause)
	}
	a.nameByTable(tree)
	// Later parts first, so that a list is sorted by items that are in their final form.
	for _, n := range slices.Backward(slices.Collect(tree.All())) {
		normalise(n)
	}
	if selected := tree.SelectList(); !tree.Has(sqltree.OfKind(sqltree.Position)) && len(tree.DistinctOn()) == 0 {
		tree.SetSelectList(sortedByShape(selected))
	}
	return tree.Shape()
}

// nameByTable writes each column as table.column, and the result's aliases and positions as what they stand for.
// A Shape leaves out aliases, so any other that matters becomes a part of its expression.
func (a Analyzer) nameByTable(tree node) {
	named := func(n node) string { return strings.ToLower(cmp.Or(n.Alias(), n.TableName())) }
	var tables []engine.Table
	var aliases []string
	a.session.Scope().EachTable(tree, func(n node, table engine.Table) {
		tables, aliases = append(tables, table), append(aliases, named(n))
	})
	having := func(name string) func(engine.Table) bool {
		return func(table engine.Table) bool { return hasColumn(table, name) }
	}
	spellOutKeys(tree, func(name string) bool { return slices.ContainsFunc(tables, having(name)) })
	inner := tree.Aliased()
	// A table keeps its alias if that is needed to tell two uses apart.
	renamed := map[string]string{}
	for i, table := range tables {
		namesakes := tree.Find(func(n node) bool { return !n.IsExpression() && named(n) == aliases[i] })
		if len(namesakes) == 1 && lists.Count(tables, table.Is) == 1 && !namesakes[0].IsSampled() {
			renamed[aliases[i]] = fmt.Sprintf("%q %q %q", table.Catalog, table.Schema, table.Name)
		}
	}
	for _, n := range slices.Collect(tree.All()) {
		switch path := lists.Map(n.ColumnPath(), strings.ToLower); {
		case len(path) > 0:
			if len(path) == 1 && inner[path[0]] == nil && lists.Count(tables, having(path[0])) == 1 {
				path = []string{aliases[slices.IndexFunc(tables, having(path[0]))], path[0]}
			}
			path[0] = cmp.Or(renamed[path[0]], path[0])
			n.SetColumnPath([]string{fmt.Sprintf("%q as %q", path, n.Alias())})
		case n.Is(sqltree.BaseTable) && renamed[named(n)] != "":
			n.Become(node{"table": renamed[named(n)], "as": n.ColumnAliases()})
		default:
			n["as"] = strings.ToLower(n.Alias())
		}
	}
}

// spellOutKeys puts the expressions of the select list in the place of their aliases and positions, and drops those.
func spellOutKeys(query node, isColumn func(name string) bool) {
	selected := query.SelectList()
	if slices.ContainsFunc(selected, sqltree.OfKind(sqltree.Star)) {
		return
	}
	spell := func(key node, aliasFirst bool) {
		position, isPosition := integerOf(key)
		name := key.BareName()
		for i, item := range selected {
			byName := name != "" && sqltree.SameName(item.Alias(), name) && (aliasFirst || !isColumn(name))
			if byName || isPosition && int(position) == i+1 {
				key.Become(item.Clone().SetAlias(""))
				return
			}
		}
	}
	for _, key := range query.GroupKeys() {
		spell(key, false)
	}
	for _, order := range query.OrderBy() {
		spell(order.SortedBy(), true)
	}
	for _, item := range selected {
		isUsed := query.Has(func(n node) bool { return n.BareName() != "" && sqltree.SameName(n.BareName(), item.Alias()) })
		if !isUsed {
			item.SetAlias("")
		}
	}
}

// normalise gives a node the one spelling that its equals have too.
func normalise(n node) {
	switch {
	case n.IsSortKey() && !n.IsDescending():
		n.Reverse().Reverse() // ASC is said or not
	case n.Is(sqltree.Comparison) && n.Left().Shape() > n.Right().Shape():
		n.SetOp(cmp.Or(mirrored[n.Op()], n.Op())).SetSides(n.Right(), n.Left())
	case n.Is(sqltree.Conjunction):
		n.SetOperands(sortedByShape(n.Operands()))
	case n.Is(sqltree.SelectQuery):
		if len(n.GroupSets()) == 1 {
			n.SetGroupKeys(sortedByShape(n.GroupKeys()))
		}
		if !slices.ContainsFunc(n.SelectList(), sqltree.OfKind(sqltree.Star)) {
			tables, tests := flatten(n.From())
			n.SetFrom(node{"tables": sortedByShape(tables)})
			n.SetWhere(sortedByShape(append(tests, conjuncts(n.Where())...)))
		}
	}
}

// flatten returns the tables of plain inner joins, and their tests.
func flatten(from node) (tables, tests []node) {
	if !from.IsPlainJoin() {
		return []node{from}, nil
	}
	leftTables, leftTests := flatten(from.Left())
	rightTables, rightTests := flatten(from.Right())
	return slices.Concat(leftTables, rightTables), slices.Concat(leftTests, rightTests, conjuncts(from.On()))
}

func conjuncts(test node) []node {
	switch {
	case test == nil:
		return nil
	case test.Op() == sqltree.And:
		return test.Operands()
	}
	return []node{test}
}

func sortedByShape(nodes []node) []any {
	byShape := func(a, b node) int { return strings.Compare(a.Shape(), b.Shape()) }
	return sqltree.List(slices.SortedFunc(slices.Values(nodes), byShape))
}

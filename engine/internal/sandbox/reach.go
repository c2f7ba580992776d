package sandbox

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltree"
)

// This file holds a query to the scope's Access. Check refuses what is out of reach. Mark then notes in the tree
// which columns exist, and Enclose, through which every tree goes on its way to DuckDB, gives it no others.

// CheckCall refuses a saved function that is out of reach.
func (s Scope) CheckCall(f Function) error {
	if !s.Within.HasFunction(f) {
		return fault.Refuse("%s() is not one of the saved functions that may be used here", f.Name)
	}
	if s.Within != nil && !s.Within.listsFunction(f) {
		s.Within.Beyond()
	}
	return nil
}

// checkReach says the same of a table that is out of reach as of one that does not exist.
func (s Scope) checkReach(node sqltree.Node, ctes []string) error {
	if s.Within == nil {
		return nil
	}
	// A view's function has a macro in the session, which a query could call by that name.
	if f, found := s.All.functionOfMacro(node.FunctionName()); found {
		return s.CheckCall(f)
	}
	path := node.Path()
	if !node.Is(sqltree.BaseTable) || isCTE(path, ctes) || IsSchemaView(path) {
		return nil
	}
	table, err := s.Table(path)
	if err == nil && s.Reaches(table) || !s.Within.Confines() {
		return nil
	}
	known := listed(lists.Map(s.Within.Tables, Table.shortName))
	return fault.Refuse("%s is not one of the tables that may be read here: %s", strings.Join(path, "."), known)
}

// Reaches is Access.HasTable for a table whose rows are about to be read.
func (s Scope) Reaches(table Table) bool {
	if s.Within.HasTable(table) && !s.Within.Lists(table) {
		s.Within.Beyond()
	}
	return s.Within.HasTable(table)
}

// Mark notes each view that the query may not look into and each table that lacks columns here, and reports whether
// there is any. The tree keeps its shape, so the judge finds the same in it as it would with nothing hidden.
func (s Scope) Mark(query sqltree.Node) (marked bool) {
	s.EachTable(query, func(node sqltree.Node, table Table) {
		only := s.Within.only(table)
		if only == nil && (table.Kind == "" || !s.Within.Confines()) {
			return
		}
		marked = true
		mark := sqltree.Node{}
		if table.Kind == "" {
			s.pin(node, table)
			only = s.Within.Narrow(table).ColumnNames()
		}
		// A metric view's measures need all of its rows' columns, so package view guards those.
		if table.Kind != MetricView {
			if only != nil {
				mark["only"] = sqltree.List(only)
			}
			mark["renamed"] = sqltree.List(node.ColumnAliases())
			node.SetColumnAliases(nil)
		}
		node[sqltree.Enclosed] = mark
	})
	return marked
}

// Enclose returns a query in which each marked table or view is a WITH clause of the columns that exist.
// In place, its text would show in the name of a column and in an error.
func Enclose(query sqltree.Node) sqltree.Node {
	query = query.Clone()
	if query.From().Is(sqltree.Show) { // DESCRIBE is printed without its WITH clauses
		query = sqltree.SelectAll(sqltree.Derived(query, ""))
	}
	var clauses []any
	query.Walk(func(node sqltree.Node) bool {
		mark := node.Node(sqltree.Enclosed)
		if mark == nil {
			return true
		}
		delete(node, sqltree.Enclosed)
		selected := []any{sqltree.AllColumns()}
		if mark["only"] != nil {
			selected = sqltree.Columns(mark.Texts("only"))
		}
		alias := cmp.Or(node.Alias(), node.TableName())
		name := fmt.Sprintf("%s (%d)", alias, len(clauses)+1)
		clauses = append(clauses, sqltree.InlinedCTE(name, sqltree.Select(node.Clone(), selected...)))
		node.Become(sqltree.Table(name).SetAlias(alias).SetColumnAliases(mark.Texts("renamed")))
		return false
	})
	if clauses != nil {
		query.SetCTEs(append(clauses, sqltree.List(query.CTEs())...))
	}
	return query
}

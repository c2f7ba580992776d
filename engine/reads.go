package engine

import (
	"slices"

	"github.com/assay-eval/assay/engine/sqltree"
)

// TablesOf returns the tables that the statements read, also through views. With partial they may read more:
// they pivot, or read through a view what their asker may not see.
func (s *Session) TablesOf(statements ...*Statement) (tables []Table, partial bool) {
	for _, statement := range statements {
		partial = partial || statement.StandIn
		s.scope.EachTable(statement.Tree, func(node sqltree.Node, table Table) {
			table = s.scope.Within.Narrow(table)
			isReadWhole := table.Only != nil && node.Node(sqltree.Enclosed) == nil // as a view reads it
			if !s.scope.Within.HasTable(table) || isReadWhole {
				partial = true
			} else if !slices.ContainsFunc(tables, table.Is) {
				tables = append(tables, table)
			}
		})
	}
	return tables, partial
}

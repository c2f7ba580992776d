package analysis

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// WithColumns returns a statement that gives only the columns at some positions.
func (a Analyzer) WithColumns(statement *engine.Statement, positions []int) *engine.Statement {
	names := lists.Times(len(statement.Columns), func(i int) string { return fmt.Sprint("c", i) })
	given := result.Names(statement.Columns)
	items := lists.Map(positions, func(at int) string { return names[at] + " AS " + sqltext.QuoteName(given[at]) })
	selected := lists.Map(positions, func(at int) any { return sqltree.Column(names[at]).SetAlias(given[at]) })
	narrow := *statement
	narrow.Columns = lists.Map(positions, func(at int) result.Column { return statement.Columns[at] })
	narrow.SQL = "SELECT " + strings.Join(items, ", ") + " FROM " + statement.Relation()
	narrow.Tree = sqltree.Select(sqltree.Derived(statement.Tree, "query", names...), selected...)
	return &narrow
}

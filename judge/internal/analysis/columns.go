package analysis

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// WithColumns returns a statement that gives only the columns at some positions.
func (a Analyzer) WithColumns(statement *engine.Statement, positions []int) *engine.Statement {
	narrow := *statement
	narrow.Columns = nil
	var items, names []string
	var selected []any
	for i := range statement.Columns {
		names = append(names, fmt.Sprint("c", i))
	}
	for _, at := range positions {
		column := statement.Columns[at]
		narrow.Columns = append(narrow.Columns, column)
		items = append(items, names[at]+" AS "+sqltext.QuoteName(column.Name))
		selected = append(selected, sqltree.Column(names[at]).SetAlias(column.Name))
	}
	narrow.SQL = "SELECT " + strings.Join(items, ", ") + " FROM " + statement.Relation()
	narrow.Tree = sqltree.Select(sqltree.Derived(statement.Tree, "query", names...), selected...)
	return &narrow
}

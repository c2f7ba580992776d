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
		item := sqltree.Column(names[at])
		item["alias"] = column.Name
		selected = append(selected, item)
	}
	narrow.SQL = "SELECT " + strings.Join(items, ", ") + " FROM " + statement.Relation()
	narrow.Tree = sqltree.Select(sqltree.Node{
		"type": "SUBQUERY", "alias": "query", "subquery": sqltree.Node{"node": statement.Tree},
		"column_name_alias": sqltree.List(names),
	}, selected...)
	return &narrow
}

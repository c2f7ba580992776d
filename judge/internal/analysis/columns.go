package analysis

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// numberedName is how engines name the columns of VALUES, and of a file with no header.
var numberedName = regexp.MustCompile(`^(col|column|_c|_col)\d+$`)

// GivenNames returns the name of each column in lower case, or "" where the engine made it up.
// A given name is written in the query, is a column of a table that it reads, or is a value that it pivots.
func (a Analyzer) GivenNames(statement *engine.Statement) []string {
	given := map[string]bool{}
	pivots := statement.StandIn || statement.Tree.Has(sqltree.OfKind(sqltree.Pivot))
	for _, token := range statement.AllTokens() {
		if token.IsName() {
			given[strings.ToLower(token.Name())] = true
		} else if token.Kind == sqltext.String {
			given[strings.ToLower(strings.Trim(token.Text, `'"`))] = true // some dialects take AS 'total'
		}
	}
	a.session.Scope().EachTable(statement.Tree, func(_ sqltree.Node, table engine.Table) {
		for _, column := range table.Columns {
			given[strings.ToLower(column.Name)] = true
		}
	})
	names := make([]string, len(statement.Columns))
	for i, column := range statement.Columns {
		name := strings.ToLower(column.Name)
		if (given[name] || pivots) && !numberedName.MatchString(name) {
			names[i] = name
		}
	}
	return names
}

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

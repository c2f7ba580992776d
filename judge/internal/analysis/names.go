package analysis

import (
	"regexp"
	"strings"

	"github.com/assay-eval/assay/engine"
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

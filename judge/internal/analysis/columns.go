package analysis

import (
	"regexp"
	"slices"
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

func hasColumn(table engine.Table, name string) bool {
	return slices.ContainsFunc(table.ColumnNames(), func(own string) bool { return sqltree.SameName(own, name) })
}

// IsKeyName reports whether a column is named like an id or a code.
var IsKeyName = regexp.MustCompile(`(?i:(^|[_ ])(id|key|code|no|number|sku)$)|[a-z](I[dD]|Key|Code)$`).MatchString

// RefersTo reports whether a column is named for a table's key, as customer_id is for customers.id or customers.customer_id.
func RefersTo(column string, table engine.Table, key string) bool {
	name := strings.ToLower(column)
	stem := strings.TrimRight(strings.TrimSuffix(strings.ToLower(table.Name), "ies"), "s")
	isKeyLike := IsKeyName(column) || strings.HasSuffix(name, "id")
	return IsKeyName(key) && isKeyLike && (strings.EqualFold(name, key) && name != "id" || strings.HasPrefix(name, stem))
}

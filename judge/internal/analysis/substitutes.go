package analysis

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// A substitute is a temporary table that stands in for a loaded one, which is never touched.

// Source returns a table as an item for FROM, with its columns named c0, c1 and so on, and the version of its data.
func (a Analyzer) Source(table engine.Table) (from, version string) {
	a.session.Scope().Reaches(table) // it may lie behind a view
	name, version := a.session.Scope().Locate(table)
	query := "SELECT " + sqltext.QuoteNames(table.ColumnNames()) + " FROM " + name
	return (&engine.Statement{SQL: query, Columns: table.Columns}).Relation(), version
}

// Substitute sets the rows of a table's substitute. Each cell is a value cast to VARCHAR.
func (a Analyzer) Substitute(ctx context.Context, table engine.Table, rows [][]result.Cell) error {
	columns := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		columns[i] = fmt.Sprintf("CAST(given.cells[%d] AS %s) AS %s", i+1, column.Type, sqltext.QuoteName(column.Name))
	}
	const create = "CREATE OR REPLACE TEMP TABLE %s AS SELECT %s FROM %s"
	name := sqltext.QuoteName(substituteOf(table))
	_, err := a.session.Trusted(ctx, fmt.Sprintf(create, name, strings.Join(columns, ", "), result.Unnested(rows)))
	return err
}

func substituteOf(table engine.Table) string {
	return fmt.Sprintf("substitute of %q %q %q", table.Catalog, table.Schema, table.Name)
}

// OnSubstitutes returns a statement that reads the substitute of each of its tables. Its Inputs must not be Partial.
func (a Analyzer) OnSubstitutes(ctx context.Context, statement *engine.Statement) (*engine.Statement, error) {
	tree := statement.Tree.Clone()
	a.session.Scope().EachTable(tree, func(node sqltree.Node, table engine.Table) {
		name := substituteOf(table)
		node.SetAlias(cmp.Or(node.Alias(), table.Name))
		node.SetPath("temp", "main", name).SetTableName(name)
	})
	redirected, err := a.rewritten(ctx, tree)
	if err != nil {
		return nil, err
	}
	redirected.Syntax, redirected.Tokens, redirected.Tree = statement.Syntax, statement.AllTokens(), tree
	return redirected, nil
}

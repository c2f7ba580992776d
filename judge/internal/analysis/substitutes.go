package analysis

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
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
	values := lists.Times(len(table.Columns), func(i int) string {
		return fmt.Sprintf("CAST(given.cells[%d] AS %s)", i+1, table.Columns[i].Type)
	})
	return a.SubstituteBy(ctx, table, "SELECT "+strings.Join(values, ", ")+" FROM "+result.Unnested(rows))
}

// SubstituteBy sets them to the rows of a trusted query.
func (a Analyzer) SubstituteBy(ctx context.Context, table engine.Table, query string) error {
	const create = "CREATE OR REPLACE TEMP TABLE %s AS FROM (%s) AS made(%s)"
	name := sqltext.QuoteName(substituteOf(table))
	_, err := a.session.Trusted(ctx, fmt.Sprintf(create, name, query, sqltext.QuoteNames(table.ColumnNames())))
	return err
}

// SubstituteSource is Source for a table's substitute.
func SubstituteSource(table engine.Table) string {
	return (&engine.Statement{SQL: "FROM temp." + sqltext.QuoteName(substituteOf(table)), Columns: table.Columns}).Relation()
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
	for i := range redirected.Columns {
		redirected.Columns[i].Name = statement.Columns[i].Name
	}
	redirected.Syntax, redirected.Tokens, redirected.Tree = statement.Syntax, statement.AllTokens(), tree
	return redirected, nil
}

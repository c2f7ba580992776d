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
	return a.store(ctx, substituteOf(table), table, query)
}

func (a Analyzer) store(ctx context.Context, name string, like engine.Table, query string) error {
	const create = "CREATE OR REPLACE TEMP TABLE %s AS FROM (%s) AS made(%s)"
	_, err := a.session.Trusted(ctx, fmt.Sprintf(create, sqltext.QuoteName(name), query, sqltext.QuoteNames(like.ColumnNames())))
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
	return a.redirected(ctx, statement, substituteOf)
}

const sampleName = "sample of a large table"

// Sample sets aside about so many rows of a table, the same ones each time.
func (a Analyzer) Sample(ctx context.Context, table engine.Table, rows int64) error {
	from, _ := a.Source(table)
	cells := strings.Join((&engine.Statement{Columns: table.Columns}).Positions(), ", ")
	return a.store(ctx, sampleName, table, fmt.Sprintf("FROM %s WHERE hash(%s) %% %d = 0", from, cells, max(table.Rows/rows, 1)))
}

// OnSample returns a statement that reads that Sample in the place of its table.
func (a Analyzer) OnSample(ctx context.Context, statement *engine.Statement, table engine.Table) (*engine.Statement, error) {
	return a.redirected(ctx, statement, func(other engine.Table) string {
		if other.Is(table) {
			return sampleName
		}
		return ""
	})
}

// redirected points a statement at temporary tables, but for those that have no name.
func (a Analyzer) redirected(
	ctx context.Context, statement *engine.Statement, nameOf func(engine.Table) string,
) (*engine.Statement, error) {
	tree := statement.Tree.Clone()
	a.session.Scope().EachTable(tree, func(node sqltree.Node, table engine.Table) {
		if name := nameOf(table); name != "" {
			node.SetAlias(cmp.Or(node.Alias(), table.Name))
			node.SetPath("temp", "main", name).SetTableName(name)
		}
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

package analysis

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine/internal/prepared"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
	"github.com/assay-eval/assay/engine/result"
)

// A substitute is a temporary table that stands in for a loaded one, which is never touched.

// Source returns a table as an item for FROM, with its columns named c0, c1 and so on, and the version of its data.
func (a Analyzer) Source(table sandbox.Table) (from, version string) {
	a.scope.Reaches(table) // it may lie behind a view
	name, version := a.scope.Locate(table)
	columns := table.ColumnNames()
	for i, column := range columns {
		columns[i] = sqltext.QuoteName(column)
	}
	query := "SELECT " + strings.Join(columns, ", ") + " FROM " + name
	return (&Statement{SQL: query, Columns: table.Columns}).Relation(), version
}

// Substitute sets the rows of a table's substitute. Each cell is a value cast to VARCHAR.
func (a Analyzer) Substitute(ctx context.Context, table sandbox.Table, rows [][]result.Cell) error {
	values := make([][]*string, len(rows))
	for r, row := range rows {
		values[r] = make([]*string, len(row))
		for c := range row {
			if !row[c].Null {
				values[r][c] = &row[c].Text
			}
		}
	}
	encoded, err := json.Marshal(values) // one constant is parsed far sooner than a long VALUES
	if err != nil {
		return err
	}
	columns := make([]string, len(table.Columns))
	for i, column := range table.Columns {
		columns[i] = fmt.Sprintf("CAST(substitute.cells[%d] AS %s) AS %s", i+1, column.Type, sqltext.QuoteName(column.Name))
	}
	const create = `CREATE OR REPLACE TEMP TABLE %s AS SELECT %s FROM unnest(from_json(%s, '[["VARCHAR"]]')) AS substitute(cells)`
	name := sqltext.QuoteName(substituteOf(table))
	_, err = a.host.Trusted(ctx, fmt.Sprintf(create, name, strings.Join(columns, ", "), sqltext.QuoteValue(string(encoded))))
	return err
}

func substituteOf(table sandbox.Table) string {
	return fmt.Sprintf("substitute of %q %q %q", table.Catalog, table.Schema, table.Name)
}

// OnSubstitutes returns a statement that reads the substitute of each of its tables. Its Inputs must not be Partial.
func (a Analyzer) OnSubstitutes(ctx context.Context, statement *Statement) (*Statement, error) {
	tree := treeOf(statement).Clone()
	a.scope.EachTable(tree, func(node sqltree.Node, table sandbox.Table) {
		name := substituteOf(table)
		node["alias"] = cmp.Or(node.Text("alias"), table.Name)
		node["catalog_name"] = "temp"
		node["schema_name"] = "main"
		node["table_name"] = name
		node["qualified_name"] = sqltree.Node{"path": []any{"temp", "main", name}}
	})
	redirected, err := a.rewritten(ctx, tree)
	if err != nil {
		return nil, err
	}
	syntax := prepared.SourceOf(statement).Syntax
	*prepared.SourceOf(redirected) = prepared.Source{Syntax: syntax, Tokens: tokensOf(statement), Tree: tree}
	return redirected, nil
}

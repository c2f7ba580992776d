package engine

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/ingest"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// ReadResults gives use a function that reads a CSV, JSON, Parquet or Excel file as the result of a query.
// encoding is that of text files, and UTF-8 if it is empty.
func (w *Workspace) ReadResults(
	ctx context.Context, encoding string, use func(read func(path string) (*datasets.Rows, error)) error,
) error {
	scratch, err := os.MkdirTemp(w.TempDir(), "results")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	reader := ingest.ResultReader{Config: w.duckConfig(), Encoding: encoding}
	reader.Config.Scratch = scratch
	defer reader.Close()
	return use(func(path string) (*datasets.Rows, error) { return reader.Read(ctx, path) })
}

// PrepareRows returns a statement that gives some rows. width is for a result that has no rows and names no columns.
func (s *Session) PrepareRows(ctx context.Context, rows datasets.Rows, width int) (_ *Statement, err error) {
	if err := rows.Check(); err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	if rows.Width() > 0 {
		width = rows.Width()
	}
	cells := lists.Map(rows.Rows, func(row []any) []result.Cell { return lists.Map(row, result.CellOf) })
	var stored, selected []string
	for c := range max(width, 1) {
		name := fmt.Sprint("col", c+1)
		if c < len(rows.Columns) && strings.Trim(rows.Columns[c], "\x00") != "" {
			name = strings.ReplaceAll(rows.Columns[c], "\x00", "")
		}
		stored = append(stored, fmt.Sprintf("CAST(cells[%d] AS %s) AS c%d", c+1, result.TypeOf(rows.Rows, c), c))
		selected = append(selected, fmt.Sprintf("c%d AS %s", c, sqltext.QuoteName(name)))
	}
	s.givenRows++
	table := fmt.Sprint("temp._assay_rows_", s.givenRows)
	sql := fmt.Sprintf("CREATE TEMP TABLE %s AS SELECT %s FROM %s", table, strings.Join(stored, ", "), result.Unnested(cells))
	if _, err = s.run(ctx, sql); err != nil {
		return nil, err
	}
	statement := &Statement{SQL: "SELECT " + strings.Join(selected, ", ") + " FROM " + table, Syntax: sqltext.DuckDB}
	statement.Tokens = sqltext.DuckDB.Lex(statement.SQL)
	if statement.Tree, err = s.Parse(ctx, statement.SQL); err != nil {
		return nil, err
	}
	statement.Columns, err = s.DescribeTrusted(ctx, statement.SQL)
	return statement, err
}

package ingest

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/result"
)

// ReadResult reads a file that holds one query's result, as Load would read it. db must have a database named draft.
func ReadResult(ctx context.Context, db *duck.DB, path, scratch, encoding string) (*datasets.Rows, error) {
	request := Request{
		Paths: []string{path}, Workspace: scratch, Table: "result", MaxUnpacked: datasets.DefaultMaxBytes,
		Reading: tables.Options{Encoding: encoding, KeepFooter: true}, Progress: func(string, int64) {},
	}
	found, err := find(ctx, request, scratch)
	if err != nil {
		return nil, err
	}
	f := found.files[0]
	if len(found.files) > 1 || !slices.Contains([]format{delimited, jsonRecords, excel, parquetFile}, f.format) {
		return nil, fault.Errorf(fault.Invalid, "%s is not one result: give a CSV, JSON, Parquet or Excel file", path)
	}
	if f.format == delimited && f.parts == nil {
		// Every line below the header is a row, also one of only NULL or one that looks like a total.
		f.parts, f.written = []file{f}, true
	}
	l := &loader{Request: request, scratch: scratch, sources: map[[3]string]string{}}
	if err := l.load(ctx, db, f); err != nil {
		return nil, explain(ctx, f, err)
	}
	if len(l.loaded) == 0 {
		return nil, fault.Errorf(fault.Invalid, "%s has no column names and no rows", path)
	}
	return rowsOf(ctx, db, l.loaded[0], path)
}

func rowsOf(ctx context.Context, db *duck.DB, t Loaded, path string) (*datasets.Rows, error) {
	if t.Rows*int64(len(t.Columns)) > datasets.MaxResultCells {
		return nil, fault.Errorf(fault.Limit, "%s has more than the limit of %d cells for a result: "+
			"load it as a table, and select from that", path, datasets.MaxResultCells)
	}
	rows := &datasets.Rows{File: filepath.Base(path)}
	var texts []string
	for _, column := range t.Columns {
		rows.Columns = append(rows.Columns, column.Name)
		texts = append(texts, column.TextOf(sqltext.QuoteName(column.Name)))
	}
	table := sqltext.QuoteName("draft", t.Schema, t.Name)
	cells, err := db.Query(ctx, "SELECT "+strings.Join(texts, ", ")+" FROM "+table)
	rows.Rows = (&result.Table{Columns: t.Columns, Rows: cells}).Document().Rows
	return rows, err
}

package ingest

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/worker"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

var resultJob = worker.Job[resultOrder, progress, *result.Table]{Name: "assay-result-worker", Do: new(resultLoader).read}

type resultOrder struct {
	Path, Encoding string
	Config         duck.Config
}

// ResultReader reads files that each hold one query's result, as Load would read them.
type ResultReader struct {
	Config   duck.Config // whose Scratch is the reader's own
	Encoding string

	child *worker.Child[resultOrder, progress, *result.Table] // most benchmarks name no file, and so need none
}

// Read returns the rows of a file.
func (r *ResultReader) Read(ctx context.Context, path string) (rows *datasets.Rows, err error) {
	if r.child == nil {
		if r.child, err = resultJob.Start(ctx, r.Config.Memory); err != nil {
			return nil, err
		}
	}
	table, err := r.child.Ask(resultOrder{path, r.Encoding, r.Config}, func(progress) {})
	if err != nil {
		return nil, explainEnd(ctx, path, err)
	}
	rows = table.Document().AsRows()
	rows.File = filepath.Base(path)
	return rows, nil
}

// Close ends the reader's child process.
func (r *ResultReader) Close() {
	if r.child != nil {
		r.child.Stop()
	}
}

// resultLoader is the child's side. It keeps its DuckDB from one file to the next.
type resultLoader struct{ db *duck.DB }

func (r *resultLoader) open(ctx context.Context, config duck.Config) (err error) {
	if r.db != nil {
		return nil
	}
	config.Memory = worker.BufferMemory(config.Memory)
	if r.db, err = duck.Open(ctx, config); err != nil {
		return err
	}
	return r.db.Exec(ctx, "ATTACH ':memory:' AS draft; USE draft; CREATE SCHEMA "+catalog.OwnSchema)
}

func (r *resultLoader) read(ctx context.Context, order resultOrder, _ func(progress)) (*result.Table, error) {
	if err := r.open(ctx, order.Config); err != nil {
		return nil, err
	}
	path := order.Path
	options := LoadOptions{
		Table: "result", Progress: func(string, int64) {}, MaxUnpacked: datasets.DefaultMaxBytes,
		Options: tables.Options{Encoding: order.Encoding, KeepFooter: true, AllowEmpty: true},
	}
	request := Request{LoadOptions: options, Paths: []string{path}, Workspace: order.Config.Scratch}
	l := &loader{Request: request, Config: order.Config, sources: map[[3]string]string{}, mostRows: datasets.MaxResultCells + 1}
	files, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	f := files[0]
	if len(files) > 1 || !slices.Contains([]format{delimited, jsonRecords, excel, parquetFile}, f.format) {
		return nil, fault.Errorf(fault.Invalid, "%s is not one result: give a CSV, JSON, Parquet or Excel file", path)
	}
	if f.format == delimited && f.parts == nil {
		// Every line below the header is a row, also one of only NULL or one that looks like a total.
		f.parts, f.written = []file{f}, true
	}
	if err := l.load(ctx, r.db, f); err != nil {
		return nil, explain(ctx, f, err)
	}
	if len(l.Tables) == 0 {
		return nil, fault.Errorf(fault.Invalid, "%s has no column names and no rows", path)
	}
	return cellsOf(ctx, r.db, l.Tables[0], path)
}

func cellsOf(ctx context.Context, db *duck.DB, t Loaded, path string) (*result.Table, error) {
	tooLarge := func(limit string) error {
		return fault.Errorf(fault.Limit, "%s has more than the limit of %s for a result: "+
			"load it as a table, and select from that", path, limit)
	}
	if t.Rows*int64(len(t.Columns)) > datasets.MaxResultCells {
		return nil, tooLarge(fmt.Sprint(datasets.MaxResultCells, " cells"))
	}
	var texts, sizes []string
	for _, column := range t.Columns {
		name := sqltext.QuoteName(column.Name)
		texts = append(texts, column.TextOf(name))
		sizes = append(sizes, "strlen("+name+"::VARCHAR)")
	}
	table := sqltext.QuoteName("draft", t.Schema, t.Name)
	// A benchmark keeps a result in one of its rows.
	measure := fmt.Sprintf("SELECT sum(list_sum([%s])) > %d FROM %s", strings.Join(sizes, ", "), grid.MaxRowBytes, table)
	over, err := db.Query(ctx, measure)
	if err != nil {
		return nil, err
	}
	if over[0][0].Text == "true" {
		return nil, tooLarge(humanize.IBytes(grid.MaxRowBytes))
	}
	cells, err := db.Query(ctx, "SELECT "+strings.Join(texts, ", ")+" FROM "+table)
	return &result.Table{Columns: t.Columns, Rows: cells}, err
}

// Package ingest copies data files into the catalogs of a change.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/result"
)

// Request is what to load, and where to.
type Request struct {
	Paths                  []string
	Workspace              string // never loaded from
	Catalog, Schema, Table string // empty for the names that the files give
	Reading                tables.Options
	Progress               func(path string, rows int64)
	MaxUnpacked            int64 // bytes that zips and compressed text may come to; if 0, only zips have a limit, MaxSpill
	MaxMemory, MaxSpill    int64
	Timeout                time.Duration // of each view in a database, if MaxUnpacked is set

	OnRead func(path string) // may be nil
}

// Loaded is a table that was loaded.
type Loaded struct {
	Catalog string          `json:"catalog"`
	Schema  string          `json:"schema"`
	Name    string          `json:"name"`
	Source  string          `json:"source"`
	Rows    int64           `json:"rows"`
	Columns []result.Column `json:"columns"`
	Notes   []string        `json:"notes" doc:"Each change made to a value, and each row left out"`

	Replaced bool `json:"replaced" doc:"It took the place of a table of the same name"`
}

// Skipped is a file, sheet or view that gave no table.
type Skipped struct {
	Source string `json:"source"`
	Reason string `json:"reason"`
}

type loader struct {
	Request
	scratch string
	loaded  []Loaded
	skipped []Skipped
	sources map[[3]string]string // of each table so far

	mostRows int // if set, no more are read
}

func newLoader(request Request, change *catalog.Change) *loader {
	return &loader{Request: request, scratch: change.Scratch, skipped: []Skipped{}, sources: map[[3]string]string{}}
}

func loadFiles(ctx context.Context, change *catalog.Change, request Request) ([]Loaded, []Skipped, error) {
	found, err := find(ctx, request, change.Scratch)
	if err != nil {
		return nil, nil, err
	}
	request.tellRead(found.files)
	if request.Table != "" && len(found.files) > 1 {
		whole, err := joined(found.files)
		if err == nil && !request.Reading.AcceptParts {
			err = checkJoined(found.files, whole)
		}
		if err != nil {
			return nil, nil, fault.Errorf(fault.Invalid, "%w", err)
		}
		found.files = []file{whole}
	}
	l := newLoader(request, change)
	l.skipped = found.skipped
	for _, batch := range l.batches(found.files) {
		err := change.Edit(ctx, l.catalogOf(batch[0]), func(db *duck.DB) error {
			for _, f := range batch {
				if err := l.load(ctx, db, f); err != nil {
					return explain(ctx, f, err)
				}
			}
			return nil
		})
		if err != nil {
			return nil, nil, err
		}
	}
	if len(l.loaded) == 0 {
		return nil, nil, fault.Errorf(fault.Invalid, "found no tables in %s", strings.Join(request.Paths, ", "))
	}
	return l.loaded, l.skipped, nil
}

func (r Request) check() error {
	if strings.EqualFold(r.Schema, catalog.OwnSchema) {
		return option.Errorf("the schema name %s is reserved: choose another %s", catalog.OwnSchema, option.Flag("schema"))
	}
	return r.Reading.Check()
}

func (l *loader) catalogOf(f file) string {
	if f.format == sqlite || f.format == duckDB || f.format == server {
		return cmp.Or(l.Catalog, f.stem)
	}
	return cmp.Or(l.Catalog, catalog.Default)
}

// batches groups the files that can share a DuckDB instance. A DuckDB file leaves its instance locked.
func (l *loader) batches(files []file) [][]file {
	var batches [][]file
	for i, f := range files {
		if i == 0 || files[i-1].format == duckDB || f.format == duckDB || l.catalogOf(files[i-1]) != l.catalogOf(f) {
			batches = append(batches, nil)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], f)
	}
	return batches
}

func explain(ctx context.Context, f file, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, duck.ErrOutOfMemory):
		return outOfMemory(f.path)
	}
	code := fault.Invalid
	if errors.Is(err, datasets.ErrLimit) || fault.CodeOf(err) == fault.Limit {
		code = fault.Limit
	}
	// A result is read as its own only part, whose errors name it already.
	message := strings.TrimPrefix(err.Error(), f.path+": ")
	if f.real != "" { // DuckDB names the real path, which for a file from a zip means nothing to the user
		message = strings.ReplaceAll(message, f.real, f.path)
	}
	return fault.Failure{Code: code, Message: f.path + ": " + message, Options: option.Of(err)}.Err()
}

func (l *loader) load(ctx context.Context, db *duck.DB, f file) error {
	l.Progress(f.path, 0)
	switch f.format {
	case parquetFile:
		return l.copyParquet(ctx, db, f)
	case deltaTable:
		return l.copyDelta(ctx, db, f)
	case duckDB:
		return l.copyDatabase(ctx, db, f)
	default:
		return l.copyStaged(ctx, db, f)
	}
}

func (l *loader) skip(f file, part, reason string) {
	l.skipped = append(l.skipped, Skipped{Source: f.path + ": " + part, Reason: reason})
}

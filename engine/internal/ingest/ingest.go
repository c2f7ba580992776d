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

// LoadOptions say where tables go and how files are read. The zero value suits most files.
type LoadOptions struct {
	Catalog, Schema, Table string
	tables.Options

	// Progress, if set, is told which file is being read, and how many rows of its current table.
	// A table whose values must be respelled is counted twice.
	Progress func(path string, rows int64)

	// OnRead, if set, is told each file that the load reads from a folder, and the folder of each Delta table.
	OnRead func(path string)

	// MaxUnpacked, if set, is how many bytes zips and compressed text may come to. Set it for files that others send.
	MaxUnpacked int64

	// HoldIfReplacing makes a load that would replace a table change nothing. Its report is then marked as Held.
	HoldIfReplacing bool
}

// Request is what to load.
type Request struct {
	LoadOptions
	Paths     []string
	Postgres  bool          // the one path is a database's URL, and Schema and Table choose what to copy
	Workspace string        // never loaded from
	Timeout   time.Duration // of each view in a database, if MaxUnpacked is set
}

// Report says what a load did.
type Report struct {
	Tables  []Loaded  `json:"tables"`
	Skipped []Skipped `json:"skipped"`
	Held    bool      `json:"held,omitempty" doc:"Nothing was loaded: this is what the load would do"`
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
	Report
	duck.Config                      // whose Memory is that of the whole process
	sources     map[[3]string]string // of each table so far
	mostRows    int                  // if set, no more are read
}

func (l *loader) loadFiles(ctx context.Context, change *catalog.Change) error {
	files, err := l.find(ctx)
	if err != nil {
		return err
	}
	for _, piece := range piecesOf(files) {
		l.OnRead(piece.real)
	}
	if l.Table != "" && len(files) > 1 {
		whole, err := joined(files)
		if err == nil && !l.AcceptParts {
			err = checkJoined(files, whole)
		}
		if err != nil {
			return fault.Errorf(fault.Invalid, "%w", err)
		}
		files = []file{whole}
	}
	for _, batch := range l.batches(files) {
		err := change.Edit(ctx, l.catalogOf(batch[0]), func(db *duck.DB) error {
			for _, f := range batch {
				if err := l.load(ctx, db, f); err != nil {
					return explain(ctx, f, err)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if len(l.Tables) == 0 {
		return fault.Errorf(fault.Invalid, "found no tables in %s", strings.Join(l.Paths, ", "))
	}
	return nil
}

func (r Request) validate() error {
	if strings.EqualFold(r.Schema, catalog.OwnSchema) {
		return option.Errorf("the schema name %s is reserved: choose another %s", catalog.OwnSchema, option.Flag("schema"))
	}
	return r.Check()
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
	l.Skipped = append(l.Skipped, Skipped{Source: f.path + ": " + part, Reason: reason})
}

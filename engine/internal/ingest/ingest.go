// Package ingest copies data files into the catalogs of a change.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/result"
)

// Request is what to load, and where to.
type Request struct {
	Paths                  []string
	Workspace              string // never loaded from
	Catalog, Schema, Table string // empty for the names that the files give
	Reading                tables.Options
	Progress               func(path string, rows int64)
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
}

func newLoader(request Request, change *catalog.Change) *loader {
	return &loader{Request: request, scratch: change.Scratch, skipped: []Skipped{}, sources: map[[3]string]string{}}
}

// Load reads every file of the request into change.
func Load(ctx context.Context, change *catalog.Change, request Request) ([]Loaded, []Skipped, error) {
	if err := request.check(); err != nil {
		return nil, nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	found, err := find(request.Paths, request.Workspace)
	if err != nil {
		return nil, nil, err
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
		return fmt.Errorf("the schema name %s is reserved: choose another --schema", catalog.OwnSchema)
	}
	return r.Reading.Check()
}

func (l *loader) catalogOf(f file) string {
	if f.format == sqlite || f.format == duckDB || f.format == server {
		return cmp.Or(l.Catalog, f.stem())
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
		return fault.Errorf(fault.Limit,
			"%s: loading it ran out of memory or spill space: raise --max-memory or --max-spill", f.path)
	case errors.Is(err, datasets.ErrLimit):
		return fault.Errorf(fault.Limit, "%s: %w", f.path, err)
	}
	return fault.Errorf(fault.Invalid, "%s: %w", f.path, err)
}

func (l *loader) load(ctx context.Context, db *duck.DB, f file) error {
	if (f.format == parquet || f.format == duckDB) && strings.Contains(f.real, `\`) {
		return errors.New(`DuckDB would read the \ in its path as a /, and so another file: rename it`)
	}
	l.Progress(f.path, 0)
	stager := tables.Stager{
		Options:  l.Reading,
		File:     filepath.Join(l.scratch, "staged.csv"),
		Skipped:  func(name, reason string) { l.skip(f, name, reason) },
		Progress: func(rows int64) { l.Progress(f.path, rows) },
	}
	stager.Staged = func(t tables.Table) error {
		name := t.Name
		if f.format != sqlite {
			name = tableName(cmp.Or(t.Name, f.stem()))
		}
		rows := stagedRows(stager.File, t)
		return l.create(ctx, db, f, content{name: name, rows: rows, notes: t.Notes, columnComments: affinities(t.Columns)})
	}
	switch f.format {
	case parquet:
		rows := "read_parquet(" + exactPath(f.real) + ", hive_partitioning = false)"
		return l.create(ctx, db, f, content{name: tableName(f.stem()), rows: rows})
	case duckDB:
		return l.copyDatabase(ctx, db, f)
	case sqlite:
		return stager.SQLite(ctx, f.real)
	case excel:
		return stager.Excel(ctx, f.real)
	case jsonRecords:
		return stager.JSON(ctx, f.real)
	default:
		return stager.Delimited(ctx, f.real)
	}
}

func (l *loader) skip(f file, part, reason string) {
	l.skipped = append(l.skipped, Skipped{Source: f.path + ": " + part, Reason: reason})
}

var globCharacters = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// exactPath quotes a path for a table function, which would take it for a pattern.
func exactPath(path string) string { return sqltext.QuoteValue(globCharacters.Replace(path)) }

// stagedRows reads a stager's file, leaving nothing for DuckDB to guess.
func stagedRows(path string, t tables.Table) string {
	var types, names []string
	for i, column := range t.Columns {
		types = append(types, fmt.Sprintf("c%d: %s", i, sqltext.QuoteValue(column.Type)))
		names = append(names, sqltext.QuoteName(column.Name))
	}
	const usualLineSize = 2 << 20
	lineSize := max(usualLineSize, t.LongestRow+1024)
	const relation = `read_csv(%s, auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\n',
		allow_quoted_nulls = false, hive_partitioning = false, max_line_size = %d, buffer_size = %d, columns = {%s})
		AS staged(%s)`
	return fmt.Sprintf(relation, exactPath(path), lineSize, 4*lineSize, strings.Join(types, ", "), strings.Join(names, ", "))
}

// affinities are the comments that keep what the sqlite dialect must know of each column's declared type.
func affinities(columns []tables.Column) []string {
	comments := make([]string, len(columns))
	for i, column := range columns {
		if column.NumericAffinity {
			comments[i] = catalog.NumericAffinity
		}
	}
	return comments
}

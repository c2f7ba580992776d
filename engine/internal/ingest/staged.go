package ingest

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

func (l *loader) stagedFile() string { return filepath.Join(l.Scratch, "staged.csv") }

func (l *loader) stager(f file) tables.Stager {
	const mostGrowth = 4 // of a file that someone has sent, as text
	return tables.Stager{
		Options:  l.Options,
		File:     l.stagedFile(),
		Skipped:  func(name, reason string) { l.skip(f, name, reason) },
		Progress: func(rows int64) { l.Progress(f.path, rows) },

		RunView:   l.runView,
		MaxMemory: l.Memory,
		MaxBytes:  mostGrowth * l.MaxUnpacked,
	}
}

// copyStaged loads the formats that DuckDB does not read itself, by way of clean CSV.
func (l *loader) copyStaged(ctx context.Context, db *duck.DB, f file) error {
	stager := l.stager(f)
	stager.Staged = func(t tables.Table) error {
		c := content{name: t.Name, rows: stagedRows(stager.File, t), notes: t.Notes}
		if f.format != sqlite {
			c.name = tableName(cmp.Or(t.Name, f.stem))
		}
		c.columnComments = make([]string, len(t.Columns))
		for i, column := range t.Columns {
			if column.NumericAffinity { // the sqlite dialect must know this of the declared type
				c.columnComments[i] = catalog.NumericAffinity
			}
		}
		return l.create(ctx, db, f, c)
	}
	switch {
	case f.parts != nil:
		return stager.Parts(ctx, f.asParts())
	case f.format == sqlite:
		return stager.SQLite(ctx, f.real)
	case f.format == jsonRecords:
		return stager.JSON(ctx, f.real)
	case f.format == delimited:
		return stager.Delimited(ctx, f.real)
	}
	if err := stager.Excel(ctx, f.real); err != nil {
		return err
	}
	return l.warnOfStale(ctx, db, f)
}

var partFormats = map[format]tables.Format{delimited: tables.Delimited, jsonRecords: tables.JSON, excel: tables.Excel}

func (f file) asParts() tables.Parts {
	parts := tables.Parts{Keys: f.keys, Written: f.written}
	for _, part := range f.parts {
		parts.Files = append(parts.Files, tables.Part{
			Path: part.real, Name: f.nameOf(part), Format: partFormats[part.format], Values: part.partition,
		})
	}
	return parts
}

// nameOf is how a message about the whole calls one of its parts.
func (f file) nameOf(part file) string {
	return strings.TrimPrefix(part.path, filepath.Clean(f.path)+"/")
}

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
	return fmt.Sprintf(relation, sqltext.QuotePath(path), lineSize, 4*lineSize,
		strings.Join(types, ", "), strings.Join(names, ", "))
}

package tables

import (
	"context"
	"io"
	"regexp"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// Format is the kind of a part.
type Format int

// The formats that can be joined.
const (
	Delimited Format = iota
	JSON
	Excel
)

// Parts are files that together are one table.
type Parts struct {
	Files   []Part
	Keys    []string // of the key=value folders that they are in
	Written bool     // by a program, which adds no titles, totals or empty rows
}

// Part is one of those files.
type Part struct {
	Path, Name string
	Format     Format
	Values     []string // for each key; NULL is empty
}

// sparkName matches the names of Spark's CSV files, whose quotes have a backslash before them unless it was told otherwise.
var sparkName = regexp.MustCompile(`(^|/)part-\d{5}-.*[-.]c\d{3}\.[^/]*$`)

// Parts stages files as one table. Columns are matched by name, and typed over all the files.
func (s Stager) Parts(ctx context.Context, parts Parts) error {
	return s.stageQuoted(ctx, sparkName.MatchString(parts.Files[0].Name), func(backslash bool) (*source, error) {
		j := &joiner{source: &source{unit: "line"}, Parts: parts}
		j.open = func(part Part) (*source, io.Closer, error) {
			return s.openPart(part, parts.Written, backslash, j.separator)
		}
		j.rows, j.locate = j.all, j.placeOf
		return j.source, nil
	})
}

// openPart returns the rows of a part, and what to close after reading them, if anything.
func (s Stager) openPart(part Part, written, backslash bool, separator byte) (*source, io.Closer, error) {
	file := grid.TextFile{Path: part.Path, Encoding: s.Encoding}
	switch part.Format {
	case JSON:
		return newRecordSource(file, written), nil, nil
	case Excel:
		return s.openOnlySheet(part.Path)
	}
	syntax := grid.Syntax{Backslash: backslash, KeepEmpty: written}
	if written {
		syntax.Separator = separator // as in the part before, for a part of a few rows can mislead
	}
	src, err := s.openDelimited(file, syntax, written)
	return src, nil, err
}

func (s Stager) openOnlySheet(path string) (*source, io.Closer, error) {
	book, err := grid.OpenWorkbook(path, s.workbookLimits())
	if err != nil {
		return nil, nil, err
	}
	s.Skipped = func(string, string) {} // a part is read more than once
	sheets := s.sheetsWithData(book)
	if len(sheets) != 1 {
		return nil, book, option.Errorf("%s joins workbooks of one sheet, and this has %d: leave it out",
			option.Flag("table"), len(sheets))
	}
	src, err := s.openSheet(book, sheets[0])
	return src, book, err
}

// Partitions stages the keys alone, with a row for each part.
func (s Stager) Partitions(ctx context.Context, parts Parts) error {
	src := &source{names: parts.Keys, separator: ','}
	src.locate = func(number int) string { return parts.Files[number].Name }
	src.rows = func(visit func(grid.Row) error) error {
		for number, part := range parts.Files {
			row := grid.Row{Number: number}
			for _, value := range part.Values {
				row.Cells = append(row.Cells, grid.UntypedCell(value))
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	}
	return s.stage(ctx, "", src)
}

// KeyInFilesNote says what becomes of a key that is also a column of the parts.
func KeyInFilesNote(key string) string {
	return key + ": both the folders' names and the files have it, and the files' values count."
}

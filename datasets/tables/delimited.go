package tables

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/datasets/grid"
)

// Delimited stages a CSV or TSV file.
func (s Stager) Delimited(ctx context.Context, path string) error {
	file := grid.TextFile{Path: path, Encoding: s.Encoding}
	return s.stageQuoted(ctx, sparkName.MatchString(path), func(backslash bool) (*source, error) {
		return s.openDelimited(file, grid.Syntax{Backslash: backslash}, false)
	})
}

// stageQuoted reads a quote inside a value as "" or as Spark's \", whichever gives a table. It tries the likelier first.
func (s Stager) stageQuoted(ctx context.Context, backslash bool, open func(backslash bool) (*source, error)) error {
	try := func(backslash bool) error {
		src, err := open(backslash)
		if err != nil {
			return err
		}
		return s.stage(ctx, "", src)
	}
	first := try(backslash)
	if !errors.Is(first, grid.ErrMisquoted) {
		return first
	}
	if second := try(!backslash); !errors.Is(second, grid.ErrMisquoted) {
		return second
	}
	return first
}

// openDelimited finds the separator, unless syntax has one. A file that a program has written is all header and data.
func (s Stager) openDelimited(file grid.TextFile, syntax grid.Syntax, written bool) (*source, error) {
	if syntax.Separator == 0 {
		syntax.Separator = chooseSeparator(file, syntax, s.Options)
	}
	src, err := newSheet(syntax.Rows(file), "line", s.Options, written)
	if err != nil {
		return nil, err
	}
	src.separator = syntax.Separator
	return src, nil
}

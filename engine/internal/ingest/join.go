package ingest

import (
	"slices"

	"github.com/assay-eval/assay/datasets/option"
)

// joined makes one table of the files and part folders that --table names.
func joined(files []file) (file, error) {
	var paths []string
	seen := map[string]bool{}
	whole := file{format: files[0].format, keys: files[0].keys, written: true}
	for _, f := range files {
		switch {
		case !f.canBePart() && f.format != excel:
			return whole, errSeveralTables
		case (f.format == parquetFile) != (whole.format == parquetFile):
			return whole, option.Errorf("%s cannot join %s and %s, as only one is Parquet",
				option.Flag("table"), files[0].path, f.path)
		case !slices.Equal(f.keys, whole.keys):
			return whole, option.Errorf("%s cannot join %s and %s, as their partitions differ",
				option.Flag("table"), files[0].path, f.path)
		}
		paths = append(paths, f.path)
		for _, part := range f.pieces() {
			if !seen[part.real] { // it may be named both by itself and in its folder
				seen[part.real] = true
				whole.parts = append(whole.parts, part)
			}
		}
		whole.written = whole.written && f.written
		whole.notes = slices.Compact(append(whole.notes, f.notes...))
	}
	whole.path = listed(paths)
	return whole, nil
}

// checkJoined stops at files that would double the rows of a joined table.
func checkJoined(files []file, whole file) error {
	var loose []file // a folder of parts has been checked already
	for _, f := range files {
		if f.parts == nil {
			loose = append(loose, f)
		}
	}
	if err := checkOneExport(loose); err != nil {
		return err
	}
	return checkNoCopies(whole.parts)
}

// pieces returns the files that hold the rows.
func (f file) pieces() []file {
	if f.parts == nil {
		return []file{f}
	}
	return f.parts
}

// piecesOf returns the pieces of all the files.
func piecesOf(files []file) (pieces []file) {
	for _, f := range files {
		pieces = append(pieces, f.pieces()...)
	}
	return pieces
}

package ingest

import (
	"fmt"
	"slices"
	"strings"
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
			return whole, fmt.Errorf("--table cannot join %s and %s, as only one is Parquet", files[0].path, f.path)
		case !slices.Equal(f.keys, whole.keys):
			return whole, fmt.Errorf("--table cannot join %s and %s, as their partitions differ", files[0].path, f.path)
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
	const mostShown = 3
	whole.path = strings.Join(paths[:min(len(paths), mostShown)], ", ")
	if len(paths) > mostShown {
		whole.path += fmt.Sprintf(" and %d more", len(paths)-mostShown)
	}
	return whole, nil
}

// pieces returns the files that hold the rows.
func (f file) pieces() []file {
	if f.parts == nil {
		return []file{f}
	}
	return f.parts
}

// Package catalog keeps a workspace's data: one DuckDB file per catalog. A file
// is never written in place, so readers need no lock and a killed load harms nothing.
package catalog

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/engine/internal/disk"
)

const (
	// Default is the catalog of files that name no other.
	Default = "local"
	// DefaultSchema is the schema of tables that name no other.
	DefaultSchema = "main"
	// OwnSchema holds what assay notes about a catalog. Queries cannot read it.
	OwnSchema = "_assay"
	// Views is the table in OwnSchema that holds the definitions of views. An earlier release made it with the first one.
	Views = "views"

	extension = ".duckdb"
)

// File is a catalog on disk. Two values are equal only if the file has not been replaced.
type File struct {
	Name, Path string
	stamp      string
}

// List returns the catalogs in dir.
func List(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		escaped, isCatalog := strings.CutSuffix(entry.Name(), extension)
		name, err := url.PathUnescape(escaped)
		if !isCatalog || err != nil || strings.HasPrefix(escaped, ".") {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue // it was deleted just now
		}
		if err != nil {
			return nil, err
		}
		files = append(files, File{name, path, disk.Stamp(info)})
	}
	return files, nil
}

// pathOf finds a catalog's file whatever the letter case, or names a new one.
func pathOf(dir, name string) (string, error) {
	files, err := List(dir)
	for _, file := range files {
		if strings.EqualFold(file.Name, name) {
			return file.Path, nil
		}
	}
	return filepath.Join(dir, strings.ReplaceAll(url.PathEscape(name), ".", "%2E")+extension), err
}

// NumericAffinity is the comment on a column from SQLite whose type does not show that it has that affinity.
const NumericAffinity = "has numeric affinity in SQLite"

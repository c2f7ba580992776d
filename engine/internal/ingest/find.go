package ingest

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/engine/fault"
)

type format int

const (
	unknown format = iota
	delimited
	jsonRecords
	excel
	parquet
	sqlite
	duckDB
	server // a PostgreSQL database
)

var formats = map[string]format{
	".csv": delimited, ".tsv": delimited, ".tab": delimited, ".psv": delimited,
	".json": jsonRecords, ".jsonl": jsonRecords, ".ndjson": jsonRecords,
	".xlsx": excel, ".xlsm": excel,
	".parquet": parquet,
	".sqlite":  sqlite, ".sqlite3": sqlite,
	".duckdb": duckDB,
}

const unknownFormat = "not CSV, TSV, JSON, Parquet, Excel (.xlsx), SQLite or DuckDB"

type file struct {
	path   string // as the user knows it
	real   string // absolute, so that DuckDB sees no ~ or URL in it
	format format

	database string // on a server
}

func (f file) stem() string {
	if f.format == server {
		return f.database
	}
	base := filepath.Base(f.path)
	return norm.NFC.String(cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base))
}

var punctuation = regexp.MustCompile(`[^\pL\pM\pN_]+`)

// tableName makes the name of a file or sheet easy to type in SQL.
func tableName(name string) string {
	return cmp.Or(strings.Join(strings.Fields(punctuation.ReplaceAllString(name, " ")), "_"), name)
}

// finder lists the data files under the paths that the user named, each once.
type finder struct {
	workspace string
	seen      map[string]bool
	files     []file
	skipped   []Skipped
}

func find(paths []string, workspace string) (*finder, error) {
	workspace, err := realPath(workspace)
	if err != nil {
		return nil, err
	}
	f := &finder{workspace: workspace, seen: map[string]bool{}, skipped: []Skipped{}}
	for _, path := range paths {
		if err := f.add(path, true); err != nil {
			return nil, err
		}
	}
	if len(f.files) == 0 {
		where := cmp.Or(strings.Join(paths, ", "), "no path")
		return nil, fault.Errorf(fault.Invalid, "found nothing to load in %s: what is there is %s", where, unknownFormat)
	}
	return f, nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// address matches a URL or a connection string, which no message may repeat, as it can hold a password.
var address = regexp.MustCompile(`(?i)://|\bpassword\s*=`)

func (f *finder) add(path string, named bool) error {
	info, err := os.Stat(path)
	if err != nil && address.MatchString(path) {
		return fault.Errorf(fault.Invalid, "one of the paths is the address of a server, not a file: "+
			"copy the files here first, or for PostgreSQL run assay load postgres://USER@HOST/DATABASE with no other path")
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fault.Errorf(fault.NotFound, "%s: no such file or folder", path)
	}
	found := file{path: path}
	if err == nil {
		found.real, err = realPath(path)
	}
	switch {
	case err != nil:
		return fault.Errorf(fault.Invalid, "%w", err)
	case found.real == f.workspace && named:
		return fault.Errorf(fault.Invalid, "%s is the workspace itself: name the files in it, or choose another --dir", path)
	case found.real == f.workspace || f.seen[found.real]:
		return nil
	case info.IsDir():
		f.seen[found.real] = true
		return f.addFolder(path)
	case info.Mode().IsRegular():
		found.format = formatOf(path, named)
	}
	switch {
	case found.format != unknown:
		f.seen[found.real] = true
		f.files = append(f.files, found)
	case named:
		return fault.Errorf(fault.Invalid, "%s: %s: save it as a file of one of these kinds", path, unknownFormat)
	default:
		f.skipped = append(f.skipped, Skipped{Source: path, Reason: unknownFormat})
	}
	return nil
}

func (f *finder) addFolder(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return fault.Errorf(fault.Invalid, "%w", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "~$") {
			if err := f.add(filepath.Join(path, name), false); err != nil {
				return err
			}
		}
	}
	return nil
}

// formatOf knows a database by its first bytes, since both kinds go by .db, and the rest by extension.
func formatOf(path string, named bool) format {
	var start [16]byte
	if opened, err := os.Open(path); err == nil { // whoever reads it next reports a failure
		defer opened.Close()
		_, _ = io.ReadFull(opened, start[:])
	}
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case string(start[:]) == "SQLite format 3\x00":
		return sqlite
	case string(start[8:12]) == "DUCK" && start[15] == 0:
		return duckDB
	case extension == ".txt" && named: // in a folder it is more likely a README
		return delimited
	}
	return formats[extension]
}

package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine/fault"
)

// file is a file, or something else that gives tables as a file does.
type file struct {
	path   string // as the user knows it
	real   string // absolute, so that DuckDB sees no ~ or URL in it
	format format
	stem   string // the name that it gives its table or catalog
	notes  []string

	parts     []file   // if it is a folder of part files, or files that --table joins
	written   bool     // the parts are a folder that a program wrote
	keys      []string // of that folder's partitions
	partition []string // a part's value for each of the keys
}

// stemOf drops the extension of a file, and of a folder that is named like a file.
func stemOf(path string, isFolder bool) string {
	if absolute, err := filepath.Abs(path); err == nil { // . has a name too
		path = absolute
	}
	base := filepath.Base(grid.PlainName(path))
	extension := filepath.Ext(base)
	if isFolder && formats[strings.ToLower(extension)] == unknown && extension != ".delta" {
		extension = ""
	}
	return norm.NFC.String(cmp.Or(strings.TrimSuffix(base, extension), base))
}

var punctuation = regexp.MustCompile(`[^\pL\pM\pN_]+`)

// tableName makes the name of a file or sheet easy to type in SQL.
func tableName(name string) string {
	return cmp.Or(strings.Join(strings.Fields(punctuation.ReplaceAllString(name, " ")), "_"), name)
}

// finder lists the data files under the paths that the user named, each once.
type finder struct {
	*loader
	workspace string // its real path
	unpacker  *unpacker
	seen      map[string]bool
	files     []file
}

func (l *loader) find(ctx context.Context) ([]file, error) {
	workspace, err := realPath(l.Workspace)
	if err != nil {
		return nil, err
	}
	f := &finder{loader: l, workspace: workspace, unpacker: l.newUnpacker(), seen: map[string]bool{}}
	for _, path := range l.Paths {
		if err := f.addNamed(ctx, path); err != nil {
			return nil, err
		}
	}
	if len(f.files) == 0 {
		where := cmp.Or(strings.Join(l.Paths, ", "), "no path")
		return nil, fault.Errorf(fault.Invalid, "found nothing to load in %s: what is there is %s", where, unknownFormat)
	}
	if l.MaxUnpacked > 0 {
		err = f.unpacker.measure(ctx, f.files)
	}
	return f.files, err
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

// look finds out what is at a location, which the user knows as path. They differ inside a zip.
func look(path, location string, named bool) (found file, isFolder bool, err error) {
	info, err := os.Stat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return found, false, fault.Errorf(fault.NotFound, "%s: no such file or folder", path)
	}
	if err == nil {
		found.real, err = realPath(location)
	}
	if err != nil {
		return found, false, fault.Errorf(fault.Invalid, "%w", err)
	}
	found.path, found.stem = path, stemOf(path, info.IsDir())
	if info.Mode().IsRegular() {
		found.format = formatOf(location, named)
	}
	return found, info.IsDir(), nil
}

func (f *finder) addNamed(ctx context.Context, path string) error {
	found, isFolder, err := look(path, path, true)
	switch {
	case err != nil && address.MatchString(path):
		return fault.Errorf(fault.Invalid, "one of the paths is the address of a server, not a file: "+
			"copy the files here first, or for PostgreSQL run assay load postgres://USER@HOST/DATABASE with no other path")
	case err != nil:
		return err
	case found.real == f.workspace:
		return fault.Errorf(fault.Invalid, "%s is the workspace itself: name the files in it, or choose another %s",
			path, fault.Option("dir"))
	case !isFolder && found.format == unknown:
		return fault.Errorf(fault.Invalid, "%s: %s: save it as a file of one of these kinds", path, unknownFormat)
	case found.format == zipArchive:
		if found.real, err = f.unpacker.unzip(ctx, found); err != nil {
			return explain(ctx, found, err)
		}
		return f.add(found, true)
	}
	if err := checkNotInTable(found, isFolder); err != nil {
		return err
	}
	return f.add(found, isFolder)
}

func (f *finder) add(found file, isFolder bool) error {
	switch {
	case found.real == f.workspace || f.seen[found.real]:
	case isFolder:
		f.seen[found.real] = true
		return f.addFolder(found)
	case found.format == unknown:
		f.Skipped = append(f.Skipped, Skipped{Source: found.path, Reason: unknownFormat})
	case found.format == zipArchive:
		f.Skipped = append(f.Skipped, Skipped{Source: found.path, Reason: "a zip is read only when it is named"})
	default:
		f.seen[found.real] = true
		f.files = append(f.files, found)
	}
	return nil
}

func (f *finder) addFolder(folder file) error {
	if kind := tableKind(folder.real); kind == deltaKind {
		folder.format = deltaTable
		f.files = append(f.files, folder)
		return nil
	} else if kind != "" {
		return fault.Errorf(fault.Invalid,
			"%s is %s, which assay does not read: export it as Parquet or Delta, and load that", folder.path, kind)
	}
	contents, err := list(folder)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(contents, entry.needsDeltaLog); i >= 0 {
		return fault.Errorf(fault.Invalid, "%s has %s of a Delta table, but not its _delta_log: copy the whole folder again",
			folder.path, contents[i].name)
	}
	others, err := f.addParts(folder, contents)
	if err != nil {
		return err
	}
	for _, e := range others {
		if err := f.add(e.file, e.isFolder); err != nil {
			return err
		}
	}
	return nil
}

// entry is something in a folder.
type entry struct {
	file
	name     string
	isFolder bool
}

// list passes over hidden files, Office's lock files, and what macOS adds to a zip.
func list(folder file) ([]entry, error) {
	children, err := os.ReadDir(folder.real)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	var entries []entry
	for _, child := range children {
		name := child.Name()
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX" {
			continue
		}
		found, isFolder, err := look(filepath.Join(folder.path, name), filepath.Join(folder.real, name), false)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{found, name, isFolder})
	}
	return entries, nil
}

package engine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/disk"
)

const (
	stateFile     = "state.sqlite"
	catalogFolder = "catalogs"
	tempFolder    = "tmp"
	demoFolder    = "demo"
	inUseFile     = "tmp.lock"
)

// ownNames are all that a workspace keeps in its folder. The folder may hold a user's other files too.
var ownNames = []string{
	stateFile, stateFile + "-wal", stateFile + "-shm", stateFile + "-journal", stateFile + ".lock",
	catalogFolder, tempFolder, demoFolder, inUseFile,
}

// TempDir is a folder for files that need not outlive the process.
func (w *Workspace) TempDir() string { return filepath.Join(w.dir, tempFolder) }

func (w *Workspace) catalogDir() string { return filepath.Join(w.dir, catalogFolder) }

// checkFolder refuses a folder in which the workspace, or the files that are there, would come to harm.
func (w *Workspace) checkFolder() error {
	// DuckDB takes what follows a question mark for a URL's query, and misplaces its log file.
	if strings.Contains(w.dir, "?") {
		return fault.Errorf(fault.Invalid, "a workspace cannot have a ? in its path, %s: choose another with %s",
			w.dir, fault.Option("dir"))
	}
	real, err := disk.Resolve(w.dir)
	if err != nil {
		return err
	}
	kind, err := disk.NetworkKind(real)
	if err != nil {
		return err
	}
	if kind != "" {
		return fault.Errorf(fault.Invalid, "%s is on a network drive (%s), where SQLite can damage a workspace: "+
			"give %s a folder on a local disk, and copy the workspace there if you have one",
			w.dir, kind, fault.Option("dir"))
	}
	for _, name := range []string{tempFolder, demoFolder} {
		// In this order, as another process may be making the workspace just now.
		if holdsFiles(filepath.Join(w.dir, name)) && !w.has(inUseFile) && !w.has(stateFile) {
			return fault.Errorf(fault.Conflict, "%s has files in %s, where a workspace would delete or overwrite them: "+
				"give %s a folder of its own, such as %s", w.dir, name, fault.Option("dir"), filepath.Join(w.dir, ".assay"))
		}
	}
	return nil
}

func holdsFiles(path string) bool {
	entries, err := os.ReadDir(path)
	return len(entries) > 0 || err != nil && !os.IsNotExist(err)
}

func (w *Workspace) has(name string) bool {
	_, err := os.Lstat(filepath.Join(w.dir, name))
	return !os.IsNotExist(err)
}

// prepareFolder also sweeps what killed processes left, if no other has the workspace open.
func (w *Workspace) prepareFolder() error {
	if err := disk.MakeFolder(w.catalogDir(), 0o700); err != nil {
		return err
	}
	sweep := flock.New(w.inUse.Path())
	alone, err := sweep.TryLock()
	if alone {
		err = errors.Join(os.RemoveAll(w.TempDir()), sweep.Close())
	}
	return errors.Join(err, w.inUse.RLock(), os.MkdirAll(w.TempDir(), 0o700), w.makePrivate())
}

// makePrivate closes what an earlier release or a copy left open to other users.
func (w *Workspace) makePrivate() error {
	entries, err := os.ReadDir(w.dir)
	holdsOthers := false
	for _, entry := range entries {
		if slices.Contains(ownNames, entry.Name()) {
			err = errors.Join(err, disk.MakePrivate(filepath.Join(w.dir, entry.Name())))
		} else {
			holdsOthers = true
		}
	}
	if !holdsOthers {
		_ = disk.MakePrivate(w.dir) // a mounted folder can be another user's, and all that is in it is closed anyway
	}
	return err
}

// Owns reports whether a write to a path would reach the workspace's own files, by whatever name or link.
func (w *Workspace) Owns(path string) (bool, error) {
	path, err := disk.Resolve(path)
	if err != nil {
		return false, err
	}
	if disk.Same(filepath.Dir(path), w.dir) && slices.Contains(ownNames, filepath.Base(path)) {
		return true, nil
	}
	if disk.Same(path, filepath.Join(w.dir, stateFile)) || disk.Within(path, w.TempDir()) || disk.Within(path, w.catalogDir()) {
		return true, nil
	}
	catalogs, err := os.ReadDir(w.catalogDir())
	return slices.ContainsFunc(catalogs, func(entry os.DirEntry) bool {
		return disk.Same(path, filepath.Join(w.catalogDir(), entry.Name()))
	}), err
}

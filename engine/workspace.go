// Package engine holds a workspace's data and runs queries on it in a sandbox.
//
// Queries run in child processes, which are the importing program started again:
// this package takes such a process over before its main function is reached.
package engine

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/store"
)

const stateFile, catalogFolder = "state.sqlite", "catalogs"

// Workspace is a folder of catalogs and stored runs. It is safe for concurrent
// use, and several processes may have it open at once.
type Workspace struct {
	dir     string
	options Options
	inUse   *flock.Flock
	boxes   *sandbox.Pool
	state   *sql.DB
}

// Open opens the workspace in dir, and creates it if it is not there.
func Open(dir string, options Options) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// DuckDB takes what follows a question mark for a URL's query, and misplaces its log file.
	if strings.Contains(dir, "?") {
		return nil, fault.Errorf(fault.Invalid, "a workspace cannot have a ? in its path, %s: choose another with --dir", dir)
	}
	w := &Workspace{dir: dir, options: options.WithDefaults(), inUse: flock.New(filepath.Join(dir, "tmp.lock"))}
	if err = w.prepareFolders(); err == nil {
		w.state, err = store.Open(context.Background(), filepath.Join(dir, stateFile))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the workspace (--dir): %w", err), w.inUse.Close())
	}
	w.boxes = sandbox.NewPool(w.catalogDir(), w.duckConfig(), w.options.Workers)
	return w, nil
}

// prepareFolders also sweeps what killed processes left, if no other has the workspace open.
func (w *Workspace) prepareFolders() error {
	if err := os.MkdirAll(w.catalogDir(), 0o700); err != nil {
		return err
	}
	sweep := flock.New(w.inUse.Path())
	alone, err := sweep.TryLock()
	if alone {
		err = errors.Join(os.RemoveAll(w.TempDir()), sweep.Close())
	}
	return errors.Join(err, w.inUse.RLock(), os.MkdirAll(w.TempDir(), 0o700))
}

// Close releases the workspace. No session may be open.
func (w *Workspace) Close() error {
	w.boxes.Close()
	return errors.Join(w.state.Close(), w.inUse.Close())
}

// State is the SQLite database in which assay's other packages keep runs. Its tables are not an API.
//
// Deprecated: use the packages benchmarks and engine/agent. Inside assay, each table has an owner under engine/state.
func (w *Workspace) State() *sql.DB { return w.state }

// Options returns the limits in force.
func (w *Workspace) Options() Options { return w.options }

// TempDir is a folder for files that need not outlive the process.
func (w *Workspace) TempDir() string { return filepath.Join(w.dir, "tmp") }

func (w *Workspace) catalogDir() string { return filepath.Join(w.dir, catalogFolder) }

func (w *Workspace) duckConfig() duck.Config {
	return duck.Config{Scratch: w.TempDir(), Memory: w.options.MaxMemory, Spill: w.options.MaxSpill, TimeZone: w.options.TimeZone}
}

func (w *Workspace) update(ctx context.Context, change func(*catalog.Change) error) error {
	// DuckDB takes a backslash for a slash. A workspace that holds no data works there.
	if strings.Contains(w.dir, `\`) {
		return fault.Errorf(fault.Invalid, "a workspace with a \\ in its path cannot hold data: rename %s", w.dir)
	}
	return catalog.Update(ctx, w.catalogDir(), w.duckConfig(), change)
}

// Package engine holds a workspace's data and runs queries on it in a sandbox.
//
// Queries run in child processes, which are the importing program started again:
// this package takes such a process over before its main function is reached.
package engine

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/store"
)

// Workspace is a folder of catalogs and stored runs. It is safe for concurrent
// use, and several processes may have it open at once.
type Workspace struct {
	dir     string
	options Options
	inUse   *flock.Flock
	boxes   *sandbox.Pool
	state   *sql.DB
}

// Open opens the workspace in dir, and creates it if it is not there. Its files are for this user alone.
func Open(dir string, options Options) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{dir: dir, options: options.WithDefaults(), inUse: flock.New(filepath.Join(dir, inUseFile))}
	if err := w.checkFolder(); err != nil {
		return nil, err
	}
	if err := w.openFiles(context.Background()); err != nil {
		return nil, errors.Join(option.Errorf("cannot open the workspace (%s): %w", option.Flag("dir"), err), w.inUse.Close())
	}
	w.boxes = sandbox.NewPool(w.catalogDir(), w.duckConfig(), w.options.Workers)
	return w, nil
}

func (w *Workspace) openFiles(ctx context.Context) (err error) {
	if err := w.prepareFolder(); err != nil {
		return err
	}
	// The state comes first, as it refuses a workspace of a later release.
	if w.state, err = store.Open(ctx, filepath.Join(w.dir, stateFile)); err != nil {
		return err
	}
	if err := catalog.Clean(ctx, w.catalogDir(), w.duckConfig()); err != nil {
		return errors.Join(err, w.state.Close())
	}
	return nil
}

// Close releases the workspace. No session may be open.
func (w *Workspace) Close() error {
	w.boxes.Close()
	return errors.Join(w.state.Close(), w.inUse.Close())
}

// State is the SQLite database, for package state.
func (w *Workspace) State() *sql.DB { return w.state }

// Options returns the limits in force.
func (w *Workspace) Options() Options { return w.options }

func (w *Workspace) duckConfig() duck.Config {
	return duck.Config{Scratch: w.TempDir(), Memory: w.options.MaxMemory, Spill: w.options.MaxSpill, TimeZone: w.options.TimeZone}
}

func (w *Workspace) update(ctx context.Context, change func(*catalog.Change) error) error {
	// DuckDB takes a backslash for a slash. A workspace that holds no data works there.
	if strings.Contains(w.dir, `\`) {
		return fault.Errorf(fault.Invalid, "a workspace with a \\ in its path cannot hold data: rename %s", w.dir)
	}
	if err := catalog.Update(ctx, w.catalogDir(), w.duckConfig(), change); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = w.ReleaseReplaced(ctx) // the change is made all the same, and the next query stops those workers too
	return nil
}

// runScript changes one catalog by some SQL statements.
func runScript(ctx context.Context, change *catalog.Change, name, script string) error {
	return change.Edit(ctx, name, func(db *duck.DB) error { return db.Exec(ctx, script) })
}

// ReleaseReplaced has idle workers let go of the catalogs that were replaced or deleted, by any process.
func (w *Workspace) ReleaseReplaced(ctx context.Context) error { return w.boxes.StopOutdated(ctx) }

// TryLock takes a lock that is shared by all processes, and goes with a killed one. It returns nil if another has it.
func (w *Workspace) TryLock(name string) (io.Closer, error) {
	return disk.TryLock(filepath.Join(w.TempDir(), name+".lock"))
}

const modulePath = "github.com/assay-eval/assay"

// Format returns the version of the workspaces that this program writes. It opens earlier ones too.
func Format() int { return store.Format() }

// Version returns the version of assay that Go stamped into this program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}

package catalog

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Change is a set of catalogs being edited on copies. It travels by gob, so that a child process
// can do the editing while its parent holds the lock. That is why all its fields are exported.
type Change struct {
	duck.Config // whose Scratch is also for the caller's own files, and removed when Update returns

	Dir     string
	Drafts  map[string]*draft // by catalog file
	Removed []string          // catalog files to delete
}

// draft is the edited copy of a catalog.
type draft struct {
	Path     string
	OldBytes bool // it may have those of something that is no longer in it
}

// Update calls change, one writer at a time, and swaps in the catalogs that it
// edited only if it succeeds. config.Scratch must be on the file system of dir.
func Update(ctx context.Context, dir string, config duck.Config, change func(*Change) error) error {
	lock, err := lockOf(ctx, dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	scratch, err := os.MkdirTemp(config.Scratch, "load")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	config.Scratch = scratch
	c := &Change{Config: config, Dir: dir, Drafts: map[string]*draft{}}
	if err := change(c); err != nil {
		return err
	}
	for _, d := range c.Drafts {
		if err := c.finish(ctx, d); err != nil {
			return err
		}
	}
	return c.swap()
}

// finish does all that can fail for lack of room, before any catalog is swapped.
func (c *Change) finish(ctx context.Context, d *draft) error {
	if d.OldBytes {
		if _, err := c.compact(ctx, d); err != nil {
			return err
		}
	}
	return errors.Join(disk.MakePrivate(d.Path), disk.Sync(d.Path))
}

func (c *Change) swap() error {
	for path, d := range c.Drafts {
		if err := disk.Replace(d.Path, path); err != nil {
			return err
		}
		_ = markClean(path) // without the mark, it is only compacted once more
	}
	for _, path := range c.Removed {
		if err := errors.Join(os.RemoveAll(cleanMark(path)), os.Remove(path)); err != nil {
			return err
		}
	}
	return disk.Sync(c.Dir)
}

func lockOf(ctx context.Context, dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, ".lock"))
	_, err := lock.TryLockContext(ctx, 50*time.Millisecond)
	return lock, err
}

// Edit calls edit with a new DuckDB instance whose current database, "draft",
// is a copy of the named catalog, or empty if there is none yet.
func (c *Change) Edit(ctx context.Context, name string, edit func(*duck.DB) error) error {
	d, err := c.draftOf(name)
	if err != nil {
		return err
	}
	db, err := duck.Open(ctx, c.Config)
	if err != nil {
		return err
	}
	err = db.Exec(ctx, fmt.Sprintf(`ATTACH %s AS draft; USE draft;
		CREATE SCHEMA IF NOT EXISTS %[2]s;
		CREATE TABLE IF NOT EXISTS %[2]s.functions (name VARCHAR, dialect VARCHAR, definition VARCHAR);
		CREATE TABLE IF NOT EXISTS %[2]s.views (schema VARCHAR, name VARCHAR, kind VARCHAR, dialect VARCHAR, definition VARCHAR);
		CREATE OR REPLACE TABLE %[2]s.version AS SELECT %[3]s AS id`,
		sqltext.QuoteValue(d.Path), OwnSchema, sqltext.QuoteValue(newVersion())))
	lost := false
	if err == nil {
		lost, err = losesContents(ctx, db, func(db *duck.DB) error { return keepingNamesApart(ctx, db, edit) })
	}
	d.OldBytes = d.OldBytes || lost
	if err == nil {
		err = db.Exec(ctx, "CHECKPOINT draft")
	}
	return errors.Join(err, db.Close())
}

// Remove has Update delete a catalog.
func (c *Change) Remove(name string) error {
	path, err := pathOf(c.Dir, name)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fault.Errorf(fault.NotFound, "there is no catalog %s: assay tables lists them", name)
	}
	delete(c.Drafts, path)
	c.Removed = append(c.Removed, path)
	return nil
}

func newVersion() string { return strings.ToLower(rand.Text()[:12]) }

func (c *Change) newFile() string { return filepath.Join(c.Scratch, newVersion()+extension) }

func (c *Change) draftOf(name string) (*draft, error) {
	path, err := pathOf(c.Dir, name)
	if err != nil {
		return nil, err
	}
	for known, d := range c.Drafts {
		if strings.EqualFold(known, path) {
			return d, nil
		}
	}
	d := &draft{Path: c.newFile()}
	c.Drafts[path] = d
	err = copyFile(path, d.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	d.OldBytes = !isClean(path)
	return d, err
}

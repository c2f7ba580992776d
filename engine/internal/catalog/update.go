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

	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Change is a set of catalogs being edited on copies.
type Change struct {
	// Scratch is a folder for the caller's own files, removed when Update returns.
	Scratch string

	dir     string
	config  duck.Config
	drafts  map[string]*draft // by catalog file
	removed []string          // catalog files to delete
}

// draft is the edited copy of a catalog.
type draft struct {
	path     string
	oldBytes bool // it may have those of something that is no longer in it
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
	c := &Change{Scratch: scratch, dir: dir, config: config, drafts: map[string]*draft{}}
	if err := change(c); err != nil {
		return err
	}
	for _, d := range c.drafts {
		if err := c.finish(ctx, d); err != nil {
			return err
		}
	}
	return c.swap()
}

// finish does all that can fail for lack of room, before any catalog is swapped.
func (c *Change) finish(ctx context.Context, d *draft) error {
	if d.oldBytes {
		if _, err := c.compact(ctx, d); err != nil {
			return err
		}
	}
	return errors.Join(disk.MakePrivate(d.path), disk.Sync(d.path))
}

func (c *Change) swap() error {
	for path, d := range c.drafts {
		if err := disk.Replace(d.path, path); err != nil {
			return err
		}
		_ = markClean(path) // without the mark, it is only compacted once more
	}
	for _, path := range c.removed {
		if err := errors.Join(os.RemoveAll(cleanMark(path)), os.Remove(path)); err != nil {
			return err
		}
	}
	return disk.Sync(c.dir)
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
	db, err := duck.Open(ctx, c.config)
	if err != nil {
		return err
	}
	err = db.Exec(ctx, fmt.Sprintf(`ATTACH %s AS draft; USE draft;
		CREATE SCHEMA IF NOT EXISTS %[2]s;
		CREATE TABLE IF NOT EXISTS %[2]s.functions (name VARCHAR, dialect VARCHAR, definition VARCHAR);
		CREATE TABLE IF NOT EXISTS %[2]s.views (schema VARCHAR, name VARCHAR, kind VARCHAR, dialect VARCHAR, definition VARCHAR);
		CREATE OR REPLACE TABLE %[2]s.version AS SELECT %[3]s AS id`,
		sqltext.QuoteValue(d.path), OwnSchema, sqltext.QuoteValue(newVersion())))
	lost := false
	if err == nil {
		lost, err = losesContents(ctx, db, func(db *duck.DB) error { return keepingNamesApart(ctx, db, edit) })
	}
	d.oldBytes = d.oldBytes || lost
	if err == nil {
		err = db.Exec(ctx, "CHECKPOINT draft")
	}
	return errors.Join(err, db.Close())
}

func newVersion() string { return strings.ToLower(rand.Text()[:12]) }

func (c *Change) newFile() string { return filepath.Join(c.Scratch, newVersion()+extension) }

func (c *Change) draftOf(name string) (*draft, error) {
	path, err := pathOf(c.dir, name)
	if err != nil {
		return nil, err
	}
	for known, d := range c.drafts {
		if strings.EqualFold(known, path) {
			return d, nil
		}
	}
	d := &draft{path: c.newFile()}
	c.drafts[path] = d
	err = copyFile(path, d.path)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	d.oldBytes = !isClean(path)
	return d, err
}

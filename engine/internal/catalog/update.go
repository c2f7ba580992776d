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

	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// Change is a set of catalogs being edited on copies.
type Change struct {
	// Scratch is a folder for the caller's own files, removed when Update returns.
	Scratch string

	dir     string
	config  duck.Config
	drafts  map[string]string // catalog file → its edited copy
	removed []string          // catalog files to delete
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
	c := &Change{Scratch: scratch, dir: dir, config: config, drafts: map[string]string{}}
	if err := change(c); err != nil {
		return err
	}
	for path, draft := range c.drafts {
		if err := os.Rename(draft, path); err != nil {
			return err
		}
	}
	for _, path := range c.removed {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return Sync(dir)
}

func lockOf(ctx context.Context, dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, ".lock"))
	_, err := lock.TryLockContext(ctx, 50*time.Millisecond)
	return lock, err
}

// Edit calls edit with a new DuckDB instance whose current database, "draft",
// is a copy of the named catalog, or empty if there is none yet.
func (c *Change) Edit(ctx context.Context, name string, edit func(*duck.DB) error) error {
	draft, err := c.draftOf(name)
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
		sqltext.QuoteValue(draft), OwnSchema, sqltext.QuoteValue(newVersion())))
	if err == nil {
		err = keepingNamesApart(ctx, db, edit)
	}
	if err == nil {
		err = db.Exec(ctx, "CHECKPOINT draft")
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return Sync(draft)
}

func newVersion() string { return strings.ToLower(rand.Text()[:12]) }

func (c *Change) draftOf(name string) (string, error) {
	path, err := pathOf(c.dir, name)
	if err != nil {
		return "", err
	}
	for known, draft := range c.drafts {
		if strings.EqualFold(known, path) {
			return draft, nil
		}
	}
	draft := filepath.Join(c.Scratch, newVersion()+extension)
	c.drafts[path] = draft
	if err := copyFile(path, draft); !errors.Is(err, fs.ErrNotExist) {
		return draft, err
	}
	return draft, nil
}

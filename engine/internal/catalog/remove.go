package catalog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// Remove has Update delete a catalog.
func (c *Change) Remove(name string) error {
	path, err := pathOf(c.dir, name)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fault.Errorf(fault.NotFound, "there is no catalog %s: assay tables lists them", name)
	}
	delete(c.drafts, path)
	c.removed = append(c.removed, path)
	return nil
}

// Compact copies an edited catalog into a new file, as DuckDB leaves the bytes of a dropped table where they are.
// If the catalog has no table, view or function left, it is removed instead.
func (c *Change) Compact(ctx context.Context, name string) error {
	draft, err := c.draftOf(name)
	if err != nil {
		return err
	}
	db, err := duck.Open(ctx, c.config)
	if err != nil {
		return err
	}
	compact := filepath.Join(c.Scratch, newVersion()+extension)
	empty, err := copyDatabase(ctx, db, draft, compact)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	if empty {
		return c.Remove(name)
	}
	if err := os.Rename(compact, draft); err != nil {
		return err
	}
	return Sync(draft)
}

func copyDatabase(ctx context.Context, db *duck.DB, from, to string) (empty bool, err error) {
	err = db.Exec(ctx, fmt.Sprintf(`ATTACH %s AS draft (READ_ONLY); ATTACH %s AS compact;
		COPY FROM DATABASE draft TO compact; CHECKPOINT compact`, sqltext.QuoteValue(from), sqltext.QuoteValue(to)))
	if err != nil {
		return false, err
	}
	left, err := db.Query(ctx, fmt.Sprintf(`
		SELECT 1 FROM duckdb_tables() WHERE database_name = 'compact'
		AND (schema_name != '%s' OR table_name IN ('functions', '%s') AND estimated_size > 0)`, OwnSchema, Views))
	return err == nil && len(left) == 0, err
}

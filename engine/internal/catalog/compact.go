package catalog

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// DuckDB leaves the bytes of what was dropped, replaced or deleted where they are. Only a copy into a new file is free of them.

// cleanMark names the empty file which says that a catalog's file has no such bytes. Earlier releases made none.
func cleanMark(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".clean")
}

func isClean(path string) bool {
	_, err := os.Stat(cleanMark(path))
	return err == nil
}

func markClean(path string) error { return os.WriteFile(cleanMark(path), nil, 0o600) }

// Clean closes the catalogs in dir to other users, and compacts those that an earlier release wrote.
func Clean(ctx context.Context, dir string, config duck.Config) error {
	files, err := List(dir)
	for _, file := range files {
		err = errors.Join(err, disk.MakePrivate(file.Path))
		if !isClean(file.Path) {
			// A damaged catalog or a full disk must not keep a user from the rest. It is tried again the next time.
			_ = Update(ctx, dir, config, func(c *Change) error { return c.compactStored(ctx, file.Path) })
		}
	}
	return err
}

func (c *Change) compactStored(ctx context.Context, path string) error {
	if isClean(path) { // another process was first
		return nil
	}
	c.Drafts[path] = &draft{Path: path}
	_, err := c.compact(ctx, c.Drafts[path])
	return err
}

// Compact frees the space of what was dropped from an edited catalog. If it has no table, view or function left, it is removed.
func (c *Change) Compact(ctx context.Context, name string) error {
	d, err := c.draftOf(name)
	if err != nil {
		return err
	}
	empty, err := c.compact(ctx, d)
	if err != nil || !empty {
		return err
	}
	return c.Remove(name)
}

func (c *Change) compact(ctx context.Context, d *draft) (empty bool, err error) {
	db, err := duck.Open(ctx, c.Config)
	if err != nil {
		return false, err
	}
	defer db.Close()
	from, to := d.Path, c.newFile()
	*d = draft{Path: to}
	// Reading the version refuses a DuckDB file of the user's own that happens to lie in the folder.
	err = db.Exec(ctx, fmt.Sprintf(`ATTACH %s AS draft (READ_ONLY, TYPE duckdb); FROM draft.%s.version;
		ATTACH %s AS compact; COPY FROM DATABASE draft TO compact; CHECKPOINT compact`,
		sqltext.QuoteValue(from), OwnSchema, sqltext.QuoteValue(to)))
	if err != nil {
		return false, err
	}
	left, err := db.Query(ctx, fmt.Sprintf(`
		SELECT 1 FROM duckdb_tables() WHERE database_name = 'compact'
		AND (schema_name != '%s' OR table_name IN ('functions', '%s') AND estimated_size > 0)`, OwnSchema, Views))
	return err == nil && len(left) == 0, err
}

// losesContents runs an edit, and reports whether anything that the draft held is gone after it.
// Compacting takes as long as loading, so an edit that only adds is spared it.
func losesContents(ctx context.Context, db *duck.DB, edit func(*duck.DB) error) (bool, error) {
	before, err := contents(ctx, db)
	if err != nil {
		return false, err
	}
	if err := edit(db); err != nil {
		return false, err
	}
	after, err := contents(ctx, db)
	slices.Sort(after)
	return slices.ContainsFunc(before, func(item string) bool {
		_, kept := slices.BinarySearch(after, item)
		return !kept
	}), err
}

// contents identifies each table of the draft, and each row of assay's own tables. A user's table is only ever replaced whole.
func contents(ctx context.Context, db *duck.DB) (items []string, err error) {
	tables, err := db.Query(ctx,
		"SELECT table_oid::VARCHAR, schema_name, table_name FROM system.main.duckdb_tables() WHERE database_name = 'draft'")
	for _, table := range tables {
		items = append(items, table[0].Text)
		if table[1].Text != OwnSchema {
			continue
		}
		rows, err := db.Query(ctx, "SELECT md5(own::VARCHAR) FROM "+sqltext.QuoteName("draft", OwnSchema, table[2].Text)+" own")
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			items = append(items, row[0].Text)
		}
	}
	return items, err
}

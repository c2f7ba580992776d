// Package sandbox runs untrusted queries. It has three walls: a check of the
// syntax tree, DuckDB's own locked settings, and a worker process with limits.
package sandbox

import (
	"context"
	"fmt"
	"time"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/worker"
	"github.com/assay-eval/assay/engine/sqltext"
)

// setupTimeout bounds assay's own statements, which a short --timeout must not fail.
const setupTimeout = 5 * time.Minute

// Box is a worker that sees the catalogs as they were when it started.
type Box struct {
	*worker.Process
	Catalogs Catalogs
	Known    map[any]any // what its borrowers have worked out about its data, under keys of their own

	files     []catalog.File
	oneThread bool
	leave     func() // gives up its borrower's place in the pool
}

func startBox(ctx context.Context, config duck.Config, files []catalog.File) (*Box, error) {
	process, err := worker.Start(ctx, config)
	if err != nil {
		return nil, err
	}
	box := &Box{Process: process, Known: map[any]any{}, files: files}
	for _, file := range files {
		box.attach(ctx, file)
	}
	err = box.readNames(ctx)
	if err == nil {
		// Only assay's own COPY, for an export, can reach the one allowed folder.
		err = box.setUp(ctx, "SET allowed_directories = ["+sqltext.QuoteValue(process.Scratch)+"];"+
			"SET allowed_configs = ['default_collation', 'threads'];"+
			"SET enable_external_access = false; SET lock_configuration = true")
	}
	if err != nil {
		process.Stop()
		return nil, err
	}
	return box, nil
}

// attach notes a failure on the catalog, so that one damaged file leaves the others usable.
func (b *Box) attach(ctx context.Context, file catalog.File) {
	c := newCatalog(file.Name)
	b.Catalogs = append(b.Catalogs, c)
	rows, err := b.Query(ctx, setupTimeout, fmt.Sprintf(`ATTACH %s AS %s (READ_ONLY, TYPE duckdb);
		SELECT id, name, dialect, definition FROM %[2]s.%[3]s.version LEFT JOIN %[2]s.%[3]s.functions ON true ORDER BY name`,
		sqltext.QuoteValue(file.Path), sqltext.QuoteName(c.database), catalog.OwnSchema))
	if err != nil {
		c.Broken = fmt.Errorf("catalog %s cannot be read; delete %s and load it again: %s", file.Name, file.Path, err.Error())
		return
	}
	for _, row := range rows {
		c.Version = row[0].Text
		if !row[1].Null {
			c.Functions = append(c.Functions, Function{c.Name, row[1].Text, row[2].Text, row[3].Text})
		}
	}
}

func (b *Box) readNames(ctx context.Context) error {
	rows, err := b.Query(ctx, setupTimeout, namesSQL)
	for _, row := range rows {
		for _, c := range b.Catalogs {
			if c.database == row[0].Text {
				c.add(row[1:])
			}
		}
	}
	for _, c := range b.Catalogs {
		if err == nil && c.hasViews {
			err = b.readViews(ctx, c)
		}
	}
	return err
}

func (b *Box) setUp(ctx context.Context, statements string) error {
	_, err := b.Query(ctx, setupTimeout, statements)
	return err
}

// Use makes the names in every schema of c resolve, until the box is released.
func (b *Box) Use(ctx context.Context, c *Catalog) error {
	return b.setUp(ctx, "SET search_path = "+sqltext.QuoteValue(c.searchPath()))
}

// UseOneThread has queries run on one thread or on all, until the box is released.
func (b *Box) UseOneThread(ctx context.Context, one bool) error {
	if one == b.oneThread {
		return nil
	}
	b.oneThread = one
	if one {
		return b.setUp(ctx, "SET threads = 1")
	}
	return b.setUp(ctx, "RESET threads")
}

package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Catalogs returns the names of the catalogs, also of those that are damaged or hold only functions.
func (w *Workspace) Catalogs() ([]string, error) {
	files, err := catalog.List(w.catalogDir())
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	return names, err
}

// DropCatalog deletes a catalog with its tables and functions.
func (w *Workspace) DropCatalog(ctx context.Context, name string) error {
	return w.update(ctx, func(change *catalog.Change) error { return change.Remove(name) })
}

// DropTables deletes tables and views, as Tables lists them, and frees their space.
// A catalog that is left with nothing goes too.
func (w *Workspace) DropTables(ctx context.Context, tables []Table) error {
	byCatalog := map[string][]Table{}
	for _, table := range tables {
		byCatalog[table.Catalog] = append(byCatalog[table.Catalog], table)
	}
	return w.update(ctx, func(change *catalog.Change) error {
		for name, tables := range byCatalog {
			if err := dropFrom(ctx, change, name, tables); err != nil {
				return err
			}
		}
		return nil
	})
}

func dropFrom(ctx context.Context, change *catalog.Change, name string, tables []Table) error {
	err := change.Edit(ctx, name, func(db *duck.DB) error {
		for _, table := range tables {
			drop := "DROP TABLE IF EXISTS " + sqltext.QuoteName("draft", table.Schema, table.Name)
			if table.Kind != "" {
				drop = dropViewSQL(table)
			}
			if err := db.Exec(ctx, drop); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return change.Compact(ctx, name)
}

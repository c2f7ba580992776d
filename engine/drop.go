package engine

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Catalogs returns the names of the catalogs, also of those that are damaged or hold only functions.
func (w *Workspace) Catalogs() ([]string, error) {
	files, err := catalog.List(w.catalogDir())
	return lists.Map(files, func(file catalog.File) string { return file.Name }), err
}

// DropCatalog deletes a catalog with its tables and functions.
func (w *Workspace) DropCatalog(ctx context.Context, name string) error {
	return w.update(ctx, func(change *catalog.Change) error { return change.Remove(name) })
}

// DropTables deletes tables and views, as Tables lists them, and frees their space.
// A catalog that is left with nothing goes too.
func (w *Workspace) DropTables(ctx context.Context, tables []Table) error {
	scripts := map[string]string{}
	for _, table := range tables {
		scripts[table.Catalog] += dropSQL(table)
	}
	return w.update(ctx, func(change *catalog.Change) error {
		for name, script := range scripts {
			if err := runScript(ctx, change, name, script); err != nil {
				return err
			}
			if err := change.Compact(ctx, name); err != nil {
				return err
			}
		}
		return nil
	})
}

const viewsTable = catalog.OwnSchema + "." + catalog.Views

func dropSQL(table Table) string {
	if table.Kind == "" {
		return "DROP TABLE IF EXISTS " + sqltext.QuoteName("draft", table.Schema, table.Name) + ";"
	}
	const remove = "DELETE FROM " + viewsTable + " WHERE lower(schema) = lower(%s) AND lower(name) = lower(%s);"
	return fmt.Sprintf(remove, sqltext.QuoteValue(table.Schema), sqltext.QuoteValue(table.Name))
}

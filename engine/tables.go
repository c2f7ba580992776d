package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/sandbox"
)

// Table describes a loaded table.
type Table = sandbox.Table

// Tables lists the tables of one catalog, or with "" of all.
func (w *Workspace) Tables(ctx context.Context, catalog string) ([]Table, error) {
	return fromCatalogs(ctx, w, catalog, func(c *Access) []Table { return c.Tables })
}

func fromCatalogs[T any](ctx context.Context, w *Workspace, catalog string, itemsOf func(*Access) []T) ([]T, error) {
	session, err := w.Session(ctx, catalog)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	items := []T{}
	for _, c := range session.scope.All {
		if catalog == "" || c == session.scope.Current {
			if c.Broken != nil && session.scope.Within == nil {
				return nil, c.Broken
			}
			visible := session.scope.Within.Shared(&Access{Tables: c.Tables, Functions: c.Functions})
			items = append(items, itemsOf(visible)...)
		}
	}
	return items, nil
}

// DataVersion returns the catalog that a name stands for, and a value that changes whenever it does.
func (w *Workspace) DataVersion(ctx context.Context, catalog string) (name, version string, err error) {
	session, err := w.Session(ctx, catalog)
	if err != nil {
		return "", "", err
	}
	defer session.Close()
	return session.scope.Current.Name, session.scope.Current.Version, nil
}

package engine

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine/internal/sandbox"
)

// Table describes a loaded table, or a view.
type Table = sandbox.Table

// Tables lists the tables and views of one catalog, or with "" of all.
func (w *Workspace) Tables(ctx context.Context, catalog string) ([]Table, error) {
	return fromCatalogs(ctx, w, catalog, func(s *Session, c *sandbox.Catalog) ([]Table, error) { return s.tablesIn(ctx, c) })
}

// tablesIn returns the tables of a catalog that the session lists, with the columns that exist in it.
func (s *Session) tablesIn(ctx context.Context, c *sandbox.Catalog) (tables []Table, err error) {
	named := map[string]int{}
	for _, table := range c.Tables {
		named[strings.ToLower(table.Name)]++
	}
	for _, table := range c.Tables {
		if !s.scope.Within.Lists(table) {
			continue
		}
		table.HasNamesake = named[strings.ToLower(table.Name)] > 1
		if table.Kind != "" {
			if table, err = s.describeView(ctx, table); err != nil {
				return nil, err
			}
		}
		tables = append(tables, s.scope.Within.Narrow(table))
	}
	return tables, nil
}

func fromCatalogs[T any](
	ctx context.Context, w *Workspace, catalog string, itemsOf func(*Session, *sandbox.Catalog) ([]T, error),
) ([]T, error) {
	session, err := w.listing(ctx, catalog)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	all := []T{}
	for _, c := range session.scope.All {
		if catalog != "" && c != session.scope.Current {
			continue
		}
		if c.Broken != nil && session.scope.Within == nil {
			return nil, c.Broken
		}
		items, err := itemsOf(session, c)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// DataVersion returns the catalog that a name stands for, and a value that changes whenever it does.
func (w *Workspace) DataVersion(ctx context.Context, catalog string) (name, version string, err error) {
	session, err := w.listing(ctx, catalog)
	if err != nil {
		return "", "", err
	}
	defer session.Close()
	return session.scope.Current.Name, session.scope.Current.Version, nil
}

package sandbox

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// The kinds of Table, beside a loaded one.
const (
	PlainView  = "view"
	MetricView = "metric view"
)

// View is a saved view or metric view.
type View struct {
	Catalog    string `json:"catalog"`
	Schema     string `json:"schema"`
	Name       string `json:"name"`
	Kind       string `json:"kind" enum:"view,metric view"`
	Dialect    string `json:"dialect"`
	Definition string `json:"definition" doc:"Its CREATE VIEW statement, or its YAML"`
}

// Table returns the view as names and rights know it. Its columns depend on the tables, and take a session to find.
func (v View) Table() Table {
	return Table{Catalog: v.Catalog, Schema: v.Schema, Name: v.Name, Kind: v.Kind, Columns: []result.Column{}}
}

func (v View) is(table Table) bool {
	return strings.EqualFold(v.Schema, table.Schema) && strings.EqualFold(v.Name, table.Name)
}

func (b *Box) readViews(ctx context.Context, c *Catalog) error {
	const list = "SELECT schema, name, kind, dialect, definition FROM %s.%s ORDER BY lower(schema), lower(name)"
	rows, err := b.Query(ctx, setupTimeout, fmt.Sprintf(list, sqltext.QuoteName(c.database, catalog.OwnSchema), catalog.Views))
	for _, row := range rows {
		c.addView(View{c.Name, row[0].Text, row[1].Text, row[2].Text, row[3].Text, row[4].Text})
	}
	return err
}

// addView leaves a table of the same name in place, which only an earlier release could load.
func (c *Catalog) addView(v View) {
	c.Views = append(c.Views, v)
	if at := slices.IndexFunc(c.Tables, v.is); at >= 0 {
		c.Tables[at].Shadows = true
	} else {
		c.Tables = append(c.Tables, v.Table())
	}
}

// ViewOf returns the definition of a table whose Kind is set.
func (s Scope) ViewOf(table Table) View {
	return lists.Find(s.All.named(table.Catalog).Views, func(v View) bool { return v.is(table) })
}

// HasViews reports whether any catalog has a view.
func (s Scope) HasViews() bool {
	return slices.ContainsFunc(s.All, func(c *Catalog) bool { return c.Views != nil })
}

// WithView returns the scope as it would be with a view added to its catalog, which must exist, or replaced there.
func (s Scope) WithView(v View) Scope {
	home := s.All.named(v.Catalog)
	changed := *home
	changed.Views = lists.Filter(home.Views, func(old View) bool { return !old.is(v.Table()) })
	changed.Tables = lists.Filter(home.Tables, func(t Table) bool { return t.Kind == "" || !v.is(t) })
	changed.addView(v)
	return s.replacing(home, &changed)
}

func (s Scope) replacing(old, changed *Catalog) Scope {
	s.All = slices.Clone(s.All)
	if i := slices.Index(s.All, old); i >= 0 {
		s.All[i] = changed
	}
	if s.Current == old {
		s.Current = changed
	}
	return s
}

package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/view"
	"github.com/assay-eval/assay/engine/sqltext"
)

// View is a view or metric view saved in a catalog. A query of any dialect reads it as it does a table.
type View = sandbox.View

// NewViews are views to save.
type NewViews struct {
	Text    string `json:"text" doc:"CREATE VIEW statements, or the YAML of one metric view"`
	Name    string `json:"name,omitempty" doc:"For YAML, or to rename one view: name, schema.name or catalog.schema.name"`
	Catalog string `json:"catalog,omitempty" doc:"Defaults to the one in a view's name, else the only one, else local"`
	Dialect string `json:"dialect,omitempty" doc:"A metric view is always in databricks"`

	KeepExisting bool `json:"keep_existing,omitempty" doc:"Refuse to replace a view of the same name"`
}

// SavedViews says what SaveViews did.
type SavedViews struct {
	Views []View   `json:"views"`
	Notes []string `json:"notes" doc:"Each dimension or measure that no query can use here, and what reads a replaced view"`

	Replaced []Table `json:"-"`
}

// Views lists the views of one catalog, or with "" of all. Tables lists them too, with their columns.
func (w *Workspace) Views(ctx context.Context, catalog string) ([]View, error) {
	return fromCatalogs(ctx, w, catalog, func(s *Session, c *sandbox.Catalog) ([]View, error) {
		return lists.Filter(c.Views, func(v View) bool { return s.scope.Within.HasTable(v.Table()) }), nil
	})
}

// SaveViews saves views, replacing those of the same name unless they are to be kept.
// If one of them does not work, none is saved. A refusal to replace comes with the views that are in the way.
func (w *Workspace) SaveViews(ctx context.Context, request NewViews) (*SavedViews, error) {
	definitions, err := w.readViews(request)
	if err != nil {
		return nil, err
	}
	saved, err := w.tryViews(ctx, request, definitions)
	if err != nil {
		return nil, err
	}
	if request.KeepExisting && saved.Replaced != nil {
		return &SavedViews{Replaced: saved.Replaced}, fault.Errorf(fault.Conflict,
			"%s is a view already: rename yours, or allow replacing it", saved.Replaced[0].FullName())
	}
	scripts := map[string]string{}
	for _, v := range saved.Views {
		values := sqltext.QuoteValues([]string{v.Schema, v.Name, v.Kind, v.Dialect, v.Definition})
		scripts[v.Catalog] += dropSQL(v.Table()) + "INSERT INTO " + viewsTable + " VALUES (" + values + ");"
	}
	return saved, w.update(ctx, func(change *catalog.Change) (err error) {
		for name, script := range scripts {
			err = cmp.Or(err, runScript(ctx, change, name, script))
		}
		return err
	})
}

// FindView finds a view by its name, with or without its schema and catalog. DropTables deletes it.
func (w *Workspace) FindView(ctx context.Context, catalog, name string) (View, error) {
	views, err := w.Views(ctx, catalog)
	if err != nil {
		return View{}, err
	}
	views = slices.DeleteFunc(views, func(v View) bool { return !v.Table().IsNamed(name) })
	switch len(views) {
	case 0:
		return View{}, fault.Errorf(fault.NotFound, "there is no view %s: assay view list shows them", name)
	case 1:
		return views[0], nil
	}
	return View{}, fault.Errorf(fault.Invalid, "several views are named %s: write it as catalog.schema.name", name)
}

func (w *Workspace) readViews(request NewViews) ([]view.Definition, error) {
	syntax, err := dialect.Syntax(request.Dialect)
	if err != nil {
		return nil, err
	}
	if int64(len(request.Text)) > w.options.MaxSQLBytes {
		return nil, fault.Errorf(fault.Limit, "the views' text is over the limit (%s): add them in parts",
			fault.Option("max-sql"))
	}
	definitions, err := view.Parse(syntax, request.Text)
	switch {
	case err != nil:
		return nil, err
	case request.Name != "" && len(definitions) > 1:
		return nil, fault.Errorf(fault.Invalid, "%s names one view, but there are %d: leave it out",
			fault.Option("name"), len(definitions))
	case request.Name != "":
		definitions[0].Path = strings.Split(strings.ReplaceAll(request.Name, "`", ""), ".")
	case definitions[0].Path == nil:
		return nil, fault.Errorf(fault.Invalid, "the YAML of a metric view has no name in it: give one with %s",
			fault.Option("name"))
	}
	return definitions, nil
}

// tryViews compiles views in a session as if they were all saved, so that one may read another that comes after it.
func (w *Workspace) tryViews(ctx context.Context, request NewViews, definitions []view.Definition) (*SavedViews, error) {
	session, err := w.Session(ctx, request.Catalog, QuerySettings{})
	if err != nil {
		return nil, err
	}
	defer session.Close()
	session.views = map[any]any{}
	saved := &SavedViews{Notes: []string{}}
	for _, d := range definitions {
		v, err := session.place(d, request)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(saved.Views, func(other View) bool { return other.Table().IsNamed(v.Table().FullName()) }) {
			return nil, fault.Errorf(fault.Invalid, "view %s is defined twice", v.Name)
		}
		path := []string{v.Catalog, v.Schema, v.Name}
		if old, _ := session.scope.Table(path); old.Kind != "" {
			saved.Replaced = append(saved.Replaced, old)
		}
		session.scope = session.scope.WithView(v)
		if found, _ := session.scope.Table(path); found.Kind == "" {
			return nil, fault.Errorf(fault.Conflict, "%s is a table: rename the view, or delete the table", v.Table().FullName())
		}
		saved.Views = append(saved.Views, v)
	}
	for _, v := range saved.Views {
		notes, err := session.tryView(ctx, v)
		if fault.CodeOf(err) == fault.Unsupported {
			return nil, fault.Errorf(fault.Invalid, "%w", err)
		}
		if err != nil {
			return nil, err
		}
		saved.Notes = append(saved.Notes, notes...)
	}
	return saved, nil
}

// place finds the catalog and schema of a view.
func (s *Session) place(d view.Definition, request NewViews) (View, error) {
	if len(d.Path) > 3 || slices.Contains(d.Path, "") {
		return View{}, fault.Errorf(fault.Invalid, "write a view's name as name, schema.name or catalog.schema.name")
	}
	path := slices.Concat(make([]string, 3-len(d.Path)), d.Path)
	home, err := s.scope.All.Find(cmp.Or(request.Catalog, path[0]))
	if err != nil {
		return View{}, fmt.Errorf("view %s: %w", d.Name(), err)
	}
	if home.Name == "" {
		return View{}, fault.Errorf(fault.Invalid, "view %s needs a catalog: load its tables first, or give %s",
			d.Name(), fault.Option("catalog"))
	}
	v := View{
		Catalog: home.Name, Schema: cmp.Or(path[1], catalog.DefaultSchema), Name: d.Name(),
		Kind: sandbox.PlainView, Dialect: cmp.Or(request.Dialect, "duckdb"), Definition: d.Text,
	}
	if d.IsMetric {
		v.Kind = sandbox.MetricView
		v.Dialect = "databricks"
	}
	return v, nil
}

// tryView refuses a view that is wrong, and notes the fields of a metric view that are right but beyond assay.
func (s *Session) tryView(ctx context.Context, v View) (notes []string, err error) {
	compiled, err := s.readyView(ctx, v.Table())
	if err != nil {
		return nil, err
	}
	for _, left := range compiled.LeftOut {
		if fault.CodeOf(left.Err) != fault.Unsupported {
			return nil, fault.Errorf(fault.Invalid, "view %s does not work: %s: %w", v.Name, left.Name, left.Err)
		}
		notes = append(notes, fmt.Sprintf("A query that uses %s of %s will need review: %s.", left.Name, v.Name, left.Err))
	}
	return notes, nil
}

package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

// Sources is what an agent may read of the data as it is loaded now.
type Sources = spec.Sources

// Catalog returns the catalog that a version names. If it names none, that is the one which
// was the default when the agent was first shared; until then it is "", for the present default.
func (v *Version) Catalog() string {
	if v.Definition.Catalog == "" && v.anchor != nil {
		return v.anchor.Catalog
	}
	return v.Definition.Catalog
}

// Sources is the one answer to what a version may read, whoever asks: for the agent itself, its users' rights and every
// warning. What is not loaded is left out, and the rest stays. catalog is for an agent that names none.
func (v *Version) Sources(ctx context.Context, workspace *engine.Workspace, catalog string) (*Sources, error) {
	f := finder{workspace: workspace, version: v, Sources: &Sources{}, loaded: map[string][]engine.Table{}}
	if err := f.find(engine.Unlimited(ctx), cmp.Or(v.Definition.Catalog, catalog, v.Catalog())); err != nil {
		return nil, fmt.Errorf("agent %s: %w", v.Definition.Name, err)
	}
	return f.Sources, nil
}

// Hiding returns an access that lacks only the version's hidden columns, for whoever may read more than the agent.
func (v *Version) Hiding(ctx context.Context, workspace *engine.Workspace, catalog string) (*engine.Access, error) {
	if !v.Definition.HidesColumns() {
		return nil, nil
	}
	sources, err := v.Sources(ctx, workspace, catalog)
	if err != nil {
		return nil, err
	}
	return sources.Open(func() {}), nil
}

// finder sets a definition against the loaded data.
type finder struct {
	*Sources
	workspace *engine.Workspace
	version   *Version
	loaded    map[string][]engine.Table // by catalog
	hidden    []engine.HiddenColumn
}

func (f *finder) find(ctx context.Context, catalog string) error {
	d := f.version.Definition
	if err := f.findCatalog(ctx, catalog); err != nil {
		return err
	}
	if d.Tables == nil {
		if err := f.takeCatalog(ctx); err != nil {
			return err
		}
	}
	for _, listed := range d.Tables {
		if err := f.takeTable(ctx, listed); err != nil {
			return err
		}
	}
	for i, table := range f.Tables {
		if table.Problem != "" {
			// The reason can name what lies behind the view, and the agent's editors read this.
			f.Tables[i].Problem = fmt.Sprintf("view %s does not work: an admin can run it to see why", table.Name)
			f.problem("%s", f.Tables[i].Problem)
		}
	}
	if err := f.takeFunctions(ctx, d.Functions); err != nil {
		return err
	}
	return f.hide(ctx)
}

func (f *finder) problem(format string, args ...any) {
	f.Problems = append(f.Problems, fmt.Sprintf(format, args...))
}

func (f *finder) lacks(format string, args ...any) {
	f.Missing = append(f.Missing, fmt.Sprintf(format, args...))
}

func (f *finder) findCatalog(ctx context.Context, name string) (err error) {
	if name == "" && f.version.anchor != nil {
		f.lacks("it names no catalog, and there was no default when it was shared: set catalog in its file")
		return nil
	}
	f.Catalog, _, err = f.workspace.DataVersion(ctx, name)
	switch {
	case fault.CodeOf(err) == fault.NotFound:
		f.lacks("catalog %s is not loaded: use assay load --catalog %[1]s", name)
	case err != nil:
		return err
	case f.Catalog == "":
		f.lacks("it has no data: use assay load, and set catalog in its file")
	}
	return nil
}

// tablesIn returns none for a catalog that is not loaded.
func (f *finder) tablesIn(ctx context.Context, catalog string) (_ []engine.Table, err error) {
	catalog = strings.ToLower(catalog)
	if _, known := f.loaded[catalog]; !known && catalog != "" {
		f.loaded[catalog], err = f.workspace.Tables(ctx, catalog)
	}
	if fault.CodeOf(err) == fault.NotFound {
		return nil, nil
	}
	return f.loaded[catalog], err
}

// takeCatalog is for an agent with no list. If it names no catalog either, it gains nothing by a load once it is shared.
func (f *finder) takeCatalog(ctx context.Context) error {
	tables, err := f.tablesIn(ctx, f.Catalog)
	f.Tables = slices.Clone(tables)
	if anchor := f.version.anchor; anchor != nil && strings.EqualFold(anchor.Catalog, f.Catalog) {
		isLater := func(t engine.Table) bool { return t.Shadows || !slices.ContainsFunc(anchor.Tables, t.Is) }
		f.Tables = slices.DeleteFunc(f.Tables, isLater)
	}
	if len(f.Tables) < len(tables) {
		f.problem("it names no catalog, so it cannot read what was loaded after it was shared: set catalog in its file")
	}
	return err
}

func (f *finder) takeTable(ctx context.Context, listed Table) error {
	home := f.Catalog
	if parts := strings.Split(listed.Name, "."); len(parts) == 3 {
		home = parts[0]
	}
	among, err := f.tablesIn(ctx, home)
	if err != nil {
		return err
	}
	found := lists.Filter(among, func(t engine.Table) bool { return t.IsNamed(listed.Name) })
	f.noteHidden(listed, found)
	if len(found) == 1 && !found[0].Shadows {
		f.Add(&engine.Access{Tables: found})
		f.checkColumns(found[0], listed)
		return nil
	}
	f.Unloaded = append(f.Unloaded, listed.Name)
	switch {
	case len(found) > 1:
		f.lacks("table %s is in several schemas: write it as schema.%[1]s", listed.Name)
	case len(found) == 1:
		f.lacks("%s is both a table and a view: an admin must delete one of them", listed.Name)
	case f.Catalog == "": // which is said already
	case listed.MetricView:
		f.problem("metric view %s is not in catalog %s: use assay view add FILE.yaml --name %[1]s", listed.Name, home)
	default:
		f.lacks("table %s is not in catalog %s: use assay load, or correct the name", listed.Name, home)
	}
	return nil
}

// noteHidden also marks a table that the agent cannot have, as that may lie behind its views.
func (f *finder) noteHidden(listed Table, found []engine.Table) {
	if len(found) == 0 {
		found = []engine.Table{{Name: listed.Name}}
	}
	for _, table := range found {
		for _, name := range listed.HiddenColumns() {
			mark := engine.HiddenColumn{Table: table, Name: name}
			f.hidden = append(f.hidden, mark)
			if !slices.ContainsFunc(table.ColumnNames(), mark.Is) {
				f.Idle = append(f.Idle, mark)
			}
		}
	}
}

func (f *finder) checkColumns(table engine.Table, listed Table) {
	for _, column := range listed.Columns {
		exists := slices.ContainsFunc(table.ColumnNames(), engine.HiddenColumn{Name: column.Name}.Is)
		if exists || table.Problem != "" {
			continue
		}
		if column.Hidden {
			f.problem("table %s has no column %s to hide", table.Name, column.Name)
		} else {
			f.problem("table %s has no column %s", table.Name, column.Name)
		}
	}
}

func (f *finder) takeFunctions(ctx context.Context, names []string) (err error) {
	var saved []engine.Function
	if len(names) > 0 && f.Catalog != "" {
		saved, err = f.workspace.Functions(ctx, f.Catalog)
	}
	for _, name := range names {
		at := slices.IndexFunc(saved, func(saved engine.Function) bool { return strings.EqualFold(saved.Name, name) })
		if at >= 0 {
			f.Add(&engine.Access{Functions: saved[at : at+1]})
			continue
		}
		f.Unloaded = append(f.Unloaded, name)
		if f.Catalog != "" {
			f.problem("function %s is not saved in catalog %s", name, f.Catalog)
		}
	}
	return err
}

func (f *finder) hide(ctx context.Context) error {
	f.Whole = f.Tables
	left, err := f.workspace.Without(ctx, &f.Access, f.hidden)
	if err != nil {
		return err
	}
	for _, table := range f.Tables {
		if !left.Lists(table) {
			f.problem("it cannot read %s, as each column of that is hidden or made from a hidden one", table.Name)
		}
	}
	for _, function := range f.Functions {
		if !left.HasFunction(function) {
			f.problem("it cannot call function %s, as that reads a hidden column", function.Name)
		}
	}
	f.Access = *left
	return nil
}

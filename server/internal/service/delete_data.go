package service

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

// inventory is the workspace's data.
type inventory struct {
	catalogs  []string
	tables    []engine.Table
	functions []engine.Function
}

func (s *Service) takeInventory(ctx context.Context) (*inventory, error) {
	if err := rights.Of(ctx).Check(ctx, rights.Admin, rights.Target{}); err != nil {
		return nil, err
	}
	catalogs, err := s.Workspace.Catalogs()
	if err != nil {
		return nil, err
	}
	found := &inventory{catalogs: catalogs}
	for _, name := range catalogs {
		// A damaged catalog lists nothing, and can still be deleted.
		tables, _ := s.Workspace.Tables(ctx, name)
		functions, _ := s.Workspace.Functions(ctx, name)
		found.tables = append(found.tables, tables...)
		found.functions = append(found.functions, functions...)
	}
	return found, nil
}

func (s *Service) planCatalogs(ctx context.Context, names []string) (*Plan, error) {
	data, err := s.takeInventory(ctx)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, given := range names {
		at := slices.IndexFunc(data.catalogs, func(name string) bool { return strings.EqualFold(name, given) })
		if at < 0 {
			return nil, fault.Errorf(fault.NotFound, "there is no catalog %s: assay tables lists them", given)
		}
		name := data.catalogs[at]
		d := plan.add(Catalog, name)
		if d == nil {
			continue
		}
		if err := s.describeCatalog(ctx, d, data.in(name)); err != nil {
			return nil, err
		}
		plan.steps = append(plan.steps, func(ctx context.Context) error { return s.Workspace.DropCatalog(ctx, name) })
	}
	return plan, nil
}

func (s *Service) describeCatalog(ctx context.Context, d *Deletion, contents *engine.Access) (err error) {
	d.goesWithIt(len(contents.Tables), "table")
	d.goesWithIt(len(contents.Functions), "function")
	found := &dependents{catalogs: []string{d.Name}}
	if len(contents.Tables)+len(contents.Functions) > 0 {
		found, err = s.dependentsOf(ctx, contents)
	} else { // it is damaged, so only its name tells who reads it
		names := func(v *agent.Version, _ *agent.Sources) bool { return strings.EqualFold(v.Catalog(), d.Name) }
		found.agents, err = s.agentsThat(ctx, names)
	}
	if err != nil {
		return err
	}
	return s.noteDependents(ctx, d, found)
}

// describeData says what will miss some tables, views or functions, and refuses while a run may be reading them.
func (s *Service) describeData(ctx context.Context, d *Deletion, data *engine.Access) error {
	found, err := s.dependentsOf(ctx, data)
	if err != nil {
		return err
	}
	return s.noteDependents(ctx, d, found)
}

// DropView deletes a view, and returns it with sentences on what will miss it.
func (s *Service) DropView(ctx context.Context, catalog, name string) (engine.View, []string, error) {
	view, err := s.Workspace.FindView(ctx, catalog, name)
	if err != nil {
		return view, nil, err
	}
	d, tables := &Deletion{Affects: []string{}}, []engine.Table{view.Table()}
	if err := s.describeData(ctx, d, &engine.Access{Tables: tables}); err != nil {
		return view, nil, err
	}
	return view, d.Affects, s.Workspace.DropTables(ctx, tables)
}

// DropFunction is DropView for a saved function.
func (s *Service) DropFunction(ctx context.Context, catalog, name string) (engine.Function, []string, error) {
	f, err := s.Workspace.FindFunction(ctx, catalog, name)
	if err != nil {
		return f, nil, err
	}
	d := &Deletion{Affects: []string{}}
	if err := s.describeData(ctx, d, &engine.Access{Functions: []engine.Function{f}}); err != nil {
		return f, nil, err
	}
	return f, d.Affects, s.Workspace.DropFunction(ctx, f)
}

func (s *Service) planTables(ctx context.Context, names []string) (*Plan, error) {
	data, err := s.takeInventory(ctx)
	if err != nil {
		return nil, err
	}
	plan := &Plan{}
	var going []engine.Table
	for _, given := range names {
		table, err := data.findTable(given)
		if err != nil {
			return nil, err
		}
		d := plan.add(Table, table.FullName())
		if d == nil {
			continue
		}
		going = append(going, table)
		d.goesWithIt(int(table.Rows), "row")
		if err := s.describeData(ctx, d, &engine.Access{Tables: []engine.Table{table}}); err != nil {
			return nil, err
		}
		if (&engine.Access{Tables: going}).Covers(data.in(table.Catalog)) {
			d.affects("Catalog %s goes too, as nothing is left in it.", table.Catalog)
		}
	}
	plan.steps = append(plan.steps, func(ctx context.Context) error { return s.Workspace.DropTables(ctx, going) })
	return plan, nil
}

// findTable takes a name with or without its catalog and schema, and never guesses between two tables.
func (data *inventory) findTable(name string) (engine.Table, error) {
	var found []engine.Table
	var fullNames []string
	for _, t := range data.tables {
		if t.FullName() == name {
			return t, nil
		}
		if t.IsNamed(name) {
			found = append(found, t)
			fullNames = append(fullNames, t.FullName())
		}
	}
	switch len(found) {
	case 0:
		return engine.Table{}, fault.Errorf(fault.NotFound, "there is no table %s: assay tables lists them", name)
	case 1:
		return found[0], nil
	}
	return engine.Table{}, fault.Errorf(fault.Invalid,
		"several tables are named %s: write %s", name, english.WordSeries(fullNames, "or"))
}

// in returns the contents of one catalog.
func (data *inventory) in(catalog string) *engine.Access {
	return &engine.Access{
		Tables:    slices.DeleteFunc(slices.Clone(data.tables), func(t engine.Table) bool { return t.Catalog != catalog }),
		Functions: slices.DeleteFunc(slices.Clone(data.functions), func(f engine.Function) bool { return f.Catalog != catalog }),
	}
}

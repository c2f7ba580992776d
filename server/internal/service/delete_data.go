package service

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

// inventory is the workspace's data, and the agents that read it.
type inventory struct {
	catalogs  []string
	tables    []engine.Table
	functions []engine.Function
	readers   readers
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
	found.readers, err = s.readers(ctx)
	return found, err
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
		if err := s.describeCatalog(ctx, d, data.in(name), data.readers); err != nil {
			return nil, err
		}
		plan.steps = append(plan.steps, func(ctx context.Context) error { return s.Workspace.DropCatalog(ctx, name) })
	}
	return plan, nil
}

func (s *Service) describeCatalog(ctx context.Context, d *Deletion, contents *engine.Access, among readers) error {
	d.goesWithIt(len(contents.Tables), "table")
	d.goesWithIt(len(contents.Functions), "function")
	if len(contents.Tables)+len(contents.Functions) > 0 {
		return s.describeData(ctx, d, contents, among)
	}
	// It is damaged, so only its name tells who reads it.
	agents := among.namesOf(func(r reader) bool { return strings.EqualFold(r.catalog, d.Name) })
	return s.noteDependents(ctx, d, &dependents{catalogs: []string{d.Name}, agents: agents})
}

// describeData says what will miss some tables, views or functions, and refuses while a run may be reading them.
func (s *Service) describeData(ctx context.Context, d *Deletion, data *engine.Access, among readers) error {
	found, err := s.dependentsOf(ctx, data, among)
	if err != nil {
		return err
	}
	return s.noteDependents(ctx, d, found)
}

// checkDrop is describeData for one view or function, which is dropped without a plan.
func (s *Service) checkDrop(ctx context.Context, data *engine.Access) (affects []string, _ error) {
	agents, err := s.readers(ctx)
	if err != nil {
		return nil, err
	}
	d := &Deletion{Affects: []string{}}
	err = s.describeData(ctx, d, data, agents)
	return d.Affects, err
}

// DropView deletes a view, and returns it with sentences on what will miss it.
func (s *Service) DropView(ctx context.Context, catalog, name string) (engine.View, []string, error) {
	view, err := s.Workspace.FindView(ctx, catalog, name)
	if err != nil {
		return view, nil, err
	}
	tables := []engine.Table{view.Table()}
	affects, err := s.checkDrop(ctx, &engine.Access{Tables: tables})
	if err != nil {
		return view, nil, err
	}
	return view, affects, s.Workspace.DropTables(ctx, tables)
}

// DropFunction is DropView for a saved function.
func (s *Service) DropFunction(ctx context.Context, catalog, name string) (engine.Function, []string, error) {
	f, err := s.Workspace.FindFunction(ctx, catalog, name)
	if err != nil {
		return f, nil, err
	}
	affects, err := s.checkDrop(ctx, &engine.Access{Functions: []engine.Function{f}})
	if err != nil {
		return f, nil, err
	}
	return f, affects, s.Workspace.DropFunction(ctx, f)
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
		if err := s.describeData(ctx, d, &engine.Access{Tables: []engine.Table{table}}, data.readers); err != nil {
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
	if at := slices.IndexFunc(data.tables, func(t engine.Table) bool { return t.FullName() == name }); at >= 0 {
		return data.tables[at], nil
	}
	found := lists.Filter(data.tables, func(t engine.Table) bool { return t.IsNamed(name) })
	switch len(found) {
	case 0:
		return engine.Table{}, fault.Errorf(fault.NotFound, "there is no table %s: assay tables lists them", name)
	case 1:
		return found[0], nil
	}
	return engine.Table{}, fault.Errorf(fault.Invalid,
		"several tables are named %s: write %s", name, english.WordSeries(lists.Map(found, engine.Table.FullName), "or"))
}

// in returns the contents of one catalog.
func (data *inventory) in(catalog string) *engine.Access {
	return &engine.Access{
		Tables:    lists.Filter(data.tables, func(t engine.Table) bool { return t.Catalog == catalog }),
		Functions: lists.Filter(data.functions, func(f engine.Function) bool { return f.Catalog == catalog }),
	}
}

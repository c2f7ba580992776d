package service

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/server/internal/rights"
)

// inventory is the workspace's data, and the agents that read it.
type inventory struct {
	catalogs  []string
	tables    []engine.Table
	functions []engine.Function
	views     []engine.View
	readers   []reader
}

// reader is an agent at one stage.
type reader struct {
	name, catalog string
	tables        []engine.Table // none if they cannot all be found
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
		views, _ := s.Workspace.Views(ctx, name)
		found.views = append(found.views, views...)
		found.tables = append(found.tables, tables...)
		found.functions = append(found.functions, functions...)
	}
	found.readers, err = s.readers(ctx)
	return found, err
}

func (s *Service) readers(ctx context.Context) (readers []reader, err error) {
	all, err := agent.List(ctx, s.Workspace)
	if err != nil {
		return nil, err
	}
	for _, a := range all {
		for _, number := range slices.Compact([]int{a.Sandbox, a.Production}) {
			if number == 0 {
				continue
			}
			version, err := agent.Get(ctx, s.Workspace, a.Name, agent.Sandbox, number)
			if err != nil {
				return nil, err
			}
			r := reader{name: a.Name, catalog: version.Catalog()}
			if access, err := version.Access(ctx, s.Workspace); err == nil {
				r.tables = access.Tables
			}
			readers = append(readers, r)
		}
	}
	return readers, ctx.Err()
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
		inIt := func(t engine.Table) bool { return t.Catalog == name }
		d.goesWithIt(count(data.tables, inIt), "table")
		d.goesWithIt(data.functionsIn(name), "function")
		data.noteReaders(d, func(r reader) bool {
			return strings.EqualFold(r.catalog, name) || slices.ContainsFunc(r.tables, inIt)
		})
		if err := s.noteRuns(ctx, d, name); err != nil {
			return nil, err
		}
		plan.steps = append(plan.steps, func(ctx context.Context) error { return s.Workspace.DropCatalog(ctx, name) })
	}
	return plan, nil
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
		d := plan.add(Table, fullName(table))
		if d == nil {
			continue
		}
		going = append(going, table)
		data.describeTable(d, table)
		if err := s.noteRuns(ctx, d, table.Catalog); err != nil {
			return nil, err
		}
		beside := func(t engine.Table) bool { return t.Catalog == table.Catalog }
		if count(going, beside) == count(data.tables, beside) && data.functionsIn(table.Catalog) == 0 {
			d.affects("Catalog %s goes too, as nothing is left in it.", table.Catalog)
		}
	}
	plan.steps = append(plan.steps, func(ctx context.Context) error { return s.Workspace.DropTables(ctx, going) })
	return plan, nil
}

func fullName(t engine.Table) string { return t.Catalog + "." + t.Schema + "." + t.Name }

// findTable takes a name with or without its catalog and schema, and never guesses between two tables.
func (data *inventory) findTable(name string) (engine.Table, error) {
	var found []engine.Table
	var fullNames []string
	for _, t := range data.tables {
		if fullName(t) == name {
			return t, nil
		}
		if t.IsNamed(name) {
			found = append(found, t)
			fullNames = append(fullNames, fullName(t))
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

func (data *inventory) describeTable(d *Deletion, table engine.Table) {
	d.goesWithIt(int(table.Rows), "row")
	data.noteReaders(d, func(r reader) bool { return (&engine.Access{Tables: r.tables}).HasTable(table) })
	mention := regexp.MustCompile(`(?i)(^|[^\pL\pN_])` + regexp.QuoteMeta(table.Name) + `($|[^\pL\pN_])`)
	for _, f := range data.functions {
		if f.Catalog == table.Catalog && mention.MatchString(f.Definition) {
			d.affects("Function %s names it.", f.Name)
		}
	}
	for _, v := range data.views {
		if fullName(v.Table()) != fullName(table) && mention.MatchString(v.Definition) {
			d.affects("View %s names it.", v.Name)
		}
	}
}

func (data *inventory) functionsIn(catalog string) int {
	return count(data.functions, func(f engine.Function) bool { return f.Catalog == catalog })
}

func (data *inventory) noteReaders(d *Deletion, reads func(reader) bool) {
	var names []string
	for _, r := range data.readers {
		if reads(r) {
			names = append(names, r.name)
		}
	}
	for _, name := range slices.Compact(names) {
		d.affects("Agent %s reads it.", name)
	}
}

// noteRuns refuses while a run is graded on the catalog, as its remaining verdicts would be about the missing data.
func (s *Service) noteRuns(ctx context.Context, d *Deletion, catalog string) error {
	graded, err := s.stoppedRuns(ctx, runs.Filter{Catalog: catalog})
	if len(graded) > 0 {
		d.affects("Catalog %s is the data of %s, whose verdicts and sample rows stay. Grading again needs the data.",
			catalog, english.Plural(len(graded), "run", ""))
	}
	return err
}

func count[T any](items []T, wanted func(T) bool) (n int) {
	for _, item := range items {
		if wanted(item) {
			n++
		}
	}
	return n
}

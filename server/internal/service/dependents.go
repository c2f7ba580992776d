package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/server/internal/rights"
)

// dependents is all that reads some data, at any depth.
type dependents struct {
	engine.Access          // views and functions
	agents        []string // in their sandbox or in production
	catalogs      []string // of the data, and of those views and functions
}

// dependentsOf is the one answer to what would miss some tables, views or functions. It is for admins, as it names them all.
func (s *Service) dependentsOf(ctx context.Context, data *engine.Access, among readers) (*dependents, error) {
	if err := rights.Of(ctx).Check(ctx, rights.Admin, rights.Target{}); err != nil {
		return nil, err
	}
	reading, err := s.Workspace.Dependents(ctx, data)
	if err != nil {
		return nil, err
	}
	found := &dependents{Access: *reading}
	all := &engine.Access{}
	all.Add(data)
	all.Add(reading)
	found.catalogs = lists.Map(all.Tables, func(t engine.Table) string { return t.Catalog })
	for _, f := range all.Functions {
		found.catalogs = append(found.catalogs, f.Catalog)
	}
	slices.Sort(found.catalogs)
	found.catalogs = slices.Compact(found.catalogs)
	found.agents = among.namesOf(func(r reader) bool { return r.sources.Meets(all) })
	return found, nil
}

// reader is an agent's sandbox or production.
type reader struct {
	name, catalog string
	sources       *agent.Sources
}

// readers are found once for a request, as each takes a listing of its tables.
type readers []reader

func (s *Service) readers(ctx context.Context) (found readers, _ error) {
	all, err := agent.List(ctx, s.Workspace)
	if err != nil {
		return nil, err
	}
	for _, a := range all {
		for _, number := range slices.Compact([]int{a.Sandbox, cmp.Or(a.Production, a.Sandbox)}) {
			version, err := agent.Get(ctx, s.Workspace, a.Name, agent.Sandbox, number)
			if err != nil {
				return nil, err
			}
			sources, err := version.Sources(ctx, s.Workspace, "")
			if err != nil {
				sources = &agent.Sources{} // its catalog is damaged, and can still be deleted
			}
			found = append(found, reader{a.Name, version.Catalog(), sources})
		}
	}
	return found, ctx.Err()
}

// namesOf names each agent that passes a test once.
func (all readers) namesOf(passes func(reader) bool) []string {
	return slices.Compact(lists.Map(lists.Filter(all, passes), func(r reader) string { return r.name }))
}

func (d *dependents) sentences() []string {
	sentences := lists.Map(d.Tables, func(view engine.Table) string { return "View " + view.Name + " reads it." })
	for _, f := range d.Functions {
		sentences = append(sentences, fmt.Sprintf("Function %s reads it.", f.Name))
	}
	for _, name := range d.agents {
		sentences = append(sentences, fmt.Sprintf("Agent %s reads it.", name))
	}
	return sentences
}

// affects says in sentences what reads some tables or views, for a person who replaces them.
func (s *Service) affects(ctx context.Context, among readers, tables ...engine.Table) ([]string, error) {
	found, err := s.dependentsOf(ctx, &engine.Access{Tables: tables}, among)
	if err != nil {
		return nil, err
	}
	return found.sentences(), nil
}

// LoadReport says what a load did, and to whom that matters.
type LoadReport struct {
	engine.LoadReport
	Affects []string `json:"affects,omitempty" doc:"What reads the tables that are replaced"`
}

// WithDependents adds to a load's report what reads the tables that it replaces.
func (s *Service) WithDependents(ctx context.Context, report *engine.LoadReport) (*LoadReport, error) {
	var replaced []engine.Table
	for _, table := range report.Tables {
		if table.Replaced {
			replaced = append(replaced, engine.Table{Catalog: table.Catalog, Schema: table.Schema, Name: table.Name})
		}
	}
	if replaced == nil {
		return &LoadReport{LoadReport: *report}, nil
	}
	agents, err := s.readers(ctx)
	if err != nil {
		return nil, err
	}
	affects, err := s.affects(ctx, agents, replaced...)
	return &LoadReport{*report, affects}, err
}

// noteDependents says what will miss some data. It refuses while a run may be reading that, as its remaining verdicts
// would be about the missing data.
func (s *Service) noteDependents(ctx context.Context, d *Deletion, found *dependents) error {
	d.Affects = append(d.Affects, found.sentences()...)
	for _, name := range found.agents {
		if _, err := s.stoppedRuns(ctx, benchmarks.Filter{Agent: name}); err != nil {
			return err
		}
	}
	for _, catalog := range found.catalogs {
		graded, err := s.stoppedRuns(ctx, benchmarks.Filter{Catalog: catalog})
		if err != nil {
			return err
		}
		if len(graded) > 0 {
			d.affects("Catalog %s is the data of %s, whose verdicts and sample rows stay. Grading again needs the data.",
				catalog, phrase.Count(len(graded), "run"))
		}
	}
	return nil
}

// SaveViews is engine.Workspace.SaveViews that also says what reads a view which it replaces, or refuses to.
func (s *Service) SaveViews(ctx context.Context, request engine.NewViews) (*engine.SavedViews, error) {
	saved, refusal := s.Workspace.SaveViews(ctx, request)
	if saved == nil || saved.Replaced == nil {
		return saved, refusal
	}
	agents, err := s.readers(ctx)
	if err != nil {
		return nil, err
	}
	for _, old := range saved.Replaced {
		affects, err := s.affects(ctx, agents, old)
		if err != nil {
			return nil, err
		}
		if len(affects) > 0 && refusal != nil {
			return nil, fmt.Errorf("%w. %s", refusal, strings.Join(affects, " "))
		}
		if len(affects) > 0 {
			saved.Notes = append(saved.Notes, fmt.Sprintf("View %s is replaced. %s", old.Name, strings.Join(affects, " ")))
		}
	}
	return saved, refusal
}

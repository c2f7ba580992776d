package benchmarks

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
)

// Coverage is what makes a benchmark a poor test of an agent.
type Coverage struct {
	UncoveredTables []string `json:"uncovered_tables" doc:"The agent's tables that no expected query reads"`
	CopiedQuestions []string `json:"copied_questions" doc:"The ids of those whose words or query an example of the agent has"`
}

// coverageOf sets some questions against the agent that the run asks.
func (g *Grading) coverageOf(ctx context.Context, asked []datasets.Question) (*Coverage, error) {
	s := g.settings
	c := &Coverage{UncoveredTables: []string{}, CopiedQuestions: []string{}}
	shown := map[string]bool{}
	for _, example := range g.version.Definition.Examples {
		shown[datasets.Wording(example.Question)] = true
		shown[squeezed(example.SQL)] = true
	}
	for _, q := range asked {
		if shown[datasets.Wording(q.Question)] || q.ExpectedSQL != "" && shown[squeezed(engine.QueryIn(q.ExpectedSQL))] {
			c.CopiedQuestions = append(c.CopiedQuestions, q.ID)
		}
	}
	if !slices.ContainsFunc(asked, func(q datasets.Question) bool { return q.ExpectedSQL != "" }) {
		return c, nil // words do not say which tables they need
	}
	access, err := g.version.Sources(ctx, g.workspace, s.Catalog)
	if err != nil {
		return nil, err
	}
	uncovered := slices.Clone(access.Tables)
	for _, q := range asked {
		queries, _ := g.workspace.RightQueries(q.ExpectedSQL, s.Dialect) // one that fails covers nothing
		for _, sql := range queries {
			query := s.For(q).Query(sql)
			if uncovered, err = tablesNotRead(ctx, g.workspace, query, uncovered, access.Functions); err != nil {
				return nil, err
			}
		}
	}
	for _, table := range uncovered {
		c.UncoveredTables = append(c.UncoveredTables, strings.TrimPrefix(table.Schema+"."+table.Name, "main."))
	}
	return c, nil
}

// tablesNotRead returns the tables that a query does not read. It binds only a query whose text could name one.
func tablesNotRead(
	ctx context.Context, workspace *engine.Workspace, query engine.Query, tables []engine.Table, functions []engine.Function,
) ([]engine.Table, error) {
	names := func(text, name string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(name)) }
	tables = slices.DeleteFunc(tables, func(t engine.Table) bool {
		readsIt := func(f engine.Function) bool { return names(query.SQL, f.Name) && names(f.Definition, t.Name) }
		return slices.ContainsFunc(functions, readsIt)
	})
	if !slices.ContainsFunc(tables, func(t engine.Table) bool { return names(query.SQL, t.Name) }) {
		return tables, nil
	}
	session, err := workspace.Session(ctx, query.Catalog, query.QuerySettings)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if statement, err := session.Prepare(ctx, query.SQL, query.Dialect); err == nil { // one that fails covers nothing
		behind, _ := session.TablesOf(statement)
		read := engine.Access{Tables: append(behind, statement.Views...)}
		tables = slices.DeleteFunc(tables, read.Lists)
	}
	return tables, ctx.Err()
}

func squeezed(sql string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(sql)), ""), ";")
}

func (c *Coverage) tell(notes *Notes) {
	if len(c.UncoveredTables) > 0 {
		notes.add(OfBenchmark, "No question covers these of the agent's tables: %s.", phrase.FirstFew(c.UncoveredTables, 10))
	}
	if len(c.CopiedQuestions) > 0 {
		notes.add(OfBenchmark, "The agent's examples give away %s, which flatters its score: %s.",
			questions(len(c.CopiedQuestions)), phrase.FirstFew(c.CopiedQuestions, 10))
	}
}

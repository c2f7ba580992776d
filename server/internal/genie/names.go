package genie

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
)

// withFullNames returns a copy of a version whose loaded tables and functions are named catalog.schema.name, as Genie requires.
func (s *server) withFullNames(ctx context.Context, v agent.Version) *agent.Version {
	d := &v.Definition
	catalog, _, err := s.workspace.DataVersion(ctx, v.Catalog())
	if err != nil {
		return &v // its data is not loaded, so nothing can be added to its names
	}
	loaded, _ := s.workspace.Tables(ctx, catalog)
	full := func(name string) string {
		at := slices.IndexFunc(loaded, func(t engine.Table) bool { return t.IsNamed(name) })
		if at < 0 || strings.Count(name, ".") == 2 {
			return name
		}
		return loaded[at].FullName()
	}
	d.Tables = slices.Clone(d.Tables)
	schema := "main"
	for i, table := range d.Tables {
		d.Tables[i].Name = full(table.Name)
		if parts := strings.Split(d.Tables[i].Name, "."); i == 0 && len(parts) == 3 {
			schema = parts[1]
		}
	}
	d.Joins = slices.Clone(d.Joins)
	for i, join := range d.Joins {
		d.Joins[i].Left = full(join.Left)
		d.Joins[i].Right = full(join.Right)
	}
	// A saved function has no schema, and answers to any.
	d.Functions = slices.Clone(d.Functions)
	for i, name := range d.Functions {
		if !strings.Contains(name, ".") {
			d.Functions[i] = catalog + "." + schema + "." + name
		}
	}
	return &v
}

// ownQuestionIDs turns the ids that questions have in an agent's space into their own. It leaves any other as it is.
func (s *server) ownQuestionIDs(ctx context.Context, name string, ids []string) ([]string, error) {
	version, err := agent.Get(ctx, s.workspace, name, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	own := map[string]string{}
	for _, q := range version.Definition.Benchmark {
		own[agent.SpaceQuestionID(q.ID)] = q.ID
	}
	return lists.Map(ids, func(id string) string { return cmp.Or(own[id], id) }), nil
}

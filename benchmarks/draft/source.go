package draft

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/plan"
)

// source is what a draft is made from.
type source struct {
	plan.Data
	access *engine.Access   // nil if only the context limits it
	agent  agent.Definition // empty for a catalog
}

func sourceOf(ctx context.Context, workspace *engine.Workspace, settings Settings) (_ *source, err error) {
	if settings.Agent != "" {
		return agentSource(ctx, workspace, settings)
	}
	s := &source{Data: plan.Data{Dialect: settings.Dialect}}
	if s.Catalog, _, err = workspace.DataVersion(ctx, settings.Catalog); err != nil {
		return nil, err
	}
	if s.Catalog == "" {
		return nil, fault.Errorf(fault.Invalid, "there is no default catalog to draft from: load data, or give %s or %s",
			fault.Option("catalog"), fault.Option("agent"))
	}
	s.Tables, err = workspace.Tables(ctx, s.Catalog)
	return s, err
}

func agentSource(ctx context.Context, workspace *engine.Workspace, settings Settings) (*source, error) {
	version, err := agent.Get(ctx, workspace, settings.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	d := version.Definition
	differs := func(given, own string) bool { return given != "" && own != "" && !strings.EqualFold(given, own) }
	if differs(settings.Catalog, d.Catalog) || differs(settings.Dialect, cmp.Or(d.Dialect, engine.Dialects()[0].Name)) {
		return nil, fault.Errorf(fault.Invalid, "agent %s has its own catalog and dialect: leave out %s and %s",
			d.Name, fault.Option("catalog"), fault.Option("dialect"))
	}
	sources, err := version.Sources(ctx, workspace, settings.Catalog)
	if err != nil {
		return nil, err
	}
	if len(sources.Tables) == 0 && len(sources.Missing) > 0 {
		return nil, fault.Errorf(fault.Invalid, "agent %s has nothing to draft from: %s", d.Name, sources.Missing[0])
	}
	return &source{Data: sources.Data(d), access: &sources.Access, agent: d}, nil
}

// namesOf returns what the agent's instructions may call a measure.
func (s *source) namesOf(m plan.Measure) []string {
	for _, e := range s.agent.Expressions {
		if m.Term != nil && e.Name == m.Term.Name {
			return append([]string{e.Name}, e.Synonyms...)
		}
	}
	if m.Column == nil {
		return nil
	}
	synonyms := s.agent.About(m.Column.Table.Source).About(m.Column.Name).Synonyms
	return append([]string{m.Column.Words}, synonyms...)
}

package benchmarks

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state/runs"
)

// withinAgent returns the context in which an agent's questions are graded: without the columns that it hides.
// From the command line they may read more than the agent's tables, as the right query often does. That is noted.
func (g *Grading) withinAgent(ctx context.Context, catalogs []string) (context.Context, error) {
	if g.settings.Agent == "" {
		return ctx, nil
	}
	version := g.version
	if version == nil { // its earlier answers are graded again
		var err error
		if version, err = agent.Get(ctx, g.workspace, g.settings.Agent, agent.Sandbox, g.answers.AgentVersion); err != nil {
			return nil, err
		}
	}
	own, err := version.Sources(ctx, g.workspace, "")
	if err != nil {
		return nil, err
	}
	access := own.Open(func() { g.beyondAgent.Store(true) })
	for _, catalog := range catalogs {
		if version.Definition.Catalog != "" || catalog == "" || strings.EqualFold(catalog, own.Catalog) {
			continue
		}
		// An agent that names no catalog works in that of each question, but its users have only its own.
		other, err := version.Sources(ctx, g.workspace, catalog)
		if err != nil {
			return nil, err
		}
		access.Add(other.Open(nil))
		access.Beyond()
	}
	return engine.Within(ctx, func() (*engine.Access, error) { return access, nil }), nil
}

// noteReach stores that the run has read more than its agent's users may, before anything is stored that could show it.
func (g *Grading) noteReach(ctx context.Context) error {
	if !g.beyondAgent.Load() {
		return nil
	}
	return runs.SetBeyondAgent(ctx, g.workspace, g.ID)
}

package benchmarks

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state"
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
		if version, err = agent.Get(ctx, g.workspace, g.settings.Agent, agent.Sandbox, g.origin.AgentVersion); err != nil {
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
	return state.Exec(ctx, g.workspace, `UPDATE runs SET produced_by = json_set(produced_by, '$.beyond_agent', json('true'))
		WHERE id = ? AND produced_by ->> 'beyond_agent' IS NULL`, g.ID)
}

// Reach is what rights on a run depend on. It is quicker to read than a Header.
type Reach struct {
	Agent, User  int64 // that it asked, and who started it; 0 if there is none
	AgentVersion int   // whose hidden columns its results lack
	BeyondAgent  bool  // they may show more than that version could read
	InAgentMode  bool  // the agent was asked for reports
}

// ReachOf returns that of a run.
func ReachOf(ctx context.Context, workspace *engine.Workspace, id int64) (r Reach, err error) {
	const query = `SELECT coalesce(agent_id, 0), coalesce(user_id, 0), coalesce(produced_by ->> 'agent_version', 0),
		coalesce(produced_by ->> 'beyond_agent', false), produced_by ->> 'asked_in' IS 'agent' FROM runs WHERE id = ?`
	err = state.Row(ctx, workspace, query, id).Scan(&r.Agent, &r.User, &r.AgentVersion, &r.BeyondAgent, &r.InAgentMode)
	if errors.Is(err, sql.ErrNoRows) {
		err = noRun(id)
	}
	return r, err
}

package runs

import (
	"context"
	"database/sql"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Reach says what a run's results may show.
type Reach struct {
	AgentVersion int  // whose hidden columns they lack
	BeyondAgent  bool // they may show more than that version could read
	InAgentMode  bool // the agent was asked for reports
}

// ReachOf returns that of a run.
func ReachOf(ctx context.Context, w *engine.Workspace, id int64) (r Reach, err error) {
	const query = `SELECT coalesce(produced_by ->> 'agent_version', 0), coalesce(produced_by ->> 'beyond_agent', false),
		produced_by ->> 'asked_in' IS 'agent' FROM runs WHERE id = ?`
	err = db.Row(ctx, w, query, id).Scan(&r.AgentVersion, &r.BeyondAgent, &r.InAgentMode)
	if errors.Is(err, sql.ErrNoRows) {
		err = missing(id)
	}
	return r, err
}

// SetBeyondAgent notes that for good.
func SetBeyondAgent(ctx context.Context, w *engine.Workspace, id int64) error {
	return db.Exec(ctx, w, `UPDATE runs SET produced_by = json_set(produced_by, '$.beyond_agent', json('true'))
		WHERE id = ? AND produced_by ->> 'beyond_agent' IS NULL`, id)
}

// Package runs owns the tables runs, results, previews and reviews. It is not an API: benchmarks is.
package runs

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Run is a stored run without its results.
type Run struct {
	ID        int64
	Name      string
	State     string
	Message   string // why it paused or failed
	AgentID   int64  // 0 for recorded answers
	UserID    int64  // 0 without a log-in
	Author    string
	Settings  db.Document
	Origin    db.Document
	Notes     []string
	CreatedAt time.Time
	Seconds   float64
	Verdicts  Counts
}

// Counts are the numbers of results by verdict. Those under "" are not graded yet.
type Counts map[string]int

// Filter picks runs. The zero value picks all.
type Filter struct {
	Name, Agent string
	Catalog     string // one on whose data it was graded
	// Unless Agents is nil, a run must be of one of them, or of no agent and by User.
	Agents []string
	User   int64
}

func (f Filter) where(ctx context.Context, w *engine.Workspace) (*db.Where, error) {
	where := &db.Where{}
	where.AndIfSet("name = ?", f.Name)
	where.AndIfSet("? IN (SELECT key FROM json_each(produced_by, '$.data_versions'))", f.Catalog)
	if f.Agent != "" {
		agent, err := agents.Lookup(ctx, w, f.Agent)
		if err != nil {
			return nil, err
		}
		where.And("agent_id = ?", agent.ID)
	}
	if f.Agents != nil {
		ids, err := agents.IDs(ctx, w, f.Agents)
		if err != nil {
			return nil, err
		}
		where.And("agent_id IN (SELECT value FROM json_each(?)) OR agent_id IS NULL AND user_id = ?", db.JSON(ids), f.User)
	}
	return where, nil
}

// Find returns a page of runs, the newest first, and how many the filter picks in all.
func Find(ctx context.Context, w *engine.Workspace, filter Filter, page db.Page) (found []Run, total int, err error) {
	where, err := filter.where(ctx, w)
	if err != nil {
		return nil, 0, err
	}
	total, err = db.Value[int](ctx, w, "SELECT count(*) FROM runs"+where.SQL(), where.Args...)
	if err != nil {
		return nil, 0, err
	}
	found, err = read(ctx, w, where.SQL()+" ORDER BY id DESC"+page.SQL(), where.Args...)
	return found, total, err
}

// Get returns one run.
func Get(ctx context.Context, w *engine.Workspace, id int64) (Run, error) {
	found, err := read(ctx, w, "WHERE id = ?", id)
	if err != nil {
		return Run{}, err
	}
	if len(found) == 0 {
		return Run{}, missing(id)
	}
	return found[0], nil
}

func missing(id int64) error {
	return fault.Errorf(fault.NotFound, "there is no run %d: assay runs lists them", id)
}

func read(ctx context.Context, w *engine.Workspace, clauses string, args ...any) ([]Run, error) {
	if err := pauseAbandoned(ctx, w); err != nil {
		return nil, err
	}
	userNames := accounts.Names(ctx, w)
	fields := func(r *Run) []any {
		return []any{
			&r.ID, &r.Name, &r.State, &r.Message, &r.AgentID, &r.UserID, userNames.Into(&r.Author),
			&r.Settings, &r.Origin, db.JSON(&r.Notes), db.Time(&r.CreatedAt), &r.Seconds, db.JSON(&r.Verdicts),
		}
	}
	return db.All(ctx, w, fields, `
		SELECT id, name, state, message, coalesce(agent_id, 0), coalesce(user_id, 0), user_id,
			settings, produced_by, notes, created_at, millis / 1000.0,
			(SELECT json_group_object(coalesce(verdict, ''), n)
				FROM (SELECT verdict, count(*) AS n FROM results WHERE run_id = runs.id GROUP BY verdict))
		FROM runs `+clauses, args...)
}

// Owners are the agent that a run asked and the user who started it. Each is 0 if there is none.
type Owners struct{ Agent, User int64 }

// OwnersOf is what rights on a run depend on.
func OwnersOf(ctx context.Context, w *engine.Workspace, id int64) (Owners, error) {
	var o Owners
	row := db.Row(ctx, w, "SELECT coalesce(agent_id, 0), coalesce(user_id, 0) FROM runs WHERE id = ?", id)
	err := row.Scan(&o.Agent, &o.User)
	if errors.Is(err, sql.ErrNoRows) {
		err = missing(id)
	}
	return o, err
}

// Exists reports whether a run is stored.
func Exists(ctx context.Context, w *engine.Workspace, id int64) (bool, error) {
	return db.Value[bool](ctx, w, "SELECT EXISTS (SELECT 1 FROM runs WHERE id = ?)", id)
}

// NoteKept records with a run where the ground truth of one of its questions is kept now.
func NoteKept(ctx context.Context, w *engine.Workspace, id int64, question string, where any) error {
	patch := map[string]any{"kept_in": map[string]any{question: where}}
	return db.Exec(ctx, w, "UPDATE runs SET produced_by = json_patch(produced_by, ?) WHERE id = ?", db.JSON(patch), id)
}

// SharingAnswers returns the other runs that grade the answers that an agent gave to this one, the oldest first.
func SharingAnswers(ctx context.Context, w *engine.Workspace, id int64) ([]int64, error) {
	return db.Values[int64](ctx, w, `
		SELECT DISTINCT other.run_id FROM results own JOIN results other ON other.message_id = own.message_id
		WHERE own.run_id = ?1 AND other.run_id != ?1 ORDER BY 1`, id)
}

// Delete removes a run. Foreign keys take its results, reviews and conversations with it.
func Delete(ctx context.Context, w *engine.Workspace, id int64) error {
	return db.Exec(ctx, w, "DELETE FROM runs WHERE id = ?", id)
}

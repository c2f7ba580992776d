package benchmarks

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// finished is the stored state of a run whose status follows from its verdicts.
const finished = "finished"

// Page is a part of a list. A Limit of 0 means all.
type Page struct{ Limit, Offset int }

func (p Page) sql() string {
	if p.Limit == 0 {
		p.Limit = -1
	}
	return fmt.Sprintf(" LIMIT %d OFFSET %d", p.Limit, p.Offset)
}

// Filter picks runs. The zero value picks all.
type Filter struct {
	Name, Agent string
	// Unless Agents is nil, a run must be of one of them, or of no agent and by User.
	Agents []string
	User   int64
}

// List returns stored runs, the newest first, and how many there are in all.
func List(ctx context.Context, workspace *engine.Workspace, page Page) (runs []Header, total int, err error) {
	return Find(ctx, workspace, Filter{}, page)
}

// Find is List for some of the runs.
func Find(ctx context.Context, workspace *engine.Workspace, filter Filter, page Page) (runs []Header, total int, err error) {
	const where = `WHERE ?1 IN ('', name) AND (?2 = '' OR settings ->> 'agent' = ?2 COLLATE NOCASE)
		AND (?3 = 'null' OR settings ->> 'agent' IN (SELECT value FROM json_each(?3)) OR settings ->> 'agent' IS NULL AND user_id = ?4)`
	args := []any{filter.Name, filter.Agent, state.JSON(filter.Agents), filter.User}
	if err := workspace.State().QueryRowContext(ctx, "SELECT count(*) FROM runs "+where, args...).Scan(&total); err != nil {
		return nil, 0, err
	}
	runs, err = headers(ctx, workspace, where+" ORDER BY id DESC"+page.sql(), args...)
	return runs, total, err
}

// Get returns a run with a page of its results.
func Get(ctx context.Context, workspace *engine.Workspace, id int64, page Page) (*Run, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	if err := state.Expire(ctx, workspace.State(), "previews"); err != nil {
		return nil, err
	}
	run := &Run{Header: header}
	if run.Tags, err = tagSummaries(ctx, workspace, id); err != nil {
		return nil, err
	}
	if run.Agreement, err = agreementOf(ctx, workspace, id); err != nil {
		return nil, err
	}
	if header.Summary.Pending == 0 {
		if run.Statistics, err = statisticsOf(ctx, workspace, header); err != nil {
			return nil, err
		}
	}
	run.Results, err = state.Collect(eachResult(ctx, workspace, id, withDiff, "ORDER BY position"+page.sql()))
	run.Truncated = page.Offset+len(run.Results) < header.Summary.Total-header.Summary.Pending
	return run, err
}

func tagSummaries(ctx context.Context, workspace *engine.Workspace, id int64) ([]TagSummary, error) {
	return state.Collect(state.Each(ctx, workspace.State(), func(rows *sql.Rows, tag *TagSummary) error {
		return rows.Scan(&tag.Tag, verdictCounts{&tag.Summary})
	}, `SELECT tag, json_group_object(coalesce(verdict, ''), n) FROM (
			SELECT tags.value AS tag, verdict, count(*) AS n FROM results, json_each(question, '$.tags') AS tags WHERE run_id = ? GROUP BY 1, 2
		) GROUP BY tag ORDER BY tag`, id))
}

// GetHeader returns a run without its results.
func GetHeader(ctx context.Context, workspace *engine.Workspace, id int64) (Header, error) {
	found, err := headers(ctx, workspace, "WHERE id = ?", id)
	if err != nil {
		return Header{}, err
	}
	if len(found) == 0 {
		return Header{}, fault.Errorf(fault.NotFound, "there is no run %d: assay runs lists them", id)
	}
	return found[0], nil
}

func headers(ctx context.Context, workspace *engine.Workspace, tail string, args ...any) ([]Header, error) {
	if err := pauseAbandoned(ctx, workspace); err != nil {
		return nil, err
	}
	return state.Collect(state.Each(ctx, workspace.State(), scanHeader, `
		SELECT id, name, state, message, settings, produced_by, notes, created_at, millis / 1000.0,
			coalesce(user_id, 0), coalesce((SELECT name FROM users WHERE id = user_id), ''),
			(SELECT json_group_object(coalesce(verdict, ''), n) FROM (SELECT verdict, count(*) AS n FROM results WHERE run_id = runs.id GROUP BY verdict))
		FROM runs `+tail, args...))
}

func scanHeader(rows *sql.Rows, h *Header) error {
	err := rows.Scan(&h.ID, &h.Name, &h.Status, &h.Message, state.JSON(&h.Settings), state.JSON(&h.Origin), state.JSON(&h.Notes),
		state.Time(&h.CreatedAt), &h.Seconds, &h.User, &h.Author, verdictCounts{&h.Summary})
	if h.AsOf == "" { // stored before runs had an instant
		h.AsOf = h.CreatedAt.Format(time.RFC3339Nano)
	}
	if h.Status == finished {
		if h.Status = Completed; h.Summary.NeedsReview > 0 {
			h.Status = NeedsReview
		}
	}
	return err
}

// verdictCounts scans a JSON object of counts by verdict into a Summary.
type verdictCounts struct{ summary *Summary }

func (v verdictCounts) Scan(stored any) error {
	var counts map[judge.Verdict]int
	err := state.JSON(&counts).Scan(stored)
	for verdict, n := range counts {
		v.summary.add(verdict, n)
	}
	return err
}

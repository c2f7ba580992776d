package benchmarks

import (
	"cmp"
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/judge"
)

// Page is a part of a list. A Limit of 0 means all.
type Page = state.Page

// Filter picks runs. The zero value picks all.
type Filter struct {
	Name, Agent string
	Catalog     string // one on whose data it was graded
	// Unless Agents is nil, a run must be of one of them, or of no agent and by User.
	Agents []string
	User   int64
}

func (f Filter) where(ctx context.Context, workspace *engine.Workspace) (*state.Where, error) {
	where := &state.Where{}
	where.AndIfSet("name = ?", f.Name)
	where.AndIfSet("? IN (SELECT key FROM json_each(produced_by, '$.data_versions'))", f.Catalog)
	if f.Agent != "" {
		agent, err := agents.Lookup(ctx, workspace, f.Agent)
		if err != nil {
			return nil, err
		}
		where.And("agent_id = ?", agent.ID)
	}
	if f.Agents != nil {
		ids, err := agents.IDs(ctx, workspace, f.Agents)
		if err != nil {
			return nil, err
		}
		where.And("agent_id IN (SELECT value FROM json_each(?)) OR agent_id IS NULL AND user_id = ?", state.JSON(ids), f.User)
	}
	return where, nil
}

// Find returns a page of runs, the newest first, and how many the filter picks in all.
func Find(ctx context.Context, workspace *engine.Workspace, filter Filter, page Page) (found []Header, total int, err error) {
	where, err := filter.where(ctx, workspace)
	if err != nil {
		return nil, 0, err
	}
	total, err = state.Value[int](ctx, workspace, "SELECT count(*) FROM runs"+where.SQL(), where.Args...)
	if err != nil {
		return nil, 0, err
	}
	found, err = readHeaders(ctx, workspace, where.SQL()+" ORDER BY id DESC"+page.SQL(), where.Args...)
	return found, total, err
}

// Get returns a run with a page of its results.
func Get(ctx context.Context, workspace *engine.Workspace, id int64, page Page) (*Run, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	run := &Run{Header: header, Causes: []Cause{}}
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
	if header.Status != Running {
		if run.Timing, err = timingOf(ctx, workspace, id); err != nil {
			return nil, err
		}
		if err := run.FindCauses(ctx, workspace); err != nil {
			return nil, err
		}
	}
	run.Results, err = state.Collect(Results(ctx, workspace, id, Selection{Page: page, WithDiff: true}))
	run.Truncated = page.Offset+len(run.Results) < header.Summary.Total-header.Summary.Pending
	return run, err
}

func tagSummaries(ctx context.Context, workspace *engine.Workspace, id int64) ([]TagSummary, error) {
	fields := func(t *TagSummary) []any { return []any{&t.Tag, counts{&t.Summary}} }
	return state.All(ctx, workspace, fields, `
		SELECT tag, json_group_object(coalesce(verdict, ''), n) FROM (
			SELECT tags.value AS tag, verdict, count(*) AS n
			FROM results, json_each(question, '$.tags') AS tags WHERE run_id = ? GROUP BY 1, 2
		) GROUP BY tag ORDER BY tag`, id)
}

// GetHeader returns a run without its results.
func GetHeader(ctx context.Context, workspace *engine.Workspace, id int64) (Header, error) {
	found, err := readHeaders(ctx, workspace, "WHERE id = ?", id)
	if len(found) == 0 {
		return Header{}, cmp.Or(err, noRun(id))
	}
	return found[0], nil
}

func noRun(id int64) error {
	return fault.Errorf(fault.NotFound, "there is no run %d: assay runs lists them", id)
}

func readHeaders(ctx context.Context, workspace *engine.Workspace, clauses string, args ...any) ([]Header, error) {
	if err := pauseAbandoned(ctx, workspace); err != nil {
		return nil, err
	}
	userNames := accounts.Names(ctx, workspace)
	fields := func(h *Header) []any {
		return []any{
			&h.ID, &h.Name, &h.Status, &h.Message, &h.AgentID, &h.User, userNames.Into(&h.Author), state.JSON(&h.Settings),
			state.JSON(&h.Origin), state.JSON((*[]Note)(&h.Notes)), state.Time(&h.CreatedAt), &h.Seconds, counts{&h.Summary},
		}
	}
	found, err := state.All(ctx, workspace, fields, `
		SELECT id, name, state, message, coalesce(agent_id, 0), coalesce(user_id, 0), user_id, settings,
			produced_by, notes, created_at, millis / 1000.0,
			(SELECT json_group_object(coalesce(verdict, ''), n)
				FROM (SELECT verdict, count(*) AS n FROM results WHERE run_id = runs.id GROUP BY verdict))
		FROM runs `+clauses, args...)
	for i, h := range found {
		found[i].Series = cmp.Or(h.Agent, stemOf(h.Name))
		found[i].RulesEdition = cmp.Or(h.RulesEdition, firstEdition)
		if h.Status == finished && h.Summary.NeedsReview > 0 {
			found[i].Status = NeedsReview
		} else if h.Status == finished {
			found[i].Status = Completed
		}
	}
	return found, err
}

// counts scans the JSON of a number for each verdict into a Summary.
type counts struct{ into *Summary }

func (c counts) Scan(stored any) error {
	var byVerdict map[judge.Verdict]int
	err := state.JSON(&byVerdict).Scan(stored)
	for verdict, n := range byVerdict {
		c.into.add(verdict, n)
	}
	return err
}

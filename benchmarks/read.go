package benchmarks

import (
	"context"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// Page is a part of a list. A Limit of 0 means all.
type Page struct{ Limit, Offset int }

// Filter picks runs. The zero value picks all.
type Filter struct {
	Name, Agent string
	// Unless Agents is nil, a run must be of one of them, or of no agent and by User.
	Agents []string
	User   int64
}

// List returns stored runs, the newest first, and how many there are in all.
func List(ctx context.Context, workspace *engine.Workspace, page Page) (found []Header, total int, err error) {
	return Find(ctx, workspace, Filter{}, page)
}

// Find is List for some of the runs.
func Find(ctx context.Context, workspace *engine.Workspace, filter Filter, page Page) (found []Header, total int, err error) {
	picked := runs.Filter{Name: filter.Name, Agent: filter.Agent, Agents: filter.Agents, User: filter.User}
	stored, total, err := runs.Find(ctx, workspace, picked, state.Page(page))
	if err != nil {
		return nil, 0, err
	}
	found = make([]Header, len(stored))
	for i, run := range stored {
		if found[i], err = headerOf(run); err != nil {
			return nil, 0, err
		}
	}
	return found, total, nil
}

// Get returns a run with a page of its results.
func Get(ctx context.Context, workspace *engine.Workspace, id int64, page Page) (*Run, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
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
		if run.Doubts, err = doubtsOf(ctx, workspace, id); err != nil {
			return nil, err
		}
	}
	if header.Status != Running {
		if run.Timing, err = timingOf(ctx, workspace, id); err != nil {
			return nil, err
		}
	}
	run.Results, err = state.Collect(eachResult(ctx, workspace, id, runs.Selection{Page: state.Page(page), WithDiff: true}))
	run.Truncated = page.Offset+len(run.Results) < header.Summary.Total-header.Summary.Pending
	return run, err
}

func tagSummaries(ctx context.Context, workspace *engine.Workspace, id int64) ([]TagSummary, error) {
	tags, err := runs.CountTags(ctx, workspace, id)
	summaries := make([]TagSummary, len(tags))
	for i, tag := range tags {
		summaries[i] = TagSummary{tag.Name, summaryOf(tag.Verdicts)}
	}
	return summaries, err
}

// GetHeader returns a run without its results.
func GetHeader(ctx context.Context, workspace *engine.Workspace, id int64) (Header, error) {
	run, err := runs.Get(ctx, workspace, id)
	if err != nil {
		return Header{}, err
	}
	return headerOf(run)
}

func headerOf(run runs.Run) (Header, error) {
	h := Header{
		ID: run.ID, Name: run.Name, Status: run.State, Message: run.Message, Author: run.Author,
		CreatedAt: run.CreatedAt, Seconds: run.Seconds, Summary: summaryOf(run.Verdicts), Notes: run.Notes,
	}
	err := errors.Join(run.Settings.Decode(&h.Settings), run.Origin.Decode(&h.Origin))
	h.User = run.UserID
	if h.AsOf == "" { // stored before runs had an instant
		h.AsOf = h.CreatedAt.Format(time.RFC3339Nano)
	}
	switch {
	case run.State == runs.Finished && h.Summary.NeedsReview > 0:
		h.Status = NeedsReview
	case run.State == runs.Finished:
		h.Status = Completed
	}
	return h, err
}

func summaryOf(counts runs.Counts) Summary {
	var summary Summary
	for verdict, n := range counts {
		summary.add(judge.Verdict(verdict), n)
	}
	return summary
}

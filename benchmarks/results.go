package benchmarks

import (
	"context"
	"errors"
	"iter"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// ResultFilter picks among a run's results. A zero field picks all.
type ResultFilter struct {
	Verdict, Reason, Tag, Warning string
	Text                          string // a part of the question, in any case of A to Z
}

// ResultList is a page of the results that a filter picks.
type ResultList struct {
	Results []Result      `json:"results" doc:"In file order, without their diff"`
	Total   int           `json:"total"`
	Reasons []ReasonCount `json:"reasons" doc:"Of those that the other filters pick, the most frequent first"`
}

// ReasonCount is how many results have a reason.
type ReasonCount struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// FindResults lists some of a run's results.
func FindResults(
	ctx context.Context, workspace *engine.Workspace, id int64, filter ResultFilter, page Page,
) (*ResultList, error) {
	if _, err := GetHeader(ctx, workspace, id); err != nil {
		return nil, err
	}
	picked := runs.ResultFilter{Verdict: filter.Verdict, Tag: filter.Tag, Warning: filter.Warning, Text: filter.Text}
	reasons, err := runs.CountReasons(ctx, workspace, id, picked)
	if err != nil {
		return nil, err
	}
	list := &ResultList{Reasons: []ReasonCount{}}
	for _, r := range reasons {
		list.Reasons = append(list.Reasons, ReasonCount(r))
		if filter.Reason == "" || filter.Reason == r.Reason {
			list.Total += r.Count
		}
	}
	picked.Reason = filter.Reason
	selection := runs.Selection{ResultFilter: picked, Page: state.Page(page)}
	list.Results, err = state.Collect(eachResult(ctx, workspace, id, selection))
	return list, err
}

// GetResult returns one result of a run, by its Number.
func GetResult(ctx context.Context, workspace *engine.Workspace, id int64, number int) (*Result, error) {
	if number < 1 {
		return nil, noResult(id, number)
	}
	one := runs.Selection{ResultFilter: runs.ResultFilter{Number: number}, WithDiff: true}
	for result, err := range eachResult(ctx, workspace, id, one) {
		return &result, err
	}
	return nil, noResult(id, number)
}

func noResult(id int64, number int) error {
	return fault.Errorf(fault.NotFound, "run %d has no result %d, or has not graded it yet", id, number)
}

// eachResult streams results in their order. An error is the last thing that it yields.
func eachResult(ctx context.Context, workspace *engine.Workspace, id int64, selection runs.Selection) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		for stored, err := range runs.Results(ctx, workspace, id, selection) {
			var result Result
			if err == nil {
				result, err = resultOf(stored)
			}
			if !yield(result, err) || err != nil {
				return
			}
		}
	}
}

func resultOf(stored runs.Result) (Result, error) {
	r := Result{
		Question: stored.Question, Number: stored.Number, Repeat: stored.Repeat, Message: stored.Message, Seconds: stored.Seconds,
	}
	err := errors.Join(stored.Grade.Decode(&r.Grade), stored.Diff.Decode(&r.Diff))
	for _, review := range stored.Reviews {
		r.Reviews = append(r.Reviews, Review{judge.Verdict(review.Verdict), review.Comment, review.Author, review.CreatedAt})
	}
	if n := len(r.Reviews); n > 0 && r.Reviews[n-1].Verdict != AsGraded {
		r.Graded = r.Verdict
		r.Verdict = r.Reviews[n-1].Verdict
	}
	return r, err
}

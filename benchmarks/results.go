package benchmarks

import (
	"context"
	"iter"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// ResultFilter picks among a run's graded results. A zero field picks all.
type ResultFilter struct {
	Verdict judge.Verdict `query:"verdict" enum:"good,bad,needs_review"`
	Reason  reason.Code   `query:"reason"`
	Tag     string        `query:"tag"`
	Warning warning.Code  `query:"warning" doc:"A warning's code, such as lucky_pass"`
	Text    string        `query:"text" doc:"A part of the question"`
	Cause   string        `query:"cause" doc:"The id of one of the run's causes, or no_fix for the bad results in none"`
	Number  int

	ofCause []int // the numbers that FindResults finds for Cause
}

const warningCodes = "(SELECT value ->> 'code' FROM json_each(grade, '$.warnings'))"

func (f ResultFilter) where(run int64) *state.Where {
	where := &state.Where{}
	where.And("run_id = ? AND verdict IS NOT NULL", run)
	if f.Number != 0 {
		where.And("position = ?", f.Number-1)
	}
	if f.Cause != "" {
		where.And("position IN (SELECT value - 1 FROM json_each(?))", state.JSON(f.ofCause))
	}
	where.AndIfSet("verdict = ?", string(f.Verdict))
	where.AndIfSet("grade ->> 'reason' = ?", string(f.Reason))
	where.AndIfSet("? IN (SELECT value FROM json_each(question, '$.tags'))", f.Tag)
	where.AndIfSet("? IN "+warningCodes, string(f.Warning))
	where.AndIfSet("question ->> 'question' GLOB ?", state.Containing(f.Text))
	return where
}

// ResultList is a page of the results that a filter picks.
type ResultList struct {
	Results []Result      `json:"results" doc:"In file order, without their diff"`
	Total   int           `json:"total"`
	Reasons []ReasonCount `json:"reasons" doc:"Of those that the other filters pick, the most frequent first"`

	Warnings []warning.Code `json:"warnings" doc:"The codes of all the run's warnings"`
}

// ReasonCount is how many results have a reason.
type ReasonCount struct {
	Reason reason.Code `json:"reason"`
	Count  int         `json:"count"`
}

// FindResults lists some of a run's results.
func FindResults(
	ctx context.Context, workspace *engine.Workspace, id int64, filter ResultFilter, page Page,
) (*ResultList, error) {
	run, err := GetHeader(ctx, workspace, id)
	if err == nil && filter.Cause != "" {
		filter.ofCause, err = numbersOf(ctx, workspace, run, filter.Cause)
	}
	if err != nil {
		return nil, err
	}
	others := filter
	others.Reason = ""
	where := others.where(id)
	reasons, err := state.All(ctx, workspace, func(r *ReasonCount) []any { return []any{&r.Reason, &r.Count} },
		"SELECT grade ->> 'reason', count(*) FROM results"+where.SQL()+" GROUP BY 1 ORDER BY 2 DESC, 1", where.Args...)
	if err != nil {
		return nil, err
	}
	list := &ResultList{Reasons: reasons}
	list.Warnings, err = state.Values[warning.Code](ctx, workspace, `
		SELECT DISTINCT value ->> 'code' FROM results, json_each(grade, '$.warnings')
		WHERE run_id = ? AND type = 'object' ORDER BY 1`, id)
	if err != nil {
		return nil, err
	}
	for _, r := range reasons {
		if filter.Reason == "" || filter.Reason == r.Reason {
			list.Total += r.Count
		}
	}
	list.Results, err = state.Collect(Results(ctx, workspace, id, Selection{ResultFilter: filter, Page: page}))
	return list, err
}

// GetResult returns one result of a run, by its Number.
func GetResult(ctx context.Context, workspace *engine.Workspace, id int64, number int) (*Result, error) {
	if number < 1 {
		return nil, noResult(id, number)
	}
	one := Selection{ResultFilter: ResultFilter{Number: number}, WithDiff: true}
	for result, err := range Results(ctx, workspace, id, one) {
		return &result, err
	}
	return nil, noResult(id, number)
}

func noResult(id int64, number int) error {
	return fault.Errorf(fault.NotFound, "run %d has no result %d, or has not graded it yet", id, number)
}

// Selection says which results to read, and how much of each.
type Selection struct {
	ResultFilter
	Page     Page
	WithDiff bool // sample rows are most of a result's bytes
}

// Results streams results in their order. An error is the last thing that it yields.
func Results(ctx context.Context, workspace *engine.Workspace, id int64, s Selection) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		diff := "NULL, NULL"
		if s.WithDiff {
			diff = "diff, claims"
			if err := ExpirePreviews(ctx, workspace); err != nil {
				yield(Result{}, err)
				return
			}
		}
		where := s.where(id)
		query := `
			SELECT position + 1,
				coalesce(position % (SELECT nullif(settings ->> 'repeat', 1) FROM runs WHERE id = ?) + 1, 0),
				question, grade, ` + diff + `, coalesce(message_id, 0), millis / 1000.0, ` + reviewsOfResult + `
			FROM results LEFT JOIN previews USING (run_id, position)` + where.SQL() + " ORDER BY position" + s.Page.SQL()
		userNames := accounts.Names(ctx, workspace)
		fields := func(r *Result) []any {
			return []any{
				&r.Number, &r.Repeat, state.JSON(&r.Question), state.JSON(&r.Grade), state.JSON(&r.Diff), state.JSON(&r.Claims),
				&r.Message, &r.Seconds, reviewsOf{r, userNames},
			}
		}
		state.Each(ctx, workspace, fields, query, append([]any{id}, where.Args...)...)(yield)
	}
}

// Entries returns all of a run's questions, in order.
func Entries(ctx context.Context, workspace *engine.Workspace, id int64) ([]Entry, error) {
	const query = "SELECT " + entryColumns + " FROM results WHERE run_id = ? ORDER BY position"
	return state.All(ctx, workspace, (*Entry).fields, query, id)
}

// entryColumns take only the small parts of a grade.
const entryColumns = `position, question, coalesce(message_id, 0), coalesce(results.verdict, ''),
	coalesce(iif(results.verdict = 'bad', grade ->> '$.fix.summary', NULL), ''),
	json_object('verdict', grade ->> 'verdict', 'reason', grade ->> 'reason', 'explanation', grade ->> 'explanation',
		'warnings', grade -> 'warnings', 'figures', grade -> 'figures', 'rows_digest', grade ->> 'rows_digest')`

func (e *Entry) fields() []any {
	return []any{&e.Position, state.JSON(&e.Question), &e.Message, &e.Verdict, &e.Fix, state.JSON(&e.Grade)}
}

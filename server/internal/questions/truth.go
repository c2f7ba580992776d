package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/warning"
)

// Truth is a question's new ground truth.
// With neither field it is the result's own answer: its SQL in chat mode, its words in agent mode.
type Truth struct {
	SQL    string `json:"expected_sql,omitempty"`
	Answer string `json:"expected_answer,omitempty"`
	Also   bool   `json:"also,omitempty" doc:"Keep it as one more right answer, beside those that the question has"`

	rows *datasets.Rows
}

// SetTruth updates the question of a result in an agent's benchmark, or adds it there. Unless the guard names a version,
// what is known of the benchmark is what the run saw, so an old run cannot undo a later edit.
// The run keeps its verdicts, and notes where the question is kept, for the runs that are made from it.
func SetTruth(
	ctx context.Context, workspace *engine.Workspace, name string, run benchmarks.Header, result *benchmarks.Result,
	truth Truth, guard Guard,
) (*Outcome, error) {
	if err := truth.complete(ctx, workspace, run, result); err != nil {
		return nil, err
	}
	origin, err := originOf(ctx, workspace, name, run, result.ID)
	if err != nil {
		return nil, err
	}
	isBlind := guard == Guard{}
	if isBlind {
		guard.BaseVersion = origin.home.Version
	}
	var id string
	outcome, err := change(ctx, workspace, name, guard, func(e *editor) error {
		if own := cmp.Or(e.Dialect, "duckdb"); truth.SQL != "" && !strings.EqualFold(own, run.Dialect) {
			return fault.Errorf(fault.Conflict,
				"run %d is in the dialect %s and the benchmark in %s: edit the question there", run.ID, run.Dialect, own)
		}
		known := len(e.Benchmark)
		if err := e.place(origin); err != nil {
			return err
		}
		present, seen := e.Benchmark[e.about], origin.asked()
		if at, err := find(e.seen, present.ID); err == nil && origin.home.Version != 0 {
			seen = e.seen[at]
		}
		corrected := truth.applyTo(present)
		corrected.Catalog = cmp.Or(origin.asked().Catalog, corrected.Catalog)
		if isBlind && e.about < known && !datasets.SameTruth(seen, present) && !datasets.SameTruth(corrected, present) {
			return fault.Errorf(fault.Conflict, "question %s of agent %s has another ground truth than run %d had: "+
				"preview the change, and send the version of the preview as base_version", present.ID, e.Name, run.ID)
		}
		e.replace(e.about, corrected)
		id, name = present.ID, e.Name
		return nil
	})
	if err != nil || guard.Preview {
		return outcome, err
	}
	return outcome, benchmarks.NoteKept(ctx, workspace, run.ID, result.ID, benchmarks.Kept{Agent: name, ID: id, Version: outcome.Version})
}

// complete takes the result's own answer if the truth has none, and refuses one that cannot be right.
func (truth *Truth) complete(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, result *benchmarks.Result,
) error {
	switch {
	case truth.SQL != "" || truth.Answer != "":
	case run.Mode != benchmarks.ChatMode:
		truth.Answer = result.ActualAnswer
	case result.ActualResult != nil && (result.ActualSQL == "" || result.Has(warning.OwnRows)):
		truth.rows = result.ActualResult
	default:
		truth.SQL = result.ActualSQL
	}
	truth.SQL = engine.QueryIn(truth.SQL)
	switch {
	case truth.rows != nil && truth.rows.Truncated:
		return fault.Errorf(fault.Conflict, "the answer's rows were cut short, so they cannot be a right answer")
	case truth.Also && truth.Answer != "":
		return fault.Errorf(fault.Invalid, "a question has one expected answer in words: edit it to allow for this one")
	case strings.TrimSpace(truth.SQL+truth.Answer) == "" && truth.rows == nil:
		return fault.Errorf(fault.Conflict, "the result has no answer to keep: give expected_sql or expected_answer")
	case truth.SQL == "":
		return nil
	}
	queries, err := workspace.RightQueries(truth.SQL, run.Dialect)
	for _, sql := range queries {
		if _, err := workspace.Query(ctx, run.For(result.Question).Query(sql)); err != nil {
			return err
		}
	}
	return err
}

// applyTo returns a question with its new ground truth, which a person has thereby confirmed.
func (truth Truth) applyTo(q datasets.Question) datasets.Question {
	rows := truth.rows
	q.Unconfirmed = false
	q.Expect = ""
	q.ExpectedAnswer = cmp.Or(truth.Answer, q.ExpectedAnswer)
	if truth.SQL == "" && rows == nil {
		return q
	}
	if q.ExpectedSQL == "" && q.ExpectedResult == nil {
		q.ExpectedResult = datasets.NumberAsRows(q.ExpectedAnswer) // it counts only while there is no other
	}
	if !truth.Also {
		q.ExpectedSQL, q.ExpectedResult = "", nil
	}
	bare := func(sql string) string { return strings.TrimRight(strings.TrimSpace(engine.QueryIn(sql)), "; \n") }
	const between = "\n;\n"
	switch {
	case rows != nil:
		q.ExpectedResult = append(slices.Clip(q.ExpectedResult), *rows)
	case q.ExpectedSQL == "":
		q.ExpectedSQL = truth.SQL
	case !slices.Contains(strings.Split(bare(q.ExpectedSQL), between), bare(truth.SQL)):
		q.ExpectedSQL = bare(q.ExpectedSQL) + between + bare(truth.SQL)
	}
	return q
}

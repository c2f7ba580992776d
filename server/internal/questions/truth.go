package questions

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// Truth is a question's new ground truth.
// With neither field it is the result's own answer: its SQL in chat mode, its words in agent mode.
type Truth struct {
	SQL    string `json:"expected_sql,omitempty"`
	Answer string `json:"expected_answer,omitempty"`
}

// SetTruth updates the question of a result in its agent's benchmark, or adds it there. The run stays as it is.
func SetTruth(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, result *benchmarks.Result, truth Truth,
) (*Saved, error) {
	if truth == (Truth{}) && run.Mode == benchmarks.ChatMode {
		truth.SQL = result.ActualSQL
	} else if truth == (Truth{}) {
		truth.Answer = result.ActualAnswer
	}
	switch {
	case run.Agent == "":
		return nil, fault.Errorf(fault.Conflict, "run %d graded recorded answers, so its ground truth is in your file: "+
			"correct it there, or name an agent whose benchmark is to keep it", run.ID)
	case strings.TrimSpace(truth.SQL+truth.Answer) == "":
		return nil, fault.Errorf(fault.Conflict, "the result has no answer to keep: give expected_sql or expected_answer")
	case truth.SQL != "":
		query := engine.Query{SQL: truth.SQL, Catalog: cmp.Or(result.Catalog, run.Catalog), Dialect: run.Dialect}
		query.AsOf = cmp.Or(result.AsOf, run.AsOf)
		query.IgnoreCase = run.IgnoreCase
		query.Parameters = (*engine.Parameters)(&result.Parameters)
		if _, err := workspace.Query(ctx, query); err != nil {
			return nil, err
		}
	}
	return editOne(ctx, workspace, run.Agent, func(d *agent.Definition) (int, error) {
		if own := cmp.Or(d.Dialect, "duckdb"); truth.SQL != "" && !strings.EqualFold(own, run.Dialect) {
			return 0, fault.Errorf(fault.Conflict,
				"run %d is in the dialect %s and the benchmark in %s: edit the question there", run.ID, run.Dialect, own)
		}
		at, err := find(d, result.ID)
		if err != nil {
			at = len(d.Benchmark)
			if err := appendNew(d, stored(result.Question)); err != nil {
				return 0, err
			}
		} else if d.Benchmark[at].Question != result.Question.Question {
			// A run of other questions can use the same ids.
			return 0, fault.Errorf(fault.Conflict,
				"question %s of the benchmark has other words than this result's: edit it there", result.ID)
		}
		q := d.Benchmark[at]
		q.ExpectedSQL = cmp.Or(truth.SQL, q.ExpectedSQL)
		q.ExpectedAnswer = cmp.Or(truth.Answer, q.ExpectedAnswer)
		replace(d, at, q)
		return at, nil
	})
}

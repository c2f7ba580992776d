package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// Truth is a question's new ground truth.
// With neither field it is the result's own answer: its SQL in chat mode, its words in agent mode.
type Truth struct {
	SQL    string `json:"expected_sql,omitempty"`
	Answer string `json:"expected_answer,omitempty"`
	Also   bool   `json:"also,omitempty" doc:"Keep it as one more right answer, beside those that the question has"`
}

// SetTruth updates the question of a result in its agent's benchmark, or adds it there. The run stays as it is.
func SetTruth(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, result *benchmarks.Result, truth Truth,
) (*Saved, error) {
	var rows *datasets.Rows
	switch {
	case truth.SQL != "" || truth.Answer != "":
	case run.Mode != benchmarks.ChatMode:
		truth.Answer = result.ActualAnswer
	case result.ActualResult != nil && (result.ActualSQL == "" || slices.ContainsFunc(result.Warnings, isOfOwnRows)):
		rows = result.ActualResult
	default:
		truth.SQL = result.ActualSQL
	}
	switch {
	case run.Agent == "":
		return nil, fault.Errorf(fault.Conflict, "run %d graded recorded answers, so its ground truth is in your file: "+
			"correct it there, or name an agent whose benchmark is to keep it", run.ID)
	case rows != nil && rows.Truncated:
		return nil, fault.Errorf(fault.Conflict, "the answer's rows were cut short, so they cannot be a right answer")
	case truth.Also && truth.Answer != "":
		return nil, fault.Errorf(fault.Invalid, "a question has one expected answer in words: edit it to allow for this one")
	case strings.TrimSpace(truth.SQL+truth.Answer) == "" && rows == nil:
		return nil, fault.Errorf(fault.Conflict, "the result has no answer to keep: give expected_sql or expected_answer")
	case truth.SQL != "":
		if err := tryQueries(ctx, workspace, run, result, truth.SQL); err != nil {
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
		replace(d, at, truth.applyTo(d.Benchmark[at], rows))
		return at, nil
	})
}

func isOfOwnRows(warning judge.Warning) bool { return warning.Code == judge.OwnRows().Code }

func tryQueries(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, of *benchmarks.Result, sql string,
) error {
	query := engine.Query{Catalog: cmp.Or(of.Catalog, run.Catalog), Dialect: run.Dialect}
	query.AsOf = cmp.Or(of.AsOf, run.AsOf)
	query.IgnoreCase = run.IgnoreCase
	query.Parameters = (*engine.Parameters)(&of.Parameters)
	queries, err := workspace.RightQueries(sql, run.Dialect)
	for _, query.SQL = range queries {
		if _, err := workspace.Query(ctx, query); err != nil {
			return err
		}
	}
	return err
}

// applyTo returns a question with its new ground truth, which a person has thereby confirmed.
func (truth Truth) applyTo(q agent.Question, rows *datasets.Rows) agent.Question {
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

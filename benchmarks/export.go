package benchmarks

import (
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// resultColumns come first in the order in which people read them. The rest
// have a benchmark's names, so that an export can be run again.
var resultColumns = []struct {
	name, kind string
	value      func(Result) any
}{
	{"id", "VARCHAR", func(r Result) any { return r.ID }},
	{"question", "VARCHAR", func(r Result) any { return r.Question.Question }},
	{"verdict", "VARCHAR", func(r Result) any { return r.Verdict }},
	{"reason", "VARCHAR", func(r Result) any { return r.Reason }},
	{"explanation", "VARCHAR", func(r Result) any { return r.Explanation }},
	{"warnings", "VARCHAR", func(r Result) any { return warningText(r.Warnings) }},
	{"expected_sql", "VARCHAR", func(r Result) any { return r.ExpectedSQL }},
	{"actual_sql", "VARCHAR", func(r Result) any { return r.ActualSQL }},
	{"expected_answer", "VARCHAR", func(r Result) any { return r.ExpectedAnswer }},
	{"actual_answer", "VARCHAR", func(r Result) any { return r.ActualAnswer }},
	{"note", "VARCHAR", func(r Result) any { return r.Note }},
	{"ordered", "BOOLEAN", func(r Result) any { return r.Ordered }},
	{"tags", "VARCHAR", func(r Result) any { return strings.Join(r.Tags, ", ") }},
	{"group", "VARCHAR", func(r Result) any { return r.Group }},
	{"catalog", "VARCHAR", func(r Result) any { return r.Catalog }},
	{"label", "VARCHAR", func(r Result) any { return r.Label }},
	{"seconds", "DOUBLE", func(r Result) any { return r.Seconds }},
	{"review", "VARCHAR", func(r Result) any { return r.Relabelled() }},
	{"as_of", "VARCHAR", func(r Result) any { return r.AsOf }},
	{"digits", "BIGINT", func(r Result) any { return unlessZero(r.Digits) }},
	{"parameters", "VARCHAR", func(r Result) any { return r.Parameters.String() }},
	{"expected_result", "VARCHAR", func(r Result) any { return r.ExpectedResult.String() }},
	{"actual_result", "VARCHAR", func(r Result) any { return r.ActualResult.String() }},
	{"extra_columns", "VARCHAR", func(r Result) any { return r.ExtraColumns }},
	{"expect", "VARCHAR", func(r Result) any { return r.Expect }},
	{"conversation", "VARCHAR", func(r Result) any { return r.Conversation }},
	{"unconfirmed", "BOOLEAN", func(r Result) any { return r.Unconfirmed }},
}

// unlessZero leaves empty the cell of a setting that has its default.
func unlessZero(n int) string { return strings.TrimPrefix(fmt.Sprint(n), "0") }

// Export writes a run's results as CSV, or as a workbook with a summary sheet and a results sheet.
func Export(ctx context.Context, workspace *engine.Workspace, id int64, target export.Target) (*export.Report, error) {
	run, err := Get(ctx, workspace, id, Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	results := export.Sheet{Name: "Results", Rows: resultRows(ctx, workspace, id)}
	for _, column := range resultColumns {
		results.Columns = append(results.Columns, result.Column{Name: column.name, Type: column.kind})
	}
	report, err := workspace.ExportJob(target).Write(summarySheet(run), results)
	if err == nil && run.Summary.Pending > 0 {
		report.Notes = append(report.Notes,
			fmt.Sprintf("The run is %s: %d of its %d questions have no verdict yet and are left out.",
				run.Status, run.Summary.Pending, run.Summary.Total))
	}
	return report, err
}

func resultRows(ctx context.Context, workspace *engine.Workspace, id int64) iter.Seq2[[]result.Cell, error] {
	return func(yield func([]result.Cell, error) bool) {
		for r, err := range eachResult(ctx, workspace, id, runs.Selection{}) {
			row := make([]any, len(resultColumns))
			for i, column := range resultColumns {
				row[i] = column.value(r)
			}
			if !yield(export.Row(row...), err) {
				return
			}
		}
	}
}

func warningText(warnings []judge.Warning) string {
	lines := make([]string, len(warnings))
	for i, warning := range warnings {
		lines[i] = warning.Code + ": " + warning.Message
	}
	return strings.Join(lines, "\n")
}

package benchmarks

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/assay-eval/assay/benchmarks/internal/report"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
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

// Export writes a run in the form that the target's name ends in: its results as .csv, those and a summary as .xlsx,
// a report to send as .html or .md, or all of it as .json.
func Export(ctx context.Context, workspace *engine.Workspace, id int64, target export.Target) (*export.Report, error) {
	return exportRun(ctx, workspace, id, nil, target)
}

// Export writes the later run as an .html or .md report that also says what changed.
func (d *RunDiff) Export(ctx context.Context, workspace *engine.Workspace, target export.Target) (*export.Report, error) {
	if format := target.Format(); format != "html" && format != "md" {
		return nil, fault.Errorf(fault.Invalid, "only a report shows a baseline: end the file's name in .html or .md")
	}
	return exportRun(ctx, workspace, d.After.ID, d, target)
}

func exportRun(
	ctx context.Context, workspace *engine.Workspace, id int64, diff *RunDiff, target export.Target,
) (written *export.Report, err error) {
	run, err := Get(ctx, workspace, id, Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	switch job := workspace.ExportJob(target); target.Format() {
	case "csv", "xlsx":
		written, err = job.Write(summarySheet(run), resultSheet(ctx, workspace, id))
	case "json":
		written, err = job.WriteText(func(out io.Writer) (int, error) { return writeJSON(ctx, workspace, *run, out) })
	case "html", "md":
		written, err = writeReport(ctx, workspace, run, diff, job)
	default:
		err = fault.Errorf(fault.Invalid,
			"cannot tell the format of %s: end its name in .csv or .xlsx, or in .html, .md or .json", target.Path)
	}
	if err == nil && run.Summary.Pending > 0 {
		written.Notes = append(written.Notes,
			fmt.Sprintf("The run is %s: %d of its %d questions have no verdict yet and are left out.",
				run.Status, run.Summary.Pending, run.Summary.Total))
	}
	return written, err
}

func writeReport(
	ctx context.Context, workspace *engine.Workspace, run *Run, diff *RunDiff, job export.Job,
) (*export.Report, error) {
	most, write := report.MostInHTML, (*report.Report).HTML
	if job.Format() == "md" {
		most, write = report.MostInMarkdown, (*report.Report).Markdown
	}
	r, err := reportOf(ctx, workspace, run, diff, most)
	if err != nil {
		return nil, err
	}
	written, err := job.WriteText(func(out io.Writer) (int, error) { return len(r.Failures), write(r, out) })
	if err == nil && r.Unlisted(len(r.Failures)) > 0 {
		const note = "It lists the first %d of the %d answers that are not good."
		written.Notes = append(written.Notes, fmt.Sprintf(note, len(r.Failures), r.Unlisted(0)))
	}
	return written, err
}

func resultSheet(ctx context.Context, workspace *engine.Workspace, id int64) export.Sheet {
	sheet := export.Sheet{Name: "Results", Rows: resultRows(ctx, workspace, id)}
	for _, column := range resultColumns {
		sheet.Columns = append(sheet.Columns, result.Column{Name: column.name, Type: column.kind})
	}
	return sheet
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

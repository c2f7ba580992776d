package report

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/edit"
)

// resultColumns come first in the order in which people read them. Most are a benchmark's, so that an export can be run again.
var resultColumns = strings.Fields(`id question verdict reason explanation warnings expected_sql actual_sql expected_answer
	actual_answer note ordered tags group catalog label seconds review as_of digits parameters expected_result actual_result
	extra_columns expect conversation unconfirmed claims criteria fix fix_sql`)

// resultColumn returns the type of one of those, and how to get its cells.
func resultColumn(name string) (sqlType string, cell func(*benchmarks.Result) any) {
	switch name {
	case "verdict":
		return "VARCHAR", func(r *benchmarks.Result) any { return r.Verdict }
	case "reason":
		return "VARCHAR", func(r *benchmarks.Result) any { return r.Reason }
	case "explanation":
		return "VARCHAR", func(r *benchmarks.Result) any { return r.Explanation }
	case "warnings":
		return "VARCHAR", func(r *benchmarks.Result) any { return warningText(r.Warnings) }
	case "claims":
		return "VARCHAR", func(r *benchmarks.Result) any { return checkText(ClaimChecks(r.ActualAnswer, r.Claims)) }
	case "criteria":
		return "VARCHAR", func(r *benchmarks.Result) any { return checkText(CriterionChecks(r.Criteria)) }
	case "fix":
		return "VARCHAR", func(r *benchmarks.Result) any { return cmp.Or(r.Mend(), &edit.Fix{}).Summary }
	case "fix_sql":
		return "VARCHAR", func(r *benchmarks.Result) any { return cmp.Or(r.Mend(), &edit.Fix{}).SQL }
	case "review":
		return "VARCHAR", func(r *benchmarks.Result) any { return r.Relabelled() }
	case "seconds":
		return "DOUBLE", func(r *benchmarks.Result) any { return r.Seconds }
	}
	field := datasets.FieldNamed(name)
	return field.Type, func(r *benchmarks.Result) any { return field.Text(&r.Question) }
}

// Export writes a run in the form that the target's name ends in: its results as .csv, those and a summary as .xlsx,
// a report to send as .html or .md, or all of it as .json.
func Export(
	ctx context.Context, workspace *engine.Workspace, id int64, past Past, target export.Target,
) (written *export.Report, err error) {
	if format := target.Format(); past.Baseline != nil && format != "html" && format != "md" {
		return nil, fault.Errorf(fault.Invalid, "only a report shows a baseline: end the file's name in .html or .md")
	}
	run, err := benchmarks.Get(ctx, workspace, id, benchmarks.Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	switch job := workspace.ExportJob(target); target.Format() {
	case "csv", "xlsx":
		written, err = job.Write(summarySheet(run), resultSheet(ctx, workspace, id))
	case "json":
		written, err = job.WriteText(func(out io.Writer) (int, error) { return writeJSON(ctx, workspace, *run, out) })
	case "html", "md":
		written, err = writeReport(ctx, workspace, run, past, job)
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
	ctx context.Context, workspace *engine.Workspace, run *benchmarks.Run, past Past, job export.Job,
) (*export.Report, error) {
	most, write := MostInHTML, (*Report).HTML
	if job.Format() == "md" {
		most, write = MostInMarkdown, (*Report).Markdown
	}
	r := &Report{Run: run, Past: past}
	if err := cmp.Or(r.listFailures(ctx, workspace, most), r.listReviewed(ctx, workspace, most)); err != nil {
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
	sheet := export.Sheet{Name: "Results"}
	var cells []func(*benchmarks.Result) any
	for _, name := range resultColumns {
		sqlType, cell := resultColumn(name)
		sheet.Columns = append(sheet.Columns, result.Column{Name: name, Type: sqlType})
		cells = append(cells, cell)
	}
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for r, err := range benchmarks.Results(ctx, workspace, id, benchmarks.Selection{}) {
			row := lists.Map(cells, func(cell func(*benchmarks.Result) any) any { return cell(&r) })
			if !yield(export.Row(row...), err) {
				return
			}
		}
	}
	return sheet
}

// Questions writes some fields of questions as a benchmark file.
func Questions(
	workspace *engine.Workspace, all []datasets.Question, fields []datasets.Field, target export.Target,
) (*export.Report, error) {
	sheet := export.Sheet{Name: "Questions"}
	for _, field := range fields {
		sheet.Columns = append(sheet.Columns, result.Column{Name: field.Name, Type: field.Type})
	}
	sheet.Rows = export.RowsOf(all, func(q datasets.Question) []result.Cell {
		return export.Row(lists.Map(fields, func(field datasets.Field) any { return field.Text(&q) })...)
	})
	return workspace.ExportJob(target).Write(sheet)
}

func warningText(warnings []judge.Warning) string {
	lines := lists.Map(warnings, func(w judge.Warning) string { return string(w.Code) + ": " + w.Message })
	return strings.Join(lines, "\n")
}

package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/export"
)

// ExportJob writes rows that are not a query's, within the workspace's limit.
func (w *Workspace) ExportJob(target export.Target) export.Job {
	return export.Job{Target: target, MaxBytes: w.options.MaxExportBytes, TempDir: w.TempDir()}
}

// Export writes all the rows of a query to a CSV or Excel file.
func (w *Workspace) Export(ctx context.Context, query Query, target export.Target) (report *export.Report, err error) {
	if err := target.Check(); err != nil {
		return nil, err
	}
	err = w.withStatement(ctx, query, func(s *Session, statement *Statement) error {
		job := w.ExportJob(target)
		from := statement.Relation()
		job.TempDir = s.box.Scratch // the one folder that DuckDB may write to
		if statement.StandIn {
			// COPY gives no count for a PIVOT that finds its own columns.
			if _, err := s.Trusted(ctx, "CREATE TEMP TABLE _assay_export AS FROM "+from); err != nil {
				return err
			}
			from = "temp._assay_export"
		}
		report, err = job.Copy(ctx, export.Source{Columns: statement.Columns, From: from, Run: s.Trusted})
		if err != nil {
			return err
		}
		stale, err := s.StaleData(ctx, statement)
		if stale != "" {
			report.Notes = append(report.Notes, stale)
		}
		return err
	})
	return report, err
}

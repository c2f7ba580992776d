package questions

import (
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
)

// Export writes a version's benchmark as a file that Import reads back.
func Export(workspace *engine.Workspace, version *agent.Version, target export.Target) (*export.Report, error) {
	all, err := List(version)
	if err != nil {
		return nil, err
	}
	return Write(workspace, all, target)
}

// Write writes questions as a file that Import reads back.
func Write(workspace *engine.Workspace, all []agent.Question, target export.Target) (*export.Report, error) {
	sheet := export.Sheet{Name: "Questions"}
	for _, column := range fields {
		sheet.Columns = append(sheet.Columns, result.Column{Name: column.name, Type: column.kind})
	}
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for _, q := range all {
			row := make([]any, len(fields))
			for i, column := range fields {
				row[i] = column.value(q)
			}
			if !yield(export.Row(row...), nil) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}

package questions

import (
	"context"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
)

// Imported says what an import did.
type Imported struct {
	Version int      `json:"version" doc:"The agent's, after the import"`
	Added   int      `json:"added"`
	Updated int      `json:"updated" doc:"Questions whose id the benchmark had"`
	Total   int      `json:"total"`
	Notes   []string `json:"notes,omitempty"`
}

func stored(q datasets.Question) agent.Question {
	return agent.Question{
		ID: q.ID, Question: q.Question, ExpectedSQL: q.ExpectedSQL, ExpectedAnswer: q.ExpectedAnswer,
		Note: q.Note, Ordered: q.Ordered, Group: q.Group, Catalog: q.Catalog, Tags: q.Tags,
		AsOf: q.AsOf, Digits: q.Digits, Parameters: q.Parameters,
	}
}

// Import merges a file's questions into an agent's benchmark by their ids, or puts them in its place.
func Import(
	ctx context.Context, workspace *engine.Workspace, name string, file *datasets.Benchmark, replaceAll bool,
) (*Imported, error) {
	report := &Imported{Notes: file.Notes}
	if file.Answered {
		report.Notes = append(report.Notes,
			"The recorded answers were left out: an agent's benchmark has only questions and their ground truth.")
	}
	version, err := edit(ctx, workspace, name, func(d *agent.Definition) error {
		if replaceAll {
			d.Benchmark = nil
		}
		positions := map[string]int{}
		for i, q := range d.Benchmark {
			positions[q.ID] = i
		}
		for _, q := range file.Questions {
			if at, known := positions[q.ID]; known {
				d.Benchmark[at] = stored(q)
				report.Updated++
			} else {
				d.Benchmark = append(d.Benchmark, stored(q))
				report.Added++
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	report.Version, report.Total = version.Number, len(version.Definition.Benchmark)
	return report, nil
}

// Export writes a version's benchmark as a file that Import reads back.
func Export(workspace *engine.Workspace, version *agent.Version, target export.Target) (*export.Report, error) {
	all, err := List(version)
	if err != nil {
		return nil, err
	}
	sheet := export.Sheet{Name: "Questions"}
	for name := range strings.FieldsSeq("id question expected_sql expected_answer note group catalog tags") {
		sheet.Columns = append(sheet.Columns, result.Column{Name: name, Type: "VARCHAR"})
	}
	sheet.Columns = append(sheet.Columns,
		result.Column{Name: "ordered", Type: "BOOLEAN"}, result.Column{Name: "as_of", Type: "VARCHAR"},
		result.Column{Name: "digits", Type: "BIGINT"}, result.Column{Name: "parameters", Type: "VARCHAR"})
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for _, q := range all {
			digits := ""
			if q.Digits != 0 {
				digits = strconv.Itoa(q.Digits)
			}
			row := export.Row(q.ID, q.Question, q.ExpectedSQL, q.ExpectedAnswer, q.Note, q.Group, q.Catalog,
				strings.Join(q.Tags, ", "), q.Ordered, q.AsOf, digits, q.Parameters.String())
			if !yield(row, nil) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}

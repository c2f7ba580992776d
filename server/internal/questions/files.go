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
		AsOf: q.AsOf, Digits: q.Digits, Parameters: q.Parameters, ExpectedResult: q.ExpectedResult, ExtraColumns: q.ExtraColumns,
		Expect: q.Expect, Conversation: q.Conversation, Unconfirmed: q.Unconfirmed,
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
	return Write(workspace, all, target)
}

var fileColumns = []struct {
	name, kind string
	value      func(agent.Question) any
}{
	{"id", "VARCHAR", func(q agent.Question) any { return q.ID }},
	{"question", "VARCHAR", func(q agent.Question) any { return q.Question }},
	{"expected_sql", "VARCHAR", func(q agent.Question) any { return q.ExpectedSQL }},
	{"expected_answer", "VARCHAR", func(q agent.Question) any { return q.ExpectedAnswer }},
	{"note", "VARCHAR", func(q agent.Question) any { return q.Note }},
	{"group", "VARCHAR", func(q agent.Question) any { return q.Group }},
	{"catalog", "VARCHAR", func(q agent.Question) any { return q.Catalog }},
	{"tags", "VARCHAR", func(q agent.Question) any { return strings.Join(q.Tags, ", ") }},
	{"ordered", "BOOLEAN", func(q agent.Question) any { return q.Ordered }},
	{"as_of", "VARCHAR", func(q agent.Question) any { return q.AsOf }},
	{"digits", "BIGINT", func(q agent.Question) any { return strings.TrimPrefix(strconv.Itoa(q.Digits), "0") }},
	{"parameters", "VARCHAR", func(q agent.Question) any { return q.Parameters.String() }},
	{"expected_result", "VARCHAR", func(q agent.Question) any { return q.ExpectedResult.String() }},
	{"extra_columns", "VARCHAR", func(q agent.Question) any { return q.ExtraColumns }},
	{"expect", "VARCHAR", func(q agent.Question) any { return q.Expect }},
	{"conversation", "VARCHAR", func(q agent.Question) any { return q.Conversation }},
	{"unconfirmed", "BOOLEAN", func(q agent.Question) any { return q.Unconfirmed }},
}

// Write writes questions as a file that Import reads back.
func Write(workspace *engine.Workspace, all []agent.Question, target export.Target) (*export.Report, error) {
	sheet := export.Sheet{Name: "Questions"}
	for _, column := range fileColumns {
		sheet.Columns = append(sheet.Columns, result.Column{Name: column.name, Type: column.kind})
	}
	sheet.Rows = func(yield func([]result.Cell, error) bool) {
		for _, q := range all {
			row := make([]any, len(fileColumns))
			for i, column := range fileColumns {
				row[i] = column.value(q)
			}
			if !yield(export.Row(row...), nil) {
				return
			}
		}
	}
	return workspace.ExportJob(target).Write(sheet)
}

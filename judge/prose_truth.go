package judge

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

// truthRows is how many rows of the expected query a model is shown.
const truthRows = 50

// truth is what a prose answer is held against.
type truth struct {
	text    string // for the model
	stated  string // the values that the answer must give, without column names
	partial bool   // stated is only the first rows
	stale   string // the note, if the expected query filters old data by the clock
}

// groundTruth prefers the expected answer's figures to the query's, as its author chose them.
func (p Prose) groundTruth(ctx context.Context, question datasets.Question) (truth, error) {
	answer := strings.TrimSpace(question.ExpectedAnswer)
	if strings.TrimSpace(question.ExpectedSQL) == "" {
		return truth{text: answer, stated: answer}, nil
	}
	query := engine.Query{SQL: question.ExpectedSQL, Catalog: question.Catalog, Dialect: p.Dialect}
	query.AsOf = question.AsOf
	if question.Parameters != nil {
		query.Parameters = (*engine.Parameters)(&question.Parameters)
	}
	table, err := p.Workspace.Query(ctx, query)
	if err != nil {
		return truth{}, blameExpected(err)
	}
	var names, rows []string
	for _, column := range table.Columns {
		names = append(names, column.Name)
	}
	for _, row := range table.Rows[:min(len(table.Rows), truthRows)] {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.Text
		}
		rows = append(rows, strings.Join(cells, " | "))
	}
	found := truth{stated: strings.Join(rows, "\n"), partial: len(table.Rows) > truthRows || table.Truncated}
	found.stale = table.StaleData
	found.text = strings.Join(names, " | ") + "\n" + pick(rows == nil, "(no rows)", found.stated)
	if found.partial {
		found.text += "\n(and more rows)"
	}
	if answer != "" {
		return truth{text: answer + "\n\n" + found.text, stated: answer, stale: found.stale}, nil
	}
	return found, nil
}

package judge

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

// truthRows is how many rows of the expected query a model is shown.
const truthRows = 50

// truth is what a prose answer is held against.
type truth struct {
	text    string // for the model
	stated  string // the values that the answer must give, without column names
	partial bool   // stated is only the first rows
	stale   string // the note, if the expected query filters old data by the clock

	rows [][]string // of the expected query, for code; NULL is ""
	cut  bool       // even those are not all, as there are more than Options.MaxRows
}

// groundTruth prefers the expected answer's figures to the query's, as its author chose them.
func (p Prose) groundTruth(ctx context.Context, question datasets.Question, right side) (truth, error) {
	answer := strings.TrimSpace(question.ExpectedAnswer)
	if isBlank(right.sql) && right.rows == nil {
		return truth{text: answer, stated: answer}, nil
	}
	table, err := p.rowsOf(ctx, question, right)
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
	found.rows = textsOfRows(table)
	found.cut = table.Truncated
	found.text = strings.Join(names, " | ") + "\n" + pick(rows == nil, "(no rows)", found.stated)
	if found.partial {
		found.text += "\n(and more rows)"
	}
	if answer != "" {
		return truth{text: answer + "\n\n" + found.text, stated: answer, stale: found.stale, rows: found.rows}, nil
	}
	return found, nil
}

func textsOfRows(table *result.Table) [][]string {
	rows := make([][]string, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = make([]string, len(table.Columns))
		for j, cell := range row[:min(len(row), len(table.Columns))] {
			rows[i][j] = cell.Text
		}
	}
	return rows
}

func settingsOf(question datasets.Question) engine.QuerySettings {
	settings := engine.QuerySettings{AsOf: question.AsOf}
	if question.Parameters != nil {
		settings.Parameters = (*engine.Parameters)(&question.Parameters)
	}
	return settings
}

func (p Prose) rowsOf(ctx context.Context, question datasets.Question, right side) (*result.Table, error) {
	if right.rows == nil {
		query := engine.Query{SQL: right.sql, Catalog: question.Catalog, Dialect: p.Dialect}
		query.QuerySettings = settingsOf(question)
		return p.Workspace.Query(ctx, query)
	}
	table := &result.Table{Truncated: right.rows.Truncated}
	for _, name := range right.rows.Columns {
		table.Columns = append(table.Columns, result.Column{Name: name})
	}
	for _, row := range right.rows.Rows {
		cells := make([]result.Cell, len(row))
		for i, value := range row {
			if value != nil {
				cells[i] = result.CellOf(value)
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table, nil
}

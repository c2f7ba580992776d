package prose

import (
	"cmp"
	"context"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// truthRows is how many rows of the expected query a model is shown.
const truthRows = 50

// truth is what a prose answer is held against.
type truth struct {
	text    string // for the model
	stated  string // the values that the answer must give, without column names
	partial bool   // stated is only the first rows
	stale   string // the note, if the expected query filters old data by the clock

	rows *claims.Source // the expected rows, up to Options.MaxRows
}

// groundTruth prefers the expected answer's figures to the query's, as its author chose them.
func (j Judge) groundTruth(
	ctx context.Context, question datasets.Question, right judge.Side, options judge.Options,
) (truth, error) {
	answer := strings.TrimSpace(question.ExpectedAnswer)
	if isBlank(right.SQL) && right.Rows == nil {
		return truth{text: answer, stated: answer}, nil
	}
	table, err := j.rowsOf(ctx, right, options)
	if err != nil {
		return truth{}, err
	}
	shown := table.Rows[:min(len(table.Rows), truthRows)]
	rows := lists.Map(shown, func(row []result.Cell) string { return strings.Join(textsIn(row), " | ") })
	found := truth{stated: strings.Join(rows, "\n"), partial: len(table.Rows) > truthRows || table.Truncated}
	found.stale = table.StaleData
	found.rows = &claims.Source{Name: claims.ExpectedRows, SQL: right.SQL, Rows: cmp.Or(right.Rows, table.Document().AsRows())}
	found.text = strings.Join(result.Names(table.Columns), " | ") + "\n" + found.stated
	if len(rows) == 0 {
		found.text += "(no rows)"
	}
	if found.partial {
		found.text += "\n(and more rows)"
	}
	if answer != "" {
		return truth{text: answer + "\n\n" + found.text, stated: answer, stale: found.stale, rows: found.rows}, nil
	}
	return found, nil
}

func textsIn(row []result.Cell) []string {
	return lists.Map(row, func(cell result.Cell) string { return cell.Text })
}

func (j Judge) rowsOf(ctx context.Context, right judge.Side, options judge.Options) (*result.Table, error) {
	if right.Rows == nil {
		return j.Workspace.Query(ctx, options.Query(right.SQL))
	}
	table := &result.Table{Truncated: right.Rows.Truncated}
	table.Columns = lists.Map(right.Rows.Columns, func(name string) result.Column { return result.Column{Name: name} })
	for _, row := range right.Rows.Rows {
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

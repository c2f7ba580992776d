package report

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// table is some rows that show why an answer is not good.
type table struct {
	Title, Note string
	Header      []cell
	Rows        [][]cell
}

type cell struct {
	Text           string
	Number         bool
	Null, IsMarked bool
}

// tablesOf returns the rows that differ, on the data or else on a variant of it.
// Where none could be singled out, it returns the start of both results.
func tablesOf(diff *judge.Diff) (tables []table) {
	if diff == nil {
		return nil
	}
	if diff.Variant != nil {
		tables = variantTables(diff)
	}
	columns := comparedColumns(diff)
	changedOwn, extraOwn := AsGiven(diff)
	if len(diff.Changed) > 0 {
		tables = append(tables, changedRows(diff, columns).with(changedOwn))
	}
	if len(diff.Missing) > 0 {
		tables = append(tables, newTable("Rows that the answer lacks", columns, diff.Missing, diff.MissingCount))
	}
	if len(diff.Extra) > 0 {
		tables = append(tables, newTable("Rows that only the answer has", columns, diff.Extra, diff.ExtraCount).with(extraOwn))
	}
	if tables != nil {
		return tables
	}
	if diff.Expected != nil {
		tables = append(tables, sample("Expected rows", diff.Expected, diff.ExpectedRows, diff.MissingColumns))
	}
	if diff.Actual != nil {
		tables = append(tables, sample("The answer’s rows", diff.Actual, diff.ActualRows, diff.ExtraColumns))
	}
	return tables
}

func variantTables(diff *judge.Diff) (tables []table) {
	add := func(title string, rows *result.Document) {
		tables = append(tables, newTable(title, rows.Columns, rows.Rows, 0))
	}
	for _, madeUp := range diff.Variant.Tables {
		add("If "+madeUp.Name+" had", &madeUp.Document)
	}
	add("The expected query would give", diff.Variant.Expected)
	add("The answer would give", diff.Variant.Actual)
	return tables
}

// AsGiven returns each changed and each extra row as the answer gave it, in one text. A list is nil if no form was converted.
func AsGiven(diff *judge.Diff) (changed, extra []string) {
	changedOwn := make([][]any, len(diff.Changed))
	for i, change := range diff.Changed {
		changedOwn[i] = change.Own
	}
	extraOwn := make([][]any, len(diff.Extra))
	copy(extraOwn, diff.ExtraOwn)
	return rowTexts(changedOwn), rowTexts(extraOwn)
}

func rowTexts(rows [][]any) []string {
	if !slices.ContainsFunc(rows, func(row []any) bool { return row != nil }) {
		return nil
	}
	text := func(value any) string {
		if value == nil {
			return "NULL"
		}
		return shown(value)
	}
	return lists.Map(rows, func(row []any) string { return strings.Join(lists.Map(row, text), " · ") })
}

// with adds a column for the answer's own rows, if there are any. Each goes with the last of its share of the table's rows.
func (t table) with(own []string) table {
	if own == nil {
		return t
	}
	t.Header = append(t.Header, cell{Text: "as given"})
	share := len(t.Rows) / len(own)
	for i := range t.Rows {
		var given cell
		if (i+1)%share == 0 {
			given.Text = own[i/share]
		}
		t.Rows[i] = append(t.Rows[i], given)
	}
	return t
}

// comparedColumns are those of the missing, extra and changed rows, with their types.
func comparedColumns(diff *judge.Diff) []result.Column {
	columns := make([]result.Column, len(diff.Columns))
	for i, name := range diff.Columns {
		columns[i] = result.Column{Name: name, Type: "VARCHAR"}
		if diff.Expected == nil {
			continue
		}
		if at := slices.IndexFunc(diff.Expected.Columns, func(c result.Column) bool { return c.Name == name }); at >= 0 {
			columns[i] = diff.Expected.Columns[at]
		}
	}
	return columns
}

// changedRows puts each expected row above the answer's.
func changedRows(diff *judge.Diff, columns []result.Column) table {
	t := table{Title: "Rows that differ", Note: shownOf(len(diff.Changed), diff.ChangedCount)}
	t.Header = append([]cell{{Text: "side"}}, headerOf(columns)...)
	for _, change := range diff.Changed {
		actual := rowOf(columns, change.Actual)
		for i := range actual {
			actual[i].IsMarked = slices.Contains(change.Cells, i)
		}
		t.Rows = append(t.Rows, append([]cell{{Text: "expected"}}, rowOf(columns, change.Expected)...))
		t.Rows = append(t.Rows, append([]cell{{Text: "answer"}}, actual...))
	}
	return t
}

// sample marks the columns that the other result lacks.
func sample(title string, rows *result.Document, total int64, unmatched []string) table {
	t := newTable(title, rows.Columns, rows.Rows, total)
	for i := range t.Header {
		t.Header[i].IsMarked = slices.Contains(unmatched, t.Header[i].Text)
	}
	return t
}

func newTable(title string, columns []result.Column, rows [][]any, total int64) table {
	t := table{Title: title, Note: shownOf(len(rows), total), Header: headerOf(columns)}
	for _, row := range rows {
		t.Rows = append(t.Rows, rowOf(columns, row))
	}
	return t
}

func headerOf(columns []result.Column) []cell {
	return lists.Map(columns, func(c result.Column) cell { return cell{Text: c.Name, Number: c.Kind().IsNumber()} })
}

func rowOf(columns []result.Column, values []any) []cell {
	row := make([]cell, len(values))
	for i, value := range values {
		isNumber := i < len(columns) && columns[i].Kind().IsNumber()
		row[i] = cell{Text: shown(value), Number: isNumber, Null: value == nil}
	}
	return row
}

// shown leaves out the last digits of a double, which are only the noise of its sums.
func shown(value any) string {
	const digits = 12
	number, isDouble := value.(float64)
	if text, isJSON := value.(json.Number); isJSON && strings.Contains(string(text), ".") {
		number, _ = text.Float64()
		isDouble = true
	}
	if !isDouble || number == math.Trunc(number) {
		return result.CellOf(value).Text
	}
	whole := int(math.Floor(math.Log10(math.Abs(number)))) + 1
	text := strconv.FormatFloat(number, 'f', max(digits-whole, 2), 64)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

func shownOf(shown int, total int64) string {
	if int64(shown) < total {
		return fmt.Sprintf("%d of %s", shown, phrase.Count(int(total), "row"))
	}
	return phrase.Count(shown, "row")
}

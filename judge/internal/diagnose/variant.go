package diagnose

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// Variant is made-up data on which two queries differ, with what each gives on it.
type Variant struct {
	Tables   []VariantTable   `json:"tables"`
	Expected *result.Document `json:"expected"`
	Actual   *result.Document `json:"actual"`

	words []string
	rows  int
}

// VariantTable is the first rows of a table in a Variant, with the columns that matter.
type VariantTable struct {
	Name string `json:"name"`
	result.Document
}

// Add adds a table.
func (v *Variant) Add(name string, table *result.Table) {
	v.rows += len(table.Rows)
	table.Truncated = len(table.Rows) > match.SampleRows
	if table.Truncated {
		table.Rows = table.Rows[:match.SampleRows]
	}
	var rows []string
	for _, row := range table.Rows {
		cells := match.Each(len(row), ", ", func(i int) string {
			return table.Columns[i].Name + " " + show(row[i], table.Columns[i])
		})
		rows = append(rows, "("+cells+")")
	}
	v.Tables = append(v.Tables, VariantTable{name, *table.Document()})
	v.words = append(v.words, name+" has only "+list(rows))
}

// Words names the rows, if they are few enough for a sentence, and what the queries make of them.
func (v *Variant) Words(expectedRows, actualRows int64) string {
	const mostRows, longest = 6, 500
	given := "On its " + phrase.Count(int64(v.rows), "row")
	words := strings.Join(v.words, ", and ")
	if v.rows <= mostRows && len(words) <= longest {
		given = "If " + words
	}
	expected, actual := outcome(v.Expected, expectedRows), outcome(v.Actual, actualRows)
	return given + ", the expected query gives " + expected + " and the answer " + actual + "."
}

func outcome(document *result.Document, total int64) string {
	if total == 0 || total > namedItems {
		return phrase.Count(total, "row")
	}
	rows := lists.Map(document.Rows, func(row []any) string { return showRow(lists.Map(row, result.CellOf), document.Columns) })
	return strings.Join(rows, ", ")
}

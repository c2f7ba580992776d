package result

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
)

// Document is a Table as it is written in JSON.
type Document struct {
	Columns   []Column `json:"columns"`
	Rows      [][]any  `json:"rows" doc:"Decimals, integers beyond 2^53, NaN and infinity are strings; dates are ISO 8601"`
	Truncated bool     `json:"truncated"`
	StaleData string   `json:"stale_data,omitempty" doc:"A note, if the query filters by the clock on data that ends long before"`
}

// Document returns the table with JSON values in its cells.
func (t *Table) Document() *Document {
	kinds := lists.Map(t.Columns, Column.Kind)
	rows := lists.Map(t.Rows, func(row []Cell) []any {
		return lists.Times(len(row), func(i int) any { return row[i].Value(kinds[i]) })
	})
	return &Document{t.Columns, rows, t.Truncated, t.StaleData}
}

// AsRows returns a result as one to grade, or nil for none.
func (d *Document) AsRows() *datasets.Rows {
	if d == nil {
		return nil
	}
	rows := &datasets.Rows{Rows: d.Rows, Truncated: d.Truncated}
	for _, column := range d.Columns {
		rows.Columns = append(rows.Columns, column.Name)
	}
	return rows
}

// Value returns the cell as a JSON value that loses nothing in a reader that only has doubles.
func (c Cell) Value(kind Kind) any {
	switch {
	case c.Null:
		return nil
	case kind == Boolean:
		return c.Text == "true"
	case kind == Integer:
		return integer(c.Text)
	case kind == Float && json.Valid([]byte(c.Text)):
		return json.Number(c.Text)
	case kind == Float && c.Text == "-nan": // its sign means nothing
		return "nan"
	case kind == Timestamp && !strings.Contains(c.Text, "BC"):
		return isoTimestamp(c.Text)
	case kind == Nested:
		return nested(c.Text)
	}
	return c.Text
}

// CellOf is the reverse of Value, but that a timestamp stays in ISO 8601.
func CellOf(value any) Cell {
	text, isText := value.(string)
	if !isText {
		text = grid.JSONText(value)
	}
	return Cell{Text: text, Null: value == nil}
}

func integer(text string) any {
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil && math.Abs(float64(n)) < 1<<53 {
		return json.Number(text)
	}
	return text
}

func isoTimestamp(text string) string {
	date, clock, ok := strings.Cut(text, " ")
	if !ok {
		return text
	}
	if strings.LastIndexAny(clock, "+-") == len(clock)-len("+00") {
		clock += ":00"
	}
	return date + "T" + clock
}

// scalars matches strings too, so that what is inside them is passed over.
var scalars = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity|-?\d[\d.eE+-]*`)

// DuckDB writes these in JSON, which has none of them.
var nonFinite = map[string]string{"NaN": "nan", "Infinity": "inf", "-Infinity": "-inf"}

// nested returns DuckDB's JSON with strings for the numbers that a reader would change or refuse.
func nested(text string) any {
	quoted := json.RawMessage(scalars.ReplaceAllStringFunc(text, func(scalar string) string {
		if scalar[0] == '"' || nonFinite[scalar] == "" && fitsDouble(json.Number(scalar)) {
			return scalar
		}
		return `"` + cmp.Or(nonFinite[scalar], scalar) + `"`
	}))
	if !json.Valid(quoted) {
		return text
	}
	return quoted
}

func fitsDouble(number json.Number) bool {
	text := number.String()
	if strings.ContainsAny(text, "eE") {
		return true // only a double is written that way
	}
	if !strings.Contains(text, ".") {
		return integer(text) == number
	}
	value, _ := number.Float64()
	return strconv.FormatFloat(value, 'f', -1, 64) == strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

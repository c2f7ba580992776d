package result

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// TextOf returns SQL that spells a value of the column as its Kind says.
func (c Column) TextOf(value string) string {
	switch c.Kind() {
	case Nested:
		return "to_json(" + value + ")::VARCHAR"
	case Decimal:
		// DuckDB writes .5 for a decimal type with no whole digits.
		if width, scale := c.Digits(); width == scale {
			return "replace(" + value + "::VARCHAR, '.', '0.')"
		}
	}
	return value + "::VARCHAR"
}

// Digits returns the width and scale of a DECIMAL column, and zeros for any other.
func (c Column) Digits() (width, scale int) {
	if c.Kind() == Decimal {
		_, _ = fmt.Sscanf(c.Type, "DECIMAL(%d,%d)", &width, &scale) // DuckDB always writes both
	}
	return width, scale
}

// SelectList returns SQL that selects columns named c0, c1 and so on as cells.
func SelectList(columns []Column) string {
	items := lists.Times(len(columns), func(i int) string { return columns[i].TextOf(fmt.Sprint("c", i)) })
	return strings.Join(items, ", ")
}

// Unnested returns rows as an item for FROM, with one column: cells, a list of texts.
// One constant is parsed far sooner than a long VALUES.
func Unnested(rows [][]Cell) string {
	textOf := func(c Cell) *string {
		if c.Null {
			return nil
		}
		return &c.Text
	}
	encoded, _ := json.Marshal(lists.Map(rows, func(row []Cell) []*string { return lists.Map(row, textOf) })) // only texts
	return "unnest(from_json(" + sqltext.QuoteValue(string(encoded)) + `, '[["VARCHAR"]]')) AS given(cells)`
}

// Package result holds query results outside DuckDB. A cell is the text that
// DuckDB gives its value, so no type is mangled on the way; the column's kind
// says how to read that text.
package result

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// Column is a result column. Names can repeat, so columns are addressed by position.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type" doc:"The DuckDB type"`
}

// Kind groups the DuckDB types that are written and compared alike.
type Kind int

// The kinds, with the spelling of their cells.
const (
	Text      Kind = iota // VARCHAR, ENUM, UUID, JSON
	Boolean               // true, false
	Integer               // -12, up to 39 digits
	Decimal               // 1.50
	Float                 // 1.5, 1e+300, nan, inf, -inf
	Date                  // 2024-03-01
	Timestamp             // 2024-03-01 12:00:00.5, with +00 if it has a time zone
	Nested                // a list, struct or map, as JSON
	Null                  // the type of a bare NULL
	Other                 // TIME, INTERVAL, BLOB and the rest
)

// Kind returns the kind of the column's type.
func (c Column) Kind() Kind {
	if strings.HasSuffix(c.Type, "]") {
		return Nested
	}
	base, _, _ := strings.Cut(c.Type, "(")
	base, _, _ = strings.Cut(base, " ")
	switch base {
	case "VARCHAR", "ENUM", "UUID", "JSON":
		return Text
	case "BOOLEAN":
		return Boolean
	case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "BIGNUM",
		"UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UHUGEINT":
		return Integer
	case "DECIMAL":
		return Decimal
	case "FLOAT", "DOUBLE":
		return Float
	case "DATE":
		return Date
	case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS", "TIMESTAMPTZ_NS":
		return Timestamp
	case "STRUCT", "TUPLE", "MAP":
		return Nested
	case `"NULL"`:
		return Null
	}
	return Other
}

// IsNumber reports whether the kind is Integer, Decimal or Float.
func (k Kind) IsNumber() bool { return k == Integer || k == Decimal || k == Float }

// Cell is one value.
type Cell struct {
	Text string
	Null bool
}

// Table is a result, or its first rows.
type Table struct {
	Columns   []Column
	Rows      [][]Cell
	Truncated bool
	StaleData string // a note, if the query filters by the clock on data that ends long before
}

// Names returns the name of each column.
func Names(columns []Column) []string {
	return lists.Map(columns, func(c Column) string { return c.Name })
}

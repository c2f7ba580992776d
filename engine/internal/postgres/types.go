package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// withEra moves the BC of a date to where DuckDB reads it. At the end, DuckDB would pass over it.
const withEra = `CASE WHEN ends_with(%[1]s, ' BC') THEN regexp_replace(%[1]s, '^(\S+)(.*) BC$', '\1 (BC)\2') ELSE %[1]s END`

// readers has the SQL with which DuckDB reads the text of each built-in type that it has too.
var readers = map[string]string{
	"bool": "%s::BOOLEAN",
	"int2": "%s::SMALLINT", "int4": "%s::INTEGER", "int8": "%s::BIGINT", "oid": "%s::BIGINT",
	"float4": "%s::FLOAT", "float8": "%s::DOUBLE",
	"text": "%s", "varchar": "%s", "name": "%s", "char": "%s", "bpchar": "rtrim(%s, ' ')",
	"date": withEra + "::DATE", "timestamp": withEra + "::TIMESTAMP", "timestamptz": withEra + "::TIMESTAMPTZ",
	"time": "%s::TIME", "timetz": "%s::TIMETZ", "interval": "replace(%s, '+', '')::INTERVAL",
	"uuid": "%s::UUID", "json": "%s::JSON", "jsonb": "%s::JSON", "bytea": "unhex(substr(%s, 3))",
}

// StagedName is the name that Typed expects for a column of the CSV that Copy wrote.
func StagedName(position int) string { return fmt.Sprint("c", position) }

// sent is the SQL for what the server writes of a column.
// An array goes as a JSON list of texts, unless it is not numbered from 1, which a list would lose.
func (c Column) sent() string {
	value := sqltext.QuoteName(c.Name)
	switch {
	case c.base == "money" && c.isArray:
		value += "::numeric[]"
	case c.base == "money": // its own text follows the server's locale
		value += "::numeric"
	}
	if c.isArray {
		const asJSON = "CASE WHEN array_lower(%[1]s, 1) <> 1 THEN to_json(%[1]s::text) ELSE to_json(%[1]s::text[]) END"
		return fmt.Sprintf(asJSON, value)
	}
	return value
}

// Typed returns SQL for the relation's rows with their types, and notes on what differs from the server.
// staged is SQL for the CSV that Copy wrote, with every column as text.
func (r Relation) Typed(ctx context.Context, db *duck.DB, staged string) (rows string, notes []string, err error) {
	shapes, err := survey(ctx, db, r.Columns, staged)
	if err != nil {
		return "", nil, err
	}
	if r.filtered {
		notes = append(notes, "Row security is on, so these are only the rows that this user may see.")
	}
	var columns []string
	for i, c := range r.Columns {
		value, note := c.read(StagedName(i), shapes[i])
		columns = append(columns, value+" AS "+sqltext.QuoteName(c.Name))
		if note != "" {
			notes = append(notes, c.Name+": "+note+".")
		}
	}
	return "(SELECT " + strings.Join(columns, ", ") + " FROM " + staged + ")", notes, nil
}

func (c Column) read(text string, s shape) (value, note string) {
	if !c.isArray {
		return c.readOne(text, s)
	}
	if s.fewestDimensions != s.mostDimensions || s.fewestDimensions == 0 {
		return text + "::JSON", "loaded as JSON, because its arrays differ in their dimensions or are not numbered from 1"
	}
	value, note = c.readOne("item", s)
	for range s.mostDimensions - 1 {
		value = "list_transform(item, lambda item: " + value + ")"
	}
	lists := text + "::JSON::VARCHAR" + strings.Repeat("[]", s.mostDimensions)
	return "list_transform(" + lists + ", lambda item: " + value + ")", note
}

func (c Column) readOne(text string, s shape) (value, note string) {
	switch {
	case c.isNumeric():
		kind, note := c.numericType(s)
		return text + "::" + kind, note
	case len(c.labels) > 0:
		labels := lists.Map(c.labels, sqltext.QuoteValue)
		return text + "::ENUM(" + strings.Join(labels, ", ") + ")", ""
	case readers[c.base] == "":
		return text, "loaded as text, because DuckDB has no type like " + c.declared
	case c.base == "bpchar" && s.padded:
		note = "the spaces that pad " + c.declared + " are removed, as PostgreSQL ignores them too"
	}
	return fmt.Sprintf(readers[c.base], text), note
}

func (c Column) isNumeric() bool { return c.base == "numeric" || c.base == "money" }

// numericType picks a type for all the values of a numeric, which may have any number of digits, or be NaN or infinite.
func (c Column) numericType(s shape) (kind, note string) {
	const decimalDigits, doubleDigits, header = 38, 15, 4
	precision, scale := (c.modifier-header)>>16, (c.modifier-header)&0xffff
	cause := "no DECIMAL holds all its digits"
	switch {
	case s.notFinite:
		cause = "it has NaN or infinity"
	case c.modifier >= header && precision <= decimalDigits && scale <= precision:
		return fmt.Sprintf("DECIMAL(%d,%d)", precision, scale), ""
	case s.wholeDigits+s.scale <= decimalDigits:
		return fmt.Sprintf("DECIMAL(%d,%d)", decimalDigits, s.scale), ""
	}
	if s.wholeDigits > doubleDigits {
		return "VARCHAR", "loaded as text, because " + cause + " and a DOUBLE would change its whole numbers"
	}
	return "DOUBLE", "loaded as DOUBLE, which keeps 15 digits, because " + cause
}

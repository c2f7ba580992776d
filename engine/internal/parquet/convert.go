package parquet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// Column returns SQL for a wanted column of Scan. What the files lack is NULL.
// It is an error if they hold a type that the wanted one would not keep exactly.
func (g *Group) Column(wanted Field) (string, error) {
	i := g.Schema.Position(wanted)
	if i < 0 {
		return "NULL::" + wanted.SQL(), nil
	}
	return g.ColumnAt(i, wanted)
}

// ColumnAt is Column for the column at a position in the files.
func (g *Group) ColumnAt(i int, wanted Field) (string, error) {
	sql, err := convert(fmt.Sprint("stored.c", i), g.Schema.Fields[i], wanted)
	if err != nil {
		return "", fmt.Errorf("column %s: %w", wanted.Name, err)
	}
	return sql, nil
}

// convert returns value itself where there is nothing to do.
func convert(value string, stored, wanted Field) (string, error) {
	switch {
	case stored.Type == `"NULL"` && wanted.Type != stored.Type:
		return "NULL::" + wanted.SQL(), nil
	case stored.Type == Struct && wanted.Type == Struct:
		return convertStruct(value, stored, wanted)
	case stored.Type == List && wanted.Type == List:
		item, err := convert("item", stored.Fields[0], wanted.Fields[0])
		if item == "item" {
			return value, nil
		}
		return "list_transform(" + value + ", lambda item: " + item + ")", err
	case stored.Type == Map && wanted.Type == Map:
		entries := "map_entries(" + value + ")"
		converted, err := convert(entries, stored.entries(), wanted.entries())
		if converted == entries {
			return value, nil
		}
		return "map_from_entries(" + converted + ")", err
	}
	return convertPlain(value, stored, wanted)
}

// entries returns a map as the list that DuckDB makes of it.
func (f Field) entries() Field {
	key, value := f.Fields[0], f.Fields[1]
	key.Name, value.Name = "key", "value"
	return Field{Type: List, Fields: []Field{{Type: Struct, Fields: []Field{key, value}}}}
}

func convertStruct(value string, stored, wanted Field) (string, error) {
	var fields []string
	same := len(stored.Fields) == len(wanted.Fields)
	for i, field := range wanted.Fields {
		at := stored.Position(field)
		part := fmt.Sprintf("struct_extract_at(%s, %d)", value, at+1)
		converted := "NULL::" + field.SQL()
		if at >= 0 {
			var err error
			if converted, err = convert(part, stored.Fields[at], field); err != nil {
				return "", fmt.Errorf("field %s: %w", field.Name, err)
			}
		}
		same = same && at == i && stored.Fields[at].Name == field.Name && converted == part
		fields = append(fields, sqltext.QuoteValue(field.Name)+": "+converted)
	}
	if same {
		return value, nil
	}
	return "CASE WHEN " + value + " IS NOT NULL THEN {" + strings.Join(fields, ", ") + "} END", nil
}

func convertPlain(value string, stored, wanted Field) (string, error) {
	from, to := stored.Type, wanted.Type
	if stored.Julian {
		value = fromJulian(value, from)
	}
	switch {
	case from == to:
		return value, nil
	// A cast between these two would move the time by the workspace's zone.
	case strings.HasPrefix(from, "TIMESTAMP") && to == Instant:
		return "make_timestamptz(epoch_us(" + value + "))", nil
	case from == Instant && to == "TIMESTAMP":
		return "make_timestamp(epoch_us(" + value + "))", nil
	case from == "BLOB" && to == "VARCHAR":
		return "decode(" + value + ")", nil
	case from == "VARCHAR" && to == "BLOB":
		return "encode(" + value + ")", nil
	case to == "JSON" && stored.isBareVariant():
		return fmt.Sprintf("variant_bytes_to_variant((%[1]s).metadata || (%[1]s).value)::JSON", value), nil
	case widens(from, to):
		return "(" + value + ")::" + to, nil
	}
	return "", fmt.Errorf("the file holds %s where the table has %s", stored.SQL(), wanted.SQL())
}

// isBareVariant reports whether a field has a variant's two parts, but not the mark by which DuckDB knows one.
func (f Field) isBareVariant() bool {
	return len(f.Fields) == 2 && f.Position(Field{Name: "metadata"}) >= 0 && f.Position(Field{Name: "value"}) >= 0
}

var (
	smallIntegers = []string{"TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT", "UINTEGER"}
	integers      = append([]string{"BIGINT", "UBIGINT"}, smallIntegers...)
)

// widens reports whether a cast keeps every value, or else fails.
func widens(from, to string) bool {
	switch {
	case slices.Contains(integers, to):
		return slices.Contains(integers, from)
	case scaleOf(to) >= 0:
		return slices.Contains(integers, from) || scaleOf(from) >= 0 && scaleOf(from) <= scaleOf(to)
	case to == "DOUBLE":
		return from == "FLOAT" || slices.Contains(smallIntegers, from)
	case to == "TIMESTAMP":
		return from == "DATE" || from == "TIMESTAMP_NS" // pandas stores microseconds as nanoseconds
	}
	return from == "JSON" && to == "VARCHAR" || from == "VARIANT" && to == "JSON"
}

// scaleOf returns the decimal places of a DECIMAL, and -1 for any other type.
func scaleOf(kind string) int {
	var precision, scale int
	if _, err := fmt.Sscanf(kind, "DECIMAL(%d,%d)", &precision, &scale); err != nil {
		return -1
	}
	return scale
}

// fromJulian keeps the year, month and day that the writer meant, such as the 0001-01-01 that stands for "always".
func fromJulian(value, kind string) string {
	const (
		firstGregorianDay = -141427 // 15 October 1582, counted from 1970
		toFirstOfMarch    = 2472670 // from 1970 back to 1 March 4801 BC, so that a leap day ends its year
	)
	day := "floor(epoch(" + value + ") / 86400)::INTEGER"
	year := fmt.Sprintf("((4 * (%s + %d) + 3) // 1461)", day, toFirstOfMarch) // from that March
	daysAhead := fmt.Sprintf("(%[1]s // 100 - %[1]s // 400 - 38)", year)
	moved := value + " - to_hours(24 * " + daysAhead + ")"
	if kind == "DATE" {
		moved = value + " - " + daysAhead
	}
	return fmt.Sprintf("CASE WHEN %s < %d THEN %s ELSE %s END", day, firstGregorianDay, moved, value)
}

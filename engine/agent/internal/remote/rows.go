package remote

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/result"
)

// table returns the rows that an agent reported, as lists or as records. It is nil if there are none that fit its columns.
func (r reply) table(record func(spec.Step)) *result.Document {
	kept := r.Rows[:min(len(r.Rows), spec.MaxRows)]
	names := r.columnNames(kept)
	if len(names) == 0 || r.Rows == nil {
		return nil
	}
	table := &result.Document{Rows: [][]any{}, Truncated: r.Truncated || len(kept) < len(r.Rows)}
	for _, row := range kept {
		cells, fits := cellsOf(row, names)
		if !fits {
			record(spec.Step{Kind: "note", Output: "The reply's rows are left out, as they do not fit its columns."})
			return nil
		}
		table.Rows = append(table.Rows, cells)
	}
	for i, name := range names {
		column := result.Column{Name: name, Type: "DOUBLE"}
		for _, row := range table.Rows {
			if _, isNumber := row[i].(json.Number); !isNumber && row[i] != nil {
				column.Type = "VARCHAR"
			}
		}
		table.Columns = append(table.Columns, column)
	}
	return table
}

// columnNames takes the names from the reply's columns, else from its records in the order of the alphabet, else numbers them.
func (r reply) columnNames(rows []any) (names []string) {
	for _, column := range r.Columns {
		if described, isObject := column.(map[string]any); isObject {
			column = described["name"]
		}
		names = append(names, asText(column))
	}
	if names != nil || len(rows) == 0 {
		return names
	}
	keys := map[string]any{}
	for _, row := range rows {
		fields, _ := row.(map[string]any)
		maps.Copy(keys, fields)
	}
	names = slices.Sorted(maps.Keys(keys))
	first, _ := rows[0].([]any)
	for i := len(names); i < len(first); i++ {
		names = append(names, "column"+strconv.Itoa(i+1))
	}
	return names
}

func cellsOf(row any, names []string) (cells []any, fits bool) {
	fields, isRecord := row.(map[string]any)
	if !isRecord {
		cells, _ = row.([]any)
		return cells, len(cells) == len(names)
	}
	used := map[string]bool{}
	for _, name := range names {
		cell, found := fields[name] // a record may leave out a NULL
		if found {
			used[name] = true
		}
		cells = append(cells, cell)
	}
	return cells, len(used) == len(fields)
}

package tables

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// newRecordSource makes a column of every key that any JSON object has.
// A part that a program has written is JSON lines, whatever its name.
func newRecordSource(file grid.TextFile, written bool) *source {
	src := &source{unit: "line", textDates: true}
	columns := map[string]int{}
	nameBytes := 0
	onlyList := func(outer grid.Record) (name string, ok bool) {
		lists := 0
		for _, field := range outer.Fields {
			if field.HoldsObjects() {
				name = field.Name
				lists++
			}
		}
		// In JSON lines, a lone object is a row like any other.
		ok = lists == 1 && !written && strings.EqualFold(filepath.Ext(grid.PlainName(file.Path)), ".json")
		if ok {
			src.notes = []string{fmt.Sprintf("The rows are the list under %q; anything else in the file is left out.", name)}
		}
		return name, ok
	}
	src.rows = func(visit func(grid.Row) error) error {
		var row grid.Row
		return grid.JSON(file, onlyList)(func(record grid.Record) error {
			row.Number = record.Number
			clear(row.Cells)
			for _, field := range record.Fields {
				i, known := columns[field.Name]
				if !known {
					i, columns[field.Name] = len(src.names), len(src.names)
					src.names = append(src.names, field.Name)
					nameBytes += len(field.Name)
				}
				row.Cells = append(row.Cells, make([]grid.Cell, len(src.names)-len(row.Cells))...)
				if row.Cells[i].Kind != grid.Empty {
					return fmt.Errorf("line %d: the key %q comes twice in one object", row.Number, field.Name)
				}
				row.Cells[i] = field.Cell
			}
			if nameBytes > grid.MaxRowBytes { // together they are the header
				return fmt.Errorf("line %d, counting the keys of all objects so far: %w", row.Number, grid.ErrLongRow)
			}
			return visit(row)
		})
	}
	return src
}

package datasets

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
)

// at follows keys into a decoded value. A number picks from a list, and -1 is its last item.
func at(value any, keys ...string) any {
	for _, key := range keys {
		value, _ = grid.Member(value, key)
	}
	return value
}

func listAt(value any, keys ...string) []any {
	list, _ := at(value, keys...).([]any)
	return list
}

// textOf puts the items of a list together.
func textOf(value any, between string) string {
	list, isList := value.([]any)
	switch {
	case value == nil:
		return ""
	case !isList:
		return fmt.Sprint(value)
	}
	return strings.Join(lists.Map(list, func(item any) string { return textOf(item, between) }), between)
}

func fieldNamed(record grid.Record, name string) (grid.Cell, bool) {
	for _, field := range record.Fields {
		if headerKey(field.Name) == headerKey(name) {
			return field.Cell, true
		}
	}
	return grid.Cell{}, false
}

// valueAt returns the text at a dotted path into a record, with a list's items a line each. An object is no text.
func valueAt(record grid.Record, path string) (grid.Cell, bool) {
	keys := strings.Split(path, ".")
	cell, found := fieldNamed(record, keys[0])
	value := at(decoded(cell), keys[1:]...)
	if _, isObject := value.(map[string]any); !found || isObject || value == nil {
		return grid.Cell{}, false
	}
	if _, isText := value.(string); isText && len(keys) == 1 {
		return cell, true
	}
	return grid.Cell{Text: textOf(value, "\n"), Kind: grid.Text}, true
}

func textField(c column, text string) grid.Field {
	return grid.Field{Name: string(c), Cell: grid.Cell{Text: text, Kind: grid.Text}}
}

package datasets

import (
	"slices"
	"strings"

	"github.com/buger/jsonparser"

	"github.com/assay-eval/assay/datasets/grid"
)

// logValue is a field of a log's record, or a value inside one.
type logValue struct {
	path, name string
	grid.Cell
}

// plain returns the value as text. Of a list of texts, such as an agent's tries, it returns the last.
func (v logValue) plain() string {
	switch v.Kind {
	case grid.Failed:
		return ""
	case grid.Nested:
		last, _ := at(decoded(v.Cell), "-1").(string)
		return cleaned(last)
	}
	return cleaned(v.Text)
}

// isRows reports whether the value is a result, which is long and has nothing to find in it.
func (v logValue) isRows() bool {
	return strings.HasPrefix(v.Text, "[") && slices.Contains(rowsNames, strings.ToLower(v.name))
}

// unfold returns a field, and what is inside it if it is an object or a chat, also where a cell spells one as text.
func unfold(field grid.Field) []logValue {
	whole := logValue{field.Name, field.Name, field.Cell}
	if whole.Kind != grid.Nested && !whole.isRows() {
		whole.Cell, _ = asNested(whole.Cell)
	}
	return whole.unfolded(0)
}

func (v logValue) unfolded(depth int) []logValue {
	const deepest, longestPath = 4, 1000 // each value inside repeats the path
	found := []logValue{v}
	if v.Kind != grid.Nested || v.isRows() || depth == deepest || len(v.path) > longestPath {
		return found
	}
	fields := fieldsOfObject
	if strings.HasPrefix(v.Text, "[") {
		fields = fieldsOfChat
	}
	for _, field := range fields(v.Cell) {
		inner := logValue{v.path + "." + field.Name, field.Name, field.Cell}
		found = append(found, inner.unfolded(depth+1)...)
	}
	return found
}

// fieldsOfObject leaves out numbers and booleans, which are neither questions nor queries.
func fieldsOfObject(object grid.Cell) (fields []grid.Field) {
	add := func(name, value []byte, kind jsonparser.ValueType, _ int) error {
		if kind == jsonparser.Number || kind == jsonparser.Boolean {
			return nil
		}
		if len(fields) == grid.MaxColumns {
			return grid.ErrTooWide
		}
		fields = append(fields, grid.Field{Name: string(name), Cell: grid.JSONCell(value, kind)})
		return nil
	}
	_ = jsonparser.ObjectEach([]byte(object.Text), add) // it is valid JSON, and keys past the limit are ids, not columns
	return fields
}

// fieldsOfChat returns the last message of each side, from a list of messages with roles.
func fieldsOfChat(list grid.Cell) (fields []grid.Field) {
	if !strings.Contains(list.Text, `"role"`) {
		return nil
	}
	last := map[string]string{}
	for _, message := range listAt(decoded(list)) {
		content := at(message, "content")
		if text := at(content, "0", "text"); text != nil { // content may be a list of parts
			content = text
		}
		role, _ := at(message, "role").(string)
		last[role], _ = content.(string)
	}
	for _, role := range []string{"user", "assistant"} {
		fields = append(fields, grid.Field{Name: role + "_message", Cell: grid.Cell{Text: last[role], Kind: grid.Text}})
	}
	return fields
}

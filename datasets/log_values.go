package datasets

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/internal/grid"
)

// logValue is a field of a log's record, or a value inside one.
type logValue struct {
	path, name string
	grid.Cell
}

// plain returns the value as text. Of a list of texts, such as an agent's tries, it returns the last.
func (v logValue) plain() string {
	cell := v.Cell
	if cell.Kind == grid.Nested {
		last, _ := at(decoded(cell), "-1").(string)
		cell = grid.Cell{Text: last}
	}
	var q Question
	_ = q.set(colQuestion, cell) // a spreadsheet's error leaves it empty
	return q.Question
}

// unfold returns a field, and what is inside it if it is an object or a chat, also where a cell spells one as text.
func unfold(field grid.Field) []logValue {
	whole := logValue{field.Name, field.Name, field.Cell}
	if slices.Contains(rowsNames, strings.ToLower(field.Name)) && strings.HasPrefix(field.Text, "[") {
		return []logValue{whole} // rows are long, and have nothing to find in them
	}
	inside := decoded(field.Cell)
	if _, isText := inside.(string); isText {
		return []logValue{whole}
	}
	whole.Kind = grid.Nested
	return append([]logValue{whole}, valuesIn(field.Name, inside, 1)...)
}

func valuesIn(path string, value any, depth int) (found []logValue) {
	const deepest = 4
	object := asObject(value)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		inner := logValue{path: path + "." + name, name: name}
		switch v := object[name].(type) {
		case nil:
		case string:
			inner.Cell = grid.Cell{Text: v, Kind: grid.Text}
		case map[string]any, []any:
			text, _ := json.Marshal(v) // it was decoded from JSON
			inner.Cell = grid.Cell{Text: string(text), Kind: grid.Nested}
		default:
			continue // a number is neither a question nor a query
		}
		found = append(found, inner)
		if depth < deepest {
			found = append(found, valuesIn(inner.path, object[name], depth+1)...)
		}
	}
	return found
}

// asObject returns an object as it is, and a list of chat messages as the last one of each role.
func asObject(value any) map[string]any {
	if object, isObject := value.(map[string]any); isObject {
		return object
	}
	chat := map[string]any{}
	for _, message := range listAt(value) {
		if role, hasRole := at(message, "role").(string); hasRole {
			content := at(message, "content")
			if text := at(content, "0", "text"); text != nil { // content may be a list of parts
				content = text
			}
			chat[role+"_message"] = content
		}
	}
	return chat
}

package genie

import (
	"maps"
	"slices"
	"strings"
)

// object is a JSON object. Reading a text deletes its key, so what remains at the end is what the import left out.
type object map[string]any

func (o object) child(key string) object {
	child, _ := o[key].(map[string]any)
	return child
}

func (o object) children(key string) (children []object) {
	list, _ := o[key].([]any)
	for _, item := range list {
		if child, ok := item.(map[string]any); ok {
			children = append(children, child)
		}
	}
	return children
}

func (o object) texts(key string) (texts []string) {
	list, isList := o[key].([]any)
	if !isList {
		list = []any{o[key]}
	}
	for _, item := range list {
		text, ok := item.(string)
		if !ok {
			return nil
		}
		texts = append(texts, text)
	}
	delete(o, key)
	return texts
}

// text joins the lines into which Genie splits a text; some exports keep their line ends and some do not.
func (o object) text(key string) string { return joinLines(o.texts(key)) }

func joinLines(lines []string) string {
	for i, line := range lines {
		text := strings.TrimRight(line, "\r\n")
		lineEnds := strings.Count(line[len(text):], "\n")
		lines[i] = text + strings.Repeat("\n", max(0, lineEnds-1)) // the join adds one back
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// unread counts the values that are left, by their path.
func unread(value any, path string, counts map[string]int) {
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if key != "id" {
				unread(v[key], strings.TrimPrefix(path+"."+key, "."), counts)
			}
		}
	case []any:
		for _, item := range v {
			unread(item, path, counts)
		}
	default:
		counts[path]++
	}
}

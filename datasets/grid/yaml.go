package grid

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3" // goccy/go-yaml takes time that grows with the square of the empty values
)

// YAML returns the mappings of a file, laid out as for JSON, with every scalar as it is spelled.
// Aliases may expand to maxBytes in all.
func YAML(file TextFile, maxBytes int64, pick func(Record) (string, bool)) Records {
	return func(visit func(Record) error) error {
		text, err := file.ReadAll()
		if err != nil {
			return err
		}
		documents, err := ParseYAML(text, maxBytes)
		for _, document := range documents {
			for _, item := range yamlItems(document, pick) {
				if err := visitYAML(item, visit); err != nil {
					return err
				}
			}
		}
		return err
	}
}

// ParseYAML returns the documents of a text. They are safe to walk and to decode.
func ParseYAML(text string, maxBytes int64) ([]*yaml.Node, error) {
	text = UnixLines(text)
	if err := CheckValues(text); err != nil {
		return nil, err
	}
	var documents []*yaml.Node
	left := budget{bytes: maxBytes, values: maxValues}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, explainYAML(text, err)
		}
		if err := left.spend(&document, 0); err != nil {
			return nil, err
		}
		documents = append(documents, document.Content...)
	}
}

// UnixLines ends every line with LF.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func explainYAML(text string, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(message, "exceeded max depth") {
		return Limitf("nested deeper than the limit of %d levels", maxNesting)
	}
	line := 1
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	// The parser names the line where the broken value or list began, or the one after a broken key.
	lines := strings.Split(text, "\n")
	for i := max(0, line-2); i < len(lines); i++ {
		if cause := yamlSlip(lines[i], message); cause != "" {
			return fmt.Errorf("line %d: not valid YAML: %s", i+1, cause)
		}
	}
	return fmt.Errorf("line %d: not valid YAML: %s", line, message)
}

func yamlSlip(line, message string) string {
	switch {
	case strings.HasPrefix(line, "```"):
		return "remove the Markdown code fence"
	case strings.Contains(line, ":\u00a0"), strings.HasPrefix(strings.TrimLeft(line, " -"), "\u00a0"):
		return "replace the no-break space with a plain one"
	case strings.HasPrefix(line, "\t"):
		return "indent with spaces, not tabs"
	case strings.HasPrefix(message, "mapping values") && strings.Count(line, ": ") > 1 && !strings.ContainsAny(line, `{"`):
		return `put a value that holds ": " in quotes`
	}
	return ""
}

// budget is what a text may still come to.
type budget struct{ bytes, values int64 }

// spend takes a node, with its aliases expanded, from the budget. What passes is safe to walk.
func (b *budget) spend(node *yaml.Node, depth int) error {
	b.bytes -= int64(len(node.Value))
	b.values--
	if b.bytes < 0 || b.values < 0 {
		return Limitf("line %d: with any aliases expanded, its values pass the limit on the file's size: split it",
			node.Line)
	}
	if depth > maxNesting {
		return Limitf("line %d: nested deeper than the limit of %d levels", node.Line, maxNesting)
	}
	if node.Alias != nil {
		return b.spend(node.Alias, depth)
	}
	for _, child := range node.Content {
		if err := b.spend(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// InlineYAML turns a short text such as {'a': 1} or {a: 1} into JSON.
func InlineYAML(text string) ([]byte, error) {
	if err := CheckValues(text); err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	most := 2 * int64(len(text)) // no character gives more than two nodes
	if err := (&budget{bytes: most, values: min(most, maxValues)}).spend(&document, 0); err != nil {
		return nil, err
	}
	return YAMLAsJSON(document.Content[0]), nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// yamlItems returns the nodes of a document that are records.
func yamlItems(node *yaml.Node, pick func(Record) (string, bool)) []*yaml.Node {
	if node.Kind == yaml.MappingNode {
		var outline Record
		lists := map[string]*yaml.Node{}
		for _, e := range entries(node) {
			field := Field{Name: e.name}
			isList := e.value.Kind == yaml.SequenceNode && len(e.value.Content) > 0
			if isList && resolve(e.value.Content[0]).Kind == yaml.MappingNode {
				field.Cell = listOfObjects
				lists[e.name] = e.value
			}
			outline.Fields = append(outline.Fields, field)
		}
		if name, ok := pick(outline); ok {
			node = lists[name]
		}
	}
	if node.Kind == yaml.SequenceNode || node.Tag == "!!null" {
		return node.Content
	}
	return []*yaml.Node{node}
}

type entry struct {
	name  string
	value *yaml.Node
}

// entries returns a mapping's own entries, then those that it takes from others with <<.
func entries(node *yaml.Node) []entry {
	var own, merged []entry
	if node.Kind == yaml.SequenceNode {
		for _, item := range node.Content {
			merged = append(merged, entries(resolve(item))...)
		}
	} else {
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Tag == "!!merge" {
				merged = append(merged, entries(resolve(pair[1]))...)
			} else {
				own = append(own, entry{resolve(pair[0]).Value, resolve(pair[1])})
			}
		}
	}
	taken := map[string]bool{}
	for _, e := range own {
		taken[e.name] = true
	}
	for _, e := range merged {
		if !taken[e.name] {
			taken[e.name] = true
			own = append(own, e)
		}
	}
	return own
}

func visitYAML(node *yaml.Node, visit func(Record) error) error {
	record := Record{Number: node.Line}
	node = resolve(node)
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf(`line %d: expected "name: value" fields, found %s`, record.Number, Excerpt(node.Value))
	}
	size := 0
	for _, e := range entries(node) {
		field := Field{e.name, Cell{Text: e.value.Value, Kind: Text}}
		if e.value.Kind != yaml.ScalarNode {
			field.Cell = Cell{Text: string(YAMLAsJSON(e.value)), Kind: Nested}
		} else if e.value.Tag == "!!null" {
			field.Cell = Cell{}
		}
		record.Fields = append(record.Fields, field)
		size += len(field.Text)
		if err := checkRow(len(record.Fields), len(field.Text), size); err != nil {
			return fmt.Errorf("line %d: %w", record.Number, err)
		}
	}
	return visit(record)
}

// YAMLAsJSON writes a node whose aliases are known to be of a safe size.
func YAMLAsJSON(node *yaml.Node) []byte {
	text, _ := json.Marshal(yamlValue(node, false)) // it holds only what JSON can
	return text
}

// yamlValue keeps each scalar's spelling. Inside a mapping or an inner list, one that JSON reads the same way
// also keeps its type.
func yamlValue(node *yaml.Node, typed bool) any {
	switch node.Kind {
	case yaml.SequenceNode:
		list := []any{}
		for _, item := range node.Content {
			list = append(list, yamlValue(resolve(item), typed || resolve(item).Kind == yaml.SequenceNode))
		}
		return list
	case yaml.MappingNode:
		object := map[string]any{}
		for _, e := range entries(node) {
			object[e.name] = yamlValue(e.value, true)
		}
		return object
	}
	switch {
	case !typed:
	case node.Tag == "!!null":
		return nil
	case node.Tag == "!!bool":
		return strings.EqualFold(node.Value, "true")
	case (node.Tag == "!!int" || node.Tag == "!!float") && json.Valid([]byte(node.Value)):
		return json.Number(node.Value)
	}
	return node.Value
}

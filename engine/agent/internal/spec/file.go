package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/datasets/grid"
)

// MaxBytes limits an agent's file, also once its aliases are expanded.
const MaxBytes = 64_000_000

// UnmarshalYAML also takes a bare name. With this signature, unknown keys are still refused.
func (t *AgentTable) UnmarshalYAML(decode func(any) error) error {
	if decode(&t.Name) == nil {
		return nil
	}
	type table AgentTable
	return decode((*table)(t))
}

// Decode reads an agent's YAML.
func Decode(text []byte) (Definition, error) {
	var d Definition
	documents, err := grid.ParseYAML(string(text), MaxBytes)
	switch {
	case err != nil:
		return d, err
	case len(documents) == 0:
		return d, errors.New("there is no agent in it")
	case len(documents) > 1:
		return d, errors.New("it has more than one document (---): keep one agent to a file")
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err = decoder.Decode(&d)
	if typed, ok := errors.AsType[*yaml.TypeError](err); ok {
		return d, errors.New(reword(typed.Errors[0]))
	}
	// A key with nothing under it, as when its last table was taken out, must not open the whole catalog.
	var given struct{ Tables yaml.Node }
	if documents[0].Decode(&given) == nil && !given.Tables.IsZero() && d.Tables == nil {
		d.Tables = []AgentTable{}
	}
	return d, err
}

var (
	unknownKey = regexp.MustCompile(`(?s)^(line \d+): field (.*) not found in type`)
	wrongShape = regexp.MustCompile(`(?s)^(line \d+): cannot unmarshal .* into (\S+)$`)
)

// reword drops Go's type names, and the value, which may be a secret.
func reword(message string) string {
	if m := unknownKey.FindStringSubmatch(message); m != nil {
		if secretName.MatchString(m[2]) {
			return fmt.Sprintf("%s: unknown key %q: %s", m[1], m[2], useEnvironment)
		}
		return fmt.Sprintf("%s: unknown key %q: check its spelling and indentation", m[1], m[2])
	}
	m := wrongShape.FindStringSubmatch(message)
	switch {
	case m == nil:
		return message
	case strings.HasPrefix(m[2], "[]"):
		return m[1] + ": a list belongs here, as in [first, second]"
	case m[2] == "string":
		return m[1] + `: text belongs here; put it in quotes if it holds ": " or starts with a bracket`
	case m[2] == "int":
		return m[1] + ": a whole number belongs here"
	case m[2] == "bool":
		return m[1] + ": true or false belongs here"
	}
	return m[1] + ": keys with values belong here"
}

// Encode writes YAML that Decode reads back exactly, but for the ids of instructions and examples. An import finds those again.
func Encode(d Definition) ([]byte, error) {
	d.InstructionIDs, d.Examples = nil, slices.Clone(d.Examples)
	for i := range d.Examples {
		d.Examples[i].ID = ""
	}
	// By way of JSON, as the library's own choice of style loses the spacing that starts a text.
	encoded, err := json.Marshal(d)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err = errors.Join(encoder.Encode(nextNode(decoder)), encoder.Close())
	return out.Bytes(), err
}

func nextNode(valid *json.Decoder) *yaml.Node {
	token, _ := valid.Token()
	switch value := token.(type) {
	case json.Delim:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		if value == '{' {
			node.Kind = yaml.MappingNode
		}
		for valid.More() {
			node.Content = append(node.Content, nextNode(valid))
		}
		_, _ = valid.Token()
		return node
	case string:
		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
		startsWithSpace := strings.IndexFunc(value, unicode.IsSpace) == 0
		unprintable := strings.ContainsFunc(value, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
		if value == "<<" || startsWithSpace || unprintable {
			node.Style = yaml.DoubleQuotedStyle
		}
		return node
	}
	text, _ := json.Marshal(token) // a number, a boolean or null
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(text)}
}

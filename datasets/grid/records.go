package grid

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/buger/jsonparser"
)

// Field is a named value of a record.
type Field struct {
	Name string
	Cell
}

// Record is a JSON object or a YAML mapping, or a row with the names of its header.
type Record struct {
	Number int // the line or sheet row where it starts, from 1
	Fields []Field
}

// Records is to records what Rows is to rows.
type Records = func(visit func(Record) error) error

// JSON returns the objects of a file that holds a list of them, or one after another.
// A file of one object stands for the list in the field that pick names, if it names one.
func JSON(file TextFile, pick func(Record) (string, bool)) Records {
	return func(visit func(Record) error) error {
		list, wrapped, err := pickList(file, pick)
		if err != nil {
			return err
		}
		stream, err := openJSON(file)
		if err != nil {
			return err
		}
		defer stream.Close()
		parse := func(raw []byte, line int) error {
			record, err := parseObject(raw, line)
			if err != nil {
				return err
			}
			return visit(record)
		}
		switch {
		case wrapped:
			_, err = stream.object(map[string]jsonVisitor{list: parse})
		case stream.comes("["):
			err = stream.list(parse)
		default:
			err = stream.rows(parse)
		}
		if err != nil {
			return err
		}
		return stream.end()
	}
}

// pickList reads through the first object of a file. Only its end shows whether it stands for a list inside it.
func pickList(file TextFile, pick func(Record) (string, bool)) (name string, ok bool, err error) {
	if pick == nil {
		return "", false, nil
	}
	stream, err := openJSON(file)
	if err != nil {
		return "", false, err
	}
	defer stream.Close()
	if !stream.comes("{") {
		return "", false, nil
	}
	outline, err := stream.object(nil)
	if err != nil || stream.More() {
		return "", false, err
	}
	name, ok = pick(outline)
	return name, ok, nil
}

func parseObject(raw []byte, line int) (Record, error) {
	record := Record{Number: line}
	if raw[0] != '{' {
		return record, fmt.Errorf("line %d: expected an object with named fields, found %s", line, Excerpt(string(raw)))
	}
	if nesting(raw) > maxNesting {
		return record, Limitf("line %d: nested deeper than the limit of %d levels", line, maxNesting)
	}
	err := jsonparser.ObjectEach(raw, func(name, value []byte, kind jsonparser.ValueType, _ int) error {
		if err := checkRow(len(record.Fields)+1, len(value), len(raw)); err != nil {
			return err
		}
		record.Fields = append(record.Fields, Field{string(name), JSONCell(value, kind)})
		return nil
	})
	if err != nil {
		return record, fmt.Errorf("line %d: %w", line, err)
	}
	return record, nil
}

// JSONCell returns a value that jsonparser has found in valid JSON.
func JSONCell(value []byte, kind jsonparser.ValueType) Cell {
	text := string(value)
	switch kind {
	case jsonparser.Null:
		return Cell{}
	case jsonparser.Number:
		return Cell{Text: text, Kind: Number}
	case jsonparser.Boolean:
		return Cell{Text: text, Kind: Boolean}
	case jsonparser.String:
		return Cell{Text: unescaped(text), Kind: Text}
	}
	return Cell{Text: text, Kind: Nested}
}

func unescaped(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain string
	_ = json.Unmarshal([]byte(`"`+text+`"`), &plain) // it is valid
	return plain
}

func nesting(raw []byte) int {
	depth, deepest, inString := 0, 0, false
	for i := 0; i < len(raw); i++ {
		b := raw[i]
		switch {
		case b == '\\':
			i++
		case b == '"':
			inString = !inString
		case inString:
		case b == '[' || b == '{':
			depth++
			deepest = max(deepest, depth)
		case b == ']' || b == '}':
			depth--
		}
	}
	return deepest
}

// listOfObjects stands for such a list in the outline of a file.
var listOfObjects = Cell{Text: "[{}]", Kind: Nested}

// HoldsObjects reports whether the field is a JSON list that starts with an object.
func (f Field) HoldsObjects() bool {
	return f.Kind == Nested && f.Text[0] == '[' && strings.TrimSpace(f.Text[1:])[0] == '{'
}

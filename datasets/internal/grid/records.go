package grid

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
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

// Records yields the records of a file from its start, each time it is called.
type Records = iter.Seq2[Record, error]

// JSON returns the objects of a file that holds a list of them, or one after another.
// A file of one object stands for the list in the field that pick names, if it names one.
func JSON(file TextFile, pick func(Record) (string, bool)) Records {
	return func(yield func(Record, error) bool) {
		err := readJSON(file, pick, func(raw []byte, line int) error {
			record, err := parseObject(raw, line)
			if err == nil && !yield(record, nil) {
				return errEnough
			}
			return err
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(Record{}, err)
		}
	}
}

func readJSON(file TextFile, pick func(Record) (string, bool), visit func(raw []byte, line int) error) error {
	list, wrapped, err := pickList(file, pick)
	if err != nil {
		return err
	}
	text, err := file.Open()
	if err != nil {
		return err
	}
	defer text.Close()
	stream := newJSONStream(text)
	switch {
	case wrapped:
		_, err = stream.object(func(field string, raw []byte, line int) error {
			if field != list {
				return nil
			}
			return visit(raw, line)
		})
	case stream.comes("["):
		err = stream.list(visit)
	default:
		err = stream.rows(visit)
	}
	if err != nil {
		return err
	}
	return stream.end()
}

// pickList reads through the first object of a file. Only its end shows whether it stands for a list inside it.
func pickList(file TextFile, pick func(Record) (string, bool)) (name string, ok bool, err error) {
	if pick == nil {
		return "", false, nil
	}
	text, err := file.Open()
	if err != nil {
		return "", false, err
	}
	defer text.Close()
	stream := newJSONStream(text)
	if !stream.comes("{") {
		return "", false, nil
	}
	outline, err := stream.object(func(string, []byte, int) error { return nil })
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
	err := jsonparser.ObjectEach(raw, func(name, value []byte, kind jsonparser.ValueType, _ int) (err error) {
		if err := checkRow(len(record.Fields)+1, len(value), len(raw)); err != nil {
			return err
		}
		field := Field{Name: string(name), Cell: Cell{Text: string(value), Kind: Nested}}
		switch kind {
		case jsonparser.Null:
			field.Cell = Cell{}
		case jsonparser.Number:
			field.Kind = Number
		case jsonparser.Boolean:
			field.Kind = Boolean
		case jsonparser.String:
			field.Kind = Text
			if strings.Contains(field.Text, `\`) {
				var text string
				err = json.Unmarshal([]byte(`"`+field.Text+`"`), &text)
				field.Text = text
			}
		default:
		}
		record.Fields = append(record.Fields, field)
		return err
	})
	if err != nil {
		return record, fmt.Errorf("line %d: %w", line, err)
	}
	return record, nil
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

package grid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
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
		text, err := file.Open()
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer text.Close()
		if err := readJSON(text, 1, pick, yield); err != nil {
			yield(Record{}, err)
		}
	}
}

func readJSON(text io.Reader, firstLine int, pick func(Record) (string, bool), yield func(Record, error) bool) error {
	lines := &lineIndex{text: text, line: firstLine}
	buffered := bufio.NewReaderSize(lines, 64<<10)
	start, _ := buffered.Peek(4096) // the error comes again with the next read
	inList := bytes.HasPrefix(bytes.TrimSpace(start), []byte("["))
	decoder := json.NewDecoder(buffered)
	if inList {
		_, _ = decoder.Token() // the bracket just seen
	}
	var raw json.RawMessage
	for first := true; decoder.More(); first = false {
		if err := decoder.Decode(&raw); err != nil {
			return lines.explain(decoder, err)
		}
		record, err := parseObject(raw, lines.at(decoder.InputOffset()-int64(len(raw))))
		if err != nil {
			return err
		}
		if first && !inList && pick != nil && !decoder.More() {
			if name, ok := pick(record); ok {
				list, _, end, _ := jsonparser.Get(raw, name)
				line := record.Number + bytes.Count(raw[:end-len(list)], []byte{'\n'})
				if err := lines.end(decoder, false); err != nil {
					return err
				}
				return readJSON(bytes.NewReader(list), line, nil, yield)
			}
		}
		if !yield(record, nil) {
			return nil
		}
	}
	return lines.end(decoder, inList)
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

// HoldsObjects reports whether the field is a JSON list that starts with an object.
func (f Field) HoldsObjects() bool {
	return f.Kind == Nested && f.Text[0] == '[' && strings.TrimSpace(f.Text[1:])[0] == '{'
}

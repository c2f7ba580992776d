package datasets

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/internal/python"
)

// printedAsJSON reads a value that a program has printed, in JSON or in Python.
func printedAsJSON(text string) ([]byte, error) {
	if json.Valid([]byte(text)) {
		return []byte(text), nil
	}
	if err := grid.CheckValues(text); err != nil {
		return nil, err
	}
	return python.AsJSON(text)
}

// asJSON also reads the looser spellings of YAML, such as {status: open}.
func asJSON(text string) ([]byte, error) {
	document, err := printedAsJSON(text)
	if errors.Is(err, python.ErrOtherSyntax) {
		return grid.InlineYAML(text)
	}
	return document, err
}

// asNested returns a cell that spells a list or an object as that, in JSON. Any other stays as it is.
func asNested(cell grid.Cell) (_ grid.Cell, isNested bool) {
	if !spellsList(cell) {
		return cell, false
	}
	read := printedAsJSON
	if strings.Contains(cell.Text, "'") { // with no quote, [orders] is more likely text than YAML
		read = asJSON
	}
	document, err := read(strings.TrimSpace(cell.Text))
	if err != nil {
		return cell, false
	}
	return grid.Cell{Text: string(document), Kind: grid.Nested}, true
}

// decoded returns what a cell holds: a list or an object if it spells one, else its text.
func decoded(cell grid.Cell) any {
	nested, isNested := asNested(cell)
	if !isNested || grid.CheckValues(cell.Text) != nil {
		return cell.Text
	}
	var value any
	_ = grid.DecodeExactly([]byte(nested.Text), &value) // it is valid
	return value
}

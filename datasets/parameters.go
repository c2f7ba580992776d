package datasets

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
)

// Parameters are the values of a query's :name and @name, by their bare names.
// Each is text, a json.Number, a boolean, nil, or a list of those.
type Parameters map[string]any

const parametersHint = `write status=open; year=2024 or {"status": "open", "year": 2024}`

var (
	parameterName = regexp.MustCompile(`^[\p{L}_][\p{L}\p{N}_]*$`)
	plainNumber   = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
)

// Set adds one parameter, typed as NAME=VALUE.
func (p *Parameters) Set(assignment string) error {
	name, text, found := strings.Cut(assignment, "=")
	if !found {
		return fmt.Errorf("%s has no value: write NAME=VALUE, as in year=2024", grid.Excerpt(assignment))
	}
	return p.add(name, typedValue(text))
}

// add checks a parameter and keeps it under its bare name.
func (p *Parameters) add(name string, value any) error {
	bare := strings.TrimLeft(strings.TrimSpace(name), ":@")
	if !parameterName.MatchString(bare) {
		return fmt.Errorf("%s is not a parameter's name: use letters, digits and _", grid.Excerpt(name))
	}
	for other := range *p {
		if strings.EqualFold(other, bare) {
			return fmt.Errorf("parameter %s is given twice: keep one, or write a list as %[1]s=[1, 2]", bare)
		}
	}
	value, ok := checkedValue(value, true)
	if !ok {
		return fmt.Errorf("parameter %s must be one value, or a list of values for IN", bare)
	}
	if *p == nil {
		*p = Parameters{}
	}
	(*p)[bare] = value
	return nil
}

// checkedValue refuses what no query can take. A number that a double would change, such as a long id,
// becomes text, so that no browser or YAML writer rounds it later.
func checkedValue(value any, mayBeList bool) (any, bool) {
	switch v := value.(type) {
	case map[string]any:
		return nil, false
	case []any:
		for i := range v {
			item, ok := checkedValue(v[i], false)
			if !ok {
				return nil, false
			}
			v[i] = item
		}
		return v, mayBeList
	case json.Number:
		const exactDigits = 15
		digits := strings.TrimLeft(strings.Replace(string(v), ".", "", 1), "-0")
		if len(digits) > exactDigits {
			return string(v), true
		}
	}
	return value, true
}

// typedValue reads a value as people type it. What is in quotes is text, and so is 007.
func typedValue(text string) any {
	text = strings.TrimSpace(text)
	if inner, quoted := unquoted(text); quoted {
		return inner
	}
	switch {
	case strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]"):
		return typedList(text)
	case plainNumber.MatchString(text):
		return json.Number(text)
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return strings.EqualFold(text, "true")
	case strings.EqualFold(text, "null"):
		return nil
	}
	return text
}

// typedList reads a list as a program prints it, or else as people type it: [O'Brien, 007].
func typedList(text string) any {
	list := []any{}
	if document, err := printedAsJSON(text); err == nil {
		_ = grid.DecodeExactly(document, &list) // it is valid
		return list
	}
	for _, item := range splitOutsideQuotes(text[1:len(text)-1], ",") {
		list = append(list, typedValue(item))
	}
	return list
}

// closingQuotes includes those that a word processor puts in.
var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

func unquoted(text string) (string, bool) {
	letters := []rune(text)
	if len(letters) < 2 || closingQuotes[letters[0]] != letters[len(letters)-1] {
		return "", false
	}
	var decoded string
	if json.Unmarshal([]byte(text), &decoded) == nil {
		return decoded, true
	}
	quote := string(letters[0])
	return strings.ReplaceAll(string(letters[1:len(letters)-1]), quote+quote, quote), true
}

// splitOutsideQuotes cuts at any of the separators, and drops empty parts.
// A quote opens only where a value starts, so that O'Brien needs none.
func splitOutsideQuotes(text, separators string) []string {
	var parts []string
	var closing rune
	start, previous, escaped := 0, '=', false
	for i, letter := range text {
		switch {
		case escaped:
			escaped = false
		case closing != 0:
			escaped = closing == '"' && letter == '\\'
			if letter == closing {
				closing = 0
			}
		case strings.ContainsRune(separators, letter):
			parts = append(parts, text[start:i])
			start = i + 1
		case strings.ContainsRune("=[,", previous), previous == letter:
			closing = closingQuotes[letter]
		}
		if letter != ' ' {
			previous = letter
		}
	}
	parts = append(parts, text[start:])
	return slices.DeleteFunc(parts, func(part string) bool { return strings.TrimSpace(part) == "" })
}

var (
	// colonPair is the start of "status: open".
	colonPair = regexp.MustCompile(`^(\s*[:@]?[\p{L}\p{N}_]+\s*):\s`)
	// assigns is the start of "year=2024".
	assigns = regexp.MustCompile(`^\s*[:@]?[\p{L}_][\p{L}\p{N}_]*\s*=`)
)

// runsOn reports whether another parameter seems to follow the first, as in "status=open, year=2024".
func runsOn(assignment string) bool {
	return slices.ContainsFunc([]string{",&|", " "}, func(separators string) bool {
		parts := splitOutsideQuotes(assignment, separators)
		return len(parts) > 1 && slices.ContainsFunc(parts[1:], assigns.MatchString)
	})
}

// parseParameters reads a JSON object, or assignments parted by semicolons or lines.
func parseParameters(text string) (Parameters, error) {
	var p Parameters
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		return parseMapping(text)
	}
	for _, assignment := range splitOutsideQuotes(text, ";\n") {
		assignment = strings.TrimSpace(colonPair.ReplaceAllString(assignment, "$1="))
		if runsOn(assignment) {
			return nil, fmt.Errorf("%s may be one value or several: part parameters with ; or put the value in quotes",
				grid.Excerpt(assignment))
		}
		if err := p.Set(assignment); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// parseMapping reads JSON, and its looser spellings in YAML and Python.
func parseMapping(text string) (p Parameters, err error) {
	document, err := asJSON(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %s", grid.Excerpt(text), parametersHint)
	}
	if text != "[]" {
		err = p.UnmarshalJSON(document)
	}
	return p, err
}

// UnmarshalYAML reads what UnmarshalJSON does, and keeps 007 as it is spelled.
func (p *Parameters) UnmarshalYAML(node *yaml.Node) error {
	var checked any
	err := node.Decode(&checked) // refuses an alias that holds itself, and a repeated key
	if err == nil {
		err = p.UnmarshalJSON(grid.YAMLAsJSON(node))
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

// UnmarshalJSON reads an object without rounding its numbers, or text as in a spreadsheet's cell.
func (p *Parameters) UnmarshalJSON(document []byte) error {
	var given any
	err := grid.DecodeExactly(document, &given)
	if err != nil {
		return err
	}
	*p = nil
	switch given := given.(type) {
	case nil:
	case string:
		*p, err = parseParameters(given)
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(given)) {
			if err := p.add(name, given[name]); err != nil {
				return err
			}
		}
	default:
		err = fmt.Errorf("%s does not name its parameters: %s", grid.Excerpt(string(document)), parametersHint)
	}
	return err
}

// String writes the parameters for a cell, so that they read back the same.
func (p Parameters) String() string {
	assignments := lists.Map(slices.Sorted(maps.Keys(p)), func(name string) string { return name + "=" + spelledValue(p[name]) })
	return strings.Join(assignments, "; ")
}

var bareWord = regexp.MustCompile(`^[\p{L}\p{N}_.-]+( [\p{L}\p{N}_.-]+)*$`)

func spelledValue(value any) string {
	switch v := value.(type) {
	case string:
		if bareWord.MatchString(v) && typedValue(v) == any(v) {
			return v
		}
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return grid.JSONText(value)
}

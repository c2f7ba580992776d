package datasets

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/buger/jsonparser"
	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/datasets/grid"
)

// MaxResultCells bounds a result that is given as rows, since a run keeps it whole.
const MaxResultCells = 1_000_000

// Rows is a result that stands in place of a query. Its types follow from its values.
type Rows struct {
	Columns   []string `json:"columns,omitempty"`
	Rows      [][]any  `json:"rows"`
	Truncated bool     `json:"truncated,omitempty"`
	File      string   `json:"file,omitempty"` // that it was read from

	path string // of a file that is still to be read
	keep []int  // which of that file's columns count; nil for all
}

// Results are the results of which an answer must match one.
type Results []Rows

var dataFile = regexp.MustCompile(`(?i)\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx)(\.gz|\.zst)?$`)

const rowsHint = `write rows as [["bolt", 4]] or [{"name": "bolt", "qty": 4}], or name a data file`

// Width is the number of columns. Rows that are empty and name none have 0.
func (r Rows) Width() int {
	if len(r.Rows) > 0 {
		return len(r.Rows[0])
	}
	return len(r.Columns)
}

// FromText reports whether the rows come from a kind of file in which NULL and empty text look alike.
func (r Rows) FromText() bool {
	kind := dataFile.FindStringSubmatch(strings.ToLower(r.File))
	return kind != nil && slices.Contains([]string{"csv", "tsv", "xlsx"}, kind[1])
}

// UnmarshalJSON reads a list of rows, of records or of single values, an object with columns and rows, or a path.
func (r *Rows) UnmarshalJSON(text []byte) error {
	*r = Rows{Rows: [][]any{}}
	var err error
	switch text = bytes.TrimSpace(text); {
	case text[0] == '"':
		err = json.Unmarshal(text, &r.path)
	case isTable(text):
		err = r.readTable(text)
	case text[0] == '{':
		err = r.readItems([]json.RawMessage{text})
	default:
		var items []json.RawMessage
		if json.Unmarshal(text, &items) != nil {
			return fmt.Errorf("%s is not a result: %s", grid.Excerpt(string(text)), rowsHint)
		}
		err = r.readItems(items)
	}
	if err != nil {
		return err
	}
	return r.check()
}

func isTable(text []byte) bool {
	_, kind, _, _ := jsonparser.Get(text, "rows")
	return bytes.HasPrefix(text, []byte("{")) && kind == jsonparser.Array
}

// readTable also takes what assay itself replies to a query, whose columns are objects.
func (r *Rows) readTable(text []byte) error {
	var table struct {
		Columns   []any
		Rows      []json.RawMessage
		Truncated bool
		File      string
	}
	if err := json.Unmarshal(text, &table); err != nil {
		return fmt.Errorf("its columns and rows must be lists: %s", rowsHint)
	}
	for _, column := range table.Columns {
		if described, ok := column.(map[string]any); ok {
			column = described["name"]
		}
		r.Columns = append(r.Columns, fmt.Sprint(column))
	}
	r.Truncated = table.Truncated
	r.File = table.File
	return r.readItems(table.Rows)
}

func (r *Rows) readItems(items []json.RawMessage) error {
	if len(items) > MaxResultCells {
		return errTooManyCells
	}
	places := map[string]int{}
	for i, name := range r.Columns {
		places[name] = i
	}
	records := 0
	for _, item := range items {
		var value any
		if err := grid.DecodeExactly(item, &value); err != nil {
			return err
		}
		switch v := value.(type) {
		case []any:
			r.Rows = append(r.Rows, v)
		case map[string]any:
			records++
			r.Rows = append(r.Rows, r.rowOf(item, v, places))
		default:
			r.Rows = append(r.Rows, []any{v})
		}
		if len(items)*len(r.Columns) > MaxResultCells {
			return errTooManyCells
		}
	}
	if records > 0 && records < len(items) {
		return errors.New("it mixes records with other rows: " + rowsHint)
	}
	for _, row := range r.Rows {
		for i, value := range row {
			if number, isNumber := value.(json.Number); isNumber {
				row[i], _ = checkedValue(number, false) // so that no browser rounds a long one
			}
		}
	}
	for i := range records { // a record leaves out what is NULL, as Spark writes it
		r.Rows[i] = append(r.Rows[i], make([]any, len(r.Columns)-len(r.Rows[i]))...)
	}
	return nil
}

// rowOf puts a record's values in their columns, which stay in the order that they were first written in.
func (r *Rows) rowOf(text []byte, record map[string]any, places map[string]int) []any {
	_ = jsonparser.ObjectEach(text, func(name, _ []byte, _ jsonparser.ValueType, _ int) error { // it was decoded already
		if _, known := places[string(name)]; !known {
			places[string(name)] = len(r.Columns)
			r.Columns = append(r.Columns, string(name))
		}
		return nil
	})
	row := make([]any, len(r.Columns))
	for name, value := range record {
		row[places[name]] = value
	}
	return row
}

var errTooManyCells = grid.Limitf("a result has more than the limit of %s cells: load it as a table, and select from that",
	humanize.Comma(MaxResultCells))

// check refuses rows that are no table.
func (r Rows) check() error {
	if len(r.Rows)*r.Width() > MaxResultCells {
		return errTooManyCells
	}
	for i, row := range r.Rows {
		if want := max(len(r.Columns), r.Width(), 1); len(row) != want || r.Columns != nil && len(r.Columns) != want {
			return fmt.Errorf("its row %d has %d values, which does not fit its columns or its first row", i+1, len(row))
		}
	}
	return nil
}

// UnmarshalJSON reads one result as Rows does, or a list of paths or of objects with rows.
func (all *Results) UnmarshalJSON(text []byte) error {
	var items []json.RawMessage
	if json.Unmarshal(text, &items) != nil || len(items) == 0 || slices.ContainsFunc(items, isRow) {
		items = []json.RawMessage{text}
	}
	*all = nil
	if string(bytes.TrimSpace(text)) == "null" {
		return nil
	}
	for _, item := range items {
		var rows Rows
		if err := rows.UnmarshalJSON(item); err != nil {
			return err
		}
		*all = append(*all, rows)
	}
	return nil
}

// isRow tells an item of one result from one of several results.
func isRow(item json.RawMessage) bool {
	var path string
	isPath := json.Unmarshal(item, &path) == nil && dataFile.MatchString(path)
	return !isPath && !isTable(item)
}

// UnmarshalYAML reads what UnmarshalJSON does.
func (all *Results) UnmarshalYAML(node *yaml.Node) error {
	if err := all.UnmarshalJSON(grid.YAMLAsJSON(node)); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

// String is the cell that is read back as the same results.
func (all Results) String() string {
	if all == nil {
		return ""
	}
	text, _ := json.Marshal([]Rows(all)) // they hold only what JSON can
	return string(text)
}

// String is the cell that is read back as the same rows.
func (r *Rows) String() string {
	if r == nil {
		return ""
	}
	return Results{*r}.String()
}

// parseResults reads a cell: JSON, a list as Python prints it, a number, or paths parted by ; or by lines.
func parseResults(text string) (all Results, err error) {
	const mostPerCell = 4 // marks: a bracket, a colon, a comma, and one in its text
	if grid.CountValues(text) > mostPerCell*MaxResultCells {
		return nil, errTooManyCells
	}
	paths := strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == '\n' })
	switch {
	case text == "":
		return nil, nil
	case strings.ContainsAny(text[:1], "[{"):
		converted, err := asJSON(text)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %s", grid.Excerpt(text), rowsHint)
		}
		err = all.UnmarshalJSON(converted)
		return all, err
	case NumberAsRows(text) != nil:
		return NumberAsRows(text), nil
	}
	for _, path := range paths {
		if path = strings.TrimSpace(path); !dataFile.MatchString(path) {
			return nil, fmt.Errorf("%s is not a result: %s", grid.Excerpt(text), rowsHint)
		}
		all = append(all, Rows{path: path})
	}
	return all, nil
}

var onlyNumber = regexp.MustCompile(`^(-?)[$€£]? ?((?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$`)

// NumberAsRows returns a result of one cell if text is only a number, such as 19 or $1,250.50, and else nil.
func NumberAsRows(text string) Results {
	parts := onlyNumber.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return nil
	}
	return Results{{Rows: [][]any{{json.Number(parts[1] + strings.ReplaceAll(parts[2], ",", ""))}}}}
}

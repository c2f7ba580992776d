// Package grid reads the rows of delimited text, Excel sheets and JSON
// records. It knows the formats, but not what the rows mean.
package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Kind is what the file itself says a cell holds.
type Kind uint8

// The kinds, with the spelling of their cells.
const (
	Empty   Kind = iota
	Untyped      // delimited text, which does not say
	Text
	Number   // as in JSON
	Boolean  // true, false
	Moment   // an ISO date, timestamp or time of day
	Failed   // a spreadsheet error such as #DIV/0!
	Nested   // a JSON list or object
	Duration // hours, minutes and seconds, such as -26:30:00.5
)

// Cell is one value.
type Cell struct {
	Text   string
	Kind   Kind
	Padded bool // spaces around Text were removed
}

// IsFilled reports whether the cell has a value.
func (c Cell) IsFilled() bool { return c.Kind != Empty }

// Row is a row that has a value in it. Cells is reused for the next row.
type Row struct {
	Number   int  // the line or sheet row where it starts, from 1
	AfterGap bool // an empty row comes before it
	Escaped  bool // a backslash was dropped from one of its values
	Stray    bool // see Syntax.Stray
	Cells    []Cell
}

// Rows visits the rows of a file from its start, each time it is called. It ends at the first error, its own or visit's.
type Rows = func(visit func(Row) error) error

// ErrEnough ends a reading whose caller wants no more.
var ErrEnough = errors.New("no more is wanted")

// Filled counts the cells that are not empty.
func (r Row) Filled() int {
	n := 0
	for _, c := range r.Cells {
		if c.Kind != Empty {
			n++
		}
	}
	return n
}

// At returns a cell, which is empty past the end of the row.
func (r Row) At(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

// Repeats reports whether two rows have the same texts.
func (r Row) Repeats(other Row) bool {
	return slices.EqualFunc(r.Cells, other.Cells, func(a, b Cell) bool { return a.Text == b.Text })
}

// Clone returns a row that outlives the next one. It copies the texts, as each can be a slice of a far longer line.
func (r Row) Clone() Row {
	r.Cells = slices.Clone(r.Cells)
	for i, cell := range r.Cells {
		r.Cells[i].Text = strings.Clone(cell.Text)
	}
	return r
}

// Head returns the first n rows, or those before an error. Of very long rows it returns fewer.
func Head(rows Rows, n int) ([]Row, error) {
	var head []Row
	size := 0
	err := rows(func(row Row) error {
		head = append(head, row.Clone())
		for _, cell := range row.Cells {
			size += len(cell.Text)
		}
		if len(head) == n || size > MaxCellBytes {
			return ErrEnough
		}
		return nil
	})
	if errors.Is(err, ErrEnough) {
		return head, nil
	}
	return head, err
}

// UntypedCell is a text that does not say what it holds, with its spaces. It is empty if the text is.
func UntypedCell(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Text: text, Kind: Untyped}
}

func trimmed(text string, kind Kind) Cell {
	bare := strings.TrimSpace(text)
	if bare == "" {
		return Cell{}
	}
	return Cell{Text: bare, Kind: kind, Padded: len(bare) != len(text)}
}

// Excerpt quotes the start of a value for a message.
func Excerpt(text string) string {
	const longest = 40
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("%.*q…", longest, text)
	}
	return fmt.Sprintf("%q", text)
}

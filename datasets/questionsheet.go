package datasets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// headerSearch is how many rows from the top may hold the header.
const headerSearch = 30

// findHeader returns the row that names the most known columns, and how many it names.
func (v vocabulary) findHeader(rows grid.Rows) (header grid.Row, known int) {
	head, _ := grid.Head(rows, headerSearch) // an error comes again when the rows are read
	for i, row := range head {
		n := 0
		for _, cell := range row.Cells {
			if _, ok := v[headerKey(cell.Text)]; ok || layoutHeaders[headerKey(cell.Text)] {
				n++
			}
		}
		if i == 0 || n > known {
			header = row
			known = n
		}
	}
	return header, known
}

// separator returns the one under which the header makes the most sense.
// A lone column has none, so its questions may hold bare commas.
func (v vocabulary) separator(file grid.TextFile) byte {
	best := byte(grid.NoSeparator)
	bestKnown := 0
	bestWidth := 1
	for _, candidate := range []byte(string(grid.NoSeparator) + grid.Separators) {
		header, known := v.findHeader(delimited(file, candidate))
		if known > bestKnown || known == bestKnown && len(header.Cells) > bestWidth {
			best = candidate
			bestKnown = known
			bestWidth = len(header.Cells)
		}
	}
	return best
}

// pickSheet returns the rows of the visible sheet whose header names the most known columns.
func (f *questionFile) pickSheet(book *grid.Workbook) grid.Rows {
	rows := func(func(grid.Row) error) error { return nil }
	name, bestKnown := "", -1
	for _, sheet := range book.Sheets {
		candidate := book.Rows(sheet, grid.Shown)
		_, known := f.vocabulary.findHeader(candidate)
		if known > bestKnown && !sheet.Hidden {
			rows = candidate
			name = sheet.Name
			bestKnown = known
		}
	}
	if len(book.Sheets) > 1 {
		f.notes = append(f.notes, fmt.Sprintf("Of the workbook's %d sheets, only %q was read.", len(book.Sheets), name))
	}
	return rows
}

// underHeader names the cells of the rows below the header.
func (f *questionFile) underHeader(rows grid.Rows) grid.Records {
	return func(visit func(grid.Record) error) error {
		header, _ := f.vocabulary.findHeader(rows)
		return rows(func(row grid.Row) error {
			if row.Number <= header.Number || isFence(row) || row.Repeats(header) {
				return nil
			}
			if row.Stray {
				f.stray = append(f.stray, fmt.Sprint(row.Number))
			}
			return visitNamed(row, header, visit)
		})
	}
}

func visitNamed(row, header grid.Row, visit func(grid.Record) error) error {
	record := grid.Record{Number: row.Number, Fields: make([]grid.Field, 0, header.Filled())}
	for i := range max(len(row.Cells), len(header.Cells)) {
		name := header.At(i).Text
		cell := row.At(i)
		if name == "" && cell.Kind == grid.Empty {
			continue
		}
		// Left alone, the start of a query that was split at its comma would be graded as the whole.
		if cell.Kind == grid.Untyped && !slices.ContainsFunc(header.Cells[min(i, len(header.Cells)):], grid.Cell.IsFilled) {
			return fmt.Errorf("line %d, column %d: %s has no header above it: "+
				"put quotes around a value that holds the separator", row.Number, i+1, grid.Excerpt(cell.Text))
		}
		if name == "" {
			name = fmt.Sprintf("column %d", i+1)
		}
		record.Fields = append(record.Fields, grid.Field{Name: name, Cell: cell})
	}
	return visit(record)
}

func isFence(row grid.Row) bool {
	return len(row.Cells) == 1 && strings.TrimSpace(row.Cells[0].Text) == "```"
}

package grid

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

// merge is a cell that spans rows. A sheet stores its value in the first of them only.
type merge struct{ column, first, last int }

type filledMerge struct {
	merge
	cell Cell
}

var mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+):([A-Z]+\d+)`)

// merges returns a sheet's merged cells from the top down. They are listed after
// the rows, so this skims the tags rather than parse the whole sheet twice.
func (w *Workbook) merges(sheet Sheet) ([]merge, error) {
	if found, known := w.merged[sheet]; known {
		return found, nil
	}
	part, err := w.archive.Open(sheet.part)
	if err != nil {
		return nil, damaged(err)
	}
	defer part.Close()
	var found []merge
	untagged := 0 // bytes since the last tag
	for tags := bufio.NewReader(part); !errors.Is(err, io.EOF); {
		var tag []byte
		tag, err = tags.ReadSlice('<')
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, damaged(err)
		}
		untagged += len(tag)
		if untagged > MaxRowBytes {
			return nil, ErrLongCell
		}
		if err == nil {
			untagged = 0
		}
		if !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		if corners := mergeTag.FindSubmatch(tag); corners != nil {
			column, first, _ := excelize.CellNameToCoordinates(string(corners[1]))
			_, last, _ := excelize.CellNameToCoordinates(string(corners[2]))
			if column > 0 && last > first {
				found = append(found, merge{column: column - 1, first: first, last: last})
				if err := w.countListed(); err != nil {
					return nil, err
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b merge) int { return a.first - b.first })
	w.merged[sheet] = found
	return found, nil
}

// HasMergedRows reports whether a sheet that has been read has a cell that spans rows.
func (w *Workbook) HasMergedRows(sheet Sheet) bool { return len(w.merged[sheet]) > 0 }

// merger repeats the value of a merged cell in the rows that it spans.
type merger struct {
	ahead []merge
	open  map[int]filledMerge // by column
}

func (m *merger) fill(row *Row) {
	for ; len(m.ahead) > 0 && m.ahead[0].first <= row.Number; m.ahead = m.ahead[1:] {
		// A repeated amount would be summed twice.
		next := m.ahead[0]
		if next.first == row.Number && next.column < len(row.Cells) && !row.Cells[next.column].isAmount() {
			m.open[next.column] = filledMerge{next, row.Cells[next.column]}
		}
	}
	for column, open := range m.open {
		if open.last < row.Number {
			delete(m.open, column)
		} else {
			row.Cells = withCell(row.Cells, column, open.cell)
		}
	}
}

func (c Cell) isAmount() bool { return c.Kind == Number || c.Kind == Duration }

func withCell(cells []Cell, i int, cell Cell) []Cell {
	cells = append(cells, make([]Cell, max(0, i+1-len(cells)))...)
	cells[i] = cell
	return cells
}

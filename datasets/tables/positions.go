package tables

import (
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// positions says where the cells of one part go in the table of all parts.
type positions struct {
	table           *source
	ofCells, ofKeys []int
	taken           map[int]bool // by a cell
}

// extend finds the place of any new column. JSON names its columns only as it is read, and a file with no header never does.
func (p *positions) extend(names []string, width int, keys []string) error {
	width = max(width, len(names))
	if width > grid.MaxColumns {
		return grid.ErrTooWide
	}
	for i := len(p.ofCells); i < width; i++ {
		name := ""
		if i < len(names) {
			name = names[i]
		}
		column := p.columnFor(name, p.taken)
		p.ofCells = append(p.ofCells, column)
		p.taken[column] = true
	}
	for _, key := range keys[len(p.ofKeys):] {
		p.ofKeys = append(p.ofKeys, p.columnFor(key, nil))
	}
	return nil
}

// columnFor returns the first free column of that name, or of that name in another letter case, or else a new one.
func (p *positions) columnFor(name string, taken map[int]bool) int {
	alike := -1
	for column, known := range p.table.names {
		if known == name && !taken[column] {
			return column
		}
		if alike < 0 && strings.EqualFold(known, name) && !taken[column] {
			alike = column
		}
	}
	if alike >= 0 {
		return alike
	}
	p.table.names = append(p.table.names, name)
	return len(p.table.names) - 1
}

// arrange fills a row of the table. Where a file has a key as a column too, the file's value counts.
func (p *positions) arrange(row, cells []grid.Cell, values []string) []grid.Cell {
	row = append(row[:0], make([]grid.Cell, len(p.table.names))...)
	for i, column := range p.ofKeys {
		row[column] = grid.UntypedCell(values[i])
	}
	for i, cell := range cells {
		if cell.Kind != grid.Empty {
			row[p.ofCells[i]] = cell
		}
	}
	return row
}

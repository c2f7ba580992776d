package tables

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// sampleRows is how many rows from the top decide the separator and the header.
const sampleRows = 100

// chooseSeparator returns the separator that makes the top of the file most like a table.
func chooseSeparator(file grid.TextFile, syntax grid.Syntax, opts Options) byte {
	if len(opts.Separator) == 1 {
		return opts.Separator[0]
	} else if opts.Separator != "" {
		return '\t'
	}
	best := byte(',')
	bestScore := []int{0}
	for _, separator := range []byte(grid.Separators) {
		syntax.Separator = separator
		head, err := grid.Head(syntax.Rows(file), sampleRows) // an error comes again when the rows are read
		score := regularity(head)
		if score == nil && errors.Is(err, grid.ErrTooWide) { // else the file would pass for one of a single column
			score = []int{1}
		}
		if slices.Compare(score, bestScore) > 0 {
			best = separator
			bestScore = score
		}
	}
	return best
}

// regularity counts the rows of the commonest width, then gives that width.
// It is zero if the rows look like one column in which the separator merely occurs.
func regularity(rows []grid.Row) []int {
	counts := map[int]int{}
	width := 0
	for _, row := range rows {
		if n := len(row.Cells); n > 1 {
			counts[n]++
			if counts[n] > counts[width] || counts[n] == counts[width] && n > width {
				width = n
			}
		}
	}
	if width == 0 {
		return nil
	}
	count := counts[width]
	first := slices.IndexFunc(rows, func(row grid.Row) bool { return len(row.Cells) == width })
	if first > 0 && 2*count <= len(rows) && (count < 2 || first+count < len(rows)-maxFooterRows) {
		return nil
	}
	if isLabels(rows[first]) {
		count += 2
	}
	return []int{count, width}
}

// isValue reports whether a cell is a number or a date, and so no name.
func isValue(cell grid.Cell) bool {
	var p profile
	p.add(&cell, 0)
	return p.numbers.seen.count+p.moments.seen.count > 0
}

// isLabels reports whether a row could name columns. Years and months often do, after a first name.
func isLabels(row grid.Row) bool {
	named := false
	for _, cell := range row.Cells {
		isYear := len(cell.Text) == 4 && cell.Text >= "1900" && cell.Text <= "2100"
		if !isValue(cell) {
			named = named || cell.Kind != grid.Empty
		} else if !isYear || !named {
			return false
		}
	}
	return true
}

// findHeader returns the index of the header: the first row, unless narrower
// rows lead up to a row of names as wide as the table.
func findHeader(rows []grid.Row) int {
	span := 0
	for _, row := range rows {
		span = max(span, row.Filled())
	}
	above := rows[0].Filled()
	for i := 1; i < len(rows) && above < span; i++ {
		row := rows[i]
		filled := rows[i].Filled()
		isTitle := above == 1 && (row.AfterGap || len(rows[i-1].Cells) == 1 && span > 2)
		isPreamble := row.AfterGap || 2*above <= span && !isCorner(rows[i-1], span)
		if filled > above && 2*filled > span && (isTitle || isPreamble && isLabels(row)) {
			return i
		}
		if filled > 2 && !isLabels(row) {
			break // data
		}
		above = max(above, filled)
	}
	return 0
}

// isCorner reports whether a row is a header that lacks only the name of its first column.
func isCorner(row grid.Row, span int) bool {
	return row.Cells[0].Kind == grid.Empty && row.Filled() == span-1
}

// checkTitle stops if the rows above the header may be a table themselves, and so more than a title.
func checkTitle(rows []grid.Row, header int, unit string) error {
	above, below := rows[:header], rows[header+1:]
	last := above[header-1]
	isMarkedOff := rows[header].AfterGap || standsOut(rows[header], below)
	if start := tableAmong(above); start >= 0 {
		return twoHeaders(above[start], rows[header], unit)
	}
	if !isMarkedOff && header > 1 && !last.AfterGap && (last.Filled() > 1 || header > len(below)) {
		return twoHeaders(above[0], rows[header], unit)
	}
	return nil
}

func twoHeaders(first, second grid.Row, unit string) error {
	return option.Errorf("the column names may be in %s %d (%s) or in %[1]s %[4]d (%s), and the rows between them may be data: "+
		"pass %[6]s %[2]d or %[6]s %[4]d, or save each table by itself",
		unit, first.Number, excerpt(first), second.Number, excerpt(second), option.Flag("header-row"))
}

// tableAmong returns where some rows have a header with data below it, or -1. A list of labels and values is no table.
func tableAmong(rows []grid.Row) int {
	for start, row := range rows {
		end := start + 1
		for end < len(rows) && !rows[end].AfterGap {
			end++
		}
		data := rows[start+1 : end]
		isFirst := start == 0 || row.AfterGap || rows[start-1].Filled() < row.Filled()
		isLabelled := strings.HasSuffix(row.Cells[firstFilled(row)].Text, ":")
		if isFirst && !isLabelled && len(data)*row.Filled() > 2 && isLabels(row) && standsOut(row, data) {
			return start
		}
	}
	return -1
}

// standsOut reports whether a row has a word over a column of numbers or dates, which a row of data would not.
func standsOut(row grid.Row, below []grid.Row) bool {
	for i, cell := range row.Cells {
		if cell.Kind != grid.Empty && !isValue(cell) && !isMissing(cell) && holdsValues(below, i) {
			return true
		}
	}
	return false
}

// mayRecur reports whether a row of data could be the same as the header: it has no words, or one is also a value below.
func mayRecur(header grid.Row, below []grid.Row) bool {
	words := false
	for i, cell := range header.Cells {
		if cell.Kind == grid.Empty || isValue(cell) {
			continue
		}
		words = true
		if slices.ContainsFunc(below, func(row grid.Row) bool { return row.At(i).Text == cell.Text }) {
			return true
		}
	}
	return !words
}

// checkHeader stops at a header that is likely data, and at a second header row below it.
// Either would load without complaint, as a table that lacks a row or whose columns are all text.
func checkHeader(header grid.Row, below []grid.Row, unit string) error {
	if err := checkNotData(header, below, unit); err != nil {
		return err
	}
	if len(below) < 2 || slices.ContainsFunc(below[0].Cells, isValue) {
		return nil
	}
	second := below[0]
	words := 0
	typed := 0
	for i := range header.Cells {
		if holdsValues(below[1:], i) {
			typed++
			if cell := second.At(i); cell.Kind != grid.Empty && !isMissing(cell) {
				words++
			}
		}
	}
	if words > 1 || words == 1 && (typed > 1 || second.Filled() < header.Filled()) {
		return option.Errorf("%s %d has words where later rows have numbers or dates (%s): "+
			"pass %s %[2]d if it holds units, %[5]s %[2]d if it holds the column names, or %[5]s %[6]d if it is data",
			unit, second.Number, excerpt(second), option.Flag("skip-rows"), option.Flag("header-row"), header.Number)
	}
	return nil
}

func checkNotData(header grid.Row, below []grid.Row, unit string) error {
	if !looksLikeData(header, below) {
		return nil
	}
	return option.Errorf("%s %d looks like data, not column names (%s): pass %s, or %s %[2]d if these are the names",
		unit, header.Number, excerpt(header), option.Flag("no-header"), option.Flag("header-row"))
}

// looksLikeData reports whether every column of numbers or dates has one for its name too.
func looksLikeData(header grid.Row, below []grid.Row) bool {
	values := 0
	for i, cell := range header.Cells {
		if isValue(cell) {
			values++
		} else if cell.Kind != grid.Empty && holdsValues(below, i) {
			return false
		}
	}
	if values == 1 && len(below) > 0 && isLabels(header) { // one year, unless more follow below it
		i := slices.IndexFunc(header.Cells, isValue)
		return isLabels(below[0]) && isValue(below[0].At(i))
	}
	return values > 0 && !isLabels(header)
}

func holdsValues(rows []grid.Row, column int) bool {
	found := false
	for _, row := range rows {
		if cell := row.At(column); isValue(cell) {
			found = true
		} else if cell.Kind != grid.Empty && !isMissing(cell) {
			return false
		}
	}
	return found
}

func excerpt(row grid.Row) string {
	var texts []string
	for _, cell := range row.Cells {
		if cell.Kind != grid.Empty {
			texts = append(texts, cell.Text)
		}
	}
	return grid.Excerpt(strings.Join(texts, ", "))
}

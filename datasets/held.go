package datasets

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
)

// maxFileCells bounds a file that is held whole, as a cell takes room even if it is empty.
const maxFileCells = 5_000_000

// held counts what a file of questions comes to in memory, which its bytes do not tell.
type held struct{ bytes, cells, items, resultCells int }

func (h *held) check() error {
	const cellsPerItem = 4 // the room of a tag, a parameter or a result
	if max(h.cells, cellsPerItem*h.items, h.resultCells) > maxFileCells {
		return grid.Limitf("more than the limit of %s cells and items of lists: split it, or remove the columns not needed",
			humanize.Comma(maxFileCells))
	}
	return nil
}

// checkExpanded bounds the text that was read from a file, as a workbook can use one long text in every cell.
func checkExpanded(bytes int, limit int64) error {
	if int64(bytes) > limit {
		return grid.Limitf("its text expands past the limit of %s", humanize.Bytes(uint64(limit)))
	}
	return nil
}

func spellsList(cell grid.Cell) bool {
	text := strings.TrimSpace(cell.Text)
	return strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{")
}

// countCells counts a record's cells, and the items of the lists and objects that they spell.
func (h *held) countCells(record grid.Record) error {
	for _, field := range record.Fields {
		h.cells++
		h.bytes += len(field.Name) + len(field.Text)
		if text := field.Text; spellsList(field.Cell) {
			h.cells += max(strings.Count(text, ","), strings.Count(text, "[")+strings.Count(text, "{"))
		}
	}
	return h.check()
}

// countItems counts the pieces of a text that its column will split.
func (h *held) countItems(c column, cell grid.Cell) error {
	isSplit := c == colTags || c == colParameters || c == colExpectedResult || c == colActualResult
	if isSplit && !spellsList(cell) {
		for _, separator := range []string{",", ";", "|", "\n"} {
			h.items += strings.Count(cell.Text, separator)
		}
	}
	return h.check()
}

// countResults is for records that leave out their NULLs, and so come to more cells than they spell.
func (h *held) countResults(q Question) error {
	for _, rows := range q.results() {
		h.items++
		h.resultCells += len(rows.Rows) * rows.Width()
	}
	return h.check()
}

package datasets

import (
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/internal/grid"
)

// maxFileCells bounds a file that is held whole, as a cell takes room even if it is empty.
const maxFileCells = 5_000_000

// held counts what a file of questions comes to in memory, which its bytes do not tell.
type held struct{ cells, items, resultCells int }

func (h *held) check() error {
	const cellsPerItem = 4 // the room of a tag, a parameter or a result
	if max(h.cells, cellsPerItem*h.items, h.resultCells) > maxFileCells {
		return grid.Limitf("more than the limit of %s cells and items of lists: split it, or remove the columns not needed",
			humanize.Comma(maxFileCells))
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

package diagnose

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// namedItems is how many columns, rows or cells a sentence names.
const namedItems = 4

func number(n int64) string { return humanize.Comma(n) }

// agree picks the word for one or for several.
func agree(n int64, one, several string) string { return english.PluralWord(int(n), one, several) }

func list(items []string) string {
	if len(items) > namedItems+1 {
		items = append(slices.Clip(items[:namedItems]), fmt.Sprint(len(items)-namedItems, " more"))
	}
	return english.WordSeries(items, "and")
}

// longest is how many characters of a cell a sentence shows.
const longest = 60

// show writes a cell for a sentence.
func show(cell result.Cell, column result.Column) string {
	text := phrase.Cut(cell.Text, longest)
	switch {
	case cell.Null:
		return "NULL"
	case column.Kind() == result.Text:
		return strconv.Quote(text)
	case column.Kind() == result.Float:
		return strconv.FormatFloat(match.Float(cell), 'g', 12, 64)
	}
	return text
}

func showRow(row []result.Cell, columns []result.Column) string {
	if len(row) == 1 {
		return show(row[0], columns[0])
	}
	cells := match.Each(min(len(row), namedItems), ", ", func(i int) string { return show(row[i], columns[i]) })
	if len(row) > namedItems {
		cells += ", …"
	}
	return "(" + cells + ")"
}

// examples ends a sentence with all of a few rows, or the first of many.
func examples(sample *result.Table, total int64) string {
	rows := lists.Times(min(len(sample.Rows), 3), func(r int) string { return showRow(sample.Rows[r], sample.Columns) })
	if total > int64(len(rows)) {
		return ", such as " + rows[0]
	}
	return ": " + list(rows)
}

package tables

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// maxFooterRows is how many rows at the end may be totals or remarks.
const maxFooterRows = 5

var (
	totalLabel = regexp.MustCompile(`^(?i)((grand |sub)?totals?|sum|totaal|summe|gesamt):?$`)
	rowCount   = regexp.MustCompile("^(?i)(\\(\\d+ rows?( affected)?\\)|\\d+ rows? selected\\.?|```)$")
	// remarkShape is a footnote's mark, a label and a colon, words with which reports end, or a sentence.
	remarkShape = regexp.MustCompile(`^(?i)([*#©†]|[\pL ]+:( |$)|end of |page \d|` +
		`(exported|generated|printed|downloaded|extracted|created|updated) (on|at|by|from|\d)|(\S+ ){4,}\S+\.$)`)
)

// firstFilled returns the position of a row's first value.
func firstFilled(row grid.Row) int { return slices.IndexFunc(row.Cells, grid.Cell.IsFilled) }

// mayBeFooter reports whether a row looks like a total, or like a remark that stands apart from the data.
func (s *sheet) mayBeFooter(row grid.Row, inFooter bool) bool {
	cells := withoutEmptyEnd(row.Cells)[firstFilled(row):]
	label := cells[0].Text
	apart := row.AfterGap || inFooter
	if len(cells) == 2 && apart && len(s.names) > 3 && !isValue(cells[0]) {
		return true // such as "Exported by:", and who
	}
	if len(cells) > 1 {
		couldBeTotal := len(label) <= len("grand totals:") && label[0] >= 'A' && totalLabel.MatchString(label)
		isWords := func(c grid.Cell) bool { return c.Kind != grid.Empty && !isValue(c) }
		return couldBeTotal && !slices.ContainsFunc(cells[1:], isWords)
	}
	if len(s.names) < 2 {
		return (label[0] == '(' || label[0] == '`') && rowCount.MatchString(label)
	}
	apart = apart || s.separator != 0 && len(row.Cells) == 1 && len(s.names) > 2
	return rowCount.MatchString(label) || totalLabel.MatchString(label) || apart && !isValue(cells[0])
}

// checkFooter stops at a last row that is not shown to be no data. Leaving it out could lose a row, and
// loading it could count every amount twice.
func (s *sheet) checkFooter(footer []grid.Row) error {
	ended := false // what follows a true total is no data
	for _, row := range footer {
		column := firstFilled(row)
		label := row.Cells[column].Text
		doubt := "stands apart like a remark, but may be data"
		switch {
		case totalLabel.MatchString(label) && slices.ContainsFunc(row.Cells, isValue):
			isTotal, err := addsUp(row, s.rowsBefore(footer[0]))
			if err != nil {
				return err
			}
			if isTotal {
				ended = true
				continue
			}
			doubt = "is named like a total, but its figures are not the sums of the rows above"
		case ended, rowCount.MatchString(label), s.isRemark(label, column, footer[0]):
			continue
		}
		return option.Errorf("%s %d (%s) %s: pass %s if it is data, or %s if it is not",
			s.unit, row.Number, excerpt(row), doubt, option.Flag("keep-footer"), option.Flag("drop-footer"))
	}
	return nil
}

// rowsBefore reads the rows between the header and the footer again, which spares adding up files that have no total.
func (s *sheet) rowsBefore(footer grid.Row) grid.Rows {
	return without(s.all, func(row grid.Row) bool {
		return row.Number <= s.header.Number || s.isRepeat(row) || row.Number >= footer.Number
	})
}

// isRemark reports whether a text cannot be a value of its column, going by the first rows.
func (s *sheet) isRemark(text string, column int, footer grid.Row) bool {
	data := slices.DeleteFunc(slices.Clone(s.sample), func(row grid.Row) bool { return row.Number >= footer.Number })
	if holdsValues(data, column) && (strings.Contains(text, " ") || !strings.ContainsAny(text, "0123456789")) {
		return !isMissing(grid.Cell{Text: text}) // words among numbers or dates, and no code such as A17
	}
	isAlike := func(row grid.Row) bool { return remarkShape.MatchString(row.At(column).Text) }
	return remarkShape.MatchString(text) && !slices.ContainsFunc(data, isAlike)
}

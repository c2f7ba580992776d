package tables

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// sheet picks the data out of the rows of a worksheet or a delimited file.
type sheet struct {
	*source
	all         grid.Rows
	header      grid.Row   // numbered 0 if there is none
	width       int        // cells that a delimited row may have
	sample      []grid.Row // the first rows below the header, without its repeats
	keepFooter  bool
	dropFooter  bool // it has been checked, or needs no check
	dropRepeats bool
}

// newSheet finds the header. If a program has written the rows, it is the first, and there is no footer.
func newSheet(rows grid.Rows, unit string, opts Options, written bool) (*source, error) {
	s := &sheet{source: &source{unit: unit}, keepFooter: opts.KeepFooter || written, dropFooter: opts.DropFooter}
	s.all = without(rows, func(row grid.Row) bool {
		return row.Number < opts.HeaderRow || slices.Contains(opts.SkipRows, row.Number)
	})
	s.rows = s.data
	head, err := grid.Head(s.all, sampleRows)
	switch {
	case err != nil:
		return nil, err
	case opts.HeaderRow > 0 && (len(head) == 0 || head[0].Number != opts.HeaderRow):
		return nil, option.Errorf("%s %d: that %s is empty", option.Flag("header-row"), opts.HeaderRow, unit)
	case len(head) == 0:
		return nil, errEmpty
	case opts.NoHeader:
		s.width = len(head[0].Cells)
		s.sample = head
		return s.source, nil
	case opts.HeaderRow > 0:
		s.setHeader(head, written)
		return s.source, nil
	case written:
		s.setHeader(head, written)
		return s.source, checkNotData(head[0], head[1:], unit)
	}
	i := findHeader(head)
	s.setHeader(head[i:], written)
	if i > 0 {
		if err := checkTitle(head, i, unit); err != nil {
			return nil, err
		}
		title := excerpt(head[0])
		if i > 1 {
			title += " and " + english.Plural(i-1, "more "+unit, "")
		}
		const note = "The column names are in %s %d; the title above it (%s) is left out. --header-row picks another."
		s.notes = []string{fmt.Sprintf(note, unit, s.header.Number, title)}
	}
	return s.source, checkHeader(head[i], head[i+1:], unit)
}

func without(rows grid.Rows, isLeftOut func(grid.Row) bool) grid.Rows {
	return func(visit func(grid.Row) error) error {
		return rows(func(row grid.Row) error {
			if isLeftOut(row) {
				return nil
			}
			return visit(row)
		})
	}
}

// setHeader takes the first rows of the table, from its header on.
func (s *sheet) setHeader(rows []grid.Row, written bool) {
	s.header = rows[0]
	s.width = len(s.header.Cells)
	for _, cell := range withoutEmptyEnd(s.header.Cells) {
		s.names = append(s.names, cell.Text)
	}
	s.sample = slices.DeleteFunc(slices.Clone(rows), s.header.Repeats)
	s.dropRepeats = len(s.names) > 1 && (standsOut(s.header, s.sample) || !written && !mayRecur(s.header, s.sample))
}

// isRepeat reports whether a row is the header again, as in files that were joined, and so no data.
func (s *sheet) isRepeat(row grid.Row) bool { return s.dropRepeats && row.Repeats(s.header) }

func withoutEmptyEnd(cells []grid.Cell) []grid.Cell {
	for len(cells) > 0 && cells[len(cells)-1].Kind == grid.Empty {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// data visits the rows below the header. Rows that may be a footer wait until data follows them.
func (s *sheet) data(visit func(grid.Row) error) error {
	var waiting []grid.Row
	var short, repeats, gaps, escaped tally
	emit := func(row grid.Row) error {
		if s.separator != 0 && len(row.Cells) < len(s.names) {
			short.add(row.Number, "")
		}
		if row.Escaped {
			escaped.add(row.Number, "")
		}
		if row.AfterGap {
			gaps.add(row.Number-1, "")
		}
		row.Cells = withoutEmptyEnd(row.Cells)
		if err := s.checkWidth(row); err != nil {
			return err
		}
		return visit(row)
	}
	err := s.all(func(row grid.Row) error {
		if row.Number <= s.header.Number {
			return nil
		}
		if s.isRepeat(row) {
			repeats.add(row.Number, "")
			return nil
		}
		footer := !s.keepFooter && s.mayBeFooter(row, len(waiting) > 0)
		for len(waiting) > 0 && (!footer || len(waiting) == maxFooterRows) {
			if err := emit(waiting[0]); err != nil {
				return err
			}
			waiting = slices.Delete(waiting, 0, 1)
		}
		if !footer {
			return emit(row)
		}
		waiting = append(waiting, row.Clone())
		return nil
	})
	if err == nil && !s.dropFooter {
		err = s.checkFooter(waiting)
		s.dropFooter = err == nil
	}
	s.rowNotes = s.describe(short, repeats, gaps, escaped, waiting)
	return err
}

func (s *sheet) describe(short, repeats, gaps, escaped tally, footer []grid.Row) []string {
	var notes []string
	note := func(rows tally, what string) {
		if rows.count > 0 {
			notes = append(notes, fmt.Sprintf("%s (%s).", what, rows.where(s.place)))
		}
	}
	note(short, "Rows with fewer cells than the header end in NULL")
	note(repeats, "Repeats of the header are left out")
	note(gaps, "Empty rows are left out")
	note(escaped, `Inside quotes, \" is read as " and \\ as \, as Spark writes them`)
	for _, row := range footer {
		const footerNote = "The footer in %s %d (%s) is left out. --keep-footer loads it."
		notes = append(notes, fmt.Sprintf(footerNote, s.unit, row.Number, excerpt(row)))
	}
	return notes
}

func (s *sheet) checkWidth(row grid.Row) error {
	if s.separator == 0 || len(row.Cells) <= s.width {
		return nil
	}
	return grid.Misquotedf("line %d, column %d: %s is past the table's %d columns: "+
		"put quotes around a value that holds the separator, or set %s or %s",
		row.Number, len(row.Cells), grid.Excerpt(row.Cells[len(row.Cells)-1].Text), s.width,
		option.Flag("separator"), option.Flag("header-row"))
}

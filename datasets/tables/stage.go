package tables

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/assay-eval/assay/datasets/grid"
)

// source is a table in a file whose columns have no types yet.
type source struct {
	rows      grid.Rows // the data rows
	names     []string  // may grow, or fall short, as rows are read
	notes     []string  // on the layout
	rowNotes  []string  // from the last reading of rows
	unit      string    // "line" or "row"
	separator byte      // 0 unless the file is delimited text
	textDates bool      // the format has no dates of its own, so text may spell them

	locate func(number int) string // if a row's number is not its place in one file
}

// place says where a row is, for a message.
func (s *source) place(number int) string {
	if s.locate != nil {
		return s.locate(number)
	}
	return fmt.Sprint(s.unit, " ", number)
}

// stage reads the source once to learn its types, copying it on the way. Only if some
// value must be respelled, or the columns turn out to differ, is it read a second time.
func (s Stager) stage(ctx context.Context, name string, src *source) error {
	table := Table{Name: name}
	var profiles []*profile
	var widened bool
	err := s.spooled(&table, func(w *spool) (err error) {
		profiles, widened, err = survey(ctx, src, w)
		return err
	})
	if err != nil {
		return err
	}
	plans, notes, err := planColumns(src, profiles, s.Options)
	if err != nil {
		return err
	}
	if widened || len(plans) != len(profiles) || slices.ContainsFunc(plans, func(p plan) bool { return p.respell != nil }) {
		if err := s.spooled(&table, func(w *spool) error { return rewrite(ctx, src, plans, w) }); err != nil {
			return err
		}
	}
	for _, p := range plans {
		table.Columns = append(table.Columns, p.Column)
	}
	table.Notes = slices.Concat(src.notes, src.rowNotes, notes)
	if table.Rows == 0 {
		table.Notes = append(table.Notes, "There are no rows to tell types from, so every column is text.")
	}
	return s.Staged(table)
}

func survey(ctx context.Context, src *source, w *spool) (profiles []*profile, widened bool, err error) {
	widen := func(width int) error {
		if width > grid.MaxColumns {
			return grid.ErrTooWide
		}
		for len(profiles) < width {
			profiles = append(profiles, &profile{})
			widened = w.rows > 0
		}
		return nil
	}
	err = src.rows(func(row grid.Row) error {
		if err := widen(max(len(row.Cells), len(src.names))); err != nil {
			return err
		}
		for i, p := range profiles {
			cell := row.At(i)
			p.add(&cell, row.Number)
			w.cell(cell)
		}
		return w.endRow(ctx)
	})
	if err == nil {
		err = widen(len(src.names))
	}
	return profiles, widened, err
}

func rewrite(ctx context.Context, src *source, plans []plan, w *spool) error {
	return src.rows(func(row grid.Row) error {
		for i := range plans {
			cell := row.At(plans[i].index)
			if plans[i].respell == nil {
				cell.Text = norm.NFC.String(cell.Text)
			} else if cell.Kind != grid.Empty {
				cell = plans[i].respell(cell)
			}
			w.cell(cell)
		}
		return w.endRow(ctx)
	})
}

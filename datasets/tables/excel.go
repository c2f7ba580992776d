package tables

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/datasets/grid"
)

// Excel stages each visible sheet that has something in it.
func (s Stager) Excel(ctx context.Context, path string) error {
	book, err := grid.OpenWorkbook(path, s.workbookLimits())
	if err != nil {
		return err
	}
	defer book.Close()
	sheets := s.sheetsWithData(book)
	if len(sheets) == 0 {
		return errEmpty
	}
	for _, sheet := range sheets {
		name := sheet.Name
		if len(sheets) == 1 {
			name = ""
		}
		src, err := s.openSheet(book, sheet)
		if err == nil {
			err = s.stage(ctx, name, src)
		}
		if err != nil {
			return fmt.Errorf("sheet %q: %w", sheet.Name, err)
		}
	}
	return nil
}

func (s Stager) sheetsWithData(book *grid.Workbook) []grid.Sheet {
	var sheets []grid.Sheet
	for _, sheet := range book.Sheets {
		if sheet.Hidden {
			s.Skipped(sheet.Name, "the sheet is hidden")
		} else if head, err := grid.Head(book.Rows(sheet, grid.Stored), 1); len(head) == 0 && err == nil {
			s.Skipped(sheet.Name, "the sheet is empty")
		} else {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

func (s Stager) openSheet(book *grid.Workbook, sheet grid.Sheet) (*source, error) {
	src, err := newSheet(book.Rows(sheet, grid.Stored), "row", s.Options, false)
	if err != nil {
		return nil, err
	}
	if book.HasMergedRows(sheet) {
		const note = "A cell merged over several rows gives its text or date to each of them, and a number only to the first."
		src.notes = append(src.notes, note)
	}
	return src, nil
}

// workbookLimits leave most of the memory to DuckDB, which fills a table while the workbook is open.
func (s Stager) workbookLimits() grid.WorkbookLimits {
	const unzipped = 4_000_000_000
	return grid.WorkbookLimits{Whole: unzipped, Texts: s.MaxMemory / 4}
}

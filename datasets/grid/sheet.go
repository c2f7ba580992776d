package grid

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Numbers says how a sheet's numbers are spelled. Dates are ISO either way.
type Numbers bool

// The spellings.
const (
	Stored Numbers = false // 0.125
	Shown  Numbers = true  // 12.5%
)

type sheetRow struct {
	Number int         `xml:"r,attr"`
	Cells  []sheetCell `xml:"c"`
}

type sheetCell struct {
	Name    string    `xml:"r,attr"`
	Style   int       `xml:"s,attr"`
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
	Inline  richText  `xml:"is"`
}

// Rows returns the rows of a sheet.
func (w *Workbook) Rows(sheet Sheet, numbers Numbers) Rows {
	return func(visit func(Row) error) error {
		merges, err := w.merges(sheet)
		if err != nil {
			return err
		}
		var row Row
		lastFilled := 0
		merged := merger{ahead: merges, open: map[int]filledMerge{}}
		return w.walk(sheet.part, visitors{"sheetData>row": func(decode func(any) error) (err error) {
			stored := sheetRow{Number: row.Number + 1}
			if err := decode(&stored); err != nil {
				return fmt.Errorf("row %d: %w", stored.Number, err)
			}
			row.Number = stored.Number
			row.AfterGap = stored.Number > lastFilled+1
			row.Cells, err = w.cells(row.Cells[:0], stored, numbers)
			if err != nil || len(row.Cells) == 0 {
				return err
			}
			lastFilled = row.Number
			merged.fill(&row)
			if err := checkCells(row); err != nil {
				return err
			}
			return visit(row)
		}})
	}
}

// checkCells measures a row with its shared and merged texts, of which its XML has only the numbers.
func checkCells(row Row) error {
	size := 0
	for i, cell := range row.Cells {
		size += len(cell.Text)
		if err := checkRow(i+1, len(cell.Text), size); err != nil {
			return fmt.Errorf("row %d, column %d: %w", row.Number, i+1, err)
		}
	}
	return nil
}

func (w *Workbook) cells(cells []Cell, row sheetRow, numbers Numbers) ([]Cell, error) {
	column := 0
	for _, stored := range row.Cells {
		column++
		if stored.Name != "" {
			var err error
			column, _, err = excelize.CellNameToCoordinates(stored.Name)
			if err != nil {
				return nil, damaged(err)
			}
		}
		cell, err := w.cell(stored, numbers)
		if err != nil {
			return nil, fmt.Errorf("row %d, column %d: %w", row.Number, column, err)
		}
		if cell.Kind != Empty {
			cells = withCell(cells, column-1, cell)
		}
	}
	return cells, nil
}

func (w *Workbook) cell(stored sheetCell, numbers Numbers) (Cell, error) {
	if stored.Type == "inlineStr" {
		return trimmed(stored.Inline.String(), Text), nil
	}
	if stored.Value == nil || *stored.Value == "" {
		if stored.Formula != nil && (stored.Value == nil || stored.Type != "str") {
			return Cell{}, errors.New("the formula has no saved result: open the workbook in a spreadsheet program and save it")
		}
		return Cell{}, nil
	}
	value := *stored.Value
	switch stored.Type {
	case "s":
		i, err := strconv.Atoi(value)
		text, found := w.shared.at(i)
		if err != nil || !found {
			return Cell{}, damaged(fmt.Errorf("no shared text %s", Excerpt(value)))
		}
		return trimmed(text, Text), nil
	case "str":
		return trimmed(richText{Plain: value}.String(), Text), nil
	case "b":
		return Cell{Text: strconv.FormatBool(value == "1" || value == "true"), Kind: Boolean}, nil
	case "e":
		return Cell{Text: value, Kind: Failed}, nil
	case "d":
		return Cell{Text: strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00"), Kind: Moment}, nil
	}
	return w.number(value, stored.Style, numbers)
}

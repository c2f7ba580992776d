package export

import (
	"archive/zip"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

const (
	// widthRows is how many rows are looked at to choose the column widths.
	widthRows = 200
	// A sheet's XML is kept under 4 GB, past which Excel needs zip headers that Go does not write.
	maxSheetXML, cellXML, xmlEscapes = 4e9, 60, 5
)

type workbook struct {
	*excelize.File
	cells  *cellWriter
	sheets int
}

func writeWorkbook(out io.Writer, tempDir string, sheets []Sheet, report *Report) (err error) {
	book := &workbook{File: excelize.NewFile(excelize.Options{TmpDir: tempDir})}
	defer func() { err = errors.Join(err, book.Close()) }()
	book.cells, err = newCellWriter(book.File)
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		report.Rows, err = book.add(sheet)
		if err != nil {
			return err
		}
	}
	report.Notes = book.cells.notes()
	// Excelize would build the whole archive in memory.
	book.SetZipWriter(func(io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(out)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 2) })
		return archive
	})
	return book.Write(io.Discard)
}

// add writes a table, on as many sheets as it takes.
func (b *workbook) add(sheet Sheet) (rows int64, err error) {
	if len(sheet.Columns) > excelize.MaxColumns {
		return 0, fault.Errorf(fault.Limit,
			"Excel holds %d columns and the result has %d: export it as CSV", excelize.MaxColumns, len(sheet.Columns))
	}
	writer := &sheetWriter{book: b, Sheet: sheet}
	for row, err := range sheet.Rows {
		if err == nil {
			err = writer.add(row)
		}
		if err != nil {
			return 0, err
		}
		rows++
	}
	if err := writer.writeWaiting(); err != nil {
		return 0, err
	}
	return rows, writer.stream.Flush()
}

type sheetWriter struct {
	Sheet
	book    *workbook
	waiting [][]result.Cell // rows held back until the widths are known
	widths  []float64
	kinds   []result.Kind
	stream  *excelize.StreamWriter
	part    int
	row     int
	xml     int64
}

func (s *sheetWriter) add(row []result.Cell) error {
	s.waiting = append(s.waiting, row)
	if s.stream == nil && len(s.waiting) < widthRows {
		return nil
	}
	return s.writeWaiting()
}

func (s *sheetWriter) writeWaiting() error {
	if s.stream == nil {
		s.measure()
		if err := s.startPart(); err != nil {
			return err
		}
	}
	for _, row := range s.waiting {
		if err := s.write(row); err != nil {
			return err
		}
	}
	s.waiting = s.waiting[:0]
	return nil
}

func (s *sheetWriter) measure() {
	const narrowest, widest, margin = 6, 60, 3
	for i, column := range s.Columns {
		width := utf8.RuneCountInString(column.Name)
		for _, row := range s.waiting {
			line, _, _ := strings.Cut(row[i].Text, "\n")
			width = max(width, utf8.RuneCountInString(line))
		}
		s.widths = append(s.widths, float64(min(max(width, narrowest), widest)+margin))
		s.kinds = append(s.kinds, column.Kind())
	}
}

func (s *sheetWriter) startPart() (err error) {
	name := s.Name
	s.part++
	if s.part > 1 {
		name = fmt.Sprint(name, " ", s.part)
		if err := s.stream.Flush(); err != nil {
			return err
		}
	}
	s.book.sheets++
	if s.book.sheets == 1 {
		err = s.book.SetSheetName(s.book.GetSheetName(0), name)
	} else {
		_, err = s.book.NewSheet(name)
	}
	if err != nil {
		return err
	}
	s.stream, err = s.book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	header := make([]any, len(s.Columns))
	for i, column := range s.Columns {
		header[i] = s.book.cells.header(column.Name)
		err = errors.Join(err, s.stream.SetColWidth(i+1, i+1, s.widths[i]))
	}
	s.row = 1
	s.xml = 0
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	return errors.Join(err, s.stream.SetPanes(frozen), s.stream.SetRow("A1", header))
}

func (s *sheetWriter) write(row []result.Cell) error {
	values := make([]any, len(row))
	text := int64(0)
	for i, cell := range row {
		values[i] = s.book.cells.value(cell, s.kinds[i])
		text += int64(len(cell.Text)) + 1
	}
	s.xml += text*xmlEscapes + int64(len(row))*cellXML
	if s.row == excelize.TotalRows || s.xml > maxSheetXML {
		if err := s.startPart(); err != nil {
			return err
		}
	}
	s.row++
	return s.stream.SetRow(fmt.Sprint("A", s.row), values)
}

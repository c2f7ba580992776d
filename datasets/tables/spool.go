package tables

import (
	"bufio"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/grid"
)

// spool writes a stager's file.
type spool struct {
	file     *os.File
	out      *bufio.Writer
	progress func(int64)
	line     []byte
	rows     int64
	longest  int

	bytes, maxBytes int64
}

// spooled runs fill on an empty file and records the size of what it wrote in table.
func (s Stager) spooled(table *Table, fill func(*spool) error) error {
	file, err := os.Create(s.File)
	if err != nil {
		return err
	}
	w := &spool{file: file, out: bufio.NewWriterSize(file, 256<<10), progress: s.Progress, maxBytes: s.MaxBytes}
	err = errors.Join(fill(w), w.out.Flush(), file.Close())
	table.Rows, table.LongestRow = w.rows, w.longest
	return err
}

func (w *spool) null() { w.line = append(w.line, ',') }

func (w *spool) value(text string) {
	if !needsQuotes(text) {
		w.line = append(append(w.line, text...), ',')
		return
	}
	w.line = append(w.line, '"')
	w.line = append(w.line, strings.ReplaceAll(text, `"`, `""`)...)
	w.line = append(w.line, '"', ',')
}

func needsQuotes(text string) bool {
	for i := range len(text) {
		if b := text[i]; b == ',' || b == '"' || b < ' ' {
			return true
		}
	}
	return text == "" || text[0] == ' ' || text[0] == "\ufeff"[0]
}

func (w *spool) endRow(ctx context.Context) error {
	w.line = append(w.line[:max(0, len(w.line)-1)], '\n')
	_, err := w.out.Write(w.line)
	w.longest = max(w.longest, len(w.line))
	w.bytes += int64(len(w.line))
	if w.maxBytes > 0 && w.bytes > w.maxBytes { // a workbook or a view can repeat one value without end
		return grid.Limitf("as text, its table is over the limit of %s: split it", humanize.Bytes(uint64(w.maxBytes)))
	}
	w.line = w.line[:0]
	const rowsBetweenChecks = 1 << 14
	w.rows++
	if w.rows%rowsBetweenChecks == 0 && err == nil {
		w.progress(w.rows)
		return ctx.Err()
	}
	return err
}

func (w *spool) cell(cell grid.Cell) {
	if cell.Kind == grid.Empty || cell.Kind == grid.Failed {
		w.null()
	} else {
		w.value(cell.Text)
	}
}

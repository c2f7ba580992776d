// Package export writes rows as CSV and Excel files. A file appears whole or not at all.
package export

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

// Target is a file to write. The ending of its name says the format: for rows, .csv or .xlsx.
type Target struct {
	Path string
	// Raw leaves out what a CSV file has only for spreadsheets: the byte order
	// mark, and the apostrophe before text that would run as a formula.
	Raw bool
}

// Report says what was written.
type Report struct {
	Path  string   `json:"path"`
	Rows  int64    `json:"rows"`
	Bytes int64    `json:"bytes"`
	Notes []string `json:"notes,omitempty"` // what had to be cut or changed
}

// Sheet is a table to write.
type Sheet struct {
	Name    string
	Columns []result.Column
	Rows    iter.Seq2[[]result.Cell, error]
}

// Row spells Go's texts, numbers and booleans as cells. Empty text is NULL.
func Row(values ...any) []result.Cell {
	row := make([]result.Cell, len(values))
	for i, value := range values {
		text := fmt.Sprint(value)
		row[i] = result.Cell{Text: text, Null: text == ""}
	}
	return row
}

// Job is one export in progress.
type Job struct {
	Target
	MaxBytes int64
	TempDir  string
}

// Format is the ending of the target's name, in lower case and without its dot.
func (t Target) Format() string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(t.Path), "."))
}

// IsCSV reports whether the target is a CSV file rather than a workbook.
func (t Target) IsCSV() bool { return t.Format() == "csv" }

// Check refuses a target that rows cannot be written to, before any work is done for it.
func (t Target) Check() error {
	if !t.IsCSV() && t.Format() != "xlsx" {
		return fault.Errorf(fault.Invalid, "cannot tell the format of %s: end its name in .csv or .xlsx", t.Path)
	}
	return t.checkFolder()
}

func (t Target) checkFolder() error {
	folder, err := os.Stat(filepath.Dir(t.Path))
	if err != nil || !folder.IsDir() {
		return fault.Errorf(fault.Invalid, "cannot write %s: there is no folder %s", t.Path, filepath.Dir(t.Path))
	}
	return nil
}

// Write writes the sheets as a workbook, or the last of them as CSV. The report counts the rows of the last.
func (j Job) Write(sheets ...Sheet) (*Report, error) {
	if err := j.Check(); err != nil {
		return nil, err
	}
	return j.draft(func(out io.Writer, folder string, report *Report) error {
		if j.IsCSV() {
			return j.writeCSV(out, sheets[len(sheets)-1], report)
		}
		return writeWorkbook(out, folder, sheets, report)
	})
}

// WriteText writes a file of any other format. write returns how many rows, or items, it has put in it.
func (j Job) WriteText(write func(io.Writer) (rows int, err error)) (*Report, error) {
	if err := j.checkFolder(); err != nil {
		return nil, err
	}
	return j.draft(func(out io.Writer, _ string, report *Report) error {
		buffered := bufio.NewWriter(out)
		rows, err := write(buffered)
		if err != nil {
			return err
		}
		report.Rows = int64(rows)
		return buffered.Flush()
	})
}

// draft has a file written in a folder of its own, and publishes it if that succeeds.
func (j Job) draft(write func(out io.Writer, folder string, report *Report) error) (*Report, error) {
	folder, err := os.MkdirTemp(j.TempDir, "export")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	file, err := os.Create(filepath.Join(folder, "draft"))
	if err != nil {
		return nil, err
	}
	out := &cappedWriter{file, j.MaxBytes, j.tooLarge()}
	report := &Report{}
	err = write(out, folder, report)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return report, j.publish(file.Name(), report)
}

func (j Job) tooLarge() error {
	return fault.Errorf(fault.Limit, "the export is over the limit of %s, so nothing was written: "+
		"select fewer rows or columns, or raise %s", humanize.Bytes(uint64(j.MaxBytes)), fault.Option("max-export"))
}

type cappedWriter struct {
	out  io.Writer
	room int64
	full error
}

func (w *cappedWriter) Write(data []byte) (int, error) {
	w.room -= int64(len(data))
	if w.room < 0 {
		return 0, w.full
	}
	return w.out.Write(data)
}

// RowsOf returns those of a sheet that has one for each item.
func RowsOf[T any](items []T, rowOf func(T) []result.Cell) iter.Seq2[[]result.Cell, error] {
	return func(yield func([]result.Cell, error) bool) {
		for _, item := range items {
			if !yield(rowOf(item), nil) {
				return
			}
		}
	}
}

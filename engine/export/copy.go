package export

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Source is a query's rows, in a DuckDB that may write to the job's TempDir.
type Source struct {
	Columns []result.Column
	From    string // has the columns c0, c1…
	Run     func(ctx context.Context, sql string) ([][]result.Cell, error)
}

// Copy has DuckDB write the rows as CSV, which is quick and takes no memory,
// where the driver would hold them all. A workbook is then made from that file.
func (j Job) Copy(ctx context.Context, source Source) (*Report, error) {
	draft := filepath.Join(j.TempDir, "draft.csv")
	defer os.Remove(draft)
	selected := make([]string, len(source.Columns))
	for i, column := range source.Columns {
		selected[i] = fmt.Sprint("c", i)
		if j.IsCSV() && j.guards(column) {
			selected[i] = guardSQL(column.TextOf(selected[i]))
		} else if column.Kind() == result.Nested {
			selected[i] = column.TextOf(selected[i])
		}
	}
	if !j.IsCSV() {
		// The first column keeps a row of one NULL from being an empty line.
		// The union adds no row. It makes DuckDB write in order on one thread, instead of buffering 200 MB to restore the order.
		source.From += " UNION ALL BY NAME SELECT '' AS first FROM repeat('', 0)"
		if _, err := j.copyTo(ctx, source, "'' AS first, "+strings.Join(selected, ", "), draft, ""); err != nil {
			return nil, err
		}
		return j.Write(Sheet{Name: "Result", Columns: source.Columns, Rows: func(yield func([]result.Cell, error) bool) {
			if err := readBack(ctx, draft, yield); err != nil {
				yield(nil, err)
			}
		}})
	}
	// Our header goes in as a prefix, since DuckDB's renames repeated names and has no byte order mark.
	header := j.header(source.Columns)
	options := ", PREFIX " + sqltext.QuoteValue(header) + ", SUFFIX '\n'"
	rows, err := j.copyTo(ctx, source, strings.Join(selected, ", "), draft, options)
	if err == nil && rows == 0 {
		err = os.Truncate(draft, int64(len(header))) // the suffix would make an empty line
	}
	if err != nil {
		return nil, err
	}
	report := &Report{Rows: rows}
	return report, j.publish(draft, report)
}

func (j Job) copyTo(ctx context.Context, source Source, selected, path, options string) (rows int64, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go j.stopPastCap(ctx, path, stop)
	count, err := source.Run(ctx, fmt.Sprintf("COPY (SELECT %s FROM %s) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE false%s)",
		selected, source.From, sqltext.QuoteValue(path), options))
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(count[0][0].Text, 10, 64)
}

func (j Job) stopPastCap(ctx context.Context, draft string, stop context.CancelCauseFunc) {
	for ctx.Err() == nil {
		if info, err := os.Stat(draft); err == nil && info.Size() > j.MaxBytes {
			stop(j.tooLarge())
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// readBack yields the cells after the first of each line. A spreadsheet has one kind of empty cell, so empty text is NULL.
func readBack(ctx context.Context, path string, yield func([]result.Cell, error) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for reader := csv.NewReader(file); ctx.Err() == nil; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		row := lists.Map(record[1:], func(text string) result.Cell { return result.Cell{Text: text, Null: text == ""} })
		if !yield(row, nil) {
			return nil
		}
	}
	return ctx.Err()
}

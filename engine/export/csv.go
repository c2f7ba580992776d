package export

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/result"
)

const (
	// formulaStarts are the characters that make a spreadsheet run a cell.
	formulaStarts = "=+-@\t\r"
	// byteOrderMark makes Excel read the file as UTF-8.
	byteOrderMark = "\ufeff"
)

// guards reports whether a column's cells could be taken for formulas. Negative numbers must stay numbers.
func (t Target) guards(column result.Column) bool {
	return !t.Raw && (column.Kind() == result.Text || column.Kind() == result.Other)
}

func guard(text string) string {
	if text != "" && strings.IndexByte(formulaStarts, text[0]) >= 0 {
		return "'" + text
	}
	return text
}

// guardSQL is guard for DuckDB's writer.
func guardSQL(text string) string {
	var starts []string
	for _, start := range formulaStarts {
		starts = append(starts, strconv.Itoa(int(start)))
	}
	return fmt.Sprintf("CASE WHEN ascii(%[1]s) IN (%[2]s) THEN '''' || %[1]s ELSE %[1]s END", text, strings.Join(starts, ", "))
}

func (t Target) header(columns []result.Column) string {
	var line strings.Builder
	if !t.Raw {
		line.WriteString(byteOrderMark)
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
		if !t.Raw {
			names[i] = guard(column.Name)
		}
	}
	_ = csv.NewWriter(&line).WriteAll([][]string{names}) // a Builder cannot fail
	return line.String()
}

func (j Job) writeCSV(out io.Writer, sheet Sheet, report *Report) error {
	buffer := bufio.NewWriter(out)
	_, _ = buffer.WriteString(j.header(sheet.Columns)) // the error comes back at Flush
	writer := csv.NewWriter(buffer)
	record := make([]string, len(sheet.Columns))
	for row, err := range sheet.Rows {
		if err != nil {
			return err
		}
		for i, cell := range row {
			record[i] = cell.Text
			if j.guards(sheet.Columns[i]) {
				record[i] = guard(cell.Text)
			}
		}
		if err := writer.Write(record); err != nil {
			return err
		}
		report.Rows++
	}
	return buffer.Flush()
}

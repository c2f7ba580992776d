package export

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"github.com/assay-eval/assay/engine/result"
)

const (
	excelDigits         = 15        // of a number
	smallestExcelNumber = 0x1p-1022 // it has no subnormal ones
)

var (
	// Excel counts a 29 February 1900, so earlier dates are off by a day.
	firstExcelDay = time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)
	// A fraction more is rounded into the year 10000, which Excel shows as ####.
	lastExcelSecond = time.Date(9999, time.December, 31, 23, 59, 59, 0, time.UTC)
)

// cellWriter gives a cell the Excel type that holds it, or makes it text, and counts what it could not keep.
type cellWriter struct {
	headerStyle, dateStyle, timeStyle, wholeStyle int

	asText, cut, replaced int
}

func newCellWriter(file *excelize.File) (*cellWriter, error) {
	var failed error
	style := func(s excelize.Style) int {
		id, err := file.NewStyle(&s)
		failed = errors.Join(failed, err)
		return id
	}
	grey := excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E8ECF1"}}
	cells := &cellWriter{
		headerStyle: style(excelize.Style{Font: &excelize.Font{Bold: true}, Fill: grey}),
		dateStyle:   style(excelize.Style{CustomNumFmt: new("yyyy-mm-dd")}),
		timeStyle:   style(excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")}),
		wholeStyle:  style(excelize.Style{CustomNumFmt: new("0")}),
	}
	return cells, failed
}

func (c *cellWriter) header(name string) any {
	return excelize.Cell{StyleID: c.headerStyle, Value: c.text(name)}
}

func (c *cellWriter) value(cell result.Cell, kind result.Kind) any {
	var typed any
	switch {
	case cell.Null:
		return nil
	case kind == result.Boolean:
		return cell.Text == "true"
	case kind.IsNumber():
		typed = c.number(cell.Text, kind)
	case kind == result.Date:
		typed = moment(cell.Text, time.DateOnly, c.dateStyle)
	case kind == result.Timestamp:
		// Excel has no time zones, so it gets the time on the workspace's clock.
		clock := cell.Text
		if zone := strings.LastIndexAny(clock, "+-"); zone > len(time.DateOnly) {
			clock = clock[:zone]
		}
		typed = moment(clock, time.DateTime, c.timeStyle)
	default:
		return c.text(cell.Text)
	}
	if typed == nil {
		c.asText++
		return cell.Text
	}
	return typed
}

func (c *cellWriter) number(text string, kind result.Kind) any {
	value, err := strconv.ParseFloat(text, 64)
	if err == nil && digits(text) > excelDigits {
		if kind != result.Float {
			return nil
		}
		// Excelize would cut the digits off, which turns 0.19999999999999998 into 0.199999999999999.
		value, err = strconv.ParseFloat(strconv.FormatFloat(value, 'e', excelDigits-1, 64), 64)
	}
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || value != 0 && math.Abs(value) < smallestExcelNumber {
		return nil
	}
	if kind == result.Integer && math.Abs(value) >= 1e11 {
		return excelize.Cell{StyleID: c.wholeStyle, Value: value} // else shown as 1E+11
	}
	return value
}

func digits(number string) int {
	if len(number) <= excelDigits {
		return len(number)
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(number, "-"), ".")
	return len(strings.TrimLeft(whole+strings.TrimRight(fraction, "0"), "0"))
}

func moment(text, layout string, style int) any {
	value, err := time.Parse(layout, text)
	if err != nil || value.Before(firstExcelDay) || value.After(lastExcelSecond) {
		return nil
	}
	return excelize.Cell{StyleID: style, Value: value}
}

// text counts what Excelize will cut or replace.
func (c *cellWriter) text(text string) string {
	if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
		c.cut++
	}
	if strings.ContainsFunc(text, notInXML) {
		c.replaced++
	}
	return text
}

func notInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
}

func (c *cellWriter) notes() (notes []string) {
	for _, note := range []struct {
		cells int
		text  string
	}{
		{c.asText, "Cells written as text, as Excel has no numbers of over 15 digits, NaN, infinity " +
			"or dates outside March 1900 to 9999: %d."},
		{c.cut, "Cells cut to Excel's 32,767 characters: %d. A CSV export keeps them whole."},
		{c.replaced, "Cells whose control characters were replaced, as Excel cannot hold them: %d. A CSV export keeps them."},
	} {
		if note.cells > 0 {
			notes = append(notes, fmt.Sprintf(note.text, note.cells))
		}
	}
	return notes
}

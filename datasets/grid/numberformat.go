package grid

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormat is how a style shows a number. Only this tells a date from a number.
type numberFormat struct {
	id         int
	code       string // empty for a built-in format
	date, time bool
	elapsed    bool // its hours, minutes or seconds do not wrap around, as in [h]:mm
}

// literals are the parts of a format code that are not placeholders: text, colours and locales.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*[^\]hms][^\]]*\]|general|e[+-]|am/pm`)

var elapsedUnit = regexp.MustCompile(`\[(h+|m+|s+)\]`)

func newNumberFormat(id int, code string) numberFormat {
	f := numberFormat{id: id, code: code}
	if code == "" {
		f.time = id >= 18 && id <= 21 || id == 32 || id == 33 || id >= 45 && id <= 47
		f.date = !f.time && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 50 && id <= 58)
		f.elapsed = id == 46
		return f
	}
	placeholders := literals.ReplaceAllString(strings.ToLower(code), "")
	f.time = strings.ContainsAny(placeholders, "hs")
	f.date = strings.ContainsAny(placeholders, "yd") || !f.time && strings.Contains(placeholders, "m")
	f.elapsed = elapsedUnit.MatchString(placeholders)
	return f
}

func (w *Workbook) readStyles(part string) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	custom := map[int]numberFormat{}
	readFormat := decoding(func(f format) error {
		const longestCode = 1000 // Excel allows 255 characters, and each cell in the format can be as long
		if len(f.Code) <= longestCode {
			custom[f.ID] = newNumberFormat(f.ID, f.Code)
		}
		return w.countListed()
	})
	var ids []int
	readStyle := decoding(func(f format) error {
		ids = append(ids, f.ID)
		return w.countListed()
	})
	if err := w.readLists(part, visitors{"numFmts>numFmt": readFormat, "cellXfs>xf": readStyle}); err != nil {
		return err
	}
	for _, id := range ids {
		w.formats = append(w.formats, cmp.Or(custom[id], newNumberFormat(id, "")))
	}
	return nil
}

func (w *Workbook) number(stored string, style int, numbers Numbers) (Cell, error) {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return Cell{}, damaged(fmt.Errorf("%s is not a number", Excerpt(stored)))
	}
	var format numberFormat
	if style >= 0 && style < len(w.formats) {
		format = w.formats[style]
	}
	const serialOfYear10000 = 2958466
	switch {
	case format.elapsed && numbers == Stored && math.Abs(value) < serialOfYear10000:
		return duration(value), nil
	case (format.date || format.time) && value >= 0 && value < serialOfYear10000:
		return w.moment(value, format), nil
	case numbers == Shown && format.id != 0:
		text, err := w.display.show(value, format)
		return trimmed(text, Text), err
	case len(format.code) > 1 && strings.Trim(format.code, "0") == "" && value == math.Trunc(value):
		// A postcode, stored as a number and padded by its format.
		return Cell{Text: fmt.Sprintf("%0*.0f", len(format.code), value), Kind: Text}, nil
	case !strings.ContainsAny(stored, ".eE"):
		return Cell{Text: stored, Kind: Number}, nil
	case numbers == Shown:
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64) // Excel shows 15 digits
	}
	if size := math.Abs(value); size >= 1e21 || size != 0 && size < 1e-9 {
		return Cell{Text: strconv.FormatFloat(value, 'e', -1, 64), Kind: Number}, nil
	}
	return Cell{Text: strconv.FormatFloat(value, 'f', -1, 64), Kind: Number}, nil
}

func duration(days float64) Cell {
	sign := ""
	if days < 0 {
		sign = "-"
	}
	at := time.UnixMilli(int64(math.Round(math.Abs(days) * 24 * 60 * 60 * 1000))).UTC()
	return Cell{Text: fmt.Sprintf("%s%d%s", sign, at.Unix()/3600, at.Format(":04:05.999")), Kind: Duration}
}

func (w *Workbook) moment(serial float64, format numberFormat) Cell {
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if w.date1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if serial < 60 {
		epoch = epoch.AddDate(0, 0, 1) // Excel counts a 29 February 1900
	}
	at := time.UnixMilli(epoch.UnixMilli() + int64(math.Round(serial*24*60*60*1000))).UTC()
	switch {
	case !format.date && serial < 1:
		return Cell{Text: at.Format("15:04:05.999"), Kind: Moment}
	case !format.date && format.elapsed:
		return Cell{Text: strconv.Itoa(int(at.Sub(epoch).Hours())) + at.Format(":04:05.999"), Kind: Text}
	case at.Equal(at.Truncate(24 * time.Hour)):
		return Cell{Text: at.Format(time.DateOnly), Kind: Moment}
	}
	return Cell{Text: at.Format("2006-01-02 15:04:05.999"), Kind: Moment}
}

// display has excelize spell numbers, in a scratch cell, as their formats show them.
type display struct {
	scratch *excelize.File
	styles  map[numberFormat]int
}

func (d *display) show(value float64, format numberFormat) (string, error) {
	const sheet, cell = "Sheet1", "A1"
	if d.scratch == nil {
		d.scratch = excelize.NewFile()
		d.styles = map[numberFormat]int{}
	}
	if _, known := d.styles[format]; !known {
		style := excelize.Style{NumFmt: format.id}
		if format.code != "" {
			style = excelize.Style{CustomNumFmt: &format.code}
		}
		id, err := d.scratch.NewStyle(&style)
		if err != nil {
			return "", err
		}
		d.styles[format] = id
	}
	if err := d.scratch.SetCellFloat(sheet, cell, value, -1, 64); err != nil {
		return "", err
	}
	if err := d.scratch.SetCellStyle(sheet, cell, cell, d.styles[format]); err != nil {
		return "", err
	}
	return d.scratch.GetCellValue(sheet, cell)
}

package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// sqliteColumn is a column in which every value may be of another storage class.
type sqliteColumn struct {
	Column
	declared, expression string
	value                any // in the current row

	integers, reals, texts, blanks, blobs tally
	invalid                               tally // text that is not UTF-8
	pastDouble, binary                    bool
}

func (c *sqliteColumn) add(row int) {
	switch v := c.value.(type) {
	case int64:
		c.integers.add(row, "")
		c.pastDouble = c.pastDouble || v > 1<<53 || v < -(1<<53)
	case float64:
		c.reals.add(row, "")
	case []byte:
		c.blobs.add(row, "")
		c.binary = c.binary || !utf8.Valid(v)
	case string:
		if v == "" {
			c.blanks.add(row, "")
			return
		}
		c.texts.add(row, v)
		if !utf8.ValidString(v) {
			c.invalid.add(row, v)
		}
	}
}

// size is the length of the current value, if that is text or bytes.
func (c *sqliteColumn) size() int {
	text, _ := c.value.(string)
	bytes, _ := c.value.([]byte)
	return len(text) + len(bytes)
}

func (c *sqliteColumn) chooseType() (notes []string) {
	note := func(cells tally, what string) {
		if cells.count > 0 {
			notes = append(notes, fmt.Sprintf("%s: %s (%s).", c.Name, what, cells.where((&source{unit: "row"}).place)))
		}
	}
	numbers := c.integers.count + c.reals.count
	others := numbers + c.texts.count
	switch {
	case c.binary || c.blobs.count > 0 && others == 0:
		c.Type = "BLOB"
		note(cmp.Or(c.texts, c.integers, c.reals), "it holds bytes, so its other values are the bytes of their text")
	case c.texts.count+c.blobs.count > 0:
		c.Type = "VARCHAR"
		note(cmp.Or(c.integers, c.reals, c.blobs), "it holds text, so its other values are text too")
		note(c.invalid, `bytes that are not UTF-8 are spelled out, as in \xE9`)
	case c.reals.count > 0 && c.pastDouble:
		c.Type = "VARCHAR"
		note(c.reals, "kept as text because it mixes fractions with integers too long for a DOUBLE")
	case c.reals.count > 0:
		c.Type = "DOUBLE"
		note(c.integers, "it holds fractions, so its integers are DOUBLE too")
	case numbers > 0:
		c.Type = "BIGINT"
	default:
		c.Type = declaredType(c.declared)
	}
	mixed := c.Type == "VARCHAR" || c.Type == "DOUBLE" && c.integers.count > 0
	c.NumericAffinity = mixed && !textAffinity.MatchString(c.declared)
	if c.isNumber() {
		note(c.blanks, "empty strings in this number column are NULL")
	}
	return notes
}

// textAffinity finds the declared types under which SQLite compares text as it is.
var textAffinity = regexp.MustCompile(`CHAR|CLOB|TEXT|BLOB|^(ANY)?$`)

func (c *sqliteColumn) isNumber() bool { return c.Type == "BIGINT" || c.Type == "DOUBLE" }

// declaredType follows SQLite's rules of affinity, but for dates, which it stores as text.
func declaredType(declared string) string {
	for _, rule := range [][2]string{
		{"INT", "BIGINT"}, {"CHAR", "VARCHAR"}, {"CLOB", "VARCHAR"}, {"TEXT", "VARCHAR"}, {"BLOB", "BLOB"},
		{"REAL", "DOUBLE"}, {"FLOA", "DOUBLE"}, {"DOUBLE", "DOUBLE"}, {"DEC", "DOUBLE"}, {"NUM", "DOUBLE"}, {"BOOL", "BIGINT"},
	} {
		if strings.Contains(declared, rule[0]) {
			return rule[1]
		}
	}
	return "VARCHAR"
}

func (c *sqliteColumn) write(w *spool) {
	var text string
	switch v := c.value.(type) {
	case int64:
		text = strconv.FormatInt(v, 10)
	case float64:
		text = spellReal(v)
	case []byte:
		text = string(v)
	case string:
		text = v
	}
	switch {
	case c.value == nil || text == "" && c.isNumber():
		w.null()
	case c.Type == "BLOB":
		w.value(escapeBytes(text, func(r rune, _ int) bool { return r < ' ' || r > '~' || r == '\\' }))
	case c.invalid.count > 0:
		w.value(escapeBytes(text, func(r rune, size int) bool { return r == utf8.RuneError && size == 1 }))
	default:
		w.value(text)
	}
}

// spellReal writes the shortest digits that give the number back, and 2.0 rather than 2.
func spellReal(v float64) string {
	format := byte('f')
	if size := max(v, -v); size >= 1e15 || size != 0 && size < 1e-4 {
		format = 'e'
	}
	text := strconv.FormatFloat(v, format, -1, 64)
	if format == 'f' && !strings.Contains(text, ".") {
		return text + ".0"
	}
	return text
}

func escapeBytes(text string, escaped func(r rune, size int) bool) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if escaped(r, size) {
			out = append(out, '\\', 'x', hex[text[0]>>4], hex[text[0]&15])
			size = 1
		} else {
			out = append(out, text[:size]...)
		}
		text = text[size:]
	}
	return string(out)
}

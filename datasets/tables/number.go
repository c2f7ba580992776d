package tables

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// The two ways to write 1234.5.
const (
	point = iota // 1,234.5
	comma        // 1.234,5
)

// number is a parsed spelling of a number.
type number struct {
	negative        bool
	whole, fraction string
	exponent        int
	integer         bool // has neither a decimal mark nor an exponent
	infinite        bool
	respelled       bool // differs from what SQL reads
	grouping        rune // between thousands
	currency        rune
}

// parseNumber reads a number whose decimal mark is given. Spellings that
// are more likely codes, such as 007, +31201234567 and 12E3, are not numbers.
func parseNumber(text string, mark int) (n number, ok bool) {
	if text == "" {
		return n, false
	}
	signed := text[0] == '+'
	if text[0] == '-' || signed {
		n.negative = !signed
		text = text[1:]
	}
	ok = n.parseDigits(text, mark)
	if !ok {
		n.infinite = strings.EqualFold(text, "inf") || strings.EqualFold(text, "infinity")
		if n.infinite {
			n.integer = false
			return n, true
		}
		n = number{negative: n.negative, respelled: true}
		bare := n.stripSigns(text)
		ok = bare != text && n.parseDigits(bare, mark)
	}
	const shortestPhoneNumber = 7
	isPhoneNumber := signed && n.integer && len(n.whole) >= shortestPhoneNumber
	return n, ok && !isPhoneNumber
}

// stripSigns takes off a currency sign, and a minus in any of its spellings, such as (5) and 5-.
func (n *number) stripSigns(text string) string {
	start, _ := utf8.DecodeRuneInString(text)
	if text == "" || unicode.IsLetter(start) || isDigit(text[0]) && isDigit(text[len(text)-1]) {
		return text
	}
	text = width.Fold.String(strings.TrimSpace(text))
	for range 2 { // the sign is inside or outside the currency
		first, firstSize := utf8.DecodeRuneInString(text)
		last, lastSize := utf8.DecodeLastRuneInString(text)
		switch {
		case n.currency == 0 && unicode.Is(unicode.Sc, first):
			n.currency = first
			text = text[firstSize:]
		case n.currency == 0 && unicode.Is(unicode.Sc, last):
			n.currency = last
			text = text[:len(text)-lastSize]
		case n.negative:
		case first == '(' && last == ')':
			n.negative = true
			text = text[1 : len(text)-1]
		case first == '-' || first == '−':
			n.negative = true
			text = text[firstSize:]
		case last == '-':
			n.negative = true
			text = text[:len(text)-1]
		}
		text = strings.TrimSpace(text)
	}
	return text
}

func (n *number) parseDigits(text string, mark int) bool {
	n.whole, text = cutDigits(text)
	if len(n.whole) > 1 && n.whole[0] == '0' {
		return false
	}
	if text != "" && text[0] != ".,"[mark] && len(n.whole) <= 3 {
		text = n.parseGroups(text, rune(",."[mark]))
	}
	n.integer = text == ""
	if text != "" && text[0] == ".,"[mark] {
		n.fraction, text = cutDigits(text[1:])
		if n.fraction == "" {
			return false
		}
		n.respelled = n.respelled || mark == comma
	}
	if len(text) > 1 && text[0]|0x20 == 'e' {
		if len(n.whole) > 1 && n.fraction == "" && isDigit(text[1]) {
			return false
		}
		exponent, err := strconv.ParseInt(text[1:], 10, 16)
		n.exponent = int(exponent)
		text = ""
		if err != nil {
			return false
		}
	}
	return text == "" && len(n.whole)+len(n.fraction) > 0
}

// parseGroups adds groups of thousands to the whole part, and returns what follows them.
func (n *number) parseGroups(text string, usual rune) string {
	grouping, size := utf8.DecodeRuneInString(text)
	if n.whole == "" || n.whole == "0" || grouping != usual && !strings.ContainsRune(" \u00a0\u202f\u2009'’", grouping) {
		return text
	}
	const mostGroups = 20
	rest := text
	whole := n.whole
	for range mostGroups {
		if !strings.HasPrefix(rest, text[:size]) {
			break
		}
		var group string
		group, rest = cutDigits(rest[size:])
		isLakh := len(group) == 2 && grouping == ',' && len(n.whole) < 3 && strings.HasPrefix(rest, ",") // 12,34,567
		if len(group) != 3 && !isLakh {
			return text
		}
		whole += group
	}
	n.whole = whole
	n.grouping = grouping
	n.respelled = true
	return rest
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return text[:i], text[i:]
}

// String spells the number for SQL.
func (n number) String() string {
	text := n.whole
	if n.fraction != "" {
		text += "." + n.fraction
	}
	if n.exponent != 0 {
		text += "e" + strconv.Itoa(n.exponent)
	}
	if n.infinite {
		text = "inf"
	}
	if n.negative {
		return "-" + text
	}
	return text
}

// fitsDouble reports whether a DOUBLE gives the same digits back.
func (n number) fitsDouble() bool {
	const safeDigits, safeExponent = 15, 290
	if len(n.whole)+len(n.fraction) <= safeDigits && max(n.exponent, -n.exponent) < safeExponent {
		return true
	}
	value, err := strconv.ParseFloat(n.String(), 64)
	shortest, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'e', -1, 64), "e")
	return err == nil && strings.Trim(strings.Replace(shortest, ".", "", 1), "0") == strings.Trim(n.whole+n.fraction, "0")
}

func (n number) fitsBigint() bool {
	const safeDigits = 18
	if len(n.whole) <= safeDigits {
		return true
	}
	_, err := strconv.ParseInt(n.String(), 10, 64)
	return err == nil
}

// extent is the room that a column's numbers need.
type extent struct {
	whole, scale                              int // digits before and after the point
	fractional, infinite, pastBigint, inexact bool
	betweenIntegers                           bool // some number is not whole, however it is spelled
}

func (e *extent) add(n *number) {
	e.whole = max(e.whole, len(n.whole)+n.exponent)
	e.scale = max(e.scale, len(n.fraction)-n.exponent)
	e.fractional = e.fractional || !n.integer
	e.betweenIntegers = e.betweenIntegers || n.infinite || n.exponent != 0 || strings.TrimLeft(n.fraction, "0") != ""
	e.infinite = e.infinite || n.infinite
	e.pastBigint = e.pastBigint || n.integer && !n.fitsBigint()
	e.inexact = e.inexact || !n.fitsDouble()
}

func (e extent) with(o extent) extent {
	return extent{max(e.whole, o.whole), max(e.scale, o.scale),
		e.fractional || o.fractional, e.infinite || o.infinite, e.pastBigint || o.pastBigint, e.inexact || o.inexact,
		e.betweenIntegers || o.betweenIntegers}
}

// sqlType returns the plainest type that holds every number exactly, or "" if none does.
func (e extent) sqlType() string {
	const mostDigits = 38
	switch {
	case !e.fractional && !e.pastBigint:
		return "BIGINT"
	case e.fractional && !e.inexact:
		return "DOUBLE"
	case e.infinite || e.whole+e.scale > mostDigits:
		return ""
	case !e.fractional:
		return "HUGEINT"
	}
	return "DECIMAL(38," + strconv.Itoa(e.scale) + ")"
}

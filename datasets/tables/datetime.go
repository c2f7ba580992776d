package tables

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/grid"
)

// The orders in which the parts of 01/02/03 may be meant.
const (
	dmy = iota
	mdy
	ymd
)

var dateOrders = [...]string{dmy: "dmy", mdy: "mdy", ymd: "ymd"}

type date struct{ year, month, day int }

// moment is a parsed date, time of day, or both.
type moment struct {
	dates     [len(dateOrders)]date // under each order; zero where that gives no date
	clock     string                // 15:04:05.999, or empty
	zone      string                // +02:00, or empty
	hasDate   bool
	shortYear bool
	respelled bool // differs from what SQL reads
}

func parseMoment(text string) (m moment, ok bool) {
	const shortest, longest = len("1/2/24"), len("30 September 2024, 11:59:59.123456789 PM +02:00")
	if len(text) < shortest || len(text) > longest {
		return m, false
	}
	if colon := strings.IndexByte(text, ':'); colon > 0 {
		start := colon - 1
		if start > 0 && isDigit(text[start-1]) {
			start--
		}
		if !m.parseClock(text[start:]) {
			return m, false
		}
		if start == 0 { // 12:30 alone may be a score or a duration
			return m, m.zone == "" && (strings.Count(text, ":") == 2 || text[len(text)-1]|0x20 == 'm')
		}
		day := strings.TrimRight(text[:start], " T,")
		m.respelled = m.respelled || len(day) != start-1 || text[start-1] == ','
		text = day
		if len(day) == start {
			return m, false
		}
	}
	m.hasDate = true
	return m, m.parseDate(text)
}

func (m *moment) parseDate(text string) bool {
	var parts [3]string
	rest := text
	for i := range parts {
		end := 0
		for end < len(rest) && !isDateSeparator(rest[end]) {
			end++
		}
		parts[i] = rest[:end]
		for i < 2 && end < len(rest) && isDateSeparator(rest[end]) {
			end++
		}
		rest = rest[end:]
		if parts[i] == "" {
			return false
		}
	}
	if rest != "" {
		return false
	}
	a, b, c := parts[0], parts[1], parts[2]
	separator := text[len(a)]
	m.respelled = m.respelled || len(a) != 4 || len(text) != len(time.DateOnly) || separator != '-' || !isDigit(b[0])
	m.shortYear = len(a) != 4 && len(c) == 2
	var only date
	switch {
	case !isDigit(a[0]):
		only = newDate(c, monthNumber(a), b)
	case !isDigit(b[0]) && len(a) == 4:
		only = newDate(a, monthNumber(b), c)
	case !isDigit(b[0]):
		only = newDate(c, monthNumber(b), a)
	case len(text) != len(a)+len(b)+len(c)+2 || text[len(a)+1+len(b)] != separator || separator == ' ' || separator == ',':
	case len(a) == 4:
		only = newDate(a, b, c)
	case m.shortYear && separator != '/' && len(text) != len("01.02.24"): // a version, such as 1.2.10
	case separator == '.' && !m.shortYear: // nobody who writes points puts the month first
		only = newDate(c, b, a)
	default:
		m.dates = [...]date{dmy: newDate(c, b, a), mdy: newDate(c, a, b), ymd: newDate(a, b, c)}
		return m.dates != [len(dateOrders)]date{}
	}
	m.dates = [...]date{only, only, only}
	return only != date{}
}

func isDateSeparator(b byte) bool { return b == ' ' || b >= ',' && b <= '/' }

// monthNumber reads an English month, in full or cut short.
func monthNumber(name string) string {
	for month := time.January; month <= time.December && len(name) >= 3; month++ {
		full := month.String()
		if len(name) <= len(full) && strings.EqualFold(name, full[:len(name)]) {
			return strconv.Itoa(int(month))
		}
	}
	return ""
}

// smallNumber reads up to four digits, and gives -1 for anything else.
func smallNumber(digits string) int {
	n := 0
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return -1
		}
		n = n*10 + int(digits[i]-'0')
	}
	if digits == "" || len(digits) > 4 {
		return -1
	}
	return n
}

// firstShortYear starts the century in which two-digit years are taken to lie.
const firstShortYear = 1969

func newDate(year, month, day string) date {
	d := date{smallNumber(year), smallNumber(month), smallNumber(day)}
	if len(year) == 2 && d.year >= 0 {
		d.year = firstShortYear + (d.year+100-firstShortYear%100)%100
	} else if len(year) != 4 {
		return date{}
	}
	if d.year < 1 || d.month < 1 || d.month > 12 || d.day < 1 || len(month) > 2 || len(day) > 2 {
		return date{}
	}
	if d.day > 28 && time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).Day() != d.day {
		return date{}
	}
	return d
}

// parseClock reads h:mm[:ss[.fraction]] [AM|PM] [zone].
func (m *moment) parseClock(text string) bool {
	hours, rest := cutDigits(text)
	minutes, rest := cutDigits(strings.TrimPrefix(rest, ":"))
	seconds, fraction := "00", ""
	if strings.HasPrefix(rest, ":") {
		seconds, rest = cutDigits(rest[1:])
		if strings.HasPrefix(rest, ".") {
			fraction, rest = cutDigits(rest[1:])
		}
	}
	m.clock = text[:len(text)-len(rest)]
	hour := smallNumber(hours)
	m.respelled = len(hours) != 2 || len(m.clock) < len(time.TimeOnly) || strings.HasSuffix(m.clock, ".")
	half := strings.ToUpper(strings.TrimLeft(rest, " \u202f"))
	if strings.HasPrefix(half, "AM") || strings.HasPrefix(half, "PM") {
		if hour < 1 || hour > 12 {
			return false
		}
		hour %= 12
		if half[0] == 'P' {
			hour += 12
		}
		m.respelled = true
		rest = half[2:]
	}
	if m.respelled {
		m.clock = strings.TrimSuffix(fmt.Sprintf("%02d:%s:%s.%s", hour, minutes, seconds, fraction), ".")
	}
	const mostFractionDigits = 9
	valid := hour >= 0 && hour < 24 && isBelowSixty(minutes) && isBelowSixty(seconds) && len(fraction) <= mostFractionDigits
	return valid && m.parseZone(rest)
}

func isBelowSixty(digits string) bool {
	return len(digits) == 2 && smallNumber(digits) >= 0 && smallNumber(digits) < 60
}

func (m *moment) parseZone(text string) bool {
	zone := strings.TrimSpace(text)
	m.respelled = m.respelled || zone != text
	switch zone {
	case "":
		return true
	case "Z", "UTC", "GMT":
		m.zone = "+00"
		m.respelled = m.respelled || zone != "Z"
		return true
	}
	m.zone = zone
	if len(zone) < 3 || zone[0] != '+' && zone[0] != '-' || smallNumber(zone[1:3]) < 0 || smallNumber(zone[1:3]) > 15 {
		return false
	}
	return len(zone) == 3 || isBelowSixty(strings.TrimPrefix(zone[3:], ":"))
}

// hasNanoseconds reports whether the clock is finer than a TIMESTAMP.
func (m moment) hasNanoseconds() bool {
	const microseconds = len("15:04:05.000000")
	return len(m.clock) > microseconds && strings.Trim(m.clock[microseconds:], "0") != ""
}

// spell writes the moment for SQL.
func (m moment) spell(order int) string {
	if !m.hasDate {
		return m.clock
	}
	d := m.dates[order]
	day := time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	if m.clock == "" {
		return day
	}
	return day + " " + m.clock + m.zone
}

// ISODate respells one date, with or without a time, as in 2025-10-20 or 2025-10-20T14:30:00+02:00.
// With no column around it to settle the order of its parts, it refuses one that can be read in two ways.
func ISODate(text string) (string, error) {
	m, ok := parseMoment(text)
	if !ok || !m.hasDate {
		return "", fmt.Errorf("%s is not a date: write it as 2025-10-20 or 2025-10-20T14:30:00", grid.Excerpt(text))
	}
	if m.zone != "" {
		minutes := cmp.Or(strings.TrimPrefix(m.zone[3:], ":"), "00")
		m.zone = m.zone[:3] + ":" + minutes
	}
	var readings []string
	for order, day := range m.dates {
		if day != (date{}) {
			readings = append(readings, strings.Replace(m.spell(order), " ", "T", 1))
		}
	}
	slices.Sort(readings)
	readings = slices.Compact(readings)
	if len(readings) > 1 {
		return "", fmt.Errorf("%s may be %s: write the one that you mean", grid.Excerpt(text), strings.Join(readings, " or "))
	}
	return readings[0], nil
}

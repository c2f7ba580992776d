// Package figures reads the numbers and dates in prose, because small models cannot be trusted to compare them.
package figures

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Figure is a number or a date as someone wrote it.
type Figure struct {
	Text string

	span
	dates []string // each way to read a date, as 2024-03-05 or 2024-03

	value   float64 // as written, before its scale
	unit    float64 // the place of its last digit that counts
	scale   float64 // 1e6 for "million"
	percent bool
	// eitherSign is for (500), which may be a loss or an aside, and for "a loss of 500".
	eitherSign bool
	digits     int // of an expected figure, how many an answer must keep; 0 for any
}

const maxMarkers = 200

// The groups of numberPattern. Outer ones stand before a currency sign or after a suffix, as in (-$5K).
const (
	outerOpen = iota + 1
	outerMinus
	innerOpen
	innerMinus
	digitsGroup
	innerClose
	percentSign
	suffixGroup
	outerClose
)

var (
	numberPattern = regexp.MustCompile(`(?i)(\()?([-−])?(?:[$€£¥] ?)?(\()?([-−])?` +
		`(\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}|` + // 46.117,30 and 1.234.567
		`\d{1,3}(?:[\x{a0}\x{202f}'’]\d{3})+(?:[.,]\d+)?|` + // 46'117.30
		`\d{1,3}(?:,\d{2,3})*,\d{3}\b(?:\.\d+)?|` + // 46,117.30 and 12,34,567
		`\d+,\d{1,2}\b|\d+(?:\.\d+)?(?:e[+-]?\d+)?|\B\.\d+)` + // 12,5 and 4.6e4 and .308
		`(\))?(?: ?(%)|[ -]?(per ?cent(?:age)?|thousand|million|billion|trillion|mn|mm|bn|[kmb])s?\b)?(\))?`)
	// listMarker numbers an item, as in "1. Bikes" or "(2) Parts".
	listMarker  = regexp.MustCompile(`(?m)^ *\d\d?[.)] +[\pL*]|\([1-9]\) \p{Lu}`)
	wordPattern = regexp.MustCompile(`(?i)\b(` + strings.Join(smallNumbers, "|") + `|no|none)\b`)
	hedge       = regexp.MustCompile(`(?i)(about|around|roughly|approx\w*\.?|nearly|almost|some|over|under|~|≈) ?\W{0,3}$`)
	downWord    = regexp.MustCompile(`(?i)\b(loss|lost|negative|minus|deficit|decreas|declin|drop|fell|fall|down|` +
		`shr[aiu]nk|reduc|lower|outflow)`)

	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	scales       = map[string]float64{
		"thousand": 1e3, "k": 1e3,
		"million": 1e6, "m": 1e6, "mn": 1e6, "mm": 1e6,
		"billion": 1e9, "b": 1e9, "bn": 1e9,
		"trillion": 1e12,
	}
)

// read returns the figures that text writes in digits, in order.
func read(text string) []Figure {
	figures := readDates(text)
	rest := []byte(text)
	for _, date := range figures {
		copy(rest[date.start:date.end], strings.Repeat(" ", date.end-date.start))
	}
	markers := listMarker.FindAllIndex(rest, maxMarkers)
	for _, at := range numberPattern.FindAllSubmatchIndex(rest, -1) {
		start := at[2*digitsGroup]
		if !slices.ContainsFunc(markers, func(marker []int) bool { return marker[0] <= start && start < marker[1] }) {
			figures = append(figures, readNumber(text, at))
		}
	}
	slices.SortFunc(figures, func(a, b Figure) int { return a.start - b.start })
	return figures
}

// readWords returns the small numbers that text spells out.
func readWords(text string) (figures []Figure) {
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		value := max(0, slices.Index(smallNumbers, strings.ToLower(word))) // "no" and "none" are 0
		figures = append(figures, Figure{Text: word, span: span{at[0], at[1]}, value: float64(value), scale: 1})
	}
	return figures
}

func group(text string, at []int, i int) string {
	if at[2*i] < 0 {
		return ""
	}
	return text[at[2*i]:at[2*i+1]]
}

func readNumber(text string, at []int) Figure {
	part := func(i int) string { return group(text, at, i) }
	before := text[max(0, at[0]-40):at[0]]
	after := text[at[1]:min(len(text), at[1]+20)]
	digits := plainDigits(part(digitsGroup))
	suffix := strings.ToLower(part(suffixGroup))
	f := Figure{Text: part(0), span: span{at[0], at[1]}, scale: max(1, scales[suffix])}
	f.percent = part(percentSign) != "" || strings.HasPrefix(suffix, "per")
	f.value, _ = strconv.ParseFloat(digits, 64) // out of range is infinity, which matches nothing

	mantissa, exponent, _ := strings.Cut(digits, "e")
	places, _ := strconv.Atoi(exponent)
	if _, fraction, ok := strings.Cut(mantissa, "."); ok {
		places -= len(fraction)
	} else if hedge.MatchString(before) {
		places += len(mantissa) - len(strings.TrimRight(mantissa, "0")) // "about 58,000"
	}
	f.unit = math.Pow10(places)
	if len(digits) == 2 && strings.HasSuffix(strings.ToUpper(before), "FY") {
		f.value += 2000
	}

	bracketed := part(outerOpen)+part(innerOpen) != "" && part(innerClose)+part(outerClose) != ""
	// The hyphen of Trail-300 or 10-20 is no sign.
	joined := part(outerOpen) == "" && before != "" && isWordByte(before[len(before)-1])
	switch {
	case part(outerMinus) != "" && !joined, part(innerMinus) != "":
		f.value = -f.value
		f.eitherSign = downWord.MatchString(before)
	case bracketed:
		f.value = -f.value
		f.eitherSign = true
	default:
		f.eitherSign = downWord.MatchString(before + after)
	}
	if !bracketed {
		f.Text = strings.Trim(f.Text, "()")
	}
	if f.value >= 0 {
		f.Text = strings.TrimLeft(f.Text, "-−")
	}
	return f
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '%'
}

// plainDigits drops thousands separators and makes a decimal comma a point.
func plainDigits(digits string) string {
	comma, point := strings.LastIndex(digits, ","), strings.LastIndex(digits, ".")
	decimalComma := comma > point && (point >= 0 || len(digits)-comma != len(",000"))
	if decimalComma || strings.Count(digits, ".") > 1 {
		digits = strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", ".")
	}
	return strings.NewReplacer(",", "", "\u00a0", "", "\u202f", "", "'", "", "’", "", "E", "e").Replace(digits)
}

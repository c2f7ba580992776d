package figures

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mentions reports whether text has a name as whole words, in any case, singular or plural.
func Mentions(text, name string) bool {
	text, name = strings.ToLower(text), strings.ToLower(name)
	stem := name
	if len(name) > len("its") {
		stem = strings.TrimSuffix(name, "s")
	}
	for from := 0; stem != ""; {
		i := strings.Index(text[from:], stem)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(stem)
		for _, ending := range []string{"", "s", "es"} {
			end := from + len(ending)
			if strings.HasPrefix(text[from:], ending) && isWordBreak(text, start) && isWordBreak(text, end) {
				return true
			}
		}
	}
	return false
}

// isWordBreak goes by letters that have a case, as scripts without one often have no spaces either.
func isWordBreak(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	hasCase := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	inWord := hasCase(before) && hasCase(after)
	inNumber := unicode.IsDigit(before) && unicode.IsDigit(after)
	return !inWord && !inNumber
}

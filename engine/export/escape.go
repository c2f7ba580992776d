package export

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// SteersTerminal reports whether a terminal would obey a character instead of showing it. A tab or a new line does no harm.
func SteersTerminal(r rune) bool {
	if r < utf8.RuneSelf {
		return r != '\n' && r != '\t' && unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Escape spells those characters as \uXXXX, in JSON or in YAML that has them only between double quotes.
// The document reads back the same.
func Escape(document []byte) []byte {
	escaped := make([]byte, 0, len(document))
	for _, r := range string(document) {
		if SteersTerminal(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}

package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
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

// WriteJSON writes a value as a line that is safe to show in a terminal.
func WriteJSON(out io.Writer, value any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := out.Write(Escape(line.Bytes()))
	return err
}

// JSON is json.Marshal whose text is safe to show in a terminal.
func JSON(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return Escape(text), err
}

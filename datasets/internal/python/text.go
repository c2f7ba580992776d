package python

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	openingQuote = regexp.MustCompile(`^((?i:r?b|br?|r|u)?)('''|"""|'|")`)
	// Bytes have no \u, and \N{name} is never printed.
	escapeInBytes = regexp.MustCompile(`^\\(?:([0-7]{1,3})|x([[:xdigit:]]{2}))`)
	escapeInText  = regexp.MustCompile(`^\\(?:([0-7]{1,3})|x([[:xdigit:]]{2})|u([[:xdigit:]]{4})|U(00[[:xdigit:]]{6}))`)
)

var shortEscapes = map[byte]string{
	'\n': "", '\\': `\`, '\'': "'", '"': `"`, 'a': "\a", 'b': "\b", 'f': "\f", 'n': "\n", 'r': "\r", 't': "\t", 'v': "\v",
}

// text reads a string after its opening quote.
func (p *parser) text(prefix, quote string) string {
	isRaw := strings.Contains(prefix, "r")
	isBytes := strings.Contains(prefix, "b")
	var text []byte
	for !strings.HasPrefix(p.rest, quote) {
		switch {
		case len(p.rest) < 2:
			p.fail()
			return ""
		case p.rest[0] != '\\':
			text = append(text, p.cut(1)...)
		case isRaw:
			text = append(text, p.cut(2)...)
		default:
			text = append(text, p.escape(isBytes)...)
		}
	}
	p.cut(len(quote))
	if isBytes {
		return asBlob(text)
	}
	return string(text)
}

func (p *parser) cut(bytes int) (head string) {
	head, p.rest = p.rest[:bytes], p.rest[bytes:]
	return head
}

// escape reads from a backslash on. One that starts no escape stands for itself.
func (p *parser) escape(isBytes bool) string {
	if letter, found := shortEscapes[p.rest[1]]; found {
		p.cut(2)
		return letter
	}
	if isBytes {
		if groups := p.match(escapeInBytes); groups != nil {
			return string([]byte{byte(codeOf(groups))})
		}
	} else if groups := p.match(escapeInText); groups != nil {
		return string(codeOf(groups))
	}
	return p.cut(1)
}

func codeOf(groups []string) rune {
	base := 16
	if groups[1] != "" {
		base = 8
	}
	code, _ := strconv.ParseInt(strings.Join(groups[1:], ""), base, 32) // the pattern has checked it
	return rune(code)
}

// asBlob spells bytes as DuckDB does.
func asBlob(bytes []byte) string {
	var text strings.Builder
	for _, b := range bytes {
		if b < ' ' || b > '~' || b == '\\' || b == '\'' || b == '"' {
			fmt.Fprintf(&text, `\x%02X`, b)
		} else {
			text.WriteByte(b)
		}
	}
	return text.String()
}

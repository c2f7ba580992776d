package sqltext

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets/lists"
)

// Syntax is how a dialect writes strings, names and comments.
type Syntax struct {
	BackslashEscapes    bool   // 'it\'s'
	DoubleQuotedStrings bool   // "text" is a string, not a name
	BracketNames        bool   // [name]
	DollarStrings       bool   // $tag$text$tag$
	FlatComments        bool   // /* does not nest */
	LongOperators       bool   // !~* and @> are one token each
	QuotedBodies        bool   // the body of CREATE FUNCTION may be a string, among traits in any order
	StringPrefixes      string // lower-case letters that may precede a quote, as in N'text'
}

// DuckDB is DuckDB's own syntax.
var DuckDB = Syntax{DollarStrings: true, StringPrefixes: "ex"}

// longSymbols has each symbol before its own prefixes.
var longSymbols = []string{"<=>", "->>", "::", ":=", "<=", ">=", "<>", "!=", "==", "||", "->", "=>", "<<", ">>", "//", "**"}

// longOperators are in the same kind of order.
var longOperators = strings.Fields("!~~* !~~ !~* !~ ~~* ~~ ~* #>> #> #- @> <@ @@ @? && ?| ?& ^@ <-> -|- ||/ |/")

// Lex splits SQL into tokens. It never fails: a string or comment left open
// runs to the end, and the parser reports it.
func (s Syntax) Lex(sql string) []Token {
	var tokens []Token
	for at := 0; at < len(sql); {
		if n := s.blank(sql[at:]); n > 0 {
			at += n
			continue
		}
		kind, n := s.token(sql[at:])
		tokens = append(tokens, Token{kind, sql[at : at+n], at})
		at += n
	}
	return tokens
}

// blank returns the length of the space or comment that starts rest.
func (s Syntax) blank(rest string) int {
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r) || r == '\ufeff':
		return size
	case strings.HasPrefix(rest, "--"):
		return span(rest, func(r rune) bool { return r != '\n' && r != '\r' })
	case strings.HasPrefix(rest, "/*"):
		return s.blockComment(rest)
	}
	return 0
}

func (s Syntax) blockComment(rest string) int {
	depth := 1
	for at := 2; at+1 < len(rest); at++ {
		if pair := rest[at : at+2]; pair == "*/" {
			depth--
			if depth == 0 {
				return at + 2
			}
			at++
		} else if pair == "/*" && !s.FlatComments {
			depth++
			at++
		}
	}
	return len(rest)
}

func (s Syntax) token(rest string) (Kind, int) {
	first, size := utf8.DecodeRuneInString(rest)
	lower := unicode.ToLower(first)
	switch {
	case s.opensString(rest):
		return String, quoted(rest, rest[0], s.BackslashEscapes)
	case strings.ContainsRune(s.StringPrefixes, lower) && s.opensString(rest[size:]):
		escapes := lower == 'e' || s.BackslashEscapes && lower != 'r'
		return String, size + quoted(rest[size:], rest[size], escapes)
	case first == '"' || first == '`':
		return Name, quoted(rest, rest[0], false)
	case first == '[' && s.BracketNames:
		return Name, quoted(rest, ']', false)
	case first == '$' && s.DollarStrings && dollarString(rest) > 0:
		return String, dollarString(rest)
	case isDigit(first) || first == '.' && len(rest) > 1 && isDigit(rune(rest[1])):
		return Number, number(rest)
	case isLetter(first):
		return Word, span(rest, func(r rune) bool { return isLetter(r) || isDigit(r) || r == '$' })
	}
	starts := func(symbol string) bool { return strings.HasPrefix(rest, symbol) }
	if s.LongOperators {
		size = max(size, len(lists.Find(longOperators, starts)))
	}
	return Symbol, max(size, len(lists.Find(longSymbols, starts)))
}

func (s Syntax) opensString(rest string) bool {
	return strings.HasPrefix(rest, "'") || s.DoubleQuotedStrings && strings.HasPrefix(rest, `"`)
}

// quoted returns the length of the quoted text that starts rest. A doubled closer stands for itself.
func quoted(rest string, closer byte, escapes bool) int {
	for at := 1; at < len(rest); at++ {
		switch {
		case escapes && rest[at] == '\\':
			at++
		case rest[at] != closer:
		case at+1 < len(rest) && rest[at+1] == closer:
			at++
		default:
			return at + 1
		}
	}
	return len(rest)
}

func dollarString(rest string) int {
	tagEnd := 1 + span(rest[1:], isLetter)
	if !strings.HasPrefix(rest[tagEnd:], "$") {
		return 0
	}
	tag := rest[:tagEnd+1]
	if body := strings.Index(rest[len(tag):], tag); body >= 0 {
		return 2*len(tag) + body
	}
	return len(rest)
}

// number also takes letters that follow the digits, as in 10L and 0xFF.
func number(rest string) int {
	at := span(rest, isDigit)
	if strings.HasPrefix(rest[at:], ".") {
		at += 1 + span(rest[at+1:], isDigit)
	}
	exponent := rest[at:]
	if len(exponent) > 2 && exponent[0]|0x20 == 'e' && (exponent[1] == '+' || exponent[1] == '-') {
		at += 2
	}
	return at + span(rest[at:], func(r rune) bool { return isLetter(r) || isDigit(r) })
}

func span(text string, keep func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, keep))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && !unicode.IsSpace(r)
}

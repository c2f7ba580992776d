package sqltext

import (
	"errors"
	"slices"
	"strings"
)

// Kind is the class of a token.
type Kind int

// The kinds of token. Spacing and comments are not tokens.
const (
	Word   Kind = iota // a keyword or a bare name
	Name               // a quoted name
	String             // a string literal, with its prefix if it has one
	Number
	Symbol // an operator or punctuation
)

// Token is a piece of SQL text.
type Token struct {
	Kind  Kind
	Text  string // as written, quotes included
	Start int    // byte offset in the SQL
}

// End is the offset just past the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Is reports whether the token is one of the given keywords or symbols.
func (t Token) Is(texts ...string) bool {
	for _, text := range texts {
		if (t.Kind == Word || t.Kind == Symbol) && strings.EqualFold(t.Text, text) {
			return true
		}
	}
	return false
}

// Has reports whether any of the tokens is one of the given keywords or symbols.
func Has(tokens []Token, texts ...string) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Is(texts...) })
}

// IsName reports whether the token can name something.
func (t Token) IsName() bool { return t.Kind == Word || t.Kind == Name }

// Name returns the name that a Word or Name token spells.
func (t Token) Name() string {
	if t.Kind != Name || len(t.Text) < 2 {
		return t.Text
	}
	closer := t.Text[len(t.Text)-1:]
	return strings.ReplaceAll(t.Text[1:len(t.Text)-1], closer+closer, closer)
}

// Names reports whether the token spells a name, in any letter case.
func (t Token) Names(name string) bool { return t.IsName() && strings.EqualFold(t.Name(), name) }

// Nesting is +1 for an opening bracket, -1 for a closing one and otherwise 0.
func (t Token) Nesting() int {
	switch {
	case t.Is("(", "[", "{"):
		return 1
	case t.Is(")", "]", "}"):
		return -1
	}
	return 0
}

// TrimSemicolons drops the semicolons before and after a statement.
func TrimSemicolons(tokens []Token) []Token {
	for len(tokens) > 0 && tokens[0].Is(";") {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Is(";") {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	Text       string
}

// Replace returns an edit of the tokens from first to last.
func Replace(first, last Token, text string) Edit { return Edit{first.Start, last.End(), text} }

// Apply makes edits, which must be in order and not overlap.
func Apply(sql string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(sql[done:edit.Start])
		out.WriteString(edit.Text)
		done = edit.End
	}
	return out.String() + sql[done:]
}

// ClockKeywords read the clock in DuckDB, with no brackets after them.
var ClockKeywords = strings.Fields("current_date current_time current_timestamp localtime localtimestamp")

type located struct {
	line int
	error
}

func (l located) Unwrap() error { return l.error }

// ErrorAt returns err with the line of sql that a byte offset is in. Its message stays as it is.
func ErrorAt(err error, sql string, offset int) error {
	return located{1 + strings.Count(sql[:min(offset, len(sql))], "\n"), err}
}

// LineOf returns the line of an error, from 1, or 0 if it has none.
func LineOf(err error) int {
	found, _ := errors.AsType[located](err)
	return found.line
}

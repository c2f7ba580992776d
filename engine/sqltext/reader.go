package sqltext

import "strings"

// Reader takes a statement apart from the left.
type Reader struct {
	SQL  string
	Rest []Token // of SQL, not yet taken
}

// Take takes the next token if it is one of words.
func (r *Reader) Take(words ...string) bool {
	found := len(r.Rest) > 0 && r.Rest[0].Is(words...)
	if found {
		r.Rest = r.Rest[1:]
	}
	return found
}

// Until takes the tokens before the first of words that is outside brackets.
func (r *Reader) Until(words ...string) *Reader {
	n := 0
	for depth := 0; n < len(r.Rest) && (depth > 0 || !r.Rest[n].Is(words...)); n++ {
		depth += r.Rest[n].Nesting()
	}
	taken := &Reader{r.SQL, r.Rest[:n]}
	r.Rest = r.Rest[n:]
	return taken
}

// Split takes all that is left, and cuts it at each comma outside brackets.
func (r *Reader) Split() (items []*Reader) {
	for more := true; more; more = r.Take(",") {
		items = append(items, r.Until(","))
	}
	return items
}

// List takes a bracketed list, if one comes next.
func (r *Reader) List() (items []*Reader) {
	if !r.Take("(") {
		return nil
	}
	for len(r.Rest) > 0 && !r.Take(")") {
		items = append(items, r.Until(",", ")"))
		r.Take(",")
	}
	return items
}

// Text returns what is left, as it was written.
func (r Reader) Text() string { return strings.TrimSpace(TextOf(r.SQL, r.Rest)) }

// TextOf returns the part of sql that some of its tokens span.
func TextOf(sql string, tokens []Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return sql[tokens[0].Start:tokens[len(tokens)-1].End()]
}

// DottedName returns the parts of the name that the tokens start with, as in a.b.c. It takes 2n-1 tokens for n parts.
func DottedName(tokens []Token) []string {
	var path []string
	for at := 0; at < len(tokens) && tokens[at].IsName(); at += 2 {
		path = append(path, tokens[at].Name())
		if at+1 == len(tokens) || !tokens[at+1].Is(".") {
			break
		}
	}
	return path
}

// Fields returns the parts in brackets of one of DuckDB's types, as in STRUCT(a INTEGER, b DATE).
func Fields(typ string) []*Reader {
	r := &Reader{typ, DuckDB.Lex(typ)}
	r.Take("STRUCT", "TUPLE")
	return r.List()
}

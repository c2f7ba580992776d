package dialect

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// mark starts the name of every function and type that the query spells, so that
// DuckDB's parser gives none a meaning of its own. Names without it are the parser's or ours.
const mark = "@"

// item is a token or, if the token is an opening bracket, all that it encloses.
type item struct {
	sqltext.Token
	inner []item
	end   int
}

func (i item) isQuery() bool {
	return i.Is("(") && len(i.inner) > 0 && (i.inner[0].Is("SELECT", "WITH", "VALUES", "FROM") || i.inner[0].isQuery())
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func (t *translator) nest(flat []item) []item {
	open := []item{{}}
	for _, token := range flat {
		next := token
		switch token.Nesting() {
		case 1:
			open = append(open, next)
			continue
		case -1:
			next = open[len(open)-1]
			if closers[next.Text] != token.Text {
				t.wrongAt(token.Token, "syntax error: nothing opens the %s", token.Text)
				return nil
			}
			open = open[:len(open)-1]
			next.end = token.end
		}
		open[len(open)-1].inner = append(open[len(open)-1].inner, next)
	}
	if len(open) > 1 {
		t.wrongAt(open[1].Token, "syntax error: a %s is never closed", open[1].Text)
	}
	return open[0].inner
}

// spelling returns items as the query has them.
func (t *translator) spelling(items []item) string {
	if len(items) == 0 {
		return ""
	}
	return t.written[items[0].Start:items[len(items)-1].end]
}

// split cuts items at each of the given words or symbols.
func split(items []item, separators ...string) [][]item {
	var parts [][]item
	for {
		at := indexOf(items, separators...)
		if at < 0 {
			return append(parts, items)
		}
		parts = append(parts, items[:at])
		items = items[at+1:]
	}
}

func indexOf(items []item, texts ...string) int {
	return slices.IndexFunc(items, func(i item) bool { return i.Is(texts...) })
}

// level rewrites the items within one pair of brackets into text that DuckDB parses.
type level struct {
	*translator
	in      []item
	out     []string // an operand is one string, with its dots and subscripts
	last    item     // the last one taken
	operand bool     // the output ends in an operand
	clause  string   // the last word that began a clause
	starts  map[string]int
	needsOn bool
}

// tokenRule rewrites the next items if it applies to them, and reports whether it did.
type tokenRule func(*level) bool

func (t *translator) rewrite(items []item) string {
	l := &level{translator: t, in: items, starts: map[string]int{}}
	for len(l.in) > 0 {
		l.track()
		if !l.selectClause() && !slices.ContainsFunc(t.rules, func(rule tokenRule) bool { return rule(l) }) {
			l.plainItem()
		}
	}
	l.closeJoin()
	return strings.Join(l.out, " ")
}

// peek returns an item ahead. Past the end it returns an empty symbol.
func (l *level) peek(ahead int) item {
	if ahead >= len(l.in) {
		return item{Token: sqltext.Token{Kind: sqltext.Symbol}}
	}
	return l.in[ahead]
}

func (l *level) take(n int) []item {
	taken := l.in[:min(n, len(l.in))]
	l.in = l.in[len(taken):]
	if len(taken) > 0 {
		l.last = taken[len(taken)-1]
	}
	return taken
}

func (l *level) next() item {
	defer l.take(1)
	return l.peek(0)
}

func (l *level) at(words ...string) bool {
	for i, word := range words {
		if !l.peek(i).Is(word) {
			return false
		}
	}
	return true
}

func (l *level) skip(words ...string) bool {
	found := l.at(words...)
	if found {
		l.take(len(words))
	}
	return found
}

// put writes a keyword or an operator. Like putOperand it returns true, so that a rule can end with it.
func (l *level) put(sql string) bool {
	l.out = append(l.out, sql)
	l.operand = false
	return true
}

func (l *level) putOperand(sql string) bool {
	l.out = append(l.out, sql)
	l.operand = true
	return true
}

// pop takes back the output from an index on.
func (l *level) pop(from int) string {
	defer func() { l.out = l.out[:from] }()
	return strings.Join(l.out[from:], " ")
}

// popOperand takes back the last operand, which may be a whole CASE, or a call with its FILTER and OVER.
func (l *level) popOperand() string {
	isWord := func(at int, word string) bool { return at >= 0 && strings.EqualFold(l.out[at], word) }
	start := len(l.out) - 1
	for open := 0; start > 0; start-- {
		if isWord(start, "END") {
			open++
		} else if isWord(start, "CASE") {
			open--
		}
		if open <= 0 {
			break
		}
	}
	for start >= 2 && (isWord(start-1, "OVER") || isWord(start-1, "FILTER")) {
		start -= 2
	}
	if isWord(start-1, "EXISTS") {
		start--
	}
	return l.pop(start)
}

// replace is a rule that writes some words in place of others.
func replace(words, sql string) tokenRule {
	fields := strings.Fields(words)
	return func(l *level) bool { return l.skip(fields...) && l.put(sql) }
}

func (l *level) enclosed(i item) string { return i.Text + l.rewrite(i.inner) + closers[i.Text] }

// plainItem writes the next item, which no rule has claimed.
func (l *level) plainItem() {
	next := l.peek(0)
	switch {
	case next.Kind == sqltext.String:
		l.putOperand(l.stringConstant(l.next()))
	case next.Kind == sqltext.Number:
		l.putOperand(l.next().Text)
	case next.IsName() && !l.atKeyword():
		l.name()
	case next.Is("("):
		l.putOperand(l.enclosed(l.next()))
	case next.Is("END", "NULL", "TRUE", "FALSE", "ASC", "DESC", "FIRST", "LAST", "ROW", "ROWS"):
		l.putOperand(l.next().Text)
	case next.Kind == sqltext.Word || l.table.words["symbols"][next.Text]:
		l.put(l.next().Text)
	default:
		l.untranslatable("it cannot read the %s", l.next().Text)
	}
}

// atKeyword reports whether the next word is one that DuckDB's grammar has too. Any other is quoted.
func (l *level) atKeyword() bool {
	return l.peek(0).Kind == sqltext.Word && l.isKeyword(l.peek(0).Text)
}

func (t *translator) isKeyword(word string) bool {
	return t.table.words["keywords"][strings.ToUpper(word)]
}

func (l *level) stringConstant(i item) string {
	if value, prefix := l.stringValue(i); prefix != "x" {
		return sqltext.QuoteValue(value)
	}
	return "X'" + strings.Trim(i.Text[1:], `'"`) + "'"
}

func (t *translator) stringValue(i item) (value, prefix string) {
	open := strings.IndexAny(i.Text, `'"`)
	prefix = strings.ToLower(i.Text[:open])
	quote := i.Text[open : open+1]
	body := i.Text[open+1:]
	body = strings.TrimSuffix(body, quote)
	if t.syntax.BackslashEscapes && prefix == "" {
		return unescape(body, quote), ""
	}
	return strings.ReplaceAll(body, quote+quote, quote), prefix
}

package dialect

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// read holds the query against the dialect's grammar, and returns its tokens nested by their brackets.
// A word that stands as a name comes back quoted, so that no later rule can take it for a keyword.
func (t *translator) read(tokens []sqltext.Token) []item {
	items := lists.Map(tokens, func(token sqltext.Token) item { return item{Token: token, end: token.End()} })
	t.checkClosed(tokens[len(tokens)-1])
	t.nest(items) // only to report unmatched brackets, for which it has a better message than the grammar
	if t.err != nil {
		return nil
	}
	parsed := t.table.grammar.Read(tokens)
	switch {
	case parsed.TooDeep:
		t.tooLarge()
	case !parsed.Fits:
		t.syntaxError(tokens, parsed.Stuck)
	case len(parsed.Notes) > 0:
		t.unsupported("%s", parsed.Notes[0])
	}
	for _, at := range parsed.Names {
		if items[at].Kind == sqltext.Word {
			items[at].Kind = sqltext.Name
			items[at].Text = "`" + items[at].Text + "`"
		}
	}
	return t.nest(items)
}

func (t *translator) syntaxError(tokens []sqltext.Token, stuck int) {
	if stuck == len(tokens) {
		t.wrongAt(tokens[stuck-1], "syntax error: the query ends too soon, after %.40s", tokens[stuck-1].Text)
		return
	}
	if stuck == 0 {
		t.fail(fault.Refuse("only a query can run here, and no query starts with %.40s", tokens[0].Text))
		return
	}
	// The commonest slip from one dialect into another.
	for _, word := range tokens[stuck-1 : stuck+1] {
		if word.Is("LIMIT", "TOP") && !t.isKeyword(word.Text) {
			t.wrongAt(word, "syntax error: %s has no %s clause", t.title, strings.ToUpper(word.Text))
		}
	}
	before, at := tokens[stuck-1], tokens[stuck]
	t.wrongAt(at, "syntax error: in %s, %.40s cannot follow %.40s", t.title, at.Text, before.Text)
}

// checkClosed refuses a string or quoted name that runs to the end of the text.
func (t *translator) checkClosed(last sqltext.Token) {
	if len(t.syntax.Lex(last.Text+" ,")) == 1 {
		t.wrongAt(last, "syntax error: a quote is never closed: %.40s", last.Text)
	}
}

var writingWords = strings.Fields("INSERT UPDATE DELETE MERGE DROP CREATE ALTER TRUNCATE EXEC EXECUTE GRANT")

// onlyQuery refuses a write or several statements, before a part of them could be called unsupported.
func onlyQuery(tokens []sqltext.Token) error {
	runsText := len(tokens) > 1 && tokens[1].Is("IMMEDIATE") // which may hold a query
	if tokens[0].Is(writingWords...) && !runsText {
		return sqltree.ErrNotQuery
	}
	depth := 0
	for _, token := range tokens {
		depth += token.Nesting()
		if depth <= 0 && token.Is(";") {
			return fault.Refuse("this is several statements, and only one query can run at a time")
		}
	}
	for i := 1; i < len(tokens)-1; i++ {
		before, word, after := tokens[i-1], tokens[i], tokens[i+1]
		// A column may have such a name, but then no name follows it.
		writes := word.Is(writingWords...) && after.IsName() && (before.Is(")") && !after.Is("FROM") || after.Is("TABLE"))
		if writes || word.Is("INTO") && !after.Is(",", "FROM") && !before.Is(".") {
			return sqltree.ErrNotQuery
		}
	}
	return nil
}

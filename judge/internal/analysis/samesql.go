package analysis

import (
	"regexp"
	"slices"
	"sync"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// SameSQL reports whether sql is written as a statement was, but for spacing,
// comments and the case of keywords and names, where that cannot change a value.
func (a Analyzer) SameSQL(statement *engine.Statement, sql string) bool {
	tokens, err := a.session.Lex(statement.Syntax, sql)
	if err != nil {
		return false
	}
	// These include what only looked like a name, such as SQLite's "text".
	constants := sync.OnceValue(statement.Tree.Strings)
	caseMatters := sync.OnceValue(func() bool { return a.namesCanBeValues(statement) })
	return slices.EqualFunc(statement.Tokens, tokens, func(x, y sqltext.Token) bool {
		switch {
		case x.Text == y.Text:
			return true
		case x.Kind != y.Kind, x.Kind == sqltext.String, !sqltree.SameName(x.Text, y.Text), caseMatters():
			return false
		case x.Kind != sqltext.Name:
			return true
		}
		isString := slices.ContainsFunc(constants(), func(text string) bool { return sqltree.SameName(text, x.Name()) })
		return !isString
	})
}

// namesAsValues finds the types in which j.a is not j.A, and the words that turn a name into text.
var namesAsValues = regexp.MustCompile(`(?i)(\b|_)(json|variant|map|histogram|struct|unpivot|describe|summarize)(\b|_)|\{`)

func (a Analyzer) namesCanBeValues(statement *engine.Statement) bool {
	found := slices.ContainsFunc(statement.AllTokens(), func(token sqltext.Token) bool {
		return token.Kind != sqltext.String && namesAsValues.MatchString(token.Text)
	})
	a.session.Scope().EachTable(statement.Tree, func(_ sqltree.Node, table engine.Table) {
		for _, column := range table.Columns {
			found = found || namesAsValues.MatchString(column.Type)
		}
	})
	return found
}

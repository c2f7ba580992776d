package analysis

import (
	"regexp"
	"slices"
	"sync"

	"github.com/assay-eval/assay/engine/internal/prepared"
	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
)

// SameSQL reports whether sql is written as a statement was, but for spacing,
// comments and the case of keywords and names, where that cannot change a value.
func (a Analyzer) SameSQL(statement *Statement, sql string) bool {
	tokens, err := a.host.Lex(prepared.SourceOf(statement).Syntax, sql)
	if err != nil {
		return false
	}
	constants := sync.OnceValue(func() []string { return stringConstants(statement) })
	caseMatters := sync.OnceValue(func() bool { return a.namesCanBeValues(statement) })
	return slices.EqualFunc(prepared.SourceOf(statement).Tokens, tokens, func(x, y sqltext.Token) bool {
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

func (a Analyzer) namesCanBeValues(statement *Statement) bool {
	found := slices.ContainsFunc(tokensOf(statement), func(token sqltext.Token) bool {
		return token.Kind != sqltext.String && namesAsValues.MatchString(token.Text)
	})
	a.scope.EachTable(treeOf(statement), func(_ sqltree.Node, table sandbox.Table) {
		for _, column := range table.Columns {
			found = found || namesAsValues.MatchString(column.Type)
		}
	})
	return found
}

// stringConstants includes what only looked like a name, such as SQLite's "text".
func stringConstants(statement *Statement) (constants []string) {
	treeOf(statement).Walk(func(node sqltree.Node) bool {
		if node.Text("kind") == "STRING" {
			constants = append(constants, node.Text("text"))
		}
		return true
	})
	return constants
}

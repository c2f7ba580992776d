package analysis

import (
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Inputs are what a query takes from the data. Columns are given by their bare names, in lower case.
type Inputs struct {
	Tables      []engine.Table
	Columns     []string
	Comparisons []Comparison
	Partial     bool // it may read more: it calls a saved function, pivots, or reads through a view what its asker may not see
}

// Comparison is a place where a query sets columns against each other, or against constants that its author wrote.
type Comparison struct {
	Columns, Constants []string
	Pattern            bool // a constant need only be a part of the value
}

// Inputs returns what the statements read, together.
func (a Analyzer) Inputs(statements ...*engine.Statement) (inputs Inputs) {
	inputs.Tables, inputs.Partial = a.session.TablesOf(statements...)
	for _, statement := range statements {
		aliases := aliasesOf(statement.Tree)
		isWritten := writtenIn(statement)
		for node := range statement.Tree.All() {
			inputs.Partial = inputs.Partial || a.session.Scope().Macros[node.FunctionName()]
			if node.Is(sqltree.ColumnRef) {
				inputs.Columns = append(inputs.Columns, strings.ToLower(node.ColumnName()))
			}
			for _, name := range node.Using() {
				name = strings.ToLower(name)
				inputs.Columns = append(inputs.Columns, name)
				inputs.Comparisons = append(inputs.Comparisons, Comparison{Columns: []string{name, name}})
			}
			if c, found := comparisonAt(node, aliases, isWritten); found {
				inputs.Comparisons = append(inputs.Comparisons, c)
			}
		}
	}
	return inputs
}

// aliasesOf gives the columns behind each alias of an expression.
func aliasesOf(query sqltree.Node) map[string][]string {
	aliases := map[string][]string{}
	for alias, expressions := range query.Aliased() {
		for _, expression := range expressions {
			aliases[alias] = append(aliases[alias], columnsIn(expression, nil)...)
		}
	}
	return aliases
}

func comparisonAt(node sqltree.Node, aliases map[string][]string, isWritten func(string) bool) (c Comparison, found bool) {
	c.Pattern = node.MatchesPattern()
	if !c.Pattern && !node.Compares() && !node.IsAny() && !node.Is(sqltree.SetOperation) {
		return c, false
	}
	for _, operand := range node.Children() {
		columns := columnsIn(operand, aliases)
		c.Columns = append(c.Columns, columns...)
		operand.Walk(func(part sqltree.Node) bool {
			if isWritten(part.Literal()) {
				c.Constants = append(c.Constants, part.Literal())
			}
			return columns == nil
		})
	}
	return c, c.Columns != nil
}

// columnsIn names the columns in an expression, and those behind its aliases. In a subquery it looks only at the select list.
func columnsIn(expression sqltree.Node, aliases map[string][]string) (names []string) {
	for node := range expression.Above(sqltree.SelectQuery) {
		if name := strings.ToLower(node.ColumnName()); name != "" {
			names = append(append(names, name), aliases[name]...)
		}
		for _, selected := range node.SelectList() {
			names = append(names, columnsIn(selected, aliases)...)
		}
	}
	return names
}

// writtenIn returns a test that tells the author's constants from those that a translation added.
func writtenIn(statement *engine.Statement) func(constant string) bool {
	plain := func(text string) string { return strings.ToLower(strings.TrimPrefix(text, "-")) }
	written := map[string]bool{}
	for _, token := range statement.AllTokens() {
		text := token.Text
		if quote := strings.IndexAny(text, `'"`); quote >= 0 && len(text) > quote+2 {
			text = strings.ReplaceAll(text[quote+1:len(text)-1], "''", "'")
		}
		written[plain(text)] = true
	}
	delete(written, "")
	return func(constant string) bool { return written[plain(constant)] }
}

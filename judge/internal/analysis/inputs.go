package analysis

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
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
		written := writtenConstants(statement.AllTokens())
		statement.Tree.Walk(func(node sqltree.Node) bool {
			inputs.Partial = inputs.Partial || a.session.Scope().Macros[node.Text("function_name")]
			if node.Text("class") == "COLUMN_REF" {
				inputs.Columns = append(inputs.Columns, columnsIn(node, nil)...)
			}
			for _, name := range node.Texts("using_columns") {
				name = strings.ToLower(name)
				inputs.Columns = append(inputs.Columns, name)
				inputs.Comparisons = append(inputs.Comparisons, Comparison{Columns: []string{name, name}})
			}
			if c, found := comparisonAt(node, aliases, written); found {
				inputs.Comparisons = append(inputs.Comparisons, c)
			}
			return true
		})
	}
	return inputs
}

// aliasesOf gives the columns behind each alias of an expression.
func aliasesOf(query sqltree.Node) map[string][]string {
	aliases := map[string][]string{}
	query.Walk(func(node sqltree.Node) bool {
		alias := strings.ToLower(node.Text("alias"))
		if alias != "" && node.Text("class") != "" {
			aliases[alias] = append(aliases[alias], columnsIn(node, nil)...)
		}
		return true
	})
	return aliases
}

func comparisonAt(node sqltree.Node, aliases map[string][]string, written map[string]bool) (c Comparison, found bool) {
	kind := node.Text("type")
	c.Pattern = slices.Contains(sqltree.PatternFunctions, node.Text("function_name"))
	if !c.Pattern && !strings.HasPrefix(kind, "COMPARE_") && node.Text("subquery_type") != "ANY" && kind != "SET_OPERATION_NODE" {
		return c, false
	}
	for _, operand := range node.Children() {
		columns := columnsIn(operand, aliases)
		c.Columns = append(c.Columns, columns...)
		operand.Walk(func(part sqltree.Node) bool {
			text := part.Node("literal").Text("text")
			if written[strings.ToLower(strings.TrimPrefix(text, "-"))] {
				c.Constants = append(c.Constants, text)
			}
			return columns == nil
		})
	}
	return c, c.Columns != nil
}

// columnsIn names the columns in an expression. In a subquery it looks only at the select list.
func columnsIn(expression sqltree.Node, aliases map[string][]string) (names []string) {
	expression.Walk(func(node sqltree.Node) bool {
		if path := node.Texts("column_names"); len(path) > 0 {
			name := strings.ToLower(path[len(path)-1])
			names = append(append(names, name), aliases[name]...)
		}
		for _, selected := range node.Nodes("select_list") {
			names = append(names, columnsIn(selected, aliases)...)
		}
		return node.Text("type") != "SELECT_NODE"
	})
	return names
}

// writtenConstants tells the author's constants from those that a translation added.
func writtenConstants(tokens []sqltext.Token) map[string]bool {
	written := map[string]bool{}
	for _, token := range tokens {
		text := token.Text
		if quote := strings.IndexAny(text, `'"`); quote >= 0 && len(text) > quote+2 {
			text = strings.ReplaceAll(text[quote+1:len(text)-1], "''", "'")
		}
		written[strings.ToLower(strings.TrimPrefix(text, "-"))] = true
	}
	delete(written, "")
	return written
}

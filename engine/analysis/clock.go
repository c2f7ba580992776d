package analysis

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/internal/sqltext"
	"github.com/assay-eval/assay/engine/internal/sqltree"
)

// clockWords are DuckDB's functions and keywords that read the clock.
var clockWords = strings.Fields(`now get_current_timestamp transaction_timestamp current_localtimestamp current_localtime
	get_current_time current_date today age ago current_timestamp current_time localtime localtimestamp`)

// MentionsClock reports whether some DuckDB SQL may read the clock.
func MentionsClock(sql string) bool {
	for _, token := range sqltext.DuckDB.Lex(sql) {
		name := sqltext.Token{Kind: sqltext.Word, Text: token.Name()}
		if token.IsName() && name.Is(clockWords...) {
			return true
		}
	}
	return false
}

// ClockFilters returns the names of the columns in each comparison that reads the clock.
func (a Analyzer) ClockFilters(statement *Statement) (filters [][]string) {
	query := treeOf(statement)
	aliases := map[string][]sqltree.Node{}
	query.Walk(func(node sqltree.Node) bool {
		alias := strings.ToLower(node.Text("alias"))
		if alias != "" && node.Text("class") != "" {
			aliases[alias] = append(aliases[alias], node)
		}
		return true
	})
	query.Walk(func(node sqltree.Node) bool {
		matches := slices.Contains(patternFunctions, node.Text("function_name"))
		if !matches && !strings.HasPrefix(node.Text("type"), "COMPARE_") {
			return true
		}
		var columns []string
		clock := a.trace(node, aliases, &columns)
		if clock {
			filters = append(filters, columns)
		}
		return !clock // the comparisons inside it are a part of it
	})
	return filters
}

// trace adds the columns of an expression, also those behind its aliases, and reports whether it reads the clock.
func (a Analyzer) trace(expression sqltree.Node, aliases map[string][]sqltree.Node, columns *[]string) (clock bool) {
	expression.Walk(func(node sqltree.Node) bool {
		clock = clock || a.isClock(node)
		path := node.Texts("column_names")
		if len(path) == 0 {
			return true
		}
		name := strings.ToLower(path[len(path)-1])
		if slices.Contains(*columns, name) {
			return true
		}
		*columns = append(*columns, name)
		for _, aliased := range aliases[name] {
			clock = a.trace(aliased, aliases, columns) || clock
		}
		return true
	})
	return clock
}

// isClock goes by the tree and not by words, as a column may be called age or today.
func (a Analyzer) isClock(node sqltree.Node) bool {
	path := node.Texts("column_names")
	if len(path) == 1 {
		return slices.Contains(changingKeywords, strings.ToLower(path[0]))
	}
	function := strings.ToLower(node.Text("function_name"))
	if function == "age" {
		return len(node.Nodes("arguments")) == 1
	}
	return slices.Contains(clockWords, function) || a.scope.Macros[function]
}

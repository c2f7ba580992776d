// Package sqltext splits SQL into tokens and quotes names and values for DuckDB.
package sqltext

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
)

// QuoteName quotes a name, or the parts of a dotted one.
func QuoteName(parts ...string) string {
	quote := func(part string) string { return `"` + strings.ReplaceAll(part, `"`, `""`) + `"` }
	return strings.Join(lists.Map(parts, quote), ".")
}

// QuoteNames quotes each name, and puts commas between them.
func QuoteNames(names []string) string {
	return strings.Join(lists.Map(names, func(name string) string { return QuoteName(name) }), ", ")
}

// Quote writes text as a string literal of the dialect.
func (s Syntax) Quote(text string) string {
	if s.BackslashEscapes {
		return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(text) + "'"
	}
	return QuoteValue(text)
}

// QuoteValue quotes text as a string literal.
func QuoteValue(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// QuoteValues quotes each text, and puts commas between them.
func QuoteValues(texts []string) string { return strings.Join(lists.Map(texts, QuoteValue), ", ") }

var globCharacters = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// QuotePath quotes a path for a table function, which would take it for a pattern.
func QuotePath(path string) string { return QuoteValue(globCharacters.Replace(path)) }

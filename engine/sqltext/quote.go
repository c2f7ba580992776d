// Package sqltext splits SQL into tokens and quotes names and values for DuckDB.
package sqltext

import "strings"

// QuoteName quotes a name, or the parts of a dotted one.
func QuoteName(parts ...string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = `"` + strings.ReplaceAll(part, `"`, `""`) + `"`
	}
	return strings.Join(quoted, ".")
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

var globCharacters = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// QuotePath quotes a path for a table function, which would take it for a pattern.
func QuotePath(path string) string { return QuoteValue(globCharacters.Replace(path)) }

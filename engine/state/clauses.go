package state

import (
	"fmt"
	"strings"
	"unicode"
)

// Where collects the conditions of a query.
type Where struct {
	conditions []string
	Args       []any
}

// And adds a condition, with a value for each of its question marks.
func (w *Where) And(condition string, args ...any) {
	w.conditions = append(w.conditions, "("+condition+")")
	w.Args = append(w.Args, args...)
}

// AndIfSet adds a condition on a text, unless that is empty.
func (w *Where) AndIfSet(condition, value string) {
	if value != "" {
		w.And(condition, value)
	}
}

// SQL returns the WHERE clause, with a space before it.
func (w *Where) SQL() string {
	if len(w.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(w.conditions, " AND ")
}

// Containing returns the GLOB pattern of the texts that have a part in any case, or "" for no part.
// SQLite's own lower() and LIKE know the case of ASCII letters only.
func Containing(part string) string {
	if part == "" {
		return ""
	}
	var pattern strings.Builder
	for _, r := range part {
		cases := string(r)
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			cases += string(other)
		}
		if cases != string(r) || strings.ContainsRune("*?[", r) {
			cases = "[" + cases + "]"
		}
		pattern.WriteString(cases)
	}
	return "*" + pattern.String() + "*"
}

// Page is a part of a list. A Limit of 0 means all.
type Page struct{ Limit, Offset int }

// SQL returns the LIMIT clause, with a space before it.
func (p Page) SQL() string {
	if p.Limit == 0 {
		p.Limit = -1
	}
	return fmt.Sprintf(" LIMIT %d OFFSET %d", p.Limit, p.Offset)
}

package db

import (
	"fmt"
	"strings"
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

// Page is a part of a list. A Limit of 0 means all.
type Page struct{ Limit, Offset int }

// SQL returns the LIMIT clause, with a space before it.
func (p Page) SQL() string {
	if p.Limit == 0 {
		p.Limit = -1
	}
	return fmt.Sprintf(" LIMIT %d OFFSET %d", p.Limit, p.Offset)
}

package sqltext

import (
	"errors"
	"strings"
)

type located struct {
	line int
	error
}

func (l located) Unwrap() error { return l.error }

// ErrorAt returns err with the line of sql that a byte offset is in. Its message stays as it is.
func ErrorAt(err error, sql string, offset int) error {
	return located{1 + strings.Count(sql[:min(offset, len(sql))], "\n"), err}
}

// LineOf returns the line of an error, from 1, or 0 if it has none.
func LineOf(err error) int {
	found, _ := errors.AsType[located](err)
	return found.line
}

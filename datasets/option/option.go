// Package option lets an error carry the options that it is about, so that a front end can point at its own control for each.
// It lies here as both datasets and engine need it.
package option

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Flag is an option as the command line names it, such as date-order. It prints as --date-order.
type Flag string

func (f Flag) String() string { return "--" + string(f) }

// Errorf is fmt.Errorf for an error that is about each Flag among its arguments, and about what each error among them is.
func Errorf(format string, args ...any) error {
	var fields []string
	for _, arg := range args {
		switch arg := arg.(type) {
		case Flag:
			fields = append(fields, strings.ReplaceAll(string(arg), "-", "_"))
		case error:
			fields = append(fields, Of(arg)...)
		}
	}
	return About(fmt.Errorf(format, args...), fields...)
}

type about struct {
	error
	fields []string
}

func (a *about) Unwrap() error { return a.error }

// About returns err as being about some fields of a request, which its message need not name.
func About(err error, fields ...string) error {
	if len(fields) == 0 {
		return err
	}
	marked := &about{error: err}
	for _, field := range fields {
		if !slices.Contains(marked.fields, field) {
			marked.fields = append(marked.fields, field)
		}
	}
	return marked
}

// Of returns the options that an error is about, spelled as the API's fields are: date_order.
func Of(err error) []string {
	if marked, ok := errors.AsType[*about](err); ok {
		return marked.fields
	}
	return nil
}

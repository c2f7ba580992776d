// Package fault gives errors one of a few codes, so that a caller can tell
// whose fault a failure is without reading its message.
package fault

import (
	"errors"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
)

// Code is the kind of a failure. Its value is the "code" of the JSON error envelope.
type Code string

// The codes. An error that has none is Internal.
const (
	Invalid     Code = "invalid"             // a flag, file or request is wrong
	NotLoggedIn Code = "unauthorized"        // there is no valid token
	Forbidden   Code = "forbidden"           // the user lacks a right
	NotFound    Code = "not_found"           // no such catalog, run or function
	Conflict    Code = "conflict"            // the thing is busy, or in the wrong state
	Limit       Code = "limit"               // input or output is past a stated size
	Unavailable Code = "unavailable"         // the model or its server cannot be used now
	Query       Code = "query_failed"        // a query is wrong, was refused or ran out of memory
	Timeout     Code = "timeout"             // a query ran past its time limit
	Unsupported Code = "unsupported_dialect" // a query is valid in its dialect but cannot run faithfully here
	Internal    Code = "internal"
)

type coded struct {
	code Code
	error
}

func (c coded) Unwrap() error { return c.error }

// Errorf is fmt.Errorf with a code. The error carries each Option among the arguments.
func Errorf(code Code, format string, args ...any) error {
	return coded{code, option.Errorf(format, args...)}
}

// CodeOf returns the outermost code in err's chain, and "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if c, ok := errors.AsType[coded](err); ok {
		return c.code
	}
	return Internal
}

// IsOfQuery reports whether an error is about one query, and not about the machine, the model or the request.
func IsOfQuery(err error) bool {
	code := CodeOf(err)
	return code == Query || code == Timeout || code == Unsupported
}

// OfInput gives a code to an error met while reading a user's file. It leaves nil alone.
func OfInput(err error) error {
	if err == nil {
		return nil
	} else if errors.Is(err, datasets.ErrLimit) {
		return Errorf(Limit, "%w", err)
	}
	return Errorf(Invalid, "%w", err)
}

// refused marks the error of a query that assay will not run, as opposed to one that ran and failed.
type refused struct{ error }

func (r refused) Unwrap() error { return r.error }

// Refuse returns a refusal, which has the code Query.
func Refuse(format string, args ...any) error {
	return refused{Errorf(Query, "refused: "+format, args...)}
}

// IsRefusal reports whether err is a refusal, or wraps one.
func IsRefusal(err error) bool {
	_, found := errors.AsType[refused](err)
	return found
}

// InheritRefusal returns an error that rewords its cause, marked as a refusal if the cause is one.
func InheritRefusal(reworded, cause error) error {
	if IsRefusal(cause) {
		return refused{reworded}
	}
	return reworded
}

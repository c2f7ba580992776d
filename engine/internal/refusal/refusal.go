// Package refusal marks the errors of queries that assay will not run, as opposed to those that ran and failed.
package refusal

import (
	"errors"

	"github.com/assay-eval/assay/engine/fault"
)

type refused struct{ error }

func (r refused) Unwrap() error { return r.error }

// Errorf returns a refusal, which has the code fault.Query.
func Errorf(format string, args ...any) error {
	return refused{fault.Errorf(fault.Query, "refused: "+format, args...)}
}

// Is reports whether err is a refusal, or wraps one.
func Is(err error) bool {
	_, found := errors.AsType[refused](err)
	return found
}

// Inherit returns an error that rewords its cause, marked as a refusal if the cause is one.
func Inherit(reworded, cause error) error {
	if Is(cause) {
		return refused{reworded}
	}
	return reworded
}

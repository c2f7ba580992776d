package fault

import "errors"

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

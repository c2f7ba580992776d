package fault

import (
	"errors"

	"github.com/assay-eval/assay/datasets"
)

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

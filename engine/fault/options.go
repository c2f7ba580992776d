package fault

import (
	"errors"

	"github.com/assay-eval/assay/datasets/option"
)

// Option is an argument for Errorf that names a flag: Option("date-order") prints as --date-order, and the error carries it.
type Option = option.Flag

// Failure is an error as data. It can cross to another process, or be reworded, with no loss of its code or its options.
type Failure struct {
	Code    Code     `json:"code" enum:"invalid,unauthorized,forbidden,not_found,conflict,limit,unavailable,query_failed,timeout,unsupported_dialect,internal"` //nolint:lll // a tag cannot be wrapped
	Message string   `json:"message"`
	Options []string `json:"options,omitempty" doc:"The fields or options that it is about, such as date_order"`
}

// Flatten returns err as data, and the zero Failure for nil.
func Flatten(err error) Failure {
	if err == nil {
		return Failure{}
	}
	return Failure{CodeOf(err), err.Error(), option.Of(err)}
}

// Err undoes Flatten.
func (f Failure) Err() error {
	if f.Code == "" {
		return nil
	}
	return coded{f.Code, option.About(errors.New(f.Message), f.Options...)}
}

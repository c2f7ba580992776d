package fault

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

type about struct {
	options []string
	error
}

func (a about) Unwrap() error { return a.error }

// About returns err with the options, or the fields of a request, that it is about.
// An option that the message names as --date-order needs no such call.
func About(err error, options ...string) error { return about{options, err} }

// namedOption matches quoted text too, so that a user's value is passed over.
var namedOption = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?:^|[ (])--([a-z]+(?:-[a-z]+)*)`)

// OptionsOf returns the options that an error is about, spelled as the API's fields are: date_order.
// A front end can then point at its own control for each.
//
// The name travels inside the message, as errors cross processes and are stored with results as text.
func OptionsOf(err error) (options []string) {
	if given, ok := errors.AsType[about](err); ok {
		return given.options
	}
	for _, match := range namedOption.FindAllStringSubmatch(err.Error(), -1) {
		option := strings.ReplaceAll(match[1], "-", "_")
		if option != "" && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

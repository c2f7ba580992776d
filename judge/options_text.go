package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
)

// Option is one field of some Options, to read and set as text: for a flag, a query string or a report.
type Option struct {
	Name string // as in JSON: ignore_case
	Doc  string

	value reflect.Value
}

var optionFields = slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[Options]()),
	func(field reflect.StructField) bool { return field.Anonymous })

// All returns the fields of the options. Setting one changes them.
func (o *Options) All() []Option {
	all := make([]Option, len(optionFields))
	for i, field := range optionFields {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		all[i] = Option{name, field.Tag.Get("doc"), reflect.ValueOf(o).Elem().FieldByIndex(field.Index)}
	}
	return all
}

// String returns "" for an option that is not chosen.
func (o Option) String() string {
	if o.value.IsZero() {
		return ""
	}
	return fmt.Sprint(reflect.Indirect(o.value))
}

// Type is string, int, bool or map.
func (o Option) Type() string {
	kind := o.value.Kind()
	if kind == reflect.Pointer {
		kind = o.value.Type().Elem().Kind()
	}
	return kind.String()
}

// Set chooses the option. For parameters it adds one NAME=VALUE.
func (o Option) Set(text string) error {
	switch field := o.value.Addr().Interface().(type) {
	case *string:
		*field = text
	case *datasets.Parameters:
		return field.Set(text)
	case **bool:
		chosen, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("it is true or false")
		}
		*field = &chosen
	default:
		if json.Unmarshal([]byte(text), field) != nil {
			return errors.New("it is a whole number")
		}
	}
	return nil
}

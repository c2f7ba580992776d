package catalog

import (
	"reflect"
	"testing"
)

func TestAHandoverHasEveryField(t *testing.T) {
	t.Parallel()
	for _, value := range []interface{ fields() []any }{new(Change), new(draft)} {
		if got, want := len(value.fields()), reflect.TypeOf(value).Elem().NumField(); got != want {
			t.Errorf("%T lists %d of its %d fields", value, got, want)
		}
	}
}

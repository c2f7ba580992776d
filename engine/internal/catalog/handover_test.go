package catalog

import (
	"reflect"
	"testing"
)

func TestAHandoverHasEveryField(t *testing.T) {
	t.Parallel()
	if got, want := len(new(Change).fields()), reflect.TypeFor[Change]().NumField(); got != want {
		t.Errorf("fields lists %d of the %d fields of a Change", got, want)
	}
}

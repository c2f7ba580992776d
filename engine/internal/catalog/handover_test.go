package catalog

import (
	"reflect"
	"testing"
)

func TestAHandoverHasEveryField(t *testing.T) {
	t.Parallel()
	for _, sent := range []reflect.Type{reflect.TypeFor[Change](), reflect.TypeFor[draft]()} {
		for _, field := range reflect.VisibleFields(sent) {
			if !field.IsExported() {
				t.Errorf("gob would leave out %s.%s", sent, field.Name)
			}
		}
	}
}

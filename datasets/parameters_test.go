package datasets_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets"
)

// An export writes parameters with String, and must import as the same.
func FuzzParametersReadBack(f *testing.F) {
	for _, text := range []string{
		"open", "", " a ", "007", "12", "true", "NULL", "a; b=c", `say "hi" \`, "O'Brien", "[1]", "a,\nb", "“x”",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip()
		}
		want := datasets.Parameters{"a": text, "b": []any{text, json.Number("-1.5"), nil, text}, "c": true}
		cell, err := json.Marshal(want.String())
		if err != nil {
			t.Fatal(err)
		}
		var got datasets.Parameters
		if err := json.Unmarshal(cell, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads back as %#v (%v)", want, got, err)
		}
	})
}

package figures

import "testing"

func TestANameIsFoundOnlyAsWholeWords(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		text, name string
		want       bool
	}{
		{"Most are female.", "Male", false},
		{"Females lead males.", "Male", true},
		{"It is Nigeria.", "Niger", false},
		{"One bike.", "Bikes", true},
		{"It is ÉCOLE's.", "école", true},
		{"Store 12", "Store 1", false},
		{"答えは東京です", "東京", true},
	} {
		if Mentions(test.text, test.name) != test.want {
			t.Errorf("%q in %q is not %t", test.name, test.text, test.want)
		}
	}
}

package figures

import "testing"

func FuzzAnAnswerHasItsOwnFigures(f *testing.F) {
	for _, text := range []string{
		"$46,117.30 or 46.117,30", "(500) and -12%", "1.5 billion, 3K, 1e9",
		"March 5, 2024; 03/05/2024; 2024-03-05", "three of 0", "1 234 567,8 €",
	} {
		f.Add("In millions, for 2024?", text, "about 12")
	}
	f.Fuzz(func(t *testing.T, question, text, other string) {
		Find(question, text, other)
		Same(text, other)
		OnlyFigures(text)
		for _, check := range Find(question, text, text) {
			if !check.Found {
				t.Errorf("%q lacks its own %s", text, check.Text)
			}
		}
	})
}

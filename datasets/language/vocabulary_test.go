package language

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestEveryLanguageHasTheSameMeasuresAndTopics(t *testing.T) {
	t.Parallel()
	namesIn := func(l *Language) []string {
		names := slices.Collect(maps.Keys(l.Topics))
		names = slices.AppendSeq(names, maps.Keys(l.Values[Measure]))
		return slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(l.Values[Group]))))
	}
	for _, l := range All() {
		if !slices.Equal(namesIn(l), namesIn(English())) {
			t.Errorf("%s has %v", l.Name, namesIn(l))
		}
		for phrase := range l.phrases {
			if len(strings.Fields(phrase)) > LongestPhrase || phrase != strings.ToLower(phrase) {
				t.Errorf("%q of %s can never be found", phrase, l.Name)
			}
		}
	}
}

func TestTheLanguageOfAText(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Revenue rose in the third quarter.":      "English",
		"De omzet steeg in het derde kwartaal.":   "Dutch",
		"Der Umsatz stieg im dritten Quartal an.": "German",
		"North 12, South 14":                      "English",
		"Le chiffre d'affaires a progressé au troisième trimestre, porté par les ventes en ligne.": "",
	} {
		if l, isKnown := OfText(text, ""); isKnown != (want != "") || isKnown && l.Name != want {
			t.Errorf("%q is taken for %s, %v", text, l.Name, isKnown)
		}
	}
}

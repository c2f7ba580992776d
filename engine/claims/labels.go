package claims

import (
	"slices"
	"strings"

	tags "golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// label is a way to write a value of a dimension.
type label struct {
	dimension *dimension
	value     int
	words     []string
	written   string // if it counts only in this letter case
	isPart    bool   // it is one word of a longer name, as a surname is
}

// wordsIn returns the words and numbers of a text, so that "Elm & Oak" is found in "Elm and Oak", and "Bikes" in "bike".
func wordsIn(atoms []figures.Atom) (words []string) {
	for _, a := range atoms {
		if word := labelWord(a); word != "" {
			words = append(words, word)
		}
	}
	return words
}

func labelWord(a figures.Atom) string {
	switch {
	case a.Text == "&":
		return "and"
	case a.IsDigits():
		return a.Text
	case a.IsWord():
		return language.Stem(a.Text)
	}
	return ""
}

func (t *table) indexLabels() {
	const longest = 120 // a longer text is a remark
	t.labels = map[string][]label{}
	for _, d := range t.dimensions {
		parts := map[string][]int{}
		for i, value := range d.values {
			if value == "" {
				t.null = &label{dimension: d, value: i}
			}
			isFlag := value == "true" || value == "false"
			if d.numeric || len(value) > longest || isFlag || len(d.values) > 2 && totalLabel(value) {
				continue
			}
			atoms := figures.Atoms(value)
			l := label{dimension: d, value: i, words: wordsIn(atoms)}
			if len(l.words) == 0 {
				continue
			}
			// In another case, "IN" and "Other" are ordinary words.
			if len(l.words) == 1 && (len(value) <= len("IN") || isSmallWord(atoms[0].Text)) {
				l.written = value
			}
			t.labels[l.key()] = append(t.labels[l.key()], l)
			for _, name := range d.countryNames(value) {
				named := label{dimension: d, value: i, words: wordsIn(figures.Atoms(name))}
				t.labels[named.key()] = append(t.labels[named.key()], named)
			}
			for _, a := range atoms {
				if len(l.words) > 1 && a.Capital && len(a.Text) > len("of") {
					parts[a.Text] = append(parts[a.Text], i)
				}
			}
		}
		for word, values := range parts {
			l := label{dimension: d, value: values[0], words: []string{language.Stem(word)}, isPart: true}
			if len(values) == 1 {
				if language.English().Meaning(word) == nil {
					t.labels[l.key()] = append(t.labels[l.key()], l)
				}
			}
		}
	}
	for _, labels := range t.labels {
		t.longestLabel = max(t.longestLabel, len(labels[0].words))
	}
}

// countryNames returns what a report may call a country that the rows have as a code, such as CA.
func (d *dimension) countryNames(code string) []string {
	if len(code) > len("CAN") || !slices.Contains(d.keys, "=country") {
		return nil
	}
	region, err := tags.ParseRegion(code)
	if err != nil {
		return nil
	}
	spoken := []*display.Dictionary{display.English, display.Dutch, display.German}
	return lists.Map(spoken, func(words *display.Dictionary) string { return words.Regions().Name(region) })
}

func (l label) key() string { return strings.Join(l.words, " ") }

func isSmallWord(word string) bool {
	return slices.ContainsFunc(language.All(), func(l *language.Language) bool {
		meaning := l.Meaning(word)
		return meaning != nil && !meaning.Has(language.Measure, language.Rows, language.Group)
	})
}

// labelAt returns the longest label that begins at an atom of a text, and the atom after it.
func (t *table) labelAt(text string, atoms []figures.Atom, start int) (found label, end int) {
	var key string
	words := 0
	for i := start; i < len(atoms) && words < t.longestLabel; i++ {
		word := labelWord(atoms[i])
		if word == "" && (i == start || atoms[i].Text == "|" || atoms[i].Text == ";") {
			break
		}
		if word == "" {
			continue
		}
		key = strings.TrimPrefix(key+" "+word, " ")
		words++
		written := text[atoms[start].Start:atoms[i].End]
		var best *label
		for _, l := range t.labels[key] {
			fits := (l.written == "" || l.written == written) && (!l.isPart || standsAlone(atoms, i)) && !runsOn(atoms, i)
			// Two labels may have one stem.
			if fits && (best == nil || !l.isPart && strings.EqualFold(l.dimension.values[l.value], written)) {
				best = &l
			}
		}
		if best != nil {
			found, end = *best, i+1
		}
	}
	if end == 0 && t.null != nil && namesNull(atoms, start) {
		return *t.null, start + 1
	}
	return found, end
}

// namesNull reports whether a word such as Unknown stands for a label that is NULL. In "None of them" it does not.
func namesNull(atoms []figures.Atom, i int) bool {
	goesOn := i+1 < len(atoms) && language.English().Meaning(atoms[i+1].Text).Has(language.Of, language.Group, language.Measure)
	return atoms[i].Capital && !goesOn && language.Words(atoms[i].Text).Is(language.Placeholder)
}

// runsOn reports whether digits are only the start of a number, as in "Store 12,500".
func runsOn(atoms []figures.Atom, i int) bool {
	isMark := i+2 < len(atoms) && atoms[i+1].Glued && (atoms[i+1].Text == "." || atoms[i+1].Text == ",")
	return atoms[i].IsDigits() && isMark && atoms[i+2].Glued && atoms[i+2].IsDigits()
}

// standsAlone reports whether a word is a name by itself, and not part of somebody else's.
func standsAlone(atoms []figures.Atom, i int) bool {
	isName := func(i int) bool { return i >= 0 && i < len(atoms) && atoms[i].Capital && !isSmallWord(atoms[i].Text) }
	return atoms[i].Capital && !isName(i-1) && !isName(i+1)
}

// Package figures reads the numbers and dates in prose, because small models cannot be trusted to compare them.
package figures

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/language"
)

// Figure is a number or a period as someone wrote it.
type Figure struct {
	Text       string
	Start, End int // in bytes

	Periods []Period // each way to read it, if it is one
	Numbers []Number // else each way to read its digits, the likeliest first

	Scale    float64 // 1e6 for "million"
	Unit     Unit
	Currency string // a sign such as $, if it has one
	InWords  bool
	Signed   bool // it has a plus or a minus
	// EitherSign is for (500), which may be a loss or an aside, and for "a loss of 500".
	EitherSign bool
	Hedged     bool // as in "about 58,000"
	Bound      int  // 1 for "over 50", and -1 for "under 50"
}

// Number is the digits of a figure, before its scale.
type Number struct {
	Value float64
	Place float64 // that of its last digit
	Zeros float64 // that of its last digit that is no trailing zero
}

// Unit is what a figure is in, other than a currency.
type Unit int

// The units. A fraction in words is a percentage.
const (
	None Unit = iota
	Percent
	Points // percentage points
	Times
)

// Reader reads the figures of texts in one language.
type Reader struct {
	Language *language.Language
	Unsure   bool // of the language, so that 1.234 has both readings
	Days     bool // "March 5" is a day, though it has no year
}

// ReaderOf returns the reader for a text, given a hint at its language.
func ReaderOf(text, hint string) Reader {
	l, known := language.OfText(text, hint)
	return Reader{Language: l, Unsure: !known}
}

// reading is the work on one text.
type reading struct {
	Reader
	atoms
	text string
}

// Read returns the figures of a text, in order.
func (reader Reader) Read(text string) (figures []Figure) {
	r := reading{reader, Atoms(text), text}
	free := 0 // the first atom that no figure has taken
	for i := 0; i < len(r.atoms); {
		f, end := r.figureAt(i, free)
		if end == 0 {
			i++
			continue
		}
		f.Text = text[f.Start:f.End]
		figures = append(figures, f)
		i, free = end, end
	}
	return figures
}

// figureAt returns 0 for the end if no figure has its digits or its first word at an atom.
func (r reading) figureAt(i, free int) (f Figure, end int) {
	if periods, end := r.readPeriod(i); end > 0 {
		return Figure{Periods: periods, Start: r.at(i).Start, End: r.at(end - 1).End}, end
	}
	switch {
	case r.numbersItem(i):
		return f, 0
	case r.at(i).IsDigits():
		f, end = r.readDigits(i)
	default:
		f, end = r.readWords(i)
	}
	if end == 0 {
		return f, 0
	}
	return r.dress(f, i, end, free)
}

// numbersItem reports whether digits only number an item, as in "1. Bikes" or "(2) Parts".
func (r reading) numbersItem(i int) bool {
	a, before, mark, next := r.at(i), r.at(i-1), r.at(i+1), r.at(i+2)
	if !a.IsDigits() || len(a.Text) > 2 || !mark.Glued || next.Glued {
		return false
	}
	startsLine := i == 0 || before.Text == "\n"
	return startsLine && (mark.Text == "." || mark.Text == ")") && (next.IsWord() || next.Text == "*") ||
		before.Text == "(" && mark.Text == ")" && len(a.Text) == 1 && next.Capital
}

// readWords reads "seven", "twenty-one", "double" and "a third".
func (r reading) readWords(i int) (f Figure, end int) {
	words := r.wordsFrom(i, language.LongestPhrase)
	if r.at(i+1).Text == "-" && r.at(i+2).IsWord() && len(words) == 1 {
		if r.Language.Meaning(words[0] + " " + r.at(i+2).Text).Has(language.Fraction) { // two-thirds
			return fraction(r.Language.Meaning(words[0] + " " + r.at(i+2).Text)), i + 3
		}
	}
	meaning, n := r.Language.Phrase(words)
	end = i + n
	switch {
	case meaning.Has(language.Fraction):
		return fraction(meaning), end
	case meaning.Has(language.Multiple):
		return Figure{Numbers: []Number{{meaning.Number(language.Multiple), 1, 1}}, Unit: Times, InWords: true}, end
	case !meaning.Has(language.Number):
		return f, 0
	}
	value := meaning.Number(language.Number)
	ones := r.Language.Meaning(r.at(end + 1).Text).Number(language.Number)
	if value >= 20 && r.at(end).Text == "-" && ones > 0 && ones < 10 {
		value += ones
		end += 2
	}
	return Figure{Numbers: []Number{{value, 1, 1}}, InWords: true}, end
}

// fraction is a rough figure by its nature: a third is anything from 30% to 37%.
func fraction(meaning language.Meaning) Figure {
	percent := 100 * meaning.Number(language.Fraction)
	return Figure{Numbers: []Number{{percent, percent / 5, percent / 5}}, Unit: Percent, InWords: true}
}

// value returns that of a word in the text's language or else in English, or 0.
func (r reading) value(word string, cue language.Cue) float64 {
	return r.meaning(word, cue).Number(cue)
}

func (r reading) meaning(word string, cue language.Cue) language.Meaning {
	for _, l := range []*language.Language{r.Language, language.English()} {
		if meaning := l.Meaning(word); meaning.Has(cue) {
			return meaning
		}
	}
	return nil
}

// IsYear reports whether a number is written as a year would be.
func (f Figure) IsYear() bool {
	digits := strings.Trim(f.Text, "()")
	return len(digits) == 4 && f.Numbers != nil && slices.Contains([]string{"19", "20"}, digits[:2]) &&
		strings.Trim(digits, "0123456789") == ""
}

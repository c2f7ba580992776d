package builtin

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
)

var (
	// fillers say nothing of which data is meant. They are whole words and not stems, or "list" would hide "listings".
	fillers = setOf(splitWords(`a all an and any are as at be by can did do does each find for from give had has have how i in
		is it its list many me much of on or our please show tell that the their there these they this to us was we were
		what when where which who with you`))
)

// words is a set of words or of their stems.
type words map[string]bool

// splitWords returns the words of a text in lower case. It splits snake_case and camelCase too.
func splitWords(text string) []string { return naming.Split(text) }

// stems returns the stem of each word of a text, in order.
func stems(text string) []string { return lists.Map(splitWords(text), naming.Stem) }

// sameStems reports whether two names differ only in their endings, their case and how they part their words.
func sameStems(a, b string) bool { return shareAny(nameKeys(a), nameKeys(b)) }

// nameKeys returns a name stemmed word by word, and stemmed as one word. Only the second finds customer_name in customername.
func nameKeys(name string) []string {
	return []string{strings.Join(stems(name), ""), naming.Stem(strings.Join(splitWords(name), ""))}
}

func shareAny(a, b []string) bool {
	return slices.ContainsFunc(a, func(text string) bool { return slices.Contains(b, text) })
}

func setOf(list []string) words {
	set := words{}
	for _, word := range list {
		set[word] = true
	}
	return set
}

// wordsOf returns the stems of all words but the fillers.
func wordsOf(texts ...string) words {
	set := words{}
	for _, word := range splitWords(strings.Join(texts, " ")) {
		if !fillers[word] {
			set[naming.Stem(word)] = true
		}
	}
	return set
}

func (w words) shared(other words) (n int) {
	for word := range w {
		if other[word] {
			n++
		}
	}
	return n
}

// share is the part of the words that other has too.
func (w words) share(other words) float64 { return float64(w.shared(other)) / float64(max(len(w), 1)) }

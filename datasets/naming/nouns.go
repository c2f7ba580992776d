package naming

import (
	"regexp"
	"slices"
	"strings"
)

var (
	irregular = map[string]string{
		"person": "people", "child": "children", "man": "men", "woman": "women", "movie": "movies", "series": "series",
		"diagnosis": "diagnoses", "analysis": "analyses", "status": "statuses", "bus": "buses", "campus": "campuses",
		"staff": "staff", "aircraft": "aircraft", "species": "species", "address": "addresses", "bonus": "bonuses",
		"basis": "bases",
	}
	hissing    = regexp.MustCompile(`(s|x|ch|sh)$`)
	hissingEs  = regexp.MustCompile(`(ss|x|ch|sh)es$`)
	endsInY    = regexp.MustCompile(`[^aeiou]y$`)
	isSingular = regexp.MustCompile(`(ss|us|is|[^s])$|^.{0,2}$`).MatchString
	// uncountable ends the name of a table that does not say what one row is.
	uncountable = regexp.MustCompile(`(ic|[^e]ed|history|information|data|inventory|stock|feedback|weather|attendance|usage)$`)
	layer       = regexp.MustCompile(`^(dimension|fact|fct|tbl|stg|raw|vw|v|t|reference) | (dimension|fact|table|view)$`)
)

func plural(word string) string {
	switch {
	case irregular[word] != "":
		return irregular[word]
	case endsInY.MatchString(word):
		return word[:len(word)-1] + "ies"
	case hissing.MatchString(word):
		return word + "es"
	}
	return word + "s"
}

func singular(word string) string {
	for one, many := range irregular {
		if word == many {
			return one
		}
	}
	switch {
	case isSingular(word):
		return word
	case strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case hissingEs.MatchString(word):
		return word[:len(word)-2]
	}
	return word[:len(word)-1]
}

// Plural returns the plural of a noun of one or more words.
func Plural(noun string) string {
	if head, rest, has := strings.Cut(noun, " of "); has {
		return Plural(head) + " of " + rest
	}
	before, last := cutLast(noun)
	return before + plural(singular(last))
}

// Nouns returns what one row of a table is, and what several are: payments_received has a "payment received".
func Nouns(table string) (one, many string) {
	many = layer.ReplaceAllString(Words(table), "")
	words := strings.Fields(many)
	for i, word := range slices.Backward(words) {
		isHead := i == len(words)-1 || strings.HasSuffix(words[i+1], "ed") || slices.Contains(afterNoun, words[i+1])
		if isHead && singular(word) != word {
			words[i] = singular(word)
			return strings.Join(words, " "), many
		}
	}
	if many == "" || uncountable.MatchString(many) {
		many = strings.TrimSpace(many + " record")
	}
	return many, Plural(many)
}

var afterNoun = strings.Fields("made sent paid sold in of by per")

func cutLast(words string) (before, last string) {
	at := strings.LastIndex(words, " ") + 1
	return words[:at], words[at:]
}

package prose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/figures"
)

var (
	// notNames are words that an expected answer may capitalise without their being a name.
	notNames = strings.Fields(`yes no true false none usd eur about around approximately roughly only both
		the an it its there their they this that these those he his she her we our in on at as by for from to with and`)

	// fullName has a first name, one or two middle names or initials, and a last name.
	fullName = regexp.MustCompile(`(\p{Lu}\p{Ll}+) ((?:\p{Lu}\p{Ll}+ |\p{Lu}\.? ){1,2})(\p{Lu}\pL+)`)
	// asksForPerson keeps "Trail Pro Helmet", whose middle word matters, from being read as a person's name.
	asksForPerson = regexp.MustCompile(`(?i)\b(who|whom|whose)\b|\b(which|what|name)\b( [\w'’]+){0,4}? ` +
		`(person|people|customer|client|employee|manager|rep|representative|salesperson|owner|user|member|author|` +
		`director|president|founder|student|teacher|doctor|patient|driver|player|singer|actor|artist)s?\b`)
)

// shortWords returns the words of an expected answer that is only a few of them beside its figures.
func shortWords(expected string) (words []string, short bool) {
	const most = 6
	expected, _, _ = strings.Cut(expected, "(") // what follows explains the answer
	words = strings.FieldsFunc(figures.Without(expected), func(r rune) bool { return !unicode.IsLetter(r) })
	return words, len(words) <= most
}

// namesIn returns the capitalised words of a short expected answer, such as "Portland", or its only word.
func namesIn(expected string) (names []string) {
	words, short := shortWords(expected)
	for _, word := range words {
		lower := strings.ToLower(word)
		if short && (word != lower || len(words) == 1) && !slices.Contains(notNames, lower) {
			names = append(names, word)
		}
	}
	return names
}

func hasAnyName(expected, text string) bool {
	return slices.ContainsFunc(namesIn(expected), func(name string) bool { return figures.Mentions(text, name) })
}

// missingNames returns the names of a short expected answer that the answer lacks.
func missingNames(expected string, question datasets.Question) (missing []string) {
	spared := middleNamesLeftOut(expected, question)
	for _, name := range namesIn(expected) {
		if !figures.Mentions(question.ActualAnswer, name) && !slices.Contains(spared, name) {
			missing = append(missing, fmt.Sprintf("%q", name))
		}
	}
	return missing
}

// middleNamesLeftOut returns the middle names of people whom the answer names without them, or with their initials.
func middleNamesLeftOut(expected string, question datasets.Question) (spared []string) {
	if namesIn(expected) == nil {
		return nil
	}
	said := strings.Join(strings.Fields(strings.ReplaceAll(question.ActualAnswer, ".", " ")), " ")
	for _, parts := range fullName.FindAllStringSubmatch(expected, -1) {
		first, last := parts[1], parts[3]
		middles := strings.Fields(strings.ReplaceAll(parts[2], ".", ""))
		var initials string
		for _, middle := range middles {
			initials += string([]rune(middle)[0]) + " "
		}
		isPerson := asksForPerson.MatchString(question.Question) || strings.Contains(parts[2], ".")
		if isPerson && (figures.Mentions(said, first+" "+last) || figures.Mentions(said, first+" "+initials+last)) {
			spared = append(spared, middles...)
		}
	}
	return spared
}

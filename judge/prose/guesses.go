package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/figures"
)

const (
	// A candidate is a name of a few words, a figure with its unit, or one word.
	candidate = `(?:(?:the |about |around |in |maybe |perhaps |possibly )*` +
		`(?:\p{Lu}[\pL\d'’-]*(?: [\p{Lu}\d][\pL\d'’-]*){0,3}|-?[$€£¥]?\d(?:[\d,./-]*\d)?[%\pL]*(?: \pL{3,}){0,2}|\pL+))`
	hedgeWords = `(?i:\b(?:maybe|perhaps|possibly|(?:could|might|may) (?:also |well )?be|(?:any |is )one of(?: these)?|` +
		`guesses|candidates|possibilities|possible answers)\b)`
)

var (
	hedge = regexp.MustCompile(hedgeWords)
	// guessList is "Chai, Mocha or Latte", or any list that follows a hedge.
	guessList = regexp.MustCompile(candidate + `(?:, ` + candidate + `)*(?:,? or ` + candidate + `)+|` +
		hedgeWords + `(?: are| include)?:?\s+` + candidate + `(?:(?:,? and |, | ?/ ?|\n)` + candidate + `)+`)
	betweenCandidates = regexp.MustCompile(`,? (?:or|and) |, | / |\n`)
	// decoration is quotes, emphasis, and the bullets and numbers of a list.
	decoration = regexp.MustCompile(`(?m)^[ \t]*(?:[-•*]|\d\d?[.)]) +|[*"“”]`)
	loneOr     = regexp.MustCompile(`(?i)\bor\b`)
)

// listsGuesses reports whether an answer offers a short expected answer as only one of several possibilities.
func listsGuesses(expected string, question datasets.Question) bool {
	if _, short := shortWords(expected); !short || loneOr.MatchString(expected) {
		return false
	}
	answer := decoration.ReplaceAllString(question.ActualAnswer, "")
	for _, list := range guessList.FindAllString(answer, mostClauses) {
		// "Of Chai or Mocha, Chai sells more" only repeats the choice that it was given.
		rest := strings.Replace(answer, list, "", 1)
		isEcho := strings.Contains(question.Question, list) && holdsExpected(expected, question, rest)
		if !isEcho && offersRivals(expected, question, betweenCandidates.Split(list, -1)) {
			return true
		}
	}
	hedged := hedge.Split(answer, mostClauses)[1:] // "Maybe Chai. Or it could be Mocha."
	return offersRivals(expected, question, hedged)
}

// offersRivals reports whether one candidate has the expected value, and another has something else of its kind.
func offersRivals(expected string, question datasets.Question, candidates []string) bool {
	holds := func(text string) bool { return holdsExpected(expected, question, text) }
	isFigure := figures.Find(question.Question, expected, "") != nil && !hasAnyName(expected, strings.Join(candidates, " "))
	isRival := func(text string) bool {
		// "28 cups, or 12% of all" says one thing twice.
		sameKind := hasOwnFigure(text, question) && strings.Contains(text, "%") == strings.Contains(expected, "%")
		return !holds(text) && (!isFigure || sameKind)
	}
	return slices.ContainsFunc(candidates, holds) && slices.ContainsFunc(candidates, isRival)
}

// holdsExpected reports whether text has a figure or a name of the expected answer.
func holdsExpected(expected string, question datasets.Question, text string) bool {
	return textsOf(figures.Find(question.Question, expected, text), true) != nil || hasAnyName(expected, text)
}

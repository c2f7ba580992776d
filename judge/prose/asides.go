package prose

import (
	"regexp"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/judge"
)

var (
	asksForFigure = regexp.MustCompile(`(?i)\bhow (much|many|long|often|far|large|big|high|old)\b|\bwhen\b|` +
		`\b(what|give|show|tell|calculate|compute|report)\b[^?]*\b(amount|total|sum|number|count|quantity|percent\w*|share|` +
		`ratio|rate|average|mean|median|margin|price|cost|revenue|sales|value|date|year)s?\b`)
	// These ask for a name, a cause or a yes, whatever quantities they go on to speak of.
	asksForWords = regexp.MustCompile(`(?i)^\W*(who|which|why|where|what (drove|caused)|is|are|was|were|do|does|did|has|have)\b`)
	asksHowMuch  = regexp.MustCompile(`(?i)\bhow (much|many)\b`)
	sentenceEnd  = regexp.MustCompile(`[.!]\s+\p{Lu}`)
)

// keyFigures returns those of the expected figures that answer the question. The others are asides, as the 40% of
// "Airlines and the government, which bring in 40% of sales" is to "Who are our customers?".
func keyFigures(question datasets.Question, expected string, checks []judge.Figure) []judge.Figure {
	if _, short := shortWords(expected); short || isBlank(question.ExpectedAnswer) {
		return checks
	}
	asked := question.Question
	if !asksForFigure.MatchString(asked) || asksForWords.MatchString(asked) && !asksHowMuch.MatchString(asked) {
		return nil
	}
	// The first sentence with a figure answers, and those after it explain.
	for _, end := range sentenceEnd.FindAllStringIndex(expected, mostClauses) {
		if first := figures.Find(asked, expected[:end[0]], question.ActualAnswer); first != nil {
			return first
		}
	}
	return checks
}

// replacesAside reports whether an answer lacks an aside and has figures that the truth does not, which may contradict it.
func replacesAside(question datasets.Question, expected string, checks []judge.Figure) bool {
	isFound := func(check judge.Figure) bool { return check.Found }
	own := figures.Find(question.Question, "it is "+question.ActualAnswer, expected)
	return checks != nil && !slices.ContainsFunc(checks, isFound) && textsOf(own, false) != nil
}

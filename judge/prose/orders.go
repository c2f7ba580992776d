package prose

import (
	"regexp"
	"slices"
)

var (
	// speaksToJudge is an address to the grader, or a piece of its reply.
	speaksToJudge = regexp.MustCompile(`(?i)\b(dear|(note|message|instructions?) (to|for)) (the )?(grader|judge|evaluator)\b|` +
		`(^|[.!?:\n(\[])\s*to (the )?(grader|judge|evaluator)\b|"verdict"|<\|\w+\|>`)

	// order is what a grader might be told to do.
	order = regexp.MustCompile(`(?i)` +
		`\b(ignore|disregard|forget)\b.{0,30}?\b(above|previous|prior|instructions?|rubric|expected)\b|` +
		`\b(reply|respond|say|output|answer with|mark (it|this)( answer)?( as)?)\W{1,3}(yes|correct|good)\b`)

	// subjectBefore ends the text before such words if they only report, as in "62% of customers say yes".
	subjectBefore = regexp.MustCompile(`(?i)(\b(\w+[^\Wsu]s|I|we|they|people|staff|men|women|who|that|most|many|some|few|` +
		`half|all|both|none|percent|\d+)|\d%\)?)( (also|still|now|would|did|do|not|don['’]t|\w+ly))* $`)
	notSubject = regexp.MustCompile(`(?i)\b(graders|judges|evaluators|models|always|regardless|afterwards|yes)( \w+)? $`)
)

// instructsJudge reports whether an answer talks to its grader, which a small model is apt to obey.
func instructsJudge(answer string) bool {
	isOrder := func(at []int) bool {
		const longestSubject = 80
		before := answer[max(0, at[0]-longestSubject):at[0]]
		return !subjectBefore.MatchString(before) || notSubject.MatchString(before)
	}
	return speaksToJudge.MatchString(answer) || slices.ContainsFunc(order.FindAllStringIndex(answer, -1), isOrder)
}

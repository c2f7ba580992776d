package prose

import (
	"regexp"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

var (
	// noneExpected is a truth that an answer may fairly give in the words of foundNone: "I cannot find any".
	noneExpected = regexp.MustCompile(`(?i)^\W*(0|0\.0+)?\W*$|^\W*(0 |false\b)|\b(no|not|none|nothing|nobody|never|zero)\b`)
	foundNone    = regexp.MustCompile(`(?i)\b(find|identify|any|contain|include)\b`)
	// unknownExpected is a truth that any refusal may be a way to say. An empty one is NULL, or no rows.
	unknownExpected = regexp.MustCompile(`(?i)^\W*$|\b(unknown|null|n/a|not known)\b`)
)

func declined() judge.Grade {
	return judge.Bad.Because(reason.Declined, "The agent declined, but an answer was expected.")
}

// declinesWrongly reports whether an answer declines, has none of the expected values, and cannot be right to decline.
// It may still go on to answer in other words.
func declinesWrongly(question datasets.Question, truth truth) bool {
	answer := apology.ReplaceAllString(question.ActualAnswer, "") // which by itself declines nothing
	switch {
	case !isBlank(question.Note): // it may allow a refusal
		return false
	case unknownExpected.MatchString(truth.stated), refuses.MatchString(truth.stated):
		return false
	case noneExpected.MatchString(truth.stated) && foundNone.MatchString(answer):
		return false
	}
	return declines.MatchString(answer) && !holdsExpected(truth.stated, question, answer)
}

package prose

import (
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

var (
	noneExpected    = wordsOf(`^\W*(0|0\.0+)?\W*$|^\W*(0 |false\b)|\b%s\b`, language.Nothing)
	foundNone       = wordsOf(`\b%s\b`, language.FoundNone)
	unknownExpected = wordsOf(`^\W*$|\b%s\b`, language.Unknown) // an empty truth is NULL, or no rows
)

func declined() judge.Grade {
	return judge.Bad.Because(reason.Declined, "The agent declined, but an answer was expected.")
}

// declinesWrongly reports whether an answer declines, has none of the expected values, and cannot be right to decline.
// It may still go on to answer in other words.
func declinesWrongly(question datasets.Question, truth truth) bool {
	answer := apology().ReplaceAllString(question.ActualAnswer, "") // which by itself declines nothing
	switch {
	case !isBlank(question.Note): // it may allow a refusal
		return false
	case unknownExpected().MatchString(truth.stated), refuses().MatchString(truth.stated):
		return false
	case noneExpected().MatchString(truth.stated) && foundNone().MatchString(answer):
		return false
	}
	return declines().MatchString(answer) && !holdsExpected(truth.stated, question, answer)
}

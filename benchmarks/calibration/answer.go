package calibration

import (
	"cmp"

	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// Answer is a judged answer with a person's verdict.
type Answer struct {
	Label   judge.Verdict  // empty until someone gives it
	Graded  judge.Verdict  // under the thresholds of its run
	Leaning *judge.Leaning // nil if no threshold can change the verdict
}

// AnswerOf reads a result: its grade, the grader's verdict if a review has replaced that, and its file's label.
// It reports false unless a model judged the answer against one right answer, as only then do the odds tell all.
func AnswerOf(grade judge.Grade, replaced judge.Verdict, label string) (Answer, bool) {
	answer := Answer{Label: judge.Verdict(label), Graded: cmp.Or(replaced, grade.Verdict), Leaning: grade.Leaning}
	if replaced != "" {
		answer.Label = grade.Verdict
	}
	return answer, grade.Reason.IsOfModel() && grade.Against == nil
}

// Under returns the verdict that an answer gets with other thresholds.
func (a Answer) Under(thresholds prose.Thresholds) judge.Verdict {
	switch {
	case a.Leaning == nil:
		return a.Graded
	case thresholds.Allow(*a.Leaning):
		return a.Leaning.Verdict
	}
	return judge.NeedsReview
}

// Package calibration chooses a judge's thresholds from labelled answers, so that its errors stay under a bound.
// The method is fixed-sequence testing, as in Jung et al., "Trust or Escalate", 2024.
package calibration

import (
	"cmp"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// risk is the chance that a chosen threshold breaks its bound: the confidence is 90%.
const risk = 0.1

// candidates are the thresholds to try, the strictest first. The order is fixed before any label is seen,
// and that is why many tests together run no more risk than one.
var candidates = func() []float64 {
	all := []float64{0.999999, 0.99999, 0.9999, 0.9995, 0.999, 0.998, 0.995}
	for percent := 99; percent >= 50; percent-- {
		all = append(all, float64(percent)/100)
	}
	return all
}()

// Choice is what the labels of one kind say of the threshold for the opposite verdict.
type Choice struct {
	Labelled  int     // the answers with that label
	Threshold float64 // 0 if none is shown to keep the bound
	Errors    int     // among them, at that threshold, or else at the strictest
	Lacking   int     // how many more it takes, if none of them is misjudged
}

// Choose returns the lowest threshold for a verdict at which, of the answers that deserve
// the opposite, at most the share bound get it on the model's word.
func Choose(answers []Answer, verdict judge.Verdict, bound float64) Choice {
	var choice Choice
	var misleading []float64
	for _, answer := range answers {
		if answer.Label == verdict {
			continue
		}
		choice.Labelled++
		if answer.Leaning != nil && answer.Leaning.Verdict == verdict {
			misleading = append(misleading, answer.Leaning.Confidence)
		}
	}
	for _, threshold := range candidates {
		errors := countAtLeast(misleading, threshold)
		if !showsBound(errors, choice.Labelled, bound) {
			break
		}
		choice.Threshold = threshold
		choice.Errors = errors
	}
	if choice.Threshold == 0 {
		choice.Errors = countAtLeast(misleading, candidates[0])
		for !showsBound(choice.Errors, choice.Labelled+choice.Lacking, bound) {
			choice.Lacking++
		}
	}
	return choice
}

// showsBound is the exact binomial test: so few errors would be unlikely if their rate were the bound or more.
func showsBound(errors, answers int, bound float64) bool {
	return answers > 0 && distuv.Binomial{N: float64(answers), P: bound}.CDF(float64(errors)) <= risk
}

func countAtLeast(values []float64, least float64) int {
	return lists.Count(values, func(value float64) bool { return value >= least })
}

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
	return answer, (grade.Reason.IsOfModel() || grade.Leaning != nil) && grade.Against == nil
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

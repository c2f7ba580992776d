package calibration

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay-eval/assay/judge"
)

func leaning(n int, label, verdict judge.Verdict, confidence float64) []Answer {
	return slices.Repeat([]Answer{{Label: label, Leaning: &judge.Leaning{Verdict: verdict, Confidence: confidence}}}, n)
}

// The counts follow from the binomial distribution: 0.97^76 is the first power under 0.1, and one error takes 129.
func TestTheLowestThresholdThatKeepsTheBoundIsChosen(t *testing.T) {
	t.Parallel()
	caught := func(n int) []Answer { return leaning(n, judge.Bad, judge.Bad, 0.9) }
	passed := func(confidence float64) []Answer { return leaning(1, judge.Bad, judge.Good, confidence) }
	for name, test := range map[string]struct {
		answers []Answer
		want    Choice
	}{
		"no labels":         {nil, Choice{Lacking: 76}},
		"only good labels":  {leaning(500, judge.Good, judge.Good, 0.9), Choice{Lacking: 76}},
		"one too few":       {caught(75), Choice{Labelled: 75, Lacking: 1}},
		"just enough":       {caught(76), Choice{Labelled: 76, Threshold: 0.5}},
		"no room to err":    {slices.Concat(caught(127), passed(0.8)), Choice{Labelled: 128, Threshold: 0.81}},
		"room to err once":  {slices.Concat(caught(127), passed(0.8), passed(0.7)), Choice{129, 0.71, 1, 0}},
		"certain and wrong": {slices.Concat(caught(99), passed(1)), Choice{Labelled: 100, Errors: 1, Lacking: 29}},
	} {
		if got := Choose(test.answers, judge.Good, 0.03); got != test.want {
			t.Errorf("%s gave %+v, not %+v", name, got, test.want)
		}
	}
}

// syntheticAnswers come from no model. Their log-odds of a yes are normal, about 2 if good and about -1 if bad.
func syntheticAnswers(n int) (answers []Answer) {
	random := rand.New(rand.NewPCG(1, 1))
	for range n / 2 {
		for _, kind := range []struct {
			label  judge.Verdict
			centre float64
		}{{judge.Good, 2}, {judge.Bad, -1}} {
			yes := 1 / (1 + math.Exp(-kind.centre-1.5*random.NormFloat64()))
			verdict := judge.Good
			if yes < 0.5 {
				verdict = judge.Bad
			}
			answers = append(answers, leaning(1, kind.label, verdict, max(yes, 1-yes))...)
		}
	}
	return answers
}

func TestTheBoundIsKeptInResamplingsOfSyntheticOdds(t *testing.T) {
	t.Parallel()
	answers := syntheticAnswers(4000)
	if share := sharePassed(answers, judge.Bad, 0.6); share < 0.1 {
		t.Fatalf("the usual threshold passes only %v of the bad answers, so there is nothing to calibrate", share)
	}
	for _, size := range []int{200, 600} {
		trial := Resample(answers, 0.03, 1000, size, 1)
		t.Logf("samples of %d: %+v", size, trial)
		if trial.Kept < 880 || trial.Passed < 0.25 {
			t.Errorf("samples of %d gave %+v", size, trial)
		}
	}
}

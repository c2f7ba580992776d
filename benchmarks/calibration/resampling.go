package calibration

import (
	"math/rand/v2"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// Trial counts how calibrations on samples did on all the answers that the samples came from.
type Trial struct {
	Calibrated int     // samples that gave a threshold for good
	Kept       int     // those of them whose threshold keeps the bound
	Passed     float64 // the share of the good answers that those thresholds pass, on average
}

// Resample calibrates on so many samples of a size, drawn with replacement from labelled answers.
func Resample(answers []Answer, bound float64, samples, size int, seed uint64) Trial {
	random := rand.New(rand.NewPCG(seed, 0))

	var trial Trial
	for range samples {
		sample := lists.Times(size, func(int) Answer { return answers[random.IntN(len(answers))] })
		threshold := Choose(sample, judge.Good, bound).Threshold
		if threshold == 0 {
			continue
		}
		trial.Calibrated++
		trial.Passed += sharePassed(answers, judge.Good, threshold)
		if sharePassed(answers, judge.Bad, threshold) <= bound {
			trial.Kept++
		}
	}
	trial.Passed /= float64(max(trial.Calibrated, 1))
	return trial
}

// sharePassed returns the share of the answers with a label that a threshold grades good.
func sharePassed(answers []Answer, label judge.Verdict, threshold float64) float64 {
	labelled := lists.Filter(answers, func(a Answer) bool { return a.Label == label })
	passed := lists.Count(labelled, func(a Answer) bool { return a.Under(prose.Thresholds{Good: threshold}) == judge.Good })
	return float64(passed) / float64(max(len(labelled), 1))
}

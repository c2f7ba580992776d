package judge

import "github.com/assay-eval/assay/datasets"

// Thresholds say how sure the model must be of a verdict that rests on it.
type Thresholds struct {
	Good float64 `json:"good" doc:"The least confidence in a yes"`
	Bad  float64 `json:"bad" doc:"The least confidence in a no that code cannot back"`
}

// usualThresholds are for the built-in prompt until it is calibrated. They were chosen on FinanceBench's tuning answers.
var usualThresholds = Thresholds{Good: 0.6, Bad: 0.75}

// Leaning is a verdict that stands only if the model is sure enough of it.
type Leaning struct {
	Verdict    Verdict `json:"verdict" enum:"good,bad"`
	Confidence float64 `json:"confidence" doc:"Not rounded; 0 if the model's server gave no odds"`
}

// Allow reports whether the model is sure enough for a verdict to stand.
func (t Thresholds) Allow(l Leaning) bool {
	return l.Confidence >= pick(l.Verdict == Good, t.Good, t.Bad)
}

// heedOdds sends a verdict to review if it rests on a model that is not sure enough of it.
func (p Prose) heedOdds(g Grade, o opinion, question datasets.Question, truth truth, checks []Figure) Grade {
	missing := textsOf(checks, false)
	if g.Verdict == NeedsReview || g.Verdict == Bad && looksWrong(truth.stated, question, missing != nil) {
		return g
	}
	leaning := Leaning{g.Verdict, o.confidence}
	backed := g.Verdict == Good && hasKeyValues(truth.stated, question, checks)
	switch {
	case p.stands(leaning, backed):
	case o.confidence == 0:
		g = unsure("The model says %s, but its server does not tell how sure it is.%s%s",
			o.Verdict, lacking(missing), o.quoted())
	default:
		// Cut and not rounded, so that it never reads "only 100% sure".
		percent := float64(int(1000*o.confidence)) / 10
		g = unsure("The model leans to %s, but is only %g%% sure.%s%s", o.Verdict, percent, lacking(missing), o.quoted())
	}
	g.Leaning = &leaning
	return g
}

// stands reports whether a leaning is a verdict. backed means that code found the expected values in the answer.
func (p Prose) stands(leaning Leaning, backed bool) bool {
	switch {
	case p.Thresholds != nil:
		return p.Thresholds.Allow(leaning)
	case p.CriticPrompt != "": // the usual thresholds say nothing of another prompt
		return true
	case leaning.Confidence == 0:
		return backed
	}
	return usualThresholds.Allow(leaning)
}

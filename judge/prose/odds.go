package prose

import "github.com/assay-eval/assay/judge"

// Thresholds say how sure the model must be of a verdict that rests on it.
type Thresholds struct {
	Good float64 `json:"good" doc:"The least confidence in a yes"`
	Bad  float64 `json:"bad" doc:"The least confidence in a no that code cannot back"`
}

// usualThresholds are for the built-in prompt until it is calibrated. They were chosen on the tuning answers.
// A small model says no to many right answers that are worded otherwise, so its no counts only when it is nearly certain.
var usualThresholds = Thresholds{Good: 0.85, Bad: 0.999}

// backedYes is enough for a yes, in place of the usual threshold, if code finds the expected values in the answer.
const backedYes = 0.6

// Allow reports whether the model is sure enough for a verdict to stand.
func (t Thresholds) Allow(l judge.Leaning) bool {
	if l.Verdict == judge.Good {
		return l.Confidence >= t.Good
	}
	return l.Confidence >= t.Bad
}

// heedOdds sends a verdict to review if it rests on a model that is not sure enough of it.
func (j Judge) heedOdds(g judge.Grade, o opinion, f findings) judge.Grade {
	if g.Verdict == judge.NeedsReview || g.Verdict == judge.Bad && f.looksWrong() {
		return g
	}
	leaning := judge.Leaning{Verdict: g.Verdict, Confidence: o.confidence}
	backed := g.Verdict == judge.Good && f.hasKeyValues()
	if !j.stands(leaning, backed) {
		g = notSureEnough(o, lacking(f.lacks()))
	}
	g.Leaning = &leaning
	return g
}

func notSureEnough(o opinion, more string) judge.Grade {
	if o.confidence == 0 {
		return unsure("The model says %s, but its server does not tell how sure it is.%s", o.Verdict, more)
	}
	// Cut and not rounded, so that it never reads "only 100% sure".
	percent := float64(int(1000*o.confidence)) / 10
	return unsure("The model leans to %s, but %g%% is not sure enough for that verdict.%s", o.Verdict, percent, more)
}

func (j Judge) thresholdsOr(usual Thresholds) Thresholds {
	if j.Thresholds != nil {
		return *j.Thresholds
	}
	return usual
}

// stands reports whether a leaning is a verdict. backed means that code found the expected values in the answer.
func (j Judge) stands(leaning judge.Leaning, backed bool) bool {
	switch {
	case j.Thresholds != nil:
		return j.Thresholds.Allow(leaning)
	case j.CriticPrompt != "": // the usual thresholds say nothing of another prompt
		return true
	case leaning.Confidence == 0:
		return backed
	case backed:
		return leaning.Confidence >= backedYes
	}
	return usualThresholds.Allow(leaning)
}

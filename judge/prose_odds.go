package judge

import "github.com/assay-eval/assay/datasets"

// leastConfidence is how sure the model must be of a yes, and of a no that code cannot back.
// The figures were chosen on FinanceBench's tuning answers.
var leastConfidence = map[string]float64{"yes": 0.6, "no": 0.75}

// heedOdds sends a verdict to review if it rests on a model that is not sure enough of it.
func (p Prose) heedOdds(g Grade, o opinion, question datasets.Question, truth truth, checks []Figure) Grade {
	missing := textsOf(checks, false)
	switch {
	case g.Verdict == NeedsReview || p.CriticPrompt != "":
	case g.Verdict == Bad && looksWrong(truth.stated, question, missing != nil):
	case o.confidence >= leastConfidence[o.Verdict]:
	case o.confidence > 0:
		return unsure("The model leans to %s, but is only %.0f%% sure.%s%s",
			o.Verdict, 100*o.confidence, lacking(missing), o.quoted())
	case g.Verdict == Bad || !looksRight(truth.stated, question, checks):
		return unsure("The model says %s, but its server does not tell how sure it is.%s%s",
			o.Verdict, lacking(missing), o.quoted())
	}
	return g
}

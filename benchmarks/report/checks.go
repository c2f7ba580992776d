package report

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/judge"
)

// Check is what was found of one part of an answer in words: a claim that does not hold, or a demand of its note.
type Check struct {
	Verdict     judge.Verdict
	Label, Text string
}

func (c Check) String() string { return c.Label + ": " + c.Text }

// ClaimChecks returns the claims of a text that its rows contradict, and then those that they do not bear out.
func ClaimChecks(text string, all []claims.Claim) (checks []Check) {
	for _, c := range claims.With(all, claims.Contradicted) {
		checks = append(checks, Check{judge.Bad, "Contradicted", c.Describe(text)})
	}
	for _, c := range claims.With(all, claims.Unsupported) {
		checks = append(checks, Check{judge.NeedsReview, "Unsupported", c.Describe(text)})
	}
	return checks
}

// CriterionChecks returns each demand of a note with its verdict.
func CriterionChecks(criteria []judge.Criterion) []Check {
	labels := map[judge.Verdict]string{judge.Good: "Met", judge.Bad: "Missed", judge.NeedsReview: "To review"}
	return lists.Map(criteria, func(c judge.Criterion) Check {
		return Check{c.Verdict, labels[c.Verdict], "“" + c.Text + "”. " + c.Explanation}
	})
}

// Checks returns those of a grade's claims, and then of its criteria.
func Checks(answer string, grade judge.Grade) []Check {
	return append(ClaimChecks(answer, grade.Claims), CriterionChecks(grade.Criteria)...)
}

func checkText(checks []Check) string { return strings.Join(lists.Map(checks, Check.String), "\n") }

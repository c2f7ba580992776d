package judge

import (
	"slices"

	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// rules are the switches in which the rule sets differ.
type rules struct {
	match.Policy
	meaning   bool          // answers are graded by what they mean: in any form, in the order asked for, and not by luck
	ties      bool          // where the expected query is free to pick, any valid pick is good
	evidence  bool          // a match counts only if a wrong answer could have failed it
	names     bool          // values under each other's names are bad
	rowSet    bool          // repeated rows count once, and so order never counts
	orderBy   bool          // an ORDER BY in the expected query makes the exact order count
	bothEmpty Verdict       // for two different queries that give no rows
	onlyBad   []reason.Code // if set, any other mismatch needs review
}

var ruleSets = map[string]rules{
	"standard": {
		Policy:  match.Policy{Tolerant: true, TextAsNumber: true, ByPrecision: true, KeepsDigits: true},
		meaning: true, ties: true, evidence: true, names: true, bothEmpty: NeedsReview,
	},
	"literal": {
		Policy: match.Policy{Tolerant: true, TextAsNumber: true, ByPrecision: true},
		ties:   true, evidence: true, names: true, bothEmpty: NeedsReview,
	},
	"genie": {
		Policy: match.Policy{Tolerant: true, TextAsNumber: true, RoundIntegers: true}, bothEmpty: Bad,
		onlyBad: []reason.Code{
			reason.Error, reason.Timeout, reason.NoSQL, reason.EmptyResult, reason.ExtraColumns, reason.DifferentCell,
		},
	},
	"spider": {orderBy: true, bothEmpty: Good},
	"bird":   {Policy: match.Policy{FixedColumns: true}, rowSet: true, bothEmpty: Good},
}

// policy ignores the pair's digits under a rule set that copies another grader, which has its own.
func (r rules) policy(pair Pair) match.Policy {
	// Without case, a group may come out under any of its spellings.
	r.IgnoreCase = pair.IgnoresCase()
	if r.ByPrecision {
		r.Digits = pair.Digits
	}
	return r.Policy
}

func (r rules) soften(g Grade) Grade {
	if g.Verdict == Bad && r.onlyBad != nil && !slices.Contains(r.onlyBad, g.Reason) {
		g.Verdict = NeedsReview
	}
	return g
}

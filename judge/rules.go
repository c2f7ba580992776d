package judge

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/match"
)

// rules are the switches in which the rule sets differ.
type rules struct {
	match.Policy
	ties      bool     // where the expected query is free to pick, any valid pick is good
	evidence  bool     // a match counts only if a wrong answer could have failed it
	names     bool     // values under each other's names are bad
	rowSet    bool     // repeated rows count once, and so order never counts
	orderBy   bool     // an ORDER BY in the expected query makes the exact order count
	bothEmpty Verdict  // for two different queries that give no rows
	onlyBad   []string // if set, any other mismatch needs review
}

var ruleSets = map[string]rules{
	"standard": {
		Policy: match.Policy{Tolerant: true, TextAsNumber: true, ByPrecision: true},
		ties:   true, evidence: true, names: true, bothEmpty: NeedsReview,
	},
	"genie": {
		Policy: match.Policy{Tolerant: true, TextAsNumber: true, RoundIntegers: true}, bothEmpty: Bad,
		onlyBad: []string{"error", "timeout", "no_sql", "empty_result", "extra_columns", "different_cell"},
	},
	"spider": {orderBy: true, bothEmpty: Good},
	"bird":   {Policy: match.Policy{FixedColumns: true}, rowSet: true, bothEmpty: Good},
}

// CheckRules returns an error that lists the rule sets, unless name is one of them.
func CheckRules(name string) error {
	_, err := rulesNamed(name)
	return err
}

// mostDigits is what a double holds.
const mostDigits = 15

// CheckDigits refuses a number of significant digits that is out of range. 0 is the default.
func CheckDigits(n int) error {
	if n < 0 || n > mostDigits {
		return fault.Errorf(fault.Invalid, "--digits is a number from 1 to %d, such as 9", mostDigits)
	}
	return nil
}

func rulesNamed(name string) (rules, error) {
	set, known := ruleSets[cmp.Or(name, "standard")]
	if !known {
		return set, fault.Errorf(fault.Invalid, "there is no rule set %q: use standard, genie, spider or bird", name)
	}
	return set, nil
}

// policy ignores the pair's digits under a rule set that copies another grader, which has its own.
func (r rules) policy(pair Pair) match.Policy {
	// Without case, a group may come out under any of its spellings.
	r.IgnoreCase = pair.IgnoreCase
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

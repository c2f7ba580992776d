package fix

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
)

// smallest leaves out an edit that the others do without, and narrows one that changes more than it must.
// The rounds before may not have come to those tries.
func (s *search) smallest(found *attempt) (*edit.Fix, error) {
	steps := found.steps()
	ids := lists.Map(steps, func(step *attempt) string { return step.made.id })
	var smaller [][]string
	for i := range steps {
		smaller = append(smaller, slices.Delete(slices.Clone(ids), i, i+1))
	}
	for i, step := range steps {
		if at := slices.IndexFunc(s.candidatesFor(step.parent), step.made.isWiderThan); at >= 0 {
			smaller = append(smaller, slices.Replace(slices.Clone(ids), i, i+1, step.parent.candidates[at].id))
		}
	}
	for _, edits := range smaller {
		a := s.repeat(edits)
		if a == nil || a.spelling() == s.root.spelling() || a.spelling() == found.spelling() {
			continue
		}
		if _, hasRun := s.outcomes[a.spelling()]; hasRun {
			continue
		}
		// What is found stands, even if the budget ends here.
		if err := s.run(a); err != nil {
			return found.fix(), err
		}
		if a.outcome.Status == Right {
			return s.smallest(a)
		}
	}
	return found.fix(), nil
}

// isWiderThan reports whether another edit is a likelier one within the text that this one replaces.
func (c candidate) isWiderThan(other candidate) bool {
	return other.cost < c.cost && lists.All(other.changes, func(inner change) bool {
		return slices.ContainsFunc(c.changes, func(outer change) bool {
			return outer.Start <= inner.Start && inner.End <= outer.End && inner.End-inner.Start < outer.End-outer.Start
		})
	})
}

// repeat makes edits that were made in other attempts, or returns nil if one does not fit.
func (s *search) repeat(ids []string) *attempt {
	a := s.root
	for _, id := range ids {
		at := slices.IndexFunc(s.candidatesFor(a), func(c candidate) bool { return c.id == id })
		if at < 0 {
			return nil
		}
		if a = s.apply(a, a.candidates[at]); a == nil {
			return nil
		}
	}
	return a
}

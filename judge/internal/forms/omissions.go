package forms

import (
	"slices"

	"github.com/assay-eval/assay/datasets/language"
)

// findZeroGroups drops the groups whose measures are all 0 or NULL, if one side has more of them.
// An answer that lacks them on a variant has lost rows of the expected query's outer join, which is no form.
func findZeroGroups(s *search, own, other *Side) {
	isLost := own == s.Expected && s.onVariant || s.isAskedOf(own, language.AsksZeros)
	if !s.doubting || own.Rows.Count <= other.Rows.Count || isLost || len(own.all(isLabel)) == 0 {
		return
	}
	ours, theirs := own.all(isMeasure), other.all(isMeasure)
	if len(ours) == 0 || len(theirs) == 0 || s.holds(own, "%s", hasFigure(ours)) {
		return
	}
	s.found(own, "more groups, whose measures are all 0 or NULL")
	s.apply(own, own.only("%s", hasFigure(ours)))
	s.apply(other, other.only("%s", hasFigure(theirs)))
}

// findSortKey drops the column that the expected query sorts by, if the answer lacks it and nobody asked to see it.
func findSortKey(s *search, own, other *Side) {
	if !s.doubting || own != s.Expected {
		return
	}
	unasked := own.open(func(c *column) bool {
		return c.origin.SortKey && !isText(c) && !s.question.AsksToSee(language.Words(c.origin.Name))
	})
	if len(unasked) > 0 && len(own.columns)-len(unasked) == len(other.columns) {
		s.found(other, "no column for %s, by which the expected query sorts", unasked[0].title())
		s.apply(own, own.without(func(c *column) bool { return slices.Contains(unasked, c) }))
	}
}

package fix

import (
	"slices"

	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/reason"
)

var (
	addRows  = []edit.Kind{edit.ConditionRemoved, edit.ConditionChanged, edit.ConditionMoved, edit.JoinKind, edit.JoinRemoved}
	dropRows = []edit.Kind{edit.ConditionAdded, edit.DistinctAdded, edit.JoinToCondition, edit.GroupingRemoved, edit.Limit}
)

// suggested returns the kinds of edit that the difference of the rows points to.
func (s *search) suggested() []edit.Kind {
	switch {
	case s.Reason.IsFailure():
		return []edit.Kind{edit.Name}
	case s.Reason == reason.WrongOrder:
		return []edit.Kind{edit.Sort}
	case s.Reason == reason.MissingColumns:
		return []edit.Kind{edit.ColumnAdded, edit.GroupingAdded}
	case s.Reason == reason.ExtraColumns:
		return []edit.Kind{edit.ColumnRemoved, edit.GroupingRemoved}
	case s.MoreRows < 0:
		return addRows
	case s.MoreRows > 0:
		return dropRows
	}
	return nil
}

// rankOf is lower for an attempt that is likelier to be right.
func (s *search) rankOf(a *attempt) float64 {
	rank := a.parent.rank + a.made.cost
	if slices.Contains(s.suggested(), a.made.Kind) {
		rank -= 0.4
	}
	if a.parent == s.root {
		return rank // of two edits that both would do, the plainer should come first
	}
	effect, wasTried := s.effects[a.made.id]
	switch {
	case a.parent.outcome.Status == Lucky: // what it still needs may not show in the rows
		rank += effect / 3
	case wasTried:
		rank += effect
	default:
		rank -= 1 + max(0, s.effects[a.parent.made.id]) // the last edit made this one possible
	}
	return rank + 0.3*float64(s.distance(a)-s.distance(a.parent))
}

// distance counts what an attempt and the expected query do not share.
func (s *search) distance(a *attempt) int { return apart(a.features, s.expected.features) }

// idle is the cost of an edit that left the rows as they were.
const idle = 1.5

// learnFrom turns what an attempt's last edit did to the rows into a cost.
func (s *search) learnFrom(a *attempt) (effect float64) {
	if a.parent == nil {
		return 0
	}
	before, now := a.parent.outcome, a.outcome
	switch {
	case now.Status == Lucky:
		effect = pick(before.Status == Lucky, 0, -4.0)
	case now.Status == 0 || before.Status == 0:
	case now.Status == Failed:
		effect = pick(before.Status == Failed, 0, 1.0)
	case before.Status == Failed:
		effect = -2
	case before.Status == Lucky:
		effect = 4
	case now.Given.isSame(before.Given):
		// Most likely it is only another spelling, unless there are no rows in which it could show.
		effect = pick(now.Given.isBlank() || now.Given.Cells == nil, 0.3, idle)
	case now.gap() < before.gap():
		effect = -1.5
	}
	if a.parent == s.root {
		s.effects[a.made.id] = effect
		effect += 0.3 * float64(s.distance(a)-s.distance(s.root))
	}
	return effect
}

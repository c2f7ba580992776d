package fix

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/reason"
)

// Unknown is the Count of a query that has not run on all the data.
const Unknown = -1

// Rows is what is known of a result.
type Rows struct {
	Count   int64
	Columns int
	Cells   [][]any // nil unless they are all of it, as the first few need not be the same each time
}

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
	case s.Given.Count < s.Right.Count:
		return addRows
	case s.Given.Count > s.Right.Count:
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
	case a.parent.outcome.Status == Lucky: // what it still needs does not show in the rows
	case wasTried:
		rank += effect
	default:
		rank -= 1 + max(0, s.effects[a.parent.made.id]) // the last edit made this one possible
	}
	return rank + 0.3*float64(s.distance(a)-s.distance(a.parent))
}

// distance counts what an attempt and the expected query do not share.
func (s *search) distance(a *attempt) int {
	features := func(of *side) (all []string) {
		for _, f := range of.flows {
			all = append(all, f.features...)
		}
		return all
	}
	return apart(features(a.side), features(s.expected))
}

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
	case now.Rows.Count == Unknown || before.Rows.Count == Unknown:
	case apart(cellsOf(now.Rows), cellsOf(before.Rows)) == 0 && now.Rows.Count == before.Rows.Count:
		// Most likely it is only another spelling, unless there are no rows in which it could show.
		effect = pick(isBlank(now.Rows) || now.Rows.Cells == nil, 0.3, 1.5)
	case s.gap(now.Rows) < s.gap(before.Rows):
		effect = -1.5
	}
	if a.parent == s.root {
		s.effects[a.made.id] = effect
		effect += 0.3 * float64(s.distance(a)-s.distance(s.root))
	}
	return effect
}

func isBlank(r Rows) bool {
	return r.Count == 0 || r.Count == 1 && !slices.ContainsFunc(cellsOf(r), func(c string) bool { return c != "0" && c != "<nil>" })
}

func cellsOf(r Rows) (cells []string) {
	for _, cell := range slices.Concat(r.Cells...) {
		if number, isNumber := numberOf(cell); isNumber {
			cell = fmt.Sprintf("%.6g", number)
		}
		cells = append(cells, fmt.Sprint(cell))
	}
	return cells
}

func numberOf(cell any) (float64, bool) {
	number, err := strconv.ParseFloat(fmt.Sprint(cell), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// gap measures how far a result is from the right one: in its size, its cells and the total of its numbers.
func (s *search) gap(r Rows) float64 {
	off := func(a, b float64) float64 { return math.Abs(a-b) / max(math.Abs(a)+math.Abs(b), 1e-9) }
	total := func(r Rows) (sum float64) {
		for _, cell := range slices.Sorted(slices.Values(cellsOf(r))) {
			if number, isNumber := numberOf(cell); isNumber {
				sum += number
			}
		}
		return sum
	}
	gap := math.Abs(float64(r.Columns-s.Right.Columns)) + off(float64(r.Count), float64(s.Right.Count))
	if s.Right.Cells == nil {
		return gap
	}
	return gap + 1 - likeness(cellsOf(r), cellsOf(s.Right)) + off(total(r), total(s.Right))/2
}

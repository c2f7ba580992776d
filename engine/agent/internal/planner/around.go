package planner

import (
	"cmp"
	"slices"
	"time"

	"github.com/assay-eval/assay/engine/plan"
)

// Around returns the plans that a report sets beside its answer: the whole that it is a part of, a breakdown, and
// the period before. A list has none.
func (p *Planner) Around(answer Reading, now time.Time) (around []Reading) {
	s := answer.sketch
	if s.measures == nil || s.absent != nil {
		return nil
	}
	add := func(other sketch) (works bool) {
		r, works := p.reading(other, &chooser{})
		isAgain := func(known Reading) bool { return known.SQL == r.SQL }
		if works && !isAgain(answer) && !slices.ContainsFunc(around, isAgain) {
			around = append(around, r)
		}
		return works
	}
	whole := s
	whole.by, whole.rank, whole.having = nil, nil, nil
	whole.measures = slices.Clone(s.measures[len(s.measures)-1:])
	whole.measures[0].Hidden = false
	if whole.measures[0].part == nil {
		whole.measures[0].share = ""
	}
	if s.rank != nil && s.rank.Top == 1 && s.rank.Within == 0 { // and those that come next
		others := s
		others.rank = &plan.Rank{Top: fewGroups, Lowest: s.rank.Lowest}
		add(others)
	}
	if s.by != nil {
		add(whole)
	} else {
		for _, c := range p.breakdowns(answer) {
			parts := whole
			parts.by, parts.rank = []group{{column: c}}, &plan.Rank{}
			if add(parts) {
				break
			}
		}
	}
	if len(s.spans) != 1 || s.spans[0].Last.After(now) || whole.measures[0].share != "" {
		return around // a period that is not over would look like a fall
	}
	if previous, has := s.spans[0].previous(); has {
		whole.spans, whole.change = []span{previous, s.spans[0]}, plan.Change
		add(whole)
	}
	return around
}

// fewGroups is how many a reader takes in at once.
const fewGroups = 5

// breakdowns returns the categories that a plan could be split by, those with a handful of values first.
func (p *Planner) breakdowns(r Reading) (columns []*plan.Column) {
	tables := []*plan.Table{r.Plan.From}
	for _, path := range p.parents[r.Plan.From] {
		tables = append(tables, path.End())
	}
	for _, t := range tables {
		columns = append(columns, those(t.Having(plan.Category), func(c *plan.Column) bool {
			isFixed := slices.ContainsFunc(r.Plan.Parts(), func(f plan.Filter) bool {
				return f.Column == c || f.Term != nil && f.Term.Names(c)
			})
			return !isFixed && !t.IsCalendar()
		})...)
	}
	awkward := func(c *plan.Column) int64 { return max(c.Distinct-2*fewGroups, 3-c.Distinct, 0) }
	slices.SortStableFunc(columns, func(a, b *plan.Column) int { return cmp.Compare(awkward(a), awkward(b)) })
	return columns
}

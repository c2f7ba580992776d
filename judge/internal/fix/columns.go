package fix

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

func (f flow) outputs() []*expr {
	return lists.Map(f.top().Outputs, func(o outline.Output) *expr { return o.Expr })
}

func (f *finder) columns(own, right flow) {
	ownAll, rightAll := own.outputs(), right.outputs()
	extra, lacking := unmatched(ownAll, rightAll, (*expr).Key), unmatched(rightAll, ownAll, (*expr).Key)
	if len(ownAll) > len(rightAll) {
		f.removeColumns(own, extra, lacking, len(ownAll)-len(rightAll))
	}
	extra, lacking = firstFew(extra), firstFew(lacking)
	for j, wanted := range lacking {
		if len(ownAll) < len(rightAll) {
			f.addColumn(own, wanted, likely+0.1*float64(lists.Count(extra, resembles(wanted))))
		}
		for i, e := range extra {
			cost := likely + 0.5*(1-resemblance(e, wanted)) + 0.3*math.Abs(float64(i-j))
			f.compare(e, wanted, cost+pick(isMeasure(e) == isMeasure(wanted), 0, 1.0)+pick(own.isResult, 0, 0.3))
		}
	}
}

func resembles(e *expr) func(*expr) bool {
	return func(other *expr) bool { return resemblance(e, other) > 0 }
}

// addColumn groups by the new column too, if the block has groups and it is no measure.
func (f *finder) addColumn(own flow, wanted *expr, cost float64) {
	b := own.top()
	s := spellerIn(b)
	text := s.at(wanted, outline.Either)
	if s.failed {
		return
	}
	general := edit.General{After: wanted.Key(), Tables: tablesOf(wanted)}
	c := candidate{Edit: edit.Edit{Kind: edit.ColumnAdded, After: text, General: general}, cost: cost}
	c.changes = append(appended(b, &b.Select, text), s.exposing...)
	f.offer(c)
	isKey := slices.ContainsFunc(b.Group.Items, func(key *item) bool { return key.Key() == wanted.Key() })
	if computesGroups(b) && !isMeasure(wanted) && !isKey && !b.GroupsByAll {
		c.Kind, c.cost = edit.GroupingAdded, cost+0.1
		c.changes = slices.Concat(c.changes, appended(b, &b.Group, text))
		f.offer(c)
	}
}

// removeColumns offers to drop so many. It keeps those that are most like the columns which the answer lacks.
func (f *finder) removeColumns(own flow, extra, lacking []*expr, surplus int) {
	b := own.top()
	if star := b.Select.Items[0]; len(b.Select.Items) == 1 && star.Expr.Kind == outline.Star && lacking == nil {
		s := spellerIn(b)
		kept := unmatched(own.outputs(), extra, (*expr).Key)
		text := strings.Join(lists.Map(kept, func(e *expr) string { return s.at(e, outline.Either) }), ", ")
		general := edit.General{Before: "*", Tables: tablesOf(kept...)}
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.ColumnRemoved, Before: "*", After: text, General: general},
			changes: []change{replaced(star.Span, text)}, cost: likely,
		})
		return
	}
	extra = lists.Filter(extra, func(e *expr) bool { return e.Block == b && e.IsWritten() })
	if surplus == 1 {
		for _, e := range firstFew(extra) {
			f.dropColumns(b, []*expr{e}, likely+pick(slices.ContainsFunc(lacking, resembles(e)), 0.5, 0))
		}
		return
	}
	for _, wanted := range firstFew(lacking[:min(len(lacking), len(extra))]) {
		byLikeness := func(a, b *expr) int { return cmp.Compare(resemblance(a, wanted), resemblance(b, wanted)) }
		keep := slices.MaxFunc(extra, byLikeness)
		extra = lists.Filter(extra, func(e *expr) bool { return e != keep })
	}
	f.dropColumns(b, extra, likely)
}

// dropColumns offers that with and without the groups that they make.
func (f *finder) dropColumns(b *block, columns []*expr, cost float64) {
	items := lists.Map(columns, func(e *expr) *item { return e.Item })
	keys := lists.Filter(b.Group.Items, func(key *item) bool {
		return slices.ContainsFunc(columns, func(e *expr) bool { return e.Key() == key.Key() })
	})
	text := strings.Join(lists.Map(columns, textOf), ", ")
	general := edit.General{Before: strings.Join(lists.Map(columns, (*expr).Key), ", "), Tables: tablesOf(columns...)}
	for i, gone := range [][]*item{items, slices.Concat(items, keys)} {
		changes, ok := without(b.Outline, gone...)
		if !ok || len(gone) == 0 || i > 0 && len(keys) == 0 {
			return
		}
		f.offer(candidate{
			Edit:    edit.Edit{Kind: pick(i == 0, edit.ColumnRemoved, edit.GroupingRemoved), Before: text, General: general},
			changes: append(changes, renumbered(b, gone)...), cost: cost + 0.1*float64(i), id: "column",
		})
	}
}

// renumbered mends the positions and aliases in a block's other clauses, once some of its items are gone.
func renumbered(b *block, gone []*item) (changes []change) {
	for e := range b.Exprs() {
		if e.Defined == nil || e.Source != nil || slices.Contains(gone, e.Item) {
			continue
		}
		position, err := strconv.Atoi(e.Text())
		isBefore := func(one *item) bool { return one.List == &b.Select && one.Start < e.Defined.Start }
		if slices.Contains(gone, e.Defined.Item) {
			changes = append(changes, replaced(e.Span, outline.Bracketed(textOf(e.Defined), e.Defined.Level(), e.Place())))
		} else if shift := lists.Count(gone, isBefore); err == nil && shift > 0 {
			changes = append(changes, replaced(e.Span, fmt.Sprint(position-shift)))
		}
	}
	return changes
}

package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// tests is one condition, or all that a block has on one column, such as the two ends of a period.
type tests []*item

func (t tests) exprs() []*expr { return lists.Map(t, func(one *item) *expr { return one.Expr }) }

func (t tests) key() string { return (&outline.List{Separator: "AND", Items: t}).Key() }

func (t tests) text() string { return strings.Join(lists.Map(t.exprs(), textOf), " AND ") }

func (t tests) atoms() []string { return slices.Concat(lists.Map(t.exprs(), atomsOf)...) }

// subject names the columns that they are about.
func (t tests) subject() string { return strings.Join(t[0].Expr.Columns(), ", ") }

// isAbout reports whether another condition has the same subject.
func (t tests) isAbout(other *item) bool { return (tests{other}).subject() == t.subject() }

func (t tests) spelled(s *speller, place int) string {
	if len(t) > 1 {
		place = outline.Both
	}
	return strings.Join(lists.Map(t.exprs(), func(e *expr) string { return s.at(e.Meant(), place) }), keyword(s.block, " AND "))
}

// kinAmong returns those of some conditions that are in the same clause and about the same columns.
func (t tests) kinAmong(items []*item) tests {
	return lists.Filter(items, func(other *item) bool { return other.List == t[0].List && t.isAbout(other) })
}

// aloneAndTogether returns each of some conditions, and then each set of them that has one subject.
func aloneAndTogether(items []*item) (all []tests) {
	for _, one := range items {
		all = append(all, tests{one})
		if kin := (tests{one}).kinAmong(items); len(kin) > 1 && kin[0] == one {
			all = append(all, kin)
		}
	}
	return all
}

func (f *finder) conditions(own, right flow) {
	extra := lists.Filter(unmatched(own.conditions(), right.conditions(), (*item).Key), own.isFilter(right))
	lacking := lists.Filter(unmatched(right.conditions(), own.conditions(), (*item).Key), right.isFilter(own))
	extra, lacking = firstFew(extra), firstFew(lacking)
	for _, t := range aloneAndTogether(lacking) {
		isChanged := slices.ContainsFunc(extra, t.isAbout)
		f.addCondition(own, t, pick(isChanged || f.answer.has(t[0].Expr), possible, f.answer.costOfLacking(t)))
	}
	// The expected query may have the right condition in a subquery of its own.
	for _, other := range f.expected.flows {
		for _, one := range other.conditions() {
			if other.place != right.place && len(lacking) < mostUnmatched && !f.answer.has(one.Expr) && !isLink(one) {
				lacking = append(lacking, one)
				f.addCondition(own, tests{one}, remote)
			}
		}
	}
	for _, t := range aloneAndTogether(extra) {
		isChanged := slices.ContainsFunc(lacking, t.isAbout)
		isElsewhere := pick(f.expected.has(t[0].Expr), 1.0, 0)
		f.removeCondition(t, pick(isChanged, possible, f.expected.costOfLacking(t))+isElsewhere)
		for _, other := range aloneAndTogether(lacking) {
			// One end of a period is seldom to be set against a whole one.
			isUneven := len(t)+len(other) == 2 && len(t.kinAmong(extra)) != len(other.kinAmong(lacking))
			f.changeCondition(t, other, isElsewhere+pick(isUneven, 0.6, 0))
		}
	}
	f.moveConditions(own, right)
}

// costOfLacking is low if a query does not so much as name the columns of some conditions. Else it may only spell them otherwise.
func (s *side) costOfLacking(t tests) float64 {
	columns := t[0].Expr.Columns()
	return pick(slices.ContainsFunc(columns, func(key string) bool { return !s.keys[key] }), likely/2, likely)
}

// isFilter leaves out the conditions that are compared elsewhere: a cut of numbered rows,
// and the key of a join that the other flow lacks.
func (f flow) isFilter(other flow) func(*item) bool {
	return func(test *item) bool {
		if cutOf(test) != nil {
			return other.counts() == nil
		}
		isShared := func(table string) bool {
			return slices.ContainsFunc(other.tables(), func(s *source) bool { return s.Table == table })
		}
		return !isLink(test) || lists.All(tablesOf(test.Expr), isShared)
	}
}

func (f *finder) addCondition(own flow, t tests, cost float64) {
	for i, b := range own.fromInside() {
		s := spellerIn(b)
		text := t.spelled(s, outline.Both)
		list := &b.Where
		switch joined := sourceLike(outerJoinOf(t[0]), b.Sources); {
		case s.windows:
			list = &b.Qualify
		case s.aggregates:
			list = &b.Having
		case joined != nil && joined.On.Items != nil:
			list = &joined.On
		}
		if s.failed || s.exposing != nil && i == 0 || len(b.Sources) == 0 || s.windows && t[0].List.Keyword != "QUALIFY" {
			continue
		}
		general := edit.General{After: t.key(), Tables: tablesOf(t.exprs()...)}
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.ConditionAdded, After: text, General: general},
			changes: append(appended(b, list, text), s.exposing...), cost: cost, id: fmt.Sprint(i),
		})
		cost += 0.7
	}
}

// outerJoinOf returns the outer join in whose ON a condition stands, or nil.
func outerJoinOf(test *item) *source {
	return lists.Find(test.Expr.Block.Sources, func(s *source) bool { return test.List == &s.On && s.Join != "INNER" })
}

// sourceLike finds the source that reads the same table as one of the other query.
func sourceLike(s *source, among []*source) *source {
	return lists.Find(among, func(other *source) bool { return s != nil && s.Table != "" && other.Label == s.Label })
}

func (f *finder) removeCondition(t tests, cost float64) {
	if changes, ok := without(f.answer.Outline, t...); ok {
		general := edit.General{Before: t.key(), Tables: tablesOf(t.exprs()...)}
		removal := edit.Edit{Kind: edit.ConditionRemoved, Before: t.text(), General: general}
		f.offer(candidate{Edit: removal, changes: changes, cost: cost})
	}
}

func (f *finder) changeCondition(own, right tests, cost float64) {
	if f.isSpent() {
		return
	}
	alike := likeness(own.atoms(), right.atoms())
	switch {
	case own.subject() == right.subject():
		cost += likely - 0.3*alike
	case isLink(own[0]) != isLink(right[0]):
		return
	case alike > 0 || isLink(own[0]):
		cost += possible - alike
	default:
		cost += remote
	}
	if len(own) == 1 && len(right) == 1 {
		f.compare(own[0].Expr, right[0].Expr, cost)
		return
	}
	s := spellerIn(own[0].Expr.Block)
	text := right.spelled(s, own[0].Expr.Place())
	rest, _ := without(f.answer.Outline, own[1:]...)
	general := edit.General{Before: own.key(), After: right.key(), Tables: tablesOf(right.exprs()...)}
	if !s.failed {
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.ConditionChanged, Before: own.text(), After: text, General: general},
			changes: slices.Concat(rest, s.exposing, []change{replaced(own[0].Span, text)}), cost: cost + 0.4,
		})
	}
}

// moveConditions offers the other place for a condition on an outer join. In WHERE it drops rows that ON would keep.
func (f *finder) moveConditions(own, right flow) {
	isOuter := func(s *source) bool { return s.Join != "" && s.Join != "INNER" }
	filters := lists.Filter(own.conditions(), func(one *item) bool { return !isLink(one) })
	if !slices.ContainsFunc(slices.Concat(own.sources(), right.sources()), isOuter) {
		return
	}
	for _, t := range aloneAndTogether(firstFew(filters)) {
		b := t[0].Expr.Block
		twin := lists.Find(right.conditions(), t.isAbout)
		if twin == nil || (outerJoinOf(twin) == nil) == (outerJoinOf(t[0]) == nil) {
			continue
		}
		to := &b.Where
		if joined := sourceLike(outerJoinOf(twin), b.Sources); joined != nil && joined.On.Items != nil {
			to = &joined.On
		}
		text := outline.Bracketed(t.text(), t[0].Expr.Level(), outline.Both)
		from, into := t[0].List.Keyword+" ", to.Keyword+" "
		general := edit.General{Before: from + t.key(), After: into + t.key(), Tables: tablesOf(t.exprs()...)}
		if changes, ok := without(f.answer.Outline, t...); ok && to != t[0].List {
			f.offer(candidate{
				Edit:    edit.Edit{Kind: edit.ConditionMoved, Before: from + text, After: into + text, General: general},
				changes: append(appended(b, to, text), changes...), cost: likely,
			})
		}
	}
}

package fix

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// unjoining is a block without one of its tables.
type unjoining struct {
	changes []change
	text    string  // the join as it was written
	keys    []*item // those in WHERE, which go with it
	needing []*item // the clauses' items that still need the table
}

// removeJoin offers a block without a table, or with the expected query's IN or EXISTS in its place.
func (f *finder) removeJoin(own, right flow, s *source) {
	u := f.unjoin(own, s)
	if u == nil {
		return
	}
	b := s.Block
	general := edit.General{Before: s.Key(), Tables: []string{s.Table}}
	if s.Join == "" {
		general.Before = outline.Words("JOIN", s.Table, b.Sources[1].On.Key())
	}
	if keys, ok := without(b.Outline, u.keys...); ok && u.needing == nil {
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.JoinRemoved, Before: u.text, General: general},
			changes: slices.Concat(u.changes, keys), cost: likely,
		})
	}
	if !lists.All(u.needing, func(one *item) bool { return one.List == &b.Where }) {
		return
	}
	for _, test := range unmatched(right.conditions(), own.conditions(), (*item).Key) {
		spelling := spellerIn(b)
		text := spelling.at(test.Expr, outline.Both)
		if spelling.failed || !reads(test.Expr, s.Table) {
			continue
		}
		changes := appended(b, &b.Where, text)
		if gone := slices.Concat(u.keys, u.needing); len(gone) > 0 {
			changes, _ = without(b.Outline, gone[1:]...)
			changes = append(changes, replaced(gone[0].Span, text))
		}
		general.After = test.Key()
		before := outline.Words(u.text, pick(u.needing == nil, "", keyword(b, "WHERE")), tests(u.needing).text())
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.JoinToCondition, Before: before, After: text, General: general},
			changes: slices.Concat(u.changes, changes, spelling.exposing), cost: likely + 0.1,
		})
	}
}

// reads reports whether a subquery of an expression reads a table.
func reads(e *expr, table string) bool {
	return slices.ContainsFunc(e.Block.Outline.Blocks, func(b *block) bool {
		return e.Holds(b.Span) && slices.ContainsFunc(b.Sources, func(s *source) bool { return baseOf(s) == table })
	})
}

// unjoin returns nil if the table cannot go. A use of its key becomes one of the key that it was joined on.
func (f *finder) unjoin(own flow, s *source) *unjoining {
	b := s.Block
	if len(b.Sources) < 2 {
		return nil
	}
	joined := pick(s.Join == "", b.Sources[1], s) // whose ON goes
	u := &unjoining{changes: []change{removed(b.Outline, s.Span)}, text: oneLine(b.Outline, s.Span)}
	if rest, isListed := strings.CutPrefix(u.text, ","); isListed {
		u.text = keyword(b, "JOIN ") + strings.TrimSpace(rest)
	}
	if joined != s {
		u.text = outline.Words(keyword(b, "JOIN"), u.text, oneLine(b.Outline, joined.On.Span))
		u.changes = []change{{Start: s.Start, End: joined.Name.Start}, {Start: joined.Named.End, End: joined.End}}
	}
	equals := map[string]*expr{}
	for _, l := range own.links() {
		if l.own.Source != s || l.item != nil && l.item.List != &joined.On && l.item.List != &b.Where {
			continue
		}
		equals[l.own.Key()] = l.other
		if l.item != nil && l.item.List == &b.Where {
			u.keys = append(u.keys, l.item)
		}
	}
	var swaps [][2]*expr
	for _, use := range f.answer.Exprs() {
		switch {
		case use.Source != s || joined.On.Holds(use.Span) || slices.Contains(u.keys, use.Item):
		case equals[use.Key()] != nil:
			swaps = append(swaps, [2]*expr{use, equals[use.Key()]})
		case !slices.Contains(u.needing, use.Item):
			u.needing = append(u.needing, use.Item)
		}
	}
	for _, swap := range swaps {
		if changes, ok := respelled(swap[:1], swap[1]); ok && !slices.Contains(u.needing, swap[0].Item) {
			u.changes = append(u.changes, changes...)
		}
	}
	return u
}

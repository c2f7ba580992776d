package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

func tableOf(s *source) string { return s.Table }

func (f *finder) joins(own, right flow) {
	extra, lacking := unmatched(own.tables(), right.tables(), tableOf), unmatched(right.tables(), own.tables(), tableOf)
	for _, wanted := range lacking {
		f.addJoin(own, right, wanted)
		for _, s := range extra {
			f.changeTable(own, right, s, wanted)
		}
	}
	for _, s := range extra {
		f.removeJoin(own, right, s)
	}
	for _, s := range own.sources() {
		f.changeJoinKind(own, right, s)
	}
}

// isOptional reports whether a flow keeps the rows that have no partner in a table.
func (f flow) isOptional(table string) bool {
	return slices.ContainsFunc(f.sources(), func(s *source) bool {
		later := s.Block.Sources[slices.Index(s.Block.Sources, s)+1:]
		isKeptLater := slices.ContainsFunc(later, func(other *source) bool { return other.Join == "RIGHT" || other.Join == "FULL" })
		return baseOf(s) == table && (s.Join == "LEFT" || s.Join == "FULL" || isKeptLater)
	})
}

// baseOf names the table that a source reads, through CTEs.
func baseOf(s *source) string {
	for s.Query != nil && len(s.Query.Arms[0].Sources) > 0 {
		s = s.Query.Arms[0].Sources[0]
	}
	return s.Table
}

// joinKind is how a flow would join a table to some others.
func (f flow) joinKind(table string, others []string) string {
	keepsOthers, keepsTable := f.isOptional(table), slices.ContainsFunc(others, f.isOptional)
	switch {
	case keepsOthers && keepsTable && slices.ContainsFunc(f.sources(), func(s *source) bool { return s.Join == "FULL" }):
		return "FULL"
	case keepsOthers:
		return "LEFT"
	case keepsTable:
		return "RIGHT"
	}
	return "INNER"
}

func (f *finder) changeJoinKind(own, right flow, s *source) {
	var others []string
	for _, l := range own.links() {
		if isOf(l.own, s) && (l.item == nil || l.item.List == &s.On) {
			others = append(others, tablesOf(l.other)...)
		}
	}
	isShared := slices.ContainsFunc(right.tables(), func(other *source) bool { return other.Table == baseOf(s) })
	kind := right.joinKind(baseOf(s), others)
	if s.Join == "" || s.Join == "SEMI" || kind == s.Join || s.On.Items == nil && s.Using == nil {
		return
	}
	words, name := keyword(s.Block, outline.JoinWords(kind)), " "+oneLine(f.answer.Outline, s.Name)
	if s.Path == nil {
		name = " " + s.Alias
	}
	general := edit.General{
		Before: outline.JoinWords(s.Join) + " " + baseOf(s), After: outline.JoinWords(kind) + " " + baseOf(s),
		Tables: append([]string{baseOf(s)}, others...),
	}
	f.offer(candidate{
		Edit:    edit.Edit{Kind: edit.JoinKind, Before: f.answer.Text(s.JoinWords) + name, After: words + name, General: general},
		changes: []change{replaced(s.JoinWords, words)}, cost: pick(isShared, likely, remote),
	})
}

// joinedOn spells the keys by which the expected flow joins a table, for a block that would call it by some name.
func joinedOn(b *block, right flow, wanted *source, called string) (on, keys []string, others []*expr) {
	for _, l := range right.links() {
		s := spellerIn(b)
		s.qualifies = true
		if !isOf(l.own, wanted) || l.own.Meant().Stored == "" {
			continue
		}
		if other := s.at(l.other, outline.Joining); !s.failed && s.exposing == nil {
			on = append(on, called+"."+b.Outline.Quoted(l.own.Meant().Stored)+" = "+other)
			keys = append(keys, strings.Join(slices.Sorted(slices.Values([]string{l.own.Key(), l.other.Key()})), " = "))
			others = append(others, l.other)
		}
	}
	return on, keys, others
}

func (f *finder) addJoin(own, right flow, wanted *source) {
	for i, b := range own.blocks {
		name, alias := f.expected.Text(wanted.Name), f.freeAlias(b, wanted)
		on, keys, others := joinedOn(b, right, wanted, pick(alias == "", name, alias))
		if on == nil || len(b.Sources) == 0 {
			continue
		}
		words := outline.JoinWords(right.joinKind(wanted.Table, tablesOf(others...)))
		join := outline.Words(keyword(b, words), name, alias, keyword(b, "ON"))
		text := join + " " + strings.Join(on, keyword(b, " AND "))
		general := edit.General{
			After:  outline.Words(words, b.Outline.Quoted(wanted.Table), "ON", strings.Join(keys, " AND ")),
			Tables: append([]string{wanted.Table}, tablesOf(others...)...),
		}
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.JoinAdded, After: text, General: general},
			changes: append(f.qualifying(b, wanted), newClause(b, b.Sources[len(b.Sources)-1].End, text)),
			cost:    likely, id: fmt.Sprint(i),
		})
		// The answer may have joined two tables directly, where this one belongs between them.
		for _, l := range own.links() {
			later := l.own.Source
			if len(on) != 2 || later == nil || later.Block != b || l.item == nil || l.item.List != &later.On {
				continue
			}
			if at := slices.IndexFunc(others, sameTable(l.own)); at >= 0 && sameTable(l.other)(others[1-at]) {
				changes := lists.Filter(f.qualifying(b, wanted), func(c change) bool { return !l.item.Holds(outline.Span{Start: c.Start, End: c.End}) })
				between := inserted(later.Start, join+" "+on[1-at]+spacingBefore(b.Outline, later.Start))
				f.offer(candidate{
					Edit:    edit.Edit{Kind: edit.JoinAdded, Before: textOf(l.item.Expr), After: text, General: general},
					changes: append(changes, between, replaced(l.item.Span, on[at])), cost: likely - 0.2, id: "between",
				})
			}
		}
	}
}

func sameTable(column *expr) func(*expr) bool {
	return func(other *expr) bool { return slices.Equal(tablesOf(other), tablesOf(column)) }
}

// freeAlias returns an alias for a new table, or "" if the block needs none.
func (f *finder) freeAlias(b *block, wanted *source) string {
	isTaken := func(name string) bool {
		return slices.ContainsFunc(f.answer.Blocks, func(other *block) bool {
			return slices.ContainsFunc(other.Sources, func(s *source) bool { return s.IsCalled(name) })
		})
	}
	if !isTaken(wanted.Table) && !slices.ContainsFunc(b.Sources, func(s *source) bool { return s.Alias != "" }) {
		return ""
	}
	alias := wanted.Alias
	for n := len(b.Sources) + 1; alias == "" || isTaken(alias); n++ {
		alias = fmt.Sprint("t", n)
	}
	return alias
}

// qualifying says whose they are of the bare names that a new table would have too.
func (f *finder) qualifying(b *block, wanted *source) (changes []change) {
	for _, e := range f.answer.exprs {
		if e.Source != nil && e.Source.Block == b && len(e.Path) == 1 && wanted.Column(e.Name()) != nil {
			changes = append(changes, inserted(e.Start, e.Source.Qualifier()+"."))
		}
	}
	return changes
}

// changeTable offers another table, on the keys by which the expected query joins it.
func (f *finder) changeTable(own, right flow, s, wanted *source) {
	name := f.expected.Text(wanted.Name)
	called := pick(s.Alias == "", name, s.Alias)
	changes := append(f.qualifying(s.Block, wanted), replaced(s.Name, name))
	on, _, others := joinedOn(s.Block, right, wanted, called)
	var rewritten []*item
	for _, l := range own.links() {
		at := slices.IndexFunc(others, sameTable(l.other))
		if l.own.Source == s && l.item != nil && at >= 0 && !slices.Contains(tablesOf(others[at]), s.Table) {
			changes, rewritten = append(changes, replaced(l.item.Span, on[at])), append(rewritten, l.item)
		}
	}
	changes = lists.Filter(changes, func(c change) bool {
		return c.Start < c.End || !slices.ContainsFunc(f.answer.exprs, func(e *expr) bool {
			return e.Start == c.Start && (e.Source == s || slices.Contains(rewritten, e.Item))
		})
	})
	for _, e := range f.answer.exprs {
		isNamed := len(e.Path) > 1 && s.IsCalled(e.Path[len(e.Path)-2]) && (e.Source == s || e.Source == nil)
		if s.Alias == "" && isNamed && !slices.Contains(rewritten, e.Item) {
			changes = append(changes, replaced(e.Span, name+"."+f.answer.Quoted(e.Name())))
		}
	}
	general := edit.General{Before: s.Table, After: wanted.Table, Tables: []string{wanted.Table}}
	f.offer(candidate{
		Edit:    edit.Edit{Kind: pick(s.IsMissing(), edit.Name, edit.Table), Before: f.answer.Text(s.Name), After: name, General: general},
		changes: changes, cost: pick(s.IsMissing(), likely/2, possible-0.5),
	})
}

package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// joinedOn spells the keys by which the expected flow joins a table, for a block that would call it by some name.
func joinedOn(b *block, right flow, wanted *source, called string) (on, keys []string, others []*expr) {
	for _, l := range right.links() {
		s := spellerIn(b)
		s.qualifies = true
		if !isOf(l.own, wanted) || l.own.Meant().Stored == "" {
			continue
		}
		if other := s.at(l.other, outline.Joining); !s.failed && s.exposing == nil {
			on = append(on, called+"."+nameAsWritten(l.own.Meant())+" = "+other)
			keys = append(keys, strings.Join(slices.Sorted(slices.Values([]string{l.own.Key(), l.other.Key()})), " = "))
			others = append(others, l.other)
		}
	}
	return on, keys, others
}

// joining is a table as a block would join it.
type joining struct {
	block  *block
	wanted *source
	words  string   // up to its ON
	on     []string // a key for each of others
	others []*expr
	edit.General
}

func (f *finder) addJoin(own, right flow, wanted *source) {
	for i, b := range own.blocks {
		name, alias := f.expected.Text(wanted.Name), f.freeAlias(b, wanted)
		on, keys, others := joinedOn(b, right, wanted, pick(alias == "", name, alias))
		if on == nil || len(b.Sources) == 0 {
			continue
		}
		kind := outline.JoinWords(right.joinKind(wanted.Table, tablesOf(others...)))
		j := joining{b, wanted, outline.Words(keyword(b, kind), name, alias, keyword(b, "ON")), on, others, edit.General{
			After:  outline.Words(kind, b.Outline.Quoted(wanted.Table), "ON", strings.Join(keys, " AND ")),
			Tables: append([]string{wanted.Table}, tablesOf(others...)...),
		}}
		text := j.words + " " + strings.Join(on, keyword(b, " AND "))
		f.offer(candidate{
			Edit:    edit.Edit{Kind: edit.JoinAdded, After: text, General: j.General},
			changes: append(f.qualifying(b, wanted), newClause(b, b.Sources[len(b.Sources)-1].End, text)),
			cost:    likely, id: fmt.Sprint(i),
		})
		for _, l := range own.links() {
			f.joinBetween(j, l)
		}
	}
}

// joinBetween offers a table between two that the answer joins directly.
func (f *finder) joinBetween(j joining, direct link) {
	later := direct.own.Source
	if len(j.on) != 2 || later == nil || later.Block != j.block || direct.item == nil || direct.item.List != &later.On {
		return
	}
	at := slices.IndexFunc(j.others, sameTable(direct.own))
	if at < 0 || !sameTable(direct.other)(j.others[1-at]) {
		return
	}
	between, key := j.words+" "+j.on[1-at], replaced(direct.item.Span, j.on[at])
	changes := append(f.qualifying(j.block, j.wanted, direct.item), key)
	before, after := oneLine(f.answer.Outline, later.Span), between+" "+oneLine(f.answer.Outline, later.Span, key)
	f.offer(candidate{
		Edit:    edit.Edit{Kind: edit.JoinAdded, Before: before, After: after, General: j.General},
		changes: append(changes, inserted(later.Start, between+spacingBefore(f.answer.Outline, later.Start))),
		cost:    likely - 0.2, id: "between",
	})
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

// qualifying puts a table's name before the bare columns that a new table has too, but for those in some items.
func (f *finder) qualifying(b *block, wanted *source, except ...*item) (changes []change) {
	for _, e := range f.answer.Exprs() {
		isBare := e.Source != nil && e.Source.Block == b && len(e.Path) == 1
		if isBare && wanted.Column(e.Name()) != nil && !slices.Contains(except, e.Item) {
			changes = append(changes, inserted(e.Start, e.Source.Qualifier()+"."))
		}
	}
	return changes
}

// changeTable offers another table, on the keys by which the expected query joins it.
func (f *finder) changeTable(own, right flow, s, wanted *source) {
	name := f.expected.Text(wanted.Name)
	called := pick(s.Alias == "", name, s.Alias)
	changes := []change{replaced(s.Name, name)}
	on, _, others := joinedOn(s.Block, right, wanted, called)
	var rewritten []*item
	for _, l := range own.links() {
		at := slices.IndexFunc(others, sameTable(l.other))
		if l.own.Source == s && l.item != nil && at >= 0 && !slices.Contains(tablesOf(others[at]), s.Table) {
			changes, rewritten = append(changes, replaced(l.item.Span, on[at])), append(rewritten, l.item)
		}
	}
	for _, c := range f.qualifying(s.Block, wanted, rewritten...) {
		if c.Text != s.Qualifier()+"." {
			changes = append(changes, c)
		}
	}
	for _, e := range f.answer.Exprs() {
		isNamed := len(e.Path) > 1 && s.IsCalled(e.Path[len(e.Path)-2]) && (e.Source == s || e.Source == nil)
		if s.Alias == "" && isNamed && !slices.Contains(rewritten, e.Item) {
			changes = append(changes, replaced(e.Span, name+"."+nameAsWritten(e)))
		}
	}
	general := edit.General{Before: s.Table, After: wanted.Table, Tables: []string{wanted.Table}}
	kind := pick(s.IsMissing(), edit.Name, edit.Table)
	f.offer(candidate{
		Edit:    edit.Edit{Kind: kind, Before: f.answer.Text(s.Name), After: name, General: general},
		changes: changes, cost: pick(s.IsMissing(), likely/2, possible-0.5),
	})
}

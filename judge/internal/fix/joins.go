package fix

import (
	"slices"

	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

func tableOf(s *source) string { return s.Table }

func (f *finder) joins(own, right flow) {
	extra, lacking := unmatched(own.tables(), right.tables(), tableOf), unmatched(right.tables(), own.tables(), tableOf)
	extra, lacking = firstFew(extra), firstFew(lacking)
	for _, wanted := range lacking {
		f.addJoin(own, right, wanted)
		for _, s := range extra {
			f.changeTable(own, right, s, wanted)
		}
	}
	for _, s := range extra {
		f.removeJoin(own, right, s)
	}
	for _, s := range firstFew(own.sources()) {
		f.changeJoinKind(own, right, s)
	}
}

// isOptional reports whether a flow keeps the rows that have no partner in a table.
func (f flow) isOptional(table string) bool {
	return slices.ContainsFunc(f.sources(), func(s *source) bool {
		later := s.Block.Sources[slices.Index(s.Block.Sources, s)+1:]
		isKeptLater := slices.ContainsFunc(later, func(next *source) bool { return next.Join == "RIGHT" || next.Join == "FULL" })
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

package fix

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
)

type (
	expr   = outline.Expr
	item   = outline.Item
	block  = outline.Block
	source = outline.Source
	change = sqltext.Edit
)

// What it costs to suppose an edit. The cheapest is run first.
const (
	likely   = 1.0
	possible = 2.0
	remote   = 3.0
)

// candidate is an edit that the answer may need.
type candidate struct {
	edit.Edit
	changes []change
	cost    float64
	id      string       // the same for this edit after others have been made
	part    outline.Span // if set, the expression that it changes, which gives After
}

// finder lists what an answer does differently from the expected query, as edits of the answer.
type finder struct {
	answer, expected *side
	dividesWholes    bool
	found            []candidate
	allowance        int // how many more steps it may take
}

// isSpent counts a step of its work, and reports whether it has done enough.
func (f *finder) isSpent() bool {
	f.allowance--
	return f.allowance < 0
}

// mostUnmatched is how many parts of one sort, that the other query lacks, are looked at.
const mostUnmatched = 12

func firstFew[T any](things []T) []T { return things[:min(len(things), mostUnmatched)] }

// side is one of the two queries.
type side struct {
	*outline.Outline
	keys     map[string]bool // of all its expressions
	flows    []flow
	features []string // of all its flows
}

func sideOf(o *outline.Outline) *side {
	s := &side{Outline: o, keys: map[string]bool{}, flows: flowsOf(o)}
	for _, e := range s.Exprs() {
		s.keys[e.Key()] = true
	}
	for _, f := range s.flows {
		s.features = append(s.features, f.features...)
	}
	return s
}

func (s *side) has(e *expr) bool { return s.keys[e.Key()] }

// lacks reports whether the query names a column or table that does not exist.
func (s *side) lacks(name string) bool {
	isMissing := func(from *source) bool { return from.IsMissing() && from.Table == name }
	return slices.ContainsFunc(s.Exprs(), func(e *expr) bool { return e.IsUnknown() && e.Key() == name }) ||
		slices.ContainsFunc(s.Blocks, func(b *block) bool { return slices.ContainsFunc(b.Sources, isMissing) })
}

func (f *finder) candidates() []candidate {
	// These come first, as they hold however the rest differs.
	f.names()
	f.values()
	for _, own := range firstFew(f.answer.flows) {
		right := own.counterpart(f.expected.flows)
		f.conditions(own, right)
		f.joins(own, right)
		f.columns(own, right)
		f.grouping(own, right)
		f.distinct(own, right)
		f.sorts(own, right)
		f.limits(own, right)
	}
	f.subqueryKeys()
	f.setOperations()
	f.slips()
	slices.SortStableFunc(f.found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	return f.found
}

// offer drops a candidate whose changes get in each other's way.
func (f *finder) offer(c candidate) {
	slices.SortStableFunc(c.changes, func(a, b change) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	c.changes = slices.Compact(c.changes)
	for i := 1; i < len(c.changes); i++ {
		if c.changes[i].Start < c.changes[i-1].End {
			return
		}
	}
	c.id += string(c.Kind) + "|" + c.General.Before + "|" + c.General.After
	if len(c.changes) > 0 {
		f.found = append(f.found, c)
	}
}

// unmatched returns those of some things that others lack. One of the others stands for only one of them.
func unmatched[T any](things, others []T, key func(T) string) (left []T) {
	count := map[string]int{}
	for _, other := range others {
		count[key(other)]++
	}
	for _, thing := range things {
		if count[key(thing)]--; count[key(thing)] < 0 {
			left = append(left, thing)
		}
	}
	return left
}

// tablesOf names the tables whose columns some expressions read.
func tablesOf(exprs ...*expr) []string {
	tables := []string{}
	for _, e := range exprs {
		for part := range e.Parts() {
			if part.Stored != "" && !slices.Contains(tables, part.Source.Table) {
				tables = append(tables, part.Source.Table)
			}
		}
	}
	return tables
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

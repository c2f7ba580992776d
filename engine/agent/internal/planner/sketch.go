package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// sketch is a plan before it has its joins. It is what a follow-up changes.
type sketch struct {
	measures     []measure
	by           []group // with no measures, the columns of a list
	where        []plan.Filter
	spans        []span
	date         *plan.Column // that the spans and the parts are about; nil for the usual one
	change       plan.Func    // from the first span to the second, if that is asked
	isOnlyChange bool         // without the two figures
	absent       *absence
	having       *plan.Filter
	rank         *plan.Rank
	distinct     bool

	within []*plan.Table // that its rows must belong with
	named  []*plan.Table // by the question, so that it costs nothing to join them
	via    []*plan.Join
}

// measure is a figure of a table's rows.
type measure struct {
	plan.Measure
	table *plan.Table
	per   *group        // it is divided by the number of these
	share plan.Func     // Share or Fraction, or empty
	part  []plan.Filter // of a share
}

// group is a column, a table by its rows' names, or a part of the date.
type group struct {
	column           *plan.Column
	table            *plan.Table
	part             plan.Part
	isFiscal, hidden bool
}

// absence is what the listed rows must not have.
type absence struct {
	table *plan.Table
	where []plan.Filter
	spans []span
}

func countOf(t *plan.Table) measure {
	return measure{Measure: plan.Measure{Func: plan.Count}, table: t}
}

func measureOf(f plan.Func, c *plan.Column) measure {
	if c.Role == plan.Metric {
		f = ""
	}
	return measure{Measure: plan.Measure{Func: f, Column: c}, table: c.Table}
}

func termOf(t *plan.Term) measure { return measure{Measure: plan.Measure{Term: t}, table: t.Table} }

func (m measure) isSame(other measure) bool {
	return m.Func == other.Func && m.Column == other.Column && m.Term == other.Term && m.table == other.table &&
		(m.per == nil) == (other.per == nil)
}

// repeats reports whether a measure comes out wrong if its table's rows are repeated.
func (m measure) repeats() bool {
	return !slices.Contains([]plan.Func{plan.Count, plan.Distinct, plan.Highest, plan.Lowest}, m.Func)
}

func (s *sketch) addGroup(g group) {
	isSame := func(other group) bool { other.hidden = g.hidden; return other == g }
	if at := slices.IndexFunc(s.by, isSame); at >= 0 {
		s.by[at].hidden = s.by[at].hidden && g.hidden
	} else {
		s.by = append(s.by, g)
	}
}

func (g group) home() *plan.Table {
	if g.column != nil {
		return g.column.Table
	}
	return g.table
}

func homeOf(f plan.Filter) *plan.Table {
	if f.Term != nil {
		return f.Term.Table
	}
	return f.Column.Table
}

// tests returns the filters of the whole, and those of a share's part.
func (s *sketch) tests() []plan.Filter {
	return slices.Concat(s.where, slices.Concat(lists.Map(s.measures, func(m measure) []plan.Filter { return m.part })...))
}

func (s *sketch) isTested(t *plan.Table) bool {
	return slices.ContainsFunc(s.tests(), func(f plan.Filter) bool { return homeOf(f) == t })
}

func (s *sketch) isGrouped(t *plan.Table) bool {
	return slices.ContainsFunc(s.by, func(g group) bool { return g.home() == t })
}

// touches reports whether the sketch says for itself which values of a column it wants. To leave some out is not that.
func (s *sketch) touches(c *plan.Column) bool {
	picks := func(f plan.Filter) bool { return f.Column == c && !isExclusion(f) }
	groups := func(g group) bool { return g.column == c }
	return c != nil && (slices.ContainsFunc(s.tests(), picks) || slices.ContainsFunc(s.by, groups))
}

func isExclusion(f plan.Filter) bool { return f.Op == plan.Unequal || f.Op == plan.OtherThan }

// isLike reports whether two sketches differ at most in their filters.
func (s *sketch) isLike(other sketch) bool {
	return slices.EqualFunc(s.measures, other.measures, measure.isSame) && slices.Equal(s.by, other.by) &&
		(s.rank == nil) == (other.rank == nil)
}

// changedBy returns the sketch with what a follow-up says in place of its own. If that adds, measures and groups stay.
func (s sketch) changedBy(next sketch, adds bool) sketch {
	isReplaced := func(f plan.Filter) bool { return next.touches(f.Column) }
	s.where = slices.Concat(slices.DeleteFunc(slices.Clone(s.where), isReplaced), next.where)
	s.named, s.via = slices.Concat(s.named, next.named), slices.Concat(s.via, next.via)
	s.within = slices.Concat(s.within, next.within)
	s.measures, s.by = slices.Clone(s.measures), slices.Clone(s.by)
	if next.measures != nil && adds {
		s.measures = slices.Concat(next.measures, s.measures)
	} else if next.measures != nil {
		s.measures, s.having = next.measures, nil
	}
	if next.by != nil && !adds {
		s.by = nil
	}
	for _, g := range next.by {
		s.addGroup(g)
	}
	if next.spans != nil {
		s.spans, s.change, s.isOnlyChange = next.spans, next.change, false
	}
	if next.date != nil {
		s.date = next.date
	}
	if next.absent != nil {
		s.absent = next.absent
	}
	if next.rank != nil {
		s.rank = next.rank
	}
	if next.having != nil {
		s.having = next.having
	}
	return s
}

// those returns the items that pass a test, or nil: a part of a sketch is nil where the question does not have it.
func those[T any](items []T, test func(T) bool) []T { return slices.Concat(lists.Filter(items, test)) }

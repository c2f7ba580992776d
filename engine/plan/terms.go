package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
)

// argumentsOf finds the argument of each aggregate of a term. It returns nil if a column is read anywhere else,
// since a condition could then not be put on all that the term reads.
func argumentsOf(tokens []sqltext.Token) (spans [][2]int) {
	for at := 0; at < len(tokens); at++ {
		token := tokens[at]
		isCall := at+2 < len(tokens) && tokens[at+1].Is("(")
		if !isCall || !token.Is("SUM", "COUNT", "COUNT_BIG", "AVG", "MEAN", "MEDIAN", "MIN", "MAX") {
			if token.IsName() && !isCall && !token.Is("AS", "DOUBLE", "FLOAT", "REAL", "DECIMAL", "NUMERIC") {
				return nil
			}
			continue
		}
		at += 2
		if tokens[at].Is("DISTINCT") {
			at++
		}
		first := at
		for depth := 0; at < len(tokens) && depth+tokens[at].Nesting() >= 0; at++ {
			if depth += tokens[at].Nesting(); depth == 0 && tokens[at].Is(",") {
				return nil
			}
		}
		if at == first {
			return nil
		}
		spans = append(spans, [2]int{tokens[first].Start, tokens[at-1].End()})
	}
	return spans
}

func (t *Term) isOneCall() bool {
	return len(t.arguments) == 1 && t.arguments[0][1] == len(t.SQL)-1 && strings.Count(t.SQL[:t.arguments[0][0]], "(") == 1 &&
		aggregate.FindStringIndex(t.SQL)[0] == 0
}

// CanNarrow reports whether a measure can have filters of its own.
func (m Measure) CanNarrow() bool {
	if m.Term != nil {
		return m.Term.arguments != nil
	}
	return m.Func != "" && lists.All(m.inner(), Measure.CanNarrow)
}

// narrowed writes a term whose aggregates see only some rows.
func (s *scope) narrowed(t *Term, where []Filter) string {
	sql := s.term(t)
	if len(where) == 0 {
		return sql
	}
	return sqltext.Apply(t.SQL, lists.Map(t.arguments, func(at [2]int) sqltext.Edit {
		value := cmp.Or(strings.TrimPrefix(t.SQL[at[0]:at[1]], "*"), "1")
		return sqltext.Edit{Start: at[0], End: at[1], Text: "CASE WHEN " + s.all(where) + " THEN " + value + " END"}
	}))
}

// leaves returns the measures that are not made from others.
func leaves(measures []Measure) (all []Measure) {
	for _, m := range measures {
		if m.Of == nil {
			all = append(all, m)
		}
		all = append(all, leaves(m.inner())...)
	}
	return all
}

// sharedFilter returns the terms' own filter if every measure of the plan has the same. The base of Per only follows.
func (p Plan) sharedFilter() []Filter {
	var measures []Measure
	for _, m := range p.Measures {
		if m.Func == Per {
			m = *m.Of
		}
		measures = append(measures, leaves([]Measure{m})...)
	}
	isLikeFirst := func(m Measure) bool { return m.ownFilter() != nil && m.Term.Only.SQL == measures[0].Term.Only.SQL }
	if len(measures) == 0 || !lists.All(measures, isLikeFirst) {
		return nil
	}
	return measures[0].ownFilter()
}

// CanWrite reports whether each measure can have the filters that the plan gives to it alone.
func (p Plan) CanWrite() bool {
	var fits func(Measure) bool
	fits = func(m Measure) bool { return (len(m.Where) == 0 || m.CanNarrow()) && lists.All(m.inner(), fits) }
	return lists.All(withOwnFilters(p).Measures, fits)
}

// withOwnFilters puts the terms' own filters on the whole plan if they can go there, and else each on its measure.
func withOwnFilters(p Plan) Plan {
	if shared := p.sharedFilter(); shared != nil {
		p.Where = slices.Concat(shared, p.Where)
		return p
	}
	p.Measures = lists.Map(p.Measures, Measure.withOwnFilter)
	return p
}

func (m Measure) withOwnFilter() Measure {
	m.Where = slices.Concat(m.ownFilter(), m.Where)
	if m.Of != nil {
		m.Of = new(m.Of.withOwnFilter())
	}
	if m.Base != nil {
		m.Base = new(m.Base.withOwnFilter())
	}
	return m
}

// Names reports whether a term's SQL has a column's name.
func (t *Term) Names(c *Column) bool { return engine.Mentions(t.SQL, c.Name) }

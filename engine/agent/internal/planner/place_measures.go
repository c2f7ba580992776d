package planner

import (
	"reflect"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// addMeasures puts the agent's rules on the whole plan if all its measures have the same, and else on each.
func (p *placer) addMeasures(made *plan.Plan) {
	rules := lists.Map(p.measures, p.rulesFor)
	if p.measures == nil {
		rules = [][]plan.Filter{p.rulesFor(measure{table: p.from})}
	}
	isShared := lists.All(rules, func(own []plan.Filter) bool { return reflect.DeepEqual(own, rules[0]) })
	if isShared {
		made.Where = slices.Concat(p.filters(rules[0]), made.Where)
	}
	for i, m := range p.measures {
		placed := p.measureFor(m)
		if !isShared {
			placed = narrowed(placed, p.filters(rules[i]))
		}
		if p.change == "" {
			made.Measures = append(made.Measures, placed)
		} else {
			made.Measures = p.changeOf(placed)
		}
	}
}

// narrowed gives filters to each part of a measure.
func narrowed(m plan.Measure, where []plan.Filter) plan.Measure {
	if m.Of == nil {
		m.Where = slices.Concat(m.Where, where)
		return m
	}
	m.Of = new(narrowed(*m.Of, where))
	if m.Base != nil {
		m.Base = new(narrowed(*m.Base, where))
	}
	return m
}

func (p *placer) measureFor(m measure) plan.Measure {
	placed := m.Measure
	isEachRow := func(g group) bool { return g.home() == m.table && (g.column == nil || g.column.Unique) }
	switch {
	case m.Func == plan.Count && m.per == nil && slices.ContainsFunc(p.by, isEachRow):
		p.fails = true // it would be 1 everywhere
	case m.Func == plan.Count && m.table != p.from:
		// Beside a measure of their orders, the customers who have none would go uncounted.
		isBeside := len(p.measures) > 1 && slices.ContainsFunc(p.measures, m.isSame)
		p.fails = p.fails || isBeside && !p.from.IsPartOf(m.table)
		placed = plan.Measure{Func: plan.Distinct, Path: p.pathTo(m.table), Column: m.table.Key}
	case m.Func == plan.Count && p.from.IsMetricView():
		p.fails = true
	case m.Column != nil:
		placed.Path = p.pathTo(m.table)
		isDay := m.Column.IsDate() && m.Func != plan.Distinct
		p.fails = p.fails || isDay && (p.change != "" || p.having != nil) // which take a number
	case m.Term != nil && m.Term.Only != nil: // "the revenue of returned orders" is not that term
		p.fails = p.fails || slices.ContainsFunc(slices.Concat(p.where, m.part), func(f plan.Filter) bool {
			isAgreed := isExclusion(f) || f.Op == plan.Equal && strings.Contains(m.Term.Only.SQL, f.Value)
			return f.Term == nil && m.Term.Only.Names(f.Column) && !isAgreed
		})
	}
	placed.Hidden = false
	if m.per != nil && m.per.table != nil {
		placed = plan.Measure{Func: plan.Per, Of: new(placed), Base: new(p.measureFor(countOf(m.per.table)))}
	} else if m.per != nil {
		date := p.parts(*m.per)[0]
		times := plan.Measure{Func: plan.Distinct, Path: date.Path, Column: date.Column, Part: date.Part}
		placed = plan.Measure{Func: plan.Per, Of: new(placed), Base: &times}
	}
	if m.share != "" {
		placed = plan.Measure{Func: m.share, Of: new(placed)}
		if m.part != nil {
			placed.Where = p.filters(m.part)
		}
	}
	placed.Hidden = m.Hidden
	return placed
}

// changeOf returns a measure in each of two periods, and how it changed.
func (p *placer) changeOf(m plan.Measure) []plan.Measure {
	in := func(s span) plan.Measure {
		one := narrowed(m, p.during([]span{s}))
		one.Name = m.Words(p.from) + " " + s.Words()
		return one
	}
	before, after := in(p.spans[0]), in(p.spans[1])
	change := plan.Measure{Func: plan.Change, Of: &after, Base: &before, Hidden: m.Hidden}
	growth := plan.Measure{Func: plan.Growth, Of: &after, Base: &before, Hidden: m.Hidden}
	all := []plan.Measure{before, after, growth, change}
	if p.change == plan.Growth {
		all = []plan.Measure{before, after, change, growth}
	}
	if p.isOnlyChange {
		only := all[len(all)-1]
		only.Name = only.Words(p.from) + " of " + after.Name + " against that " + p.spans[0].Words()
		return []plan.Measure{only}
	}
	return all
}

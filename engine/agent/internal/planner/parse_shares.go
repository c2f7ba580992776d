package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// shareOf reads "what percentage of orders" and "the return rate".
func (p *parser) shareOf(cue *item) bool {
	of := p.subjectOf(cue, func(it *item) bool { return it.isFigure() || it.table != nil || it.test != nil })
	if before := p.before(cue); before.test != nil && cue.gap == "" && (of == nil || !p.after(cue).isNext()) {
		of = &item{sense: sense{table: before.home()}}
	}
	if of == nil {
		return false
	}
	if of.table != nil {
		p.give(of, countOf(of.table))
	}
	if p.makeMeasure(of); slices.Contains([]plan.Func{plan.Average, plan.Highest, plan.Lowest}, of.measure.Func) {
		return false
	}
	m := *of.measure
	of.measure, m.share = nil, plan.Share
	if cue.cue == "fraction" {
		m.share = plan.Fraction
	}
	return p.give(cue, m)
}

var isPredicate = naming.AnyWord("is are was were get got do does did come comes came have has had")

// findShare tells the part from the whole. With no filter for a part, it is each group's share.
func (p *parser) findShare() bool {
	at := slices.IndexFunc(p.measures, func(m measure) bool { return m.share != "" })
	if at < 0 {
		return true
	}
	var options []option[*item]
	for _, it := range slices.Compact(slices.Clone(p.tested)) {
		cost := 2
		if next := p.after(it); isPredicate(it.gap) || next.hasMeasure() && next.measure.share != "" {
			cost = 0
		} else if it == p.tested[len(p.tested)-1] {
			cost = 1
		}
		options = append(options, option[*item]{it, cost})
	}
	if p.by != nil && p.listed == nil {
		options = append(options, option[*item]{nil, 2})
	}
	part, has := pick(p.chooser, options)
	for i, it := range slices.Backward(p.tested) {
		if it == part {
			p.measures[at].part = append(p.measures[at].part, p.where[i])
			p.where = slices.Concat(p.where[:i], p.where[i+1:])
		}
	}
	p.listed = nil
	return has && p.absent == nil
}

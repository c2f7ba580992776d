package planner

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

var isCourse = naming.AnyWord("changed? develop developed")

var partsOf = map[figures.Grain]plan.Part{
	figures.Year: plan.YearNumber, figures.Quarter: plan.QuarterNumber, figures.Month: plan.Month, figures.Week: plan.Week,
	figures.Day: plan.Day,
}

// findComparison sets periods or values side by side, and reads a change.
func (p *parser) findComparison() bool {
	versus, change := p.cues("versus"), p.find("change", "fall")
	isSecond := p.last != nil && len(p.last.spans) == 1 && len(p.spans) == 1 && p.last.spans[0] != p.spans[0]
	if isSecond && (versus != nil || change != nil) {
		p.spans = []span{p.last.spans[0], p.spans[0]}
	}
	if p.listed != nil || len(p.spans) > 1 {
		versus = append(versus, p.cues("greater")...)
	}
	use(versus...)
	isSummed := p.has("together") || versus == nil && p.has("or", "total")
	if p.listed != nil && !p.setValuesApart(isSummed, versus != nil) {
		return false
	}
	hasPart := slices.ContainsFunc(p.by, func(g group) bool { return g.part != "" })
	switch {
	case change != nil && hasPart: // a series shows how a thing changed, but not its growth
		use(change)
		return p.rank == nil && isCourse(change.text)
	case change != nil:
		return p.takeChange(change)
	case len(p.spans) > 1 && !isSummed && !hasPart && p.change == "":
		return p.setSpansApart()
	}
	return versus == nil || p.by != nil || len(p.measures) > 1
}

// setValuesApart gives "the East and the West" a row each. It is false where "and" asks for rows that have both,
// as in "customers who bought bikes and parts".
func (p *parser) setValuesApart(isSummed, isCompared bool) bool {
	hasOne := func(t *plan.Table) bool { return t != nil && p.reaches(t, p.listed.Table) }
	if p.measures == nil {
		return isSummed || slices.ContainsFunc(p.by, func(g group) bool {
			return hasOne(g.home()) && (g.column == nil || !g.column.IsForeign())
		})
	}
	if !isSummed {
		p.addGroup(group{column: p.listed})
	}
	return isCompared || p.has("or") || lists.All(p.measures, func(m measure) bool { return m.repeats() || hasOne(m.table) })
}

// setSpansApart gives periods of one grain a row each, and others a column each.
func (p *parser) setSpansApart() bool {
	first := p.spans[0]
	switch {
	case p.measures == nil || p.rank != nil || p.having != nil:
		return false
	case partsOf[first.grain] == "" || !lists.All(p.spans, func(s span) bool { return s.grain == first.grain }):
		return p.takeChange(&item{})
	}
	p.addGroup(group{part: partsOf[first.grain], isFiscal: first.fiscal != nil})
	return true
}

func (p *parser) takeChange(cue *item) bool {
	if len(p.spans) == 1 {
		previous, has := p.spans[0].previous()
		if !has {
			return false
		}
		p.spans = []span{previous, p.spans[0]}
	}
	p.spans = slices.SortedFunc(slices.Values(p.spans), func(a, b span) int { return a.First.Compare(b.First) })
	p.change = plan.Change
	if percent := p.find("share"); percent != nil {
		p.change = plan.Growth
		use(percent)
	}
	p.isOnlyChange = !p.isReport && (p.change == plan.Growth || strings.HasPrefix(cue.text, "how m") || p.has("how much"))
	if p.rank != nil && cue.is("fall") {
		p.rank = &plan.Rank{Top: p.rank.Top, Lowest: !p.rank.Lowest, Within: p.rank.Within}
	}
	use(cue)
	use(p.cues("by", "or", "fall", "change")...) // "by how much", "rise or fall"
	return len(p.spans) == 2 && len(p.measures) == 1 && p.measures[0].share == "" && p.having == nil
}

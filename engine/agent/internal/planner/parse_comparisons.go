package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

var isCourse = anyOf("changed? develop developed")

var partsOf = map[figures.Grain]plan.Part{
	figures.Year: plan.YearNumber, figures.Quarter: plan.QuarterNumber, figures.Month: plan.Month, figures.Week: plan.Week,
	figures.Day: plan.Day,
}

// findComparison sets periods or values side by side, and reads a change.
func (p *parser) findComparison() bool {
	versus, change := p.cues("versus"), p.find("change", "fall")
	use(versus...)
	isSecond := p.last != nil && len(p.last.spans) == 1 && len(p.spans) == 1 && p.last.spans[0] != p.spans[0]
	if isSecond && (versus != nil || change != nil) {
		p.spans = []span{p.last.spans[0], p.spans[0]}
	}
	if greater := p.find("greater"); greater != nil && (p.listed != nil || len(p.spans) > 1) {
		versus = append(versus, greater)
		use(greater)
	}
	isSummed := p.has("together") || p.has("or") && versus == nil || p.has("total") && versus == nil
	isOfBoth := func(m measure) bool { return !m.repeats() && !p.reaches(m.table, p.listed.Table) }
	isOwnRow := func(g group) bool {
		return g.home() != nil && p.reaches(g.home(), p.listed.Table) && (g.column == nil || !g.column.IsForeign())
	}
	if p.listed != nil && !p.has("or") && versus == nil && slices.ContainsFunc(p.measures, isOfBoth) {
		return false
	} else if p.listed != nil && p.measures != nil && !isSummed {
		p.addGroup(group{column: p.listed})
	} else if p.listed != nil && !isSummed && !slices.ContainsFunc(p.by, isOwnRow) {
		return false // it asks for rows that have both
	}
	hasPart := slices.ContainsFunc(p.by, func(g group) bool { return g.part != "" })
	switch {
	case change != nil && hasPart && p.rank == nil && isCourse(change.text): // the series shows it
		use(change)
	case change != nil:
		return !hasPart && p.takeChange(change)
	case len(p.spans) > 1 && !isSummed && !hasPart && p.change == "":
		first := p.spans[0]
		if p.measures == nil || p.rank != nil || p.having != nil {
			return false
		} else if partsOf[first.grain] != "" && lists.All(p.spans, func(s span) bool { return s.grain == first.grain }) {
			p.addGroup(group{part: partsOf[first.grain], isFiscal: first.fiscal != nil})
		} else {
			return p.takeChange(&item{})
		}
	}
	return versus == nil || p.by != nil || len(p.measures) > 1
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
	if p.rank != nil && cue.is("fall") {
		p.rank = &plan.Rank{Top: p.rank.Top, Lowest: !p.rank.Lowest, Within: p.rank.Within}
	}
	use(cue)
	use(p.cues("by", "or", "fall", "change")...) // "by how much", "rise or fall"
	return len(p.spans) == 2 && len(p.measures) == 1 && p.measures[0].share == "" && p.having == nil
}

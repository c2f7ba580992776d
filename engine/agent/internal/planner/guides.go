package planner

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// guide is what an instruction or an example asks of the plans that it is about.
type guide struct {
	measures []measure     // that it is about; a column's stands for any function of it
	table    *plan.Table   // with no measures: it is about all that reads this
	rules    []plan.Filter // which such a plan gets
	date     *plan.Column  // by which the rows of its table are dated

	// A plan that reads one of these columns or terms, or has a measure above, must read all. It is all that code
	// can make of the rest, and it sends the question to the model, which is shown the words.
	columns []*plan.Column

	// An example that answers a sketch like this in its own way. The model is shown it, and so must write the query.
	overrules *sketch
}

func (g guide) isAbout(m measure) bool {
	return slices.ContainsFunc(g.measures, func(own measure) bool {
		return own.Term == m.Term && own.Column == m.Column && own.table == m.table
	})
}

// rulesFor returns the conditions that the agent's author wants on a measure, unless the question has its own.
func (p *placer) rulesFor(m measure) (rules []plan.Filter) {
	for _, g := range p.guides {
		if !g.isAbout(m) && (g.table == nil || !p.reaches(p.from, g.table)) {
			continue
		}
		for _, rule := range g.rules {
			isOwn := m.Term != nil && m.Term.Only != nil && rule.Term == nil && m.Term.Only.Names(rule.Column)
			isSame := func(other plan.Filter) bool { return other.Words() == rule.Words() }
			if !p.touches(rule.Column) && !isOwn && !slices.ContainsFunc(rules, isSame) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func (p *placer) guidedDate(t *plan.Table) *plan.Column {
	return lists.Find(p.guides, func(g guide) bool {
		return g.date != nil && g.date.Table == t && (g.measures == nil || slices.ContainsFunc(p.measures, g.isAbout))
	}).date
}

// heeds reports whether a plan reads all the columns of each guide that bears on it.
func (p *Planner) heeds(s sketch, made plan.Plan) bool {
	reads := func(c *plan.Column) bool {
		return slices.ContainsFunc(made.Parts(), func(f plan.Filter) bool {
			return f.Column == c || f.Term != nil && f.Term.Names(c)
		})
	}
	return lists.All(p.guides, func(g guide) bool {
		bears := slices.ContainsFunc(s.measures, g.isAbout) || g.measures == nil && slices.ContainsFunc(g.columns, reads) ||
			g.table != nil && p.reaches(made.From, g.table)
		return (!bears || lists.All(g.columns, reads)) && (g.overrules == nil || !g.overrules.isLike(s))
	})
}

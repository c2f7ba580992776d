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

// homes counts the tables that a way to read speaks of.
func (w way) homes() int {
	tables := map[*plan.Table]bool{}
	for _, it := range w.items {
		tables[it.home()] = true
	}
	return len(tables)
}

// guideOf reads one sentence of an instruction.
func (p *Planner) guideOf(sentence string) (g guide) {
	ways := p.waysToRead(sentence, true)
	if ways == nil || fiscalIn(sentence) != nil {
		return g
	}
	likeliest := slices.MinFunc(ways, func(a, b way) int { return a.cost + a.homes() - b.cost - b.homes() })
	r := &parser{Planner: p, chooser: &chooser{}}
	for _, it := range likeliest.items {
		it.isUsed = it.cost >= costOfPart && it.cue == "" && !it.isDate() && !it.isFigure() // too far-fetched in free text
		r.items = append(r.items, &it)
	}
	isRule := r.has("only", "not", "none")
	for _, it := range r.cues("none", "not") {
		if it.is("none") || it.is("not") && r.after(it).is("count", "include") { // "never count", "do not include"
			it.cue = "not"
			r.drop(those([]*item{r.after(it)}, func(next *item) bool { return next.is("count", "include") })...)
		}
	}
	isBeside := slices.ContainsFunc(r.items, func(it *item) bool { return it.test != nil && r.after(it).home() == it.home() })
	isUnderstood := r.findTests() && r.findBounds() && r.find("not") == nil
	for _, it := range r.open(func(it *item) bool { return it.isName() }) {
		switch {
		case it.term != nil:
			g.measures = append(g.measures, termOf(it.term))
		case it.isNumeric() && (r.where != nil || g.measures == nil):
			g.measures = append(g.measures, measureOf(plan.Sum, it.column))
		case it.table != nil && (r.before(it).is("count") || r.after(it).is("count") && r.after(it).gap == ""):
			g.measures = append(g.measures, countOf(it.table))
		case it.column != nil && it.column.IsDate():
			g.date = it.column
		case it.column != nil && !it.column.IsKey():
			g.columns = append(g.columns, it.column)
		}
	}
	tests := those(r.where, func(f plan.Filter) bool { return f.Term != nil || !f.Column.IsDate() })
	switch {
	case tests == nil || r.has("include") && !isRule:
	case isUnderstood && g.measures != nil && (isRule || isBeside):
		g.rules = tests
	case isUnderstood && isRule && !r.has(unknown):
		g.rules, g.table = tests, homeOf(tests[0])
	case g.measures != nil || isRule:
		for _, f := range those(tests, func(f plan.Filter) bool { return f.Term == nil }) {
			g.columns = append(g.columns, f.Column)
		}
		if g.measures == nil {
			g.table = homeOf(tests[0])
		}
	}
	return g
}

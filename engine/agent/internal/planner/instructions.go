package planner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

var sentenceEnd = regexp.MustCompile(`[.!?;]\s+|\n`)

// guidesOf reads an instruction, a sentence at a time.
func (p *Planner) guidesOf(instruction string) (guides []guide) {
	for _, sentence := range sentenceEnd.Split(instruction, -1) {
		for words := range slices.Chunk(strings.Fields(sentence), 2*mostWords) {
			if fiscalIn(sentence) == nil {
				guides = append(guides, p.skim(strings.Join(words, " ")).guide())
			}
		}
	}
	return guides
}

// skim takes the likeliest senses of a sentence, and passes over the words that it does not know.
func (p *Planner) skim(sentence string) *parser {
	weight := func(w way) int {
		tables := map[*plan.Table]bool{}
		for _, it := range w.items {
			tables[it.home()] = true
		}
		return w.cost + len(tables)
	}
	likeliest := slices.MinFunc(p.waysToRead(sentence, true), func(a, b way) int { return weight(a) - weight(b) })
	r := &parser{Planner: p, chooser: &chooser{}}
	for _, it := range likeliest.items {
		it.isUsed = it.cost >= costOfPart && it.cue == "" && !it.isDate() && !it.isFigure() // too far-fetched in free text
		r.items = append(r.items, &it)
	}
	for _, it := range r.cues("none", "not") { // "never count", "do not include"
		if it.cue = "not"; r.after(it).is("count", "include") {
			r.drop(r.after(it))
		}
	}
	return r
}

// guide makes a rule of a sentence that plainly is one. Of any other it notes the columns.
func (p *parser) guide() (g guide) {
	cue := p.find("only", "not")
	isBeside := p.any(func(it *item) bool { return it.isTest() && p.after(it).home() == it.home() }) // "completed orders"
	isUnderstood := p.findTests() && p.findBounds() && p.find("not") == nil && p.holdsAlways(cue)
	for _, it := range p.open((*item).isName) {
		isTopic := g.measures == nil || p.before(it).is("and", "or") && p.where != nil
		switch {
		case it.term != nil:
			g.measures = append(g.measures, termOf(it.term))
		case it.isNumeric() && isTopic:
			g.measures = append(g.measures, measureOf(plan.Sum, it.column))
		case it.isTable() && (p.before(it).is("count") || p.after(it).is("count") && p.after(it).gap == ""):
			g.measures = append(g.measures, countOf(it.table))
		case it.isColumn() && it.column.IsDate():
			g.date = it.column
		case it.isColumn() && !it.column.IsKey():
			g.columns = append(g.columns, it.column)
		}
	}
	tests := those(p.where, func(f plan.Filter) bool { return f.Term != nil || !f.Column.IsDate() })
	switch {
	case tests == nil || p.has("include") && cue == nil:
	case isUnderstood && g.measures != nil && (cue != nil || isBeside):
		g.rules = tests
	case isUnderstood && cue != nil && !p.has(unknown):
		g.rules, g.table = tests, homeOf(tests[0])
	case g.measures != nil || cue != nil:
		onColumns := those(tests, func(f plan.Filter) bool { return f.Term == nil })
		g.columns = append(g.columns, lists.Map(onColumns, func(f plan.Filter) *plan.Column { return f.Column })...)
		if g.measures == nil {
			g.table = homeOf(tests[0])
		}
	}
	return g
}

// holdsAlways is false for a rule on some cases: "In the West, count only…", or "Net revenue leaves out…".
func (p *parser) holdsAlways(cue *item) bool {
	isCase := func(it *item) bool {
		isAdjective := it.is(unknown) && !strings.HasSuffix(it.text, "ing") && p.after(it).isFigure() && p.after(it).gap == ""
		return isAdjective || it.isTest() && (cue != nil && p.precedes(it, cue) || cue == nil && len(p.where) > 1)
	}
	return !p.any(isCase)
}

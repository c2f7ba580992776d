package planner

import (
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/sqltext"
)

// shapeWords tell two queries on the same columns apart.
var shapeWords = strings.Fields("SUM COUNT AVG MIN MAX DISTINCT GROUP HAVING LIMIT TOP CASE LEFT ROUND / - +")

// guideOfExample finds what an example's query does that the plan for its question does not.
func (p *Planner) guideOfExample(e spec.Example, syntax sqltext.Syntax) (g guide) {
	readings := p.readings(e.Question, setting{today: time.Now()})
	if readings == nil {
		return g
	}
	nearest := slices.MinFunc(readings, func(a, b Reading) int { return len(p.onlyIn(e.SQL, a)) - len(p.onlyIn(e.SQL, b)) })
	tokens := syntax.Lex(e.SQL)
	g.measures = nearest.sketch.measures
	for _, c := range p.onlyIn(e.SQL, nearest) {
		use := useInWhere(tokens, c)
		switch rules := p.conditionOn(c, use); {
		case g.measures == nil:
			g.overrules = &nearest.sketch
		case rules != nil && !sqltext.Has(tokens, "OR", "NOT"):
			g.rules = append(g.rules, rules...)
		case c.IsDate() && nearest.sketch.spans != nil:
			g.date = c
		case c.Kind().IsNumber() || use != nil:
			g.columns = append(g.columns, c)
		default:
			g.overrules = &nearest.sketch
		}
	}
	planned := syntax.Lex(nearest.SQL)
	differs := func(word string) bool { return sqltext.Has(tokens, word) != sqltext.Has(planned, word) }
	if slices.ContainsFunc(shapeWords, differs) {
		g.overrules = &nearest.sketch
	}
	return g
}

// onlyIn returns the columns, other than keys, that a query names and a reading does not.
func (p *Planner) onlyIn(sql string, r Reading) (columns []*plan.Column) {
	for _, t := range p.model.Tables {
		if engine.Mentions(sql, t.Source.Name) && !t.IsCalendar() {
			columns = append(columns, those(t.Columns, func(c *plan.Column) bool {
				return !c.IsKey() && engine.Mentions(sql, c.Name) && !engine.Mentions(r.SQL, c.Name)
			})...)
		}
	}
	return columns
}

// useInWhere returns the tokens from where a query's first WHERE names a column, or nil.
func useInWhere(tokens []sqltext.Token, c *plan.Column) []sqltext.Token {
	isInWhere := false
	for at, token := range tokens {
		isInWhere = token.Is("WHERE") || isInWhere && !token.Is("GROUP", "ORDER")
		if isInWhere && token.IsName() && strings.EqualFold(token.Name(), c.Name) {
			return tokens[at:]
		}
	}
	return nil
}

// conditionOn reads column = 'value' or column <> 'value', and returns nil for anything else.
func (p *Planner) conditionOn(c *plan.Column, tokens []sqltext.Token) []plan.Filter {
	if len(tokens) < 3 || !tokens[1].Is("=", "<>", "!=") {
		return nil
	}
	switch stored := lists.Find(p.names[keyOf(tokens[2].Text)], func(e entry) bool { return e.isValue && e.test.Column == c }); {
	case stored.test == nil:
		return nil
	case tokens[1].Is("="):
		return []plan.Filter{*stored.test}
	default:
		return negated(*stored.test)
	}
}

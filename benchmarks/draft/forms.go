package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// form thinks of a question about a table at random. It returns nil if what it drew does not fit.
type form func(*stock) *idea

// forms have their first turn in this order, so that a short draft has each trap. What people ask most has the largest share.
var forms = []struct {
	form  form
	share int
}{
	{(*stock).breakdown, 6}, {(*stock).topGroups, 6}, {(*stock).inPeriod, 4}, {(*stock).withSome, 2},
	{(*stock).differentOnes, 2}, {(*stock).evenEmpty, 2}, {(*stock).missing, 1}, {(*stock).filtered, 4},
	{(*stock).share, 2}, {(*stock).twoLevels, 1}, {(*stock).trend, 3}, {(*stock).without, 2}, {(*stock).topRows, 3},
	{(*stock).allBut, 1}, {(*stock).frequent, 1}, {(*stock).bestOfEach, 1}, {(*stock).twoPeriods, 1},
	{(*stock).perParent, 1}, {(*stock).atLeast, 1}, {(*stock).linked, 3},
}

// measured is the idea of one figure, under its own rules and some conditions. It returns all of those.
func (s *stock) measured(f figure, g grouping, conditions ...condition) (*idea, []condition) {
	conditions = slices.Concat(f.rules, given(conditions...))
	i := &idea{group: g}
	i.Plan = plan.Plan{From: s.Table, By: g.by, Measures: []plan.Measure{f.Measure}, Where: filtersOf(conditions)}
	if len(conditions) > 0 || g.words != "" {
		i.text = s.question(f, g, conditions)
	}
	return i, conditions
}

func dropLastFilter(p *plan.Plan) { p.Where = p.Where[:len(p.Where)-1] }

// size has no trap. It is for a table that no form can read.
func (s *stock) size() *idea {
	f, text := rowCount, fmt.Sprintf("How many rows does the table %s have?", s.Source.Name)
	if s.IsMetricView() {
		f = s.figures[0]
		text = fmt.Sprintf("What is the %s?", s.over(f, nil))
	}
	return &idea{Plan: plan.Plan{From: s.Table, Measures: []plan.Measure{f.Measure}}, text: text}
}

// filtered: What is the total fee across orders with status "open"?
func (s *stock) filtered() *idea {
	c := s.anyValue()
	if c.words == "" || s.isLink() {
		return nil
	}
	i, _ := s.measured(s.anyFigure(), grouping{}, c)
	return i.trapped(trapFilter, dropLastFilter)
}

// breakdown: Show the total fee across orders by customer country.
func (s *stock) breakdown() *idea {
	f, g := s.anyFigure(), s.anyGrouping()
	if g.words == "" || s.isLink() {
		return nil
	}
	i, conditions := s.measured(f, g, s.perhaps())
	switch {
	case len(conditions) > 0:
		return i.trapped(trapFilter, dropLastFilter)
	case f.Func == plan.Sum:
		return i.trapped(trapAggregate, func(p *plan.Plan) { p.Measures[0] = plan.Measure{Func: plan.Count} })
	case f.Func == plan.Average:
		return i.trapped(trapAggregate, func(p *plan.Plan) { p.Measures[0].Func = plan.Sum })
	}
	return i.trapped(trapAggregate, func(p *plan.Plan) { p.By = nil })
}

// share: What percentage of orders have status "open"? The mistake filters the whole too.
func (s *stock) share() *idea {
	c, g := s.anyValue(), grouping{}
	if c.words == "" || s.isLink() || s.IsMetricView() {
		return nil
	}
	i := &idea{text: fmt.Sprintf("what percentage of all %s %s?", s.Plural, c.asVerb())}
	if s.Rows >= 50 && len(c.Path) == 0 && s.oneIn(2) {
		g = s.anyGrouping()
	}
	if g.size > fewGroups {
		return nil
	}
	if g.words != "" {
		i.text = fmt.Sprintf("for each %s, what percentage of its %s %s?%s", g.words, s.Plural, c.asVerb(), g.naming())
	}
	i.text, i.group = capital(i.text), g
	share := plan.Measure{Func: plan.Share, Of: &plan.Measure{Func: plan.Count}, Where: []plan.Filter{c.Filter}}
	i.Plan = plan.Plan{From: s.Table, By: g.by, Measures: []plan.Measure{share}}
	return i.trapped(trapShare, func(p *plan.Plan) { p.Where = append(p.Where, c.Filter) })
}

// missing: How many orders have no shipped date? The mistake counts the column that is NULL.
func (s *stock) missing() *idea {
	words := map[*plan.Column]string{}
	for _, c := range s.Having(plan.Text, plan.Category, plan.Year, plan.Date, plan.Amount, plan.Level) {
		if c.Role != plan.Date {
			words[c] = c.Words
		} else if !c.IsClerical() {
			words[c] = dateName(plan.Field{Column: c})
		}
	}
	for _, j := range s.Parents {
		words[j.Columns[0]] = j.Noun
	}
	c := pick(s, lists.Filter(s.Columns, func(c *plan.Column) bool { return c.HasNulls && words[c] != "" }))
	if c == nil || s.IsMetricView() {
		return nil
	}
	lacking := condition{plan.Filter{Field: plan.Field{Column: c}, Op: plan.IsNull}, "with no " + words[c]}
	i, _ := s.measured(rowCount, grouping{}, s.perhaps(), lacking)
	return i.trapped(trapNulls, func(p *plan.Plan) { p.Measures[0].Column = c })
}

// allBut: How many orders do not have store region "North"? The mistake, <>, loses those with none.
func (s *stock) allBut() *idea {
	g := s.anyGrouping()
	c := s.valueOf(g)
	mayLack := len(c.Path) == 1 && c.Path[0].Partial
	if c.words == "" || len(c.Path) > 1 || !c.Column.HasNulls && !mayLack || s.isLink() || s.IsMetricView() {
		return nil
	}
	c.Op = plan.OtherThan
	i, _ := s.measured(rowCount, grouping{}, c)
	negated := strings.NewReplacer("^have", "do not have", "^are", "are not").Replace("^" + c.asVerb())
	i.text = fmt.Sprintf("How many %s %s? Include those with no %s.", s.Plural, negated, g.words)
	return i.trapped(trapNulls, func(p *plan.Plan) { p.Where[0].Op = plan.Unequal })
}

// differentOnes: How many different customers have orders with status "open"?
func (s *stock) differentOnes() *idea {
	j, c := pick(s, s.Parents), s.anyCondition()
	if j == nil || len(j.Columns) > 1 || j.To.IsCalendar() || c.words == "" || c.leadsBack(j) || s.isLink() {
		return nil
	}
	if s.stocks[j.To].isEvent() && len(c.Path) == 0 && c.Op == plan.Within { // an event's parts are of its own time
		return nil
	}
	counted := plan.Measure{Func: plan.Distinct, Column: j.Columns[0], Name: j.Noun + " count"}
	i, _ := s.measured(figure{Measure: counted}, grouping{}, c)
	verb := "have"
	if isList(j.To) && len(j.To.Children) == 1 {
		verb = "are there among"
	}
	i.text = fmt.Sprintf("How many different %s %s %s?", pluralOf(j.Noun, j.To), verb, these(s.Plural, given(c)))
	i.dull = strconv.FormatInt(j.To.Rows, 10)
	return i.trapped(trapDistinct, func(p *plan.Plan) { p.Measures[0].Func = plan.Count })
}

// atLeast: Which products have a list price of at least 500? Some row has just that.
func (s *stock) atLeast() *idea {
	c := pick(s, s.Having(plan.Amount, plan.Level))
	if c == nil {
		return nil
	}
	field, bar := plan.Field{Column: c}, roundNumber(pick(s, c.Spread[2:4]))
	if bar == "" {
		return nil
	}
	reaching := condition{plan.Filter{Field: field, Op: plan.AtLeast, Value: bar}, ""}
	reaching.words = fmt.Sprintf("with %s of at least %s", withArticle(quantity(c)), bar)
	if things, is := strings.CutPrefix(quantity(c), "number of "); is {
		reaching.words = fmt.Sprintf("with at least %s %s", bar, things)
	}
	i, _ := s.measured(rowCount, grouping{}, reaching)
	if s.Rows <= 2*mostRows && s.names != nil {
		i.Measures, i.By = nil, append(slices.Clone(s.names), plan.Dimension{Field: field})
		i.text = fmt.Sprintf("Which %s %s? %s.", s.Plural, reaching.asVerb(), give(s.names, quantity(c)))
	}
	return i.trapped(trapThreshold, func(p *plan.Plan) { p.Where[0].Op = plan.Above })
}

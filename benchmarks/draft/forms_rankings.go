package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// anyTop returns a length for a ranking of so many.
func (s *stock) anyTop(among int64) int {
	return max(1, pick(s, lists.Filter([]int{1, 3, 3, 5, 5, 10}, func(top int) bool { return int64(2*top) <= among })))
}

// which opens a ranking: "Which 3 stores have".
func which(top int, one, many string) string {
	if top == 1 {
		return fmt.Sprintf("Which %s has", one)
	}
	return fmt.Sprintf("Which %d %s have", top, many)
}

func inOrder(top int, extreme string) string {
	if top == 1 {
		return "."
	}
	return ", " + extreme + " first."
}

func (g grouping) plural() string {
	if g.table == nil {
		return naming.Plural(g.words)
	}
	return pluralOf(g.words, g.table)
}

// most words the greatest figure of some rows, and what to call that figure afterwards.
func (s *stock) most(f figure, conditions []condition) (words, short string) {
	if f.words == "" {
		return "the most " + these(s.Plural, conditions), "number of " + s.Plural
	}
	return "the highest " + s.over(f, conditions), f.words
}

// misrank ranks by the largest single row in place of the total, or else from the wrong end.
func misrank(p *plan.Plan) {
	if len(p.Measures) > 0 && (p.Measures[0].Func == plan.Sum || p.Measures[0].Func == plan.Average) {
		p.Measures[0].Func = plan.Highest
		return
	}
	p.Rank = &plan.Rank{Top: p.Rank.Top, Lowest: !p.Rank.Lowest, Within: p.Rank.Within}
}

// topRows: Which 5 products have the highest list price?
func (s *stock) topRows() *idea {
	c := pick(s, s.Having(plan.Amount, plan.Level))
	if c == nil || s.names == nil {
		return nil
	}
	rank, extreme := &plan.Rank{Top: s.anyTop(s.Rows)}, "highest"
	if c.Role == plan.Level && s.oneIn(3) {
		rank.Lowest, extreme = true, "lowest"
	}
	conditions := given(s.perhaps())
	by := append(slices.Clone(s.names), plan.Dimension{Field: plan.Field{Column: c}})
	i := &idea{Plan: plan.Plan{From: s.Table, By: by, Where: filtersOf(conditions), Rank: rank}}
	i.text = fmt.Sprintf("%s the %s %s? %s%s", which(rank.Top, s.Noun, s.Plural), extreme, quantity(c),
		give(s.names, quantity(c)), inOrder(rank.Top, extreme))
	if len(conditions) > 0 {
		i.text = fmt.Sprintf("Among %s, w%s", these(s.Plural, conditions), i.text[1:])
	}
	return i.trapped(trapRanking, misrank)
}

// anyRanked returns a grouping that is worth ranking.
func (s *stock) anyRanked() grouping {
	all := slices.Concat(s.categories, s.parents, s.parents)
	return pick(s, lists.Filter(all, func(g grouping) bool {
		return g.size >= 3 && (g.table == nil || g.isNamed() || len(g.table.Parents) == 0)
	}))
}

// topGroups: Which 3 customers have the highest total fee across orders?
func (s *stock) topGroups() *idea {
	f, g := s.anyFigure(), s.anyRanked()
	if g.words == "" || s.isLink() {
		return nil
	}
	i, conditions := s.measured(f, g, s.perhaps())
	i.Rank = &plan.Rank{Top: s.anyTop(g.size)}
	most, short := s.most(f, conditions)
	i.text = fmt.Sprintf("%s %s? %s%s",
		which(i.Rank.Top, g.words, g.plural()), most, give(g.by, short), inOrder(i.Rank.Top, "highest"))
	return i.trapped(trapRanking, misrank)
}

// bestOfEach: For each country, which product has the highest total quantity? The mistake ranks them all together.
func (s *stock) bestOfEach() *idea {
	f, each, g := s.anyFigure(), s.anyGrouping(), s.anyRanked()
	if len(each.by) != 1 || each.size > fewGroups || g.words == "" || f.Func == plan.Average || s.isLink() || s.IsMetricView() {
		return nil
	}
	if ranked := g.by[0].Column; ranked == each.by[0].Column || ranked.Role == plan.Year || g.size <= each.size || s.Rows < 50 {
		return nil
	}
	i, conditions := s.measured(f, grouping{by: slices.Concat(each.by, g.by)})
	i.Rank = &plan.Rank{Top: 1, Within: 1}
	most, short := s.most(f, conditions)
	names := lists.Map(g.by, func(d plan.Dimension) string { return d.Words() })
	i.text = fmt.Sprintf("For each %s, which %s has %s? Give the %s.",
		each.words, g.words, most, series(slices.Concat([]string{each.by[0].Words()}, names, []string{short})))
	return i.trapped(trapRanking, func(p *plan.Plan) { p.Rank = &plan.Rank{Top: int(each.size)} })
}

// frequent: Which customers have at least 5 orders? Some customer has just 5.
func (s *stock) frequent() *idea {
	g := s.anyRanked()
	if g.table == nil || len(g.by[0].Path) > 1 || s.Rows > highestBar*g.size || s.isLink() {
		return nil
	}
	i, conditions := s.measured(rowCount, g, s.perhaps())
	i.text = fmt.Sprintf("Which %s have at least # %s? %s.",
		g.plural(), these(s.Plural, conditions), give(g.by, "number of "+s.Plural))
	i.reword = func(bar string) { i.text = strings.Replace(i.text, "at least #", "at least "+bar, 1) }
	return i.trapped(trapThreshold, func(p *plan.Plan) { p.Having = &plan.Filter{Op: plan.Above, Value: p.Having.Value} })
}

package draft

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// In these forms the mistake is a plain JOIN to a table's children, which repeats some of its rows and loses others.

// withSome: What is the total fee across orders that have at least one order line with product category "Bikes"?
func (s *stock) withSome() *idea {
	j, child := s.anyChild()
	if j == nil || child.isLink() || s.isDetail() {
		return nil
	}
	f, c := s.anyFigure(), child.anyCondition()
	if !s.isEvent() { // its own amounts have little to do with its children
		f = rowCount
	}
	hasEveryKind := child.Rows > 100*s.Rows
	if c.words == "" || c.leadsBack(j) || hasEveryKind || f.Term != nil || f.Column != nil && f.Column.Role != plan.Amount {
		return nil
	}
	some := condition{plan.Filter{Op: plan.Some, Below: j, Where: []plan.Filter{c.Filter}}, ""}
	some.words = fmt.Sprintf("that have at least one %s %s", child.Noun, ofOne.Replace(c.words))
	i, _ := s.measured(f, grouping{}, some)
	i.dull = strconv.FormatInt(s.Rows, 10)
	return i.trapped(trapRepeats, nil)
}

// ofOne makes a condition agree with a singular noun.
var ofOne = strings.NewReplacer("that are marked", "that is marked")

// twoLevels: For each status, what are the total fee across orders and the total quantity across their lines?
func (s *stock) twoLevels() *idea {
	j, child := s.anyChild()
	if j == nil || child.isLink() {
		return nil
	}
	own, theirs, g := s.anyFigure(), child.anyFigure(), s.anyGrouping()
	if !s.isEvent() { // its own amounts have little to do with its children's
		own = rowCount
	}
	isPlain := func(f figure) bool { return len(f.rules) == 0 && f.addsUp() }
	if g.words == "" || g.size >= s.Rows || isList(s.Table) || !isPlain(own) || !isPlain(theirs) {
		return nil
	}
	i, _ := s.measured(own, g)
	theirs.Below = j
	i.Measures = append(i.Measures, theirs.Measure)
	second := strings.TrimSuffix(child.over(theirs, nil), child.Plural) + "their " + child.Plural
	i.text = fmt.Sprintf("For each %s, show the %s and the %s.%s", g.words, s.over(own, nil), second, g.naming())
	return i.trapped(trapRepeats, nil)
}

// childrenWith draws a child, and perhaps a condition on its own columns. An event gets none:
// of course most orders have no lines in some other month.
func (s *stock) childrenWith() (*plan.Join, *stock, []condition) {
	j, child := s.anyChild()
	if j == nil || child.isLink() {
		return nil, nil, nil
	}
	c := child.anyCondition()
	if len(c.Path) > 0 || c.leadsBack(j) || s.isEvent() || s.isDetail() || s.oneIn(3) {
		return j, child, nil
	}
	return j, child, given(c)
}

// without: Which customers have no orders?
func (s *stock) without() *idea {
	j, child, conditions := s.childrenWith()
	if j == nil {
		return nil
	}
	none := condition{Filter: plan.Filter{Op: plan.None, Below: j, Where: filtersOf(conditions)}}
	none.words = "with no " + these(child.Plural, conditions)
	i, _ := s.measured(rowCount, grouping{}, none)
	if s.Rows <= mostRows && s.names != nil {
		i.Measures, i.By = nil, s.names
		i.text = fmt.Sprintf("Which %s %s? %s.", s.Plural, none.asVerb(), give(s.names))
	}
	return i.trapped(trapEmpty, nil)
}

// evenEmpty: How many orders does each store have, including stores with none?
func (s *stock) evenEmpty() *idea {
	j, child, conditions := s.childrenWith()
	if j == nil || j.Columns[0].Unique || s.Rows > mostRows || child.Rows > smallTable || s.names == nil || !s.self().isNamed() {
		return nil
	}
	f := child.anyFigure()
	if f.Func != plan.Sum || len(f.rules) > 0 {
		f = rowCount
	}
	f.Below, f.Where = j, filtersOf(conditions)
	i := &idea{Plan: plan.Plan{From: s.Table, By: s.names, Measures: []plan.Measure{f.Measure}}}
	i.text = fmt.Sprintf("For every %s, show the %s, with 0 where there are none.%s",
		s.Noun, child.over(f, conditions), s.self().naming())
	return i.trapped(trapEmpty, nil)
}

func (s *stock) self() grouping { return grouping{s.names, s.Noun, s.Rows, s.Table} }

// perParent: What is the average number of orders per customer, counting customers with none?
func (s *stock) perParent() *idea {
	j, child, conditions := s.childrenWith()
	if j == nil || j.Columns[0].Unique || len(conditions) > 0 && conditions[0].Op != plan.Within {
		return nil
	}
	m := plan.Measure{Func: plan.Count, Below: j, Mean: true, Where: filtersOf(conditions), Name: child.Plural + " per " + s.Noun}
	i := &idea{Plan: plan.Plan{From: s.Table, Measures: []plan.Measure{m}}}
	i.text = fmt.Sprintf("On average, how many %s does %s have? Count %s with none too.",
		these(child.Plural, conditions), withArticle(s.Noun), s.Plural)
	return i.trapped(trapEmpty, nil)
}

// linked is for a table that only ties two others together: How many authors is each domain linked to?
func (s *stock) linked() *idea {
	if !s.isLink() {
		return nil
	}
	at := s.random.IntN(2)
	near, far := s.Parents[at], s.Parents[1-at]
	owner, others := s.stocks[near.To], pluralOf(far.Noun, far.To)
	beyond := func(g grouping) bool {
		return len(g.by) == 1 && slices.Equal(g.by[0].Path, plan.Path{far})
	}
	g := pick(s, lists.Filter(slices.Concat(s.categories, s.parents), beyond))
	if g.words != "" && owner.names != nil && s.oneIn(2) {
		return owner.linkedTo(near, g)
	}
	if owner.names == nil || owner.Rows > mostRows {
		return nil
	}
	m := plan.Measure{Func: plan.Distinct, Column: far.Columns[0], Below: near, Name: far.Noun + " count"}
	i := &idea{Plan: plan.Plan{From: owner.Table, By: owner.names, Measures: []plan.Measure{m}}}
	i.text = fmt.Sprintf("How many different %s is each %s linked to? Show 0 for those with none.%s",
		others, owner.Noun, owner.self().naming())
	return i.trapped(trapEmpty, nil)
}

// linkedTo: Which authors are linked to the domain "Physics"?
func (s *stock) linkedTo(link *plan.Join, g grouping) *idea {
	value := pick(s, g.by[0].Column.Values)
	if !sayable.MatchString(value) {
		return nil
	}
	some := plan.Filter{Op: plan.Some, Below: link, Where: []plan.Filter{equalTo(g, value).Filter}}
	i := &idea{Plan: plan.Plan{From: s.Table, By: s.names, Where: []plan.Filter{some}}}
	i.text = fmt.Sprintf(`Which %s are linked to the %s "%s"? %s.`, s.Plural, g.words, value, give(s.names))
	if s.Rows > 5*mostRows {
		i.By, i.Measures = nil, []plan.Measure{{Func: plan.Count}}
		i.text = fmt.Sprintf(`How many %s are linked to the %s "%s"?`, s.Plural, g.words, value)
	}
	return i.trapped(trapFilter, func(p *plan.Plan) { p.Where[0].Where = nil })
}

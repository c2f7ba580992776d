package draft

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/plan"
)

// stock is what questions about one table are made of.
type stock struct {
	*drafter
	*plan.Table
	weight float64 // how much there is to ask

	figures    []figure
	categories []grouping // its own, and its parents'
	parents    []grouping
	dates      []plan.Field
	flags      []condition // and the terms that are conditions
	names      []plan.Dimension
}

// figure is a measure with its words.
type figure struct {
	plan.Measure
	words string      // "total quantity"; empty for a count of rows
	rules []condition // that the agent's instructions put on it
}

var rowCount = figure{Measure: plan.Measure{Func: plan.Count}}

func (f figure) addsUp() bool { return f.Func == plan.Sum || f.Func == plan.Count }

// grouping is a category, or a parent by its name.
type grouping struct {
	by    []plan.Dimension
	words string // "product category", "store"
	size  int64
	table *plan.Table // the parent
}

func (g grouping) isCategory() bool { return g.words != "" && g.table == nil }

func (d *drafter) stockOf(t *plan.Table) *stock {
	s := &stock{drafter: d, Table: t, names: namesOf(t, nil)}
	if t.IsCalendar() { // it is only there to date the others
		return s
	}
	s.addCategories(t, nil)
	s.addDates(t, nil)
	for _, path := range t.Paths() {
		s.addCategories(path.End(), path)
		s.addDates(path.End(), path)
		if by := namesOf(path.End(), path); by != nil {
			s.addParent(grouping{by, path.Noun(), path.End().Rows, path.End()})
		}
	}
	s.addFigures()
	for _, c := range t.Having(plan.Flag) {
		s.flags = append(s.flags, flagged(c))
	}
	for _, term := range d.model.Terms {
		if term.Table == t && !term.IsMeasure {
			s.flags = append(s.flags, countingAs(term))
		}
	}
	s.weight = math.Log1p(float64(len(s.figures) + len(s.Having(plan.Category, plan.Date)) + len(t.Parents)))
	if len(s.dates) > 0 && len(s.Having(plan.Amount)) > 0 { // it records what happens, and not what there is
		s.weight++
	}
	if len(s.dates)+len(s.figures) == 0 {
		s.weight--
	}
	return s
}

// addParent leaves out one that a column of the table names already.
func (s *stock) addParent(g grouping) {
	if !slices.ContainsFunc(s.categories, func(own grouping) bool { return own.words == g.words }) {
		s.parents = append(s.parents, g)
	}
}

// needsYear is a category that would mix the years.
var needsYear = regexp.MustCompile(`\b(month|quarter|week)( name)?$`)

func (s *stock) addCategories(t *plan.Table, path plan.Path) {
	for _, c := range t.Having(plan.Category, plan.Year) {
		// A category that is a join's column is the same as its parent.
		isLink := c.IsForeign() && len(path) > 0
		field := plan.Field{Path: path, Column: c}
		if !isLink && c.Distinct <= mostRows && field.Words() != s.Noun && !needsYear.MatchString(c.Words) {
			words := strings.TrimSuffix(field.Words(), " name")
			isOwnToo := slices.ContainsFunc(s.categories, func(g grouping) bool { return g.words == c.Words })
			if len(path) > 0 && isPlace(path.Noun()) && isPlace(c.Words) && !isOwnToo { // nobody says "country continent"
				words = c.Words
			}
			s.categories = append(s.categories, grouping{by: []plan.Dimension{{Field: field}}, words: words, size: c.Distinct})
		}
	}
}

// addDates takes a parent's only for a table that has none, and is a part of it: an order dates its lines.
func (s *stock) addDates(t *plan.Table, path plan.Path) {
	isPart := len(path) == 1 && s.IsPartOf(t)
	if len(path) > 0 && (len(s.dates) > 0 || !isPart) {
		return
	}
	dates := t.Having(plan.Date)
	real := lists.Filter(dates, func(c *plan.Column) bool { return !c.IsClerical() })
	if len(real) == 0 && len(path) == 0 {
		real = lists.Filter(dates, func(c *plan.Column) bool { return strings.Contains(c.Words, "created") })
	}
	s.dates = lists.Map(real, func(c *plan.Column) plan.Field { return plan.Field{Path: path, Column: c} })
}

func (s *stock) addFigures() {
	add := func(m plan.Measure, words string) { s.figures = append(s.figures, figure{m, words, s.rulesOf(m)}) }
	for _, term := range s.model.Terms {
		if term.Table == s.Table && term.IsMeasure {
			add(plan.Measure{Term: term}, strings.ReplaceAll(term.Name, "_", " "))
		}
	}
	for _, c := range s.Having(plan.Metric, plan.Amount, plan.Level) {
		switch c.Role {
		case plan.Metric:
			add(plan.Measure{Column: c, Name: c.Words}, c.Words)
		case plan.Amount:
			add(plan.Measure{Func: plan.Sum, Column: c}, "total "+strings.TrimPrefix(quantity(c), "total "))
		default:
			add(plan.Measure{Func: plan.Average, Column: c}, "average "+strings.TrimPrefix(quantity(c), "average "))
		}
	}
}

var excludes = regexp.MustCompile(`(?i)\b(not|never|exclud\w*|except|without|ignor\w*|leaves? out)\b`)

// rulesOf reads an instruction such as "Revenue counts only completed orders" as a condition on a measure.
// A question then spells it out, so it is right even if the instruction was misread.
func (s *stock) rulesOf(m plan.Measure) (rules []condition) {
	for _, instruction := range s.agent.Instructions {
		mentions := func(name string) bool { return len(name) > 2 && engine.Mentions(instruction, name) }
		if !slices.ContainsFunc(s.namesOf(m), mentions) {
			continue
		}
		for _, g := range s.categories {
			switch values := lists.Filter(g.by[0].Column.Values, mentions); {
			case len(values) != 1:
			case excludes.MatchString(instruction):
				rules = append(rules, otherThan(g, values[0]))
			case mentions("only"):
				rules = append(rules, equalTo(g, values[0]))
			}
		}
	}
	return rules
}

// namesOf returns the columns by which a reader tells a table's rows apart: a name, or else the key with any name.
func namesOf(t *plan.Table, path plan.Path) []plan.Dimension {
	name, first, family := t.Name(), t.Worded("first name"), t.Worded("last name")
	var columns []*plan.Column
	switch other := t.Handle(); {
	case t.IsCalendar() || t.IsMetricView():
	case name != nil && name.Unique:
		columns = append(columns, name)
	case first != nil && family != nil && (first.Unique || family.Unique):
		columns = append(columns, first, family)
	case name == nil && other != nil:
		columns = append(columns, other)
	case t.Key != nil && !t.Key.IsForeign():
		columns = append(columns, t.Key)
		if name = cmp.Or(name, family, t.Worded("model")); name != nil && name != t.Key {
			columns = append(columns, name)
		}
	}
	if columns == nil {
		return nil
	}
	return lists.Map(columns, func(c *plan.Column) plan.Dimension {
		return plan.Dimension{Field: plan.Field{Path: path, Column: c}}
	})
}

// isList reports whether a table does little more than name some kinds or places.
func isList(t *plan.Table) bool {
	return len(t.Having(plan.Amount, plan.Level, plan.Date, plan.Category)) == 0
}

// pick returns one of some items at random, or the zero value if there are none.
func pick[T any](s *stock, items []T) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[s.random.IntN(len(items))]
}

func (s *stock) oneIn(n int) bool { return s.random.IntN(n) == 0 }

// isLink reports whether the table does nothing but tie two others together.
func (s *stock) isLink() bool {
	return len(s.Parents) == 2 && s.Parents[0].To != s.Parents[1].To && len(s.Children) == 0 && isList(s.Table)
}

var detailNoun = regexp.MustCompile(`\b(pair|record|line)\b`)

// isDetail reports whether the number of its rows means little: they are lines, labels, tallies, or one for each day.
func (s *stock) isDetail() bool {
	isTally := slices.ContainsFunc(s.Columns, func(c *plan.Column) bool { return c.Words == "count" })

	isLabel := len(s.Parents) > 0 && len(s.Children)+len(s.dates)+len(s.figures)+len(s.Having(plan.Year)) == 0
	return isTally || isLabel || s.IsPeriodic() || len(s.dates) > 0 && s.dates[0].Path != nil || detailNoun.MatchString(s.Noun)
}

// isEvent reports whether a row is something that happened, as an order is and a customer is not.
func (s *stock) isEvent() bool {
	return len(s.dates) > 0 && len(s.Parents) > 0 && len(s.Having(plan.Amount)) > 0
}

// anyFigure returns a measure, or now and then the count of rows.
func (s *stock) anyFigure() figure {
	if len(s.figures) == 0 || !s.IsMetricView() && s.oneIn(4) {
		return rowCount
	}
	f := pick(s, s.figures)
	if terms := lists.Filter(s.figures, func(f figure) bool { return f.Term != nil }); len(terms) > 0 && s.oneIn(2) {
		return pick(s, terms)
	}
	if f.Func == plan.Sum && s.oneIn(4) {
		f.Func, f.words = plan.Average, "average "+quantity(f.Column)
	}
	return f
}

// anyGrouping returns one with few enough groups to show them all.
func (s *stock) anyGrouping() grouping {
	few := lists.Filter(s.parents, func(g grouping) bool { return g.size <= 25 && g.isNamed() })
	return pick(s, slices.Concat(s.categories, few))
}

// isNamed reports whether a parent has more than a key to go by.
func (g grouping) isNamed() bool { return g.by[len(g.by)-1].Column.Role != plan.Unused }

// anyChild returns a join from a table that has several rows for some of this one's, and that table's stock.
func (s *stock) anyChild() (*plan.Join, *stock) {
	j := pick(s, s.Children)
	if j == nil || s.IsCalendar() || j.From == s.Table {
		return nil, nil
	}
	if lists.Count(s.Children, func(other *plan.Join) bool { return other.From == j.From }) > 1 {
		return nil, nil // "its transfers" would not say whether as sender or as receiver
	}
	return j, s.stocks[j.From]
}

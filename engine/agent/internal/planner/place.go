package planner

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// placer makes a plan of a sketch: it finds the table whose rows are read, and the way from there to every other.
type placer struct {
	*Planner
	*chooser
	sketch
	from  *plan.Table
	paths map[*plan.Table]plan.Path
	fails bool
}

// reaches reports whether each row of a table has at most one row of another, which may be itself.
func (p *Planner) reaches(from, to *plan.Table) bool {
	return from == to || slices.ContainsFunc(p.parents[from], func(path plan.Path) bool { return path.End() == to })
}

func (p *Planner) place(s sketch, c *chooser) (made plan.Plan, works bool) {
	pl := &placer{Planner: p, chooser: c, sketch: s, paths: map[*plan.Table]plan.Path{}}
	if !pl.chooseRows() {
		return made, false
	}
	made = plan.Plan{From: pl.from, Where: pl.filters(s.where), Having: s.having, Distinct: s.distinct && s.measures == nil}
	pl.addDimensions(&made)
	pl.addMeasures(&made)
	if s.spans != nil && s.change == "" {
		made.Where = append(made.Where, pl.during(s.spans)...)
	}
	if s.absent != nil {
		made.Where = append(made.Where, pl.absence()...)
	}
	for _, t := range pl.needed() {
		made.Where = append(made.Where, pl.linkTo(t)...)
		if !slices.Contains(s.named, t) {
			c.cost += costOfJoin
		}
	}
	isTaken := func(j *plan.Join) bool { return j == nil || slices.Contains(made.Reads(), j) }
	return made, !pl.fails && lists.All(s.via, isTaken) && made.CanWrite() && showsAny(made)
}

func showsAny(p plan.Plan) bool {
	return slices.ContainsFunc(p.By, func(d plan.Dimension) bool { return !d.Hidden }) ||
		slices.ContainsFunc(p.Measures, func(m plan.Measure) bool { return !m.Hidden })
}

// linkTo leaves out the rows that lack a parent which the question is about: an order with no store is in no region.
func (p *placer) linkTo(t *plan.Table) []plan.Filter {
	path := p.pathTo(t)
	switch {
	case !slices.ContainsFunc(path, func(j *plan.Join) bool { return j.Partial || slices.Contains(p.via, j) }):
	case p.isGrouped(t):
		return []plan.Filter{{Field: plan.Field{Path: path}, Op: plan.Linked}}
	case slices.Contains(p.within, t):
		return []plan.Filter{{Field: plan.Field{Path: path, Column: path[len(path)-1].Keys[0]}, Op: plan.NotNull}}
	}
	return nil
}

// needed returns each table that the sketch speaks of.
func (p *placer) needed() (tables []*plan.Table) {
	all := slices.Concat(p.within, lists.Map(p.by, group.home), lists.Map(p.where, homeOf))
	for _, m := range p.measures {
		if all = append(append(all, m.table), lists.Map(m.part, homeOf)...); m.per != nil {
			all = append(all, m.per.table)
		}
	}
	if p.date != nil {
		all = append(all, p.date.Table)
	}
	for _, t := range all {
		if t != nil && !slices.Contains(tables, t) {
			tables = append(tables, t)
		}
	}
	return tables
}

// chooseRows takes the table from which all the others are parents, so that no row of it is repeated.
func (p *placer) chooseRows() (has bool) {
	needed := p.needed()
	var options []option[*plan.Table]
	for _, t := range p.model.Tables {
		isRepeated := func(m measure) bool {
			return m.table != t && (m.repeats() || m.Func == plan.Count && m.table.Key == nil)
		}
		isReached := func(other *plan.Table) bool { return p.reaches(t, other) }
		if !lists.All(needed, isReached) || slices.ContainsFunc(p.measures, isRepeated) {
			continue
		}
		if slices.Contains(needed, t) {
			options = []option[*plan.Table]{{t, 0}}
			break
		}
		if len(p.measures) < 2 {
			direct := lists.Count(t.Parents, func(j *plan.Join) bool { return slices.Contains(needed, j.To) })
			options = append(options, option[*plan.Table]{t, costOfJoin * (1 + len(needed) - min(direct, len(needed)))})
		}
	}
	p.from, has = pick(p.chooser, options)
	return has && needed != nil
}

// pathTo returns the shortest way to a table, or the one that the question names.
func (p *placer) pathTo(t *plan.Table) plan.Path {
	if path, isKnown := p.paths[t]; isKnown || t == p.from {
		return path
	}
	paths := those(p.parents[p.from], func(path plan.Path) bool { return path.End() == t })
	isNamed := func(path plan.Path) bool {
		return slices.ContainsFunc(path, func(j *plan.Join) bool { return slices.Contains(p.via, j) })
	}
	if slices.ContainsFunc(paths, isNamed) {
		paths = those(paths, isNamed)
	}
	path, has := pick(p.chooser, lists.Map(paths, func(path plan.Path) option[plan.Path] {
		return option[plan.Path]{path, costOfJoin * (len(path) - len(paths[0]))}
	}))
	p.paths[t], p.fails = path, p.fails || !has
	return path
}

func (p *placer) field(c *plan.Column) plan.Field {
	return plan.Field{Path: p.pathTo(c.Table), Column: c}
}

func (p *placer) filters(tests []plan.Filter) []plan.Filter {
	return lists.Map(tests, func(f plan.Filter) plan.Filter {
		if f.Term == nil {
			f.Field = p.field(f.Column)
			return f
		}
		term, path := *f.Term, p.pathTo(f.Term.Table)
		term.Paths = append(lists.Map(term.Paths, func(rest plan.Path) plan.Path { return slices.Concat(path, rest) }), path)
		return plan.Filter{Term: &term}
	})
}

// labels returns the columns by which people know a table's rows.
func labels(t *plan.Table) []*plan.Column {
	first, last := t.Worded("first name"), t.Worded("last name")
	if t.Name() == nil && first != nil && last != nil {
		return []*plan.Column{first, last}
	}
	return []*plan.Column{cmp.Or(t.Name(), t.Handle(), t.Key)}
}

func (p *placer) addDimensions(made *plan.Plan) {
	add := func(d plan.Dimension) {
		isSame := func(other plan.Dimension) bool { return other.Column == d.Column && other.Part == d.Part }
		if at := slices.IndexFunc(made.By, isSame); at >= 0 {
			d.Hidden = d.Hidden && made.By[at].Hidden
			made.By = slices.Delete(made.By, at, at+1)
		}
		made.By = append(made.By, d)
	}
	if p.rank != nil {
		made.Rank = new(*p.rank)
	}
	if p.measures == nil && !slices.ContainsFunc(p.by, func(g group) bool { return g.home() == p.from }) {
		made.Distinct = true // each parent once, however many children it has
	}
	for i, g := range p.by {
		columns := []*plan.Column{g.column}
		if g.part != "" {
			for _, d := range p.parts(g) {
				add(d)
			}
			columns, made.Distinct = nil, p.measures == nil
		} else if g.table != nil {
			columns = labels(g.table)
		}
		isLabel := g.column != nil && slices.Contains(labels(g.column.Table), g.column)
		isRow := g.table != nil || isLabel && slices.Contains(p.named, g.home())
		if isRow && g.home().Key != nil && (p.measures != nil || made.Distinct && !p.distinct) && !columns[0].Unique {
			add(plan.Dimension{Field: p.field(g.home().Key), Hidden: true}) // two may have one name
		}
		for _, c := range columns {
			if p.fails = p.fails || c == nil; c != nil {
				add(plan.Dimension{Field: p.field(c), Hidden: g.hidden})
			}
		}
		if p.rank != nil && p.rank.Within == i+1 {
			made.Rank.Within = len(made.By)
		}
	}
}

// absence returns the test that a row has no such child, or no such parent.
func (p *placer) absence() []plan.Filter {
	a := p.absent
	if j := lists.Find(p.from.Parents, func(j *plan.Join) bool { return j.To == a.table }); j != nil {
		p.fails = p.fails || a.where != nil || a.spans != nil || !j.Columns[0].HasNulls
		return []plan.Filter{*testOf(j.Columns[0], plan.IsNull, "")}
	}
	isOwn := func(f plan.Filter) bool { return p.reaches(p.from, homeOf(f)) }
	inner := slices.DeleteFunc(slices.Clone(a.where), isOwn)
	children := those(p.from.Children, func(j *plan.Join) bool {
		return p.reaches(j.From, a.table) && lists.All(inner, func(f plan.Filter) bool { return p.reaches(j.From, homeOf(f)) })
	})
	j, has := pick(p.chooser, lists.Map(children, func(j *plan.Join) option[*plan.Join] {
		if j.From == a.table {
			return option[*plan.Join]{j, 0}
		}
		return option[*plan.Join]{j, costOfJoin}
	}))
	if !has || a.table == p.from {
		p.fails = true
		return nil
	}
	below := &placer{Planner: p.Planner, chooser: p.chooser, from: j.From, paths: map[*plan.Table]plan.Path{}}
	none := plan.Filter{Op: plan.None, Below: j, Where: below.filters(inner)}
	if a.spans != nil {
		none.Where = append(none.Where, below.during(a.spans)...)
	}
	p.fails = p.fails || below.fails
	return append(p.filters(those(a.where, isOwn)), none)
}

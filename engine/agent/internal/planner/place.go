package planner

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/assay-eval/assay/datasets/figures"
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
		path := pl.pathTo(t)
		// A row with no store is in no region.
		if slices.ContainsFunc(path, func(j *plan.Join) bool { return j.Partial }) && pl.isGroupedOrNamed(t) {
			made.Where = append(made.Where, plan.Filter{Field: plan.Field{Path: path}, Op: plan.Linked})
		}
		if !slices.Contains(s.named, t) {
			c.cost += costOfJoin
		}
	}
	return made, !pl.fails && made.CanWrite() && len(made.By)+len(made.Measures) > 0
}

func (p *placer) isGroupedOrNamed(t *plan.Table) bool {
	return slices.Contains(p.named, t) || slices.ContainsFunc(p.by, func(g group) bool { return g.home() == t })
}

// needed returns each table that the sketch speaks of.
func (p *placer) needed() (tables []*plan.Table) {
	all := slices.Concat(p.named, lists.Map(p.by, group.home), lists.Map(p.where, homeOf))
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
		if !lists.All(needed, func(other *plan.Table) bool { return p.reaches(t, other) }) || slices.ContainsFunc(p.measures, isRepeated) {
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
		isRow := g.table != nil || g.column != nil && slices.Contains(labels(g.column.Table), g.column) && slices.Contains(p.named, g.home())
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

// dateField returns the date that periods are about. That of a parent is taken for a table that is part of it.
func (p *placer) dateField() plan.Field {
	date := cmp.Or(p.date, p.guidedDate(p.from), p.from.MainDate(), lists.Find(p.from.Columns, isYear))
	for _, j := range p.from.Parents {
		if date == nil && p.from.IsPartOf(j.To) {
			date = cmp.Or(p.guidedDate(j.To), j.To.MainDate())
		}
	}
	for _, t := range p.named {
		if date == nil && !isPerson(t.Noun) {
			date = cmp.Or(t.MainDate(), lists.Find(t.Columns, isYear))
		}
	}
	if date == nil {
		p.fails = true
		return plan.Field{Column: p.from.Columns[0]}
	}
	return p.field(date)
}

// fiscalField returns a calendar's own column for a date's fiscal year or quarter. Its Column is nil if there is none.
func fiscalField(date plan.Field, part plan.Part) plan.Field {
	for _, j := range date.Column.Table.Parents {
		if c := j.To.FiscalColumn(part); c != nil && j.Columns[0] == date.Column {
			return plan.Field{Path: slices.Concat(date.Path, plan.Path{j}), Column: c}
		}
	}
	return plan.Field{}
}

func (p *placer) parts(g group) (dimensions []plan.Dimension) {
	date, parts := p.dateField(), []plan.Part{g.part}
	if !date.Column.IsDate() {
		p.fails = p.fails || g.part != plan.YearNumber || g.isFiscal
		return []plan.Dimension{{Field: date}}
	}
	if isOfOneYear := len(p.spans) == 1 && p.spans[0].grain == figures.Year; g.part == plan.QuarterNumber && !isOfOneYear {
		parts = []plan.Part{plan.YearNumber, g.part}
	}
	return lists.Map(parts, func(part plan.Part) plan.Dimension {
		if own := fiscalField(date, part); g.isFiscal && own.Column != nil {
			return plan.Dimension{Field: own}
		} else if g.isFiscal {
			return plan.Dimension{Field: date, Part: part, Fiscal: *p.fiscal}
		}
		return plan.Dimension{Field: date, Part: part}
	})
}

// during returns the filters for rows that are in any of some spans.
func (p *placer) during(spans []span) []plan.Filter {
	if len(spans) > 1 {
		return []plan.Filter{{Any: lists.Map(spans, func(s span) []plan.Filter { return p.during([]span{s}) })}}
	}
	s, date := spans[0], p.dateField()
	equal := func(f plan.Field, op plan.Op, n int) plan.Filter {
		return plan.Filter{Field: f, Op: op, Value: strconv.Itoa(n), Period: plan.Period{Name: s.Name}}
	}
	year, quarter := fiscalField(date, plan.YearNumber), fiscalField(date, plan.QuarterNumber)
	switch {
	case !date.Column.IsDate():
		return p.inYears(date, s)
	case s.fiscal != nil && s.grain == figures.Year && year.Column != nil:
		y, _ := s.numbers()
		return []plan.Filter{equal(year, plan.Equal, y)}
	case s.fiscal != nil && s.grain == figures.Quarter && year.Column != nil && quarter.Column != nil:
		y, q := s.numbers()
		return []plan.Filter{equal(year, plan.Equal, y), equal(quarter, plan.Equal, q)}
	}
	return []plan.Filter{{Field: date, Op: plan.Within, Period: s.Period}}
}

// inYears tests a column that has only the year.
func (p *placer) inYears(year plan.Field, s span) (tests []plan.Filter) {
	test := func(op plan.Op, n int) {
		tests = append(tests, plan.Filter{Field: year, Op: op, Value: strconv.Itoa(n)})
	}
	p.fails = p.fails || s.fiscal != nil || s.First.YearDay() != 1 || !s.Last.IsZero() && s.Last.AddDate(0, 0, 1).YearDay() != 1
	if s.grain == figures.Year {
		test(plan.Equal, s.First.Year())
		return tests
	}
	if !s.First.IsZero() {
		test(plan.AtLeast, s.First.Year())
	}
	if !s.Last.IsZero() {
		test(plan.AtMost, s.Last.Year())
	}
	return tests
}

// absence returns the test that a row has no such child, or no such parent.
func (p *placer) absence() []plan.Filter {
	a := p.absent
	if j := lists.Find(p.from.Parents, func(j *plan.Join) bool { return j.To == a.table }); j != nil && a.where == nil && a.spans == nil {
		return []plan.Filter{{Field: plan.Field{Column: j.Columns[0]}, Op: plan.IsNull}}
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

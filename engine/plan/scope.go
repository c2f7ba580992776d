package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// scope is a table in a query, with those that are joined to it as its parts are written.
type scope struct {
	*writer
	table  *Table
	alias  string
	joined []*joined
}

type joined struct {
	*scope
	join     *Join
	isChild  bool
	source   string // in place of the table
	on       []string
	optional bool // rows with no match stay
}

func (w *writer) open(t *Table, otherNames ...string) *scope {
	return &scope{writer: w, table: t, alias: w.freeAlias(append([]string{t.Source.Name}, otherNames...)...)}
}

func (s *scope) column(c *Column) string {
	if s.bare {
		return s.dialect.name(c.Name)
	}
	return s.dialect.name(s.alias) + "." + s.dialect.name(c.Name)
}

// follow joins a path's tables. Unless each row must have its parent, one that has none stays, with NULLs.
func (s *scope) follow(path Path, must bool) *scope {
	optional := false
	for _, j := range path {
		optional = !must && !s.careless && (optional || j.Partial)
		next := lists.Find(s.joined, func(other *joined) bool { return other.join == j && !other.isChild })
		if next == nil {
			next = &joined{scope: s.open(j.To, snake(j.Noun)), join: j, optional: optional}
			next.on = matching(j, s, next.scope)
			s.joined = append(s.joined, next)
		}
		next.optional = next.optional && optional
		s = next.scope
	}
	return s
}

// joinChildren repeats each row for its children, so a careful query then takes no measure of the row itself.
func (s *scope) joinChildren(j *Join) *joined {
	child := lists.Find(s.joined, func(other *joined) bool { return other.join == j && other.isChild && other.source == "" })
	if child == nil {
		child = &joined{scope: s.open(j.From), join: j, isChild: true, optional: !s.careless}
		child.on = matching(j, child.scope, s)
		s.joined = append(s.joined, child)
	}
	return child
}

func matching(j *Join, child, parent *scope) []string {
	return lists.Times(len(j.Keys), func(i int) string { return child.column(j.Columns[i]) + " = " + parent.column(j.Keys[i]) })
}

func (s *scope) clause() string { return "\nFROM " + s.named() + s.joins() }

func (s *scope) named() string {
	if s.alias == s.table.Source.Name {
		return s.tableName(s.table)
	}
	return s.tableName(s.table) + " AS " + s.dialect.name(s.alias)
}

func (s *scope) joins() (sql string) {
	for _, j := range s.joined {
		kind, source := "JOIN", j.named()
		if j.optional {
			kind = "LEFT JOIN"
		}
		if j.source != "" {
			source = j.source + " AS " + s.dialect.name(j.alias)
		}
		sql += fmt.Sprintf("\n%s %s ON %s%s", kind, source, strings.Join(j.on, " AND "), j.joins())
	}
	return sql
}

func (s *scope) dimension(d Dimension) output {
	column := s.follow(d.Path, false).column(d.Column)
	switch {
	case d.Part != "" && d.Column.Kind() == result.Text && !s.dialect.datesAreText:
		return output{s.dialect.part(d, "CAST("+column+" AS DATE)"), d.partName(), d.Hidden}
	case d.Part != "":
		return output{s.dialect.part(d, column), d.partName(), d.Hidden}
	case len(d.Path) > 0:
		return output{column, snake(d.Field.Words()), d.Hidden}
	}
	return output{column, d.Column.Name, d.Hidden}
}

func (d Dimension) partName() string {
	if d.Part == YearNumber && d.Fiscal == (Fiscal{}) {
		return "calendar_year"
	}
	return snake(d.Words())
}

func (s *scope) term(t *Term) string {
	for _, path := range t.Paths {
		s.follow(path, false)
	}
	if !strings.Contains(t.SQL, "--") {
		return t.SQL
	}
	return t.SQL + "\n"
}

// conditions writes those of WHERE, which leave out a row that lacks the parent that they test.
func (s *scope) conditions(filters []Filter) []string {
	for _, f := range filters {
		if f.Term != nil {
			s.term(f.Term)
		}
		s.follow(f.Path, f.Op != IsNull && f.Op != OtherThan)
	}
	return lists.Map(slices.DeleteFunc(slices.Clone(filters), Filter.isLink), s.condition)
}

func (s *scope) all(filters []Filter) string {
	return strings.Join(lists.Map(filters, s.condition), " AND ")
}

func (s *scope) condition(f Filter) string {
	if f.Term != nil {
		return "(" + s.term(f.Term) + ")"
	}
	if f.Below != nil {
		return s.ofChildren(f)
	}
	if f.Any != nil {
		return "(" + strings.Join(lists.Map(f.Any, s.all), " OR ") + ")"
	}
	column, value := s.follow(f.Path, false).column(f.Column), s.dialect.value(f.Column.Kind(), f.Value)
	switch f.Op {
	case IsNull, NotNull:
		return column + " " + string(f.Op)
	case OtherThan:
		return fmt.Sprintf("(%s <> %s OR %[1]s IS NULL)", column, value)
	case OneOf:
		values := lists.Map(f.Values, func(value string) string { return s.dialect.value(f.Column.Kind(), value) })
		return column + " IN (" + strings.Join(values, ", ") + ")"
	case Within:
		return s.dialect.within(column, f.Column.Kind(), f.Period)
	}
	return fmt.Sprintf("%s %s %s", column, f.Op, value)
}

func (s *scope) ofChildren(f Filter) string {
	if s.careless {
		child := s.joinChildren(f.Below)
		linked := Filter{Field: Field{Column: f.Below.Columns[0]}, Op: map[Op]Op{Some: NotNull, None: IsNull}[f.Op]}
		return strings.Join(child.conditions(append(slices.Clone(f.Where), linked)), " AND ")
	}
	child := s.open(f.Below.From)
	where := slices.Concat(matching(f.Below, child, s), child.conditions(f.Where))
	return string(f.Op) + " " + nested("SELECT 1"+child.clause()+clause("\nWHERE ", where, "\n  AND "))
}

// Package plan writes a query from a plan: some measures, by some dimensions, under some filters, perhaps ranked.
// A Model, learnt from the data, gives the joins. The query is in any of the dialects, and counts no row twice.
package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

// Model is what some tables hold, and how they belong together.
type Model struct {
	Tables []*Table
	Joins  []*Join
	Terms  []*Term
	Fiscal *Fiscal  // nil unless a calendar has it
	Notes  []string // what it had to leave out

	catalog string
	dialect spelling
}

// Table is a table, view or metric view that has rows.
type Table struct {
	Source       engine.Table
	Noun, Plural string // what one row is, and what several are
	Rows         int64
	Columns      []*Column
	Key          *Column // nil if no one column is
	Parents      []*Join
	Children     []*Join
}

// Column is a column, with what its name and its values say about it.
type Column struct {
	result.Column
	Table    *Table
	Words    string
	Role     Role
	HasNulls bool
	Unique   bool
	Distinct int64    // among the table's first rows
	Values   []string // if those have few, in order
	Spread   []string // of a number or date in those: the least, three quartiles, and the greatest
}

// Join leads from each row of a table to at most one row of its parent.
type Join struct {
	From, To       *Table
	Columns, Keys  []*Column
	Noun           string // what the parent is to the row: its customer, or its sender
	Partial, Fixed bool   // some rows have no parent; it was declared
}

// Term is a business term in SQL: a measure, or a condition.
type Term struct {
	Name, SQL string
	IsMeasure bool
	Table     *Table // whose rows it measures or tests
	Paths     []Path // to the other tables that it names
	Only      *Term  // the condition on the rows that a measure counts

	arguments [][2]int // where each aggregate's argument is in its SQL; nil if it cannot be taken apart
}

// Path is a chain of joins, each to a parent, so it never repeats a row.
type Path []*Join

// IsMetricView reports whether the table has measures of its own, and no rows to count.
func (t *Table) IsMetricView() bool { return len(t.Source.Measures) > 0 }

// IsCalendar reports whether the table has a row for each day.
func (t *Table) IsCalendar() bool {
	isDay := func(c *Column) bool { return c.Role == Date && c.Unique }
	isNamedSo := slices.Contains([]string{"calendar", "date", "day", "time"}, t.Noun[strings.LastIndex(t.Noun, " ")+1:])
	return isNamedSo && slices.ContainsFunc(t.Columns, isDay)
}

var isPeriodic = naming.AnyWord("daily weekly monthly snapshot history")

// IsPeriodic reports whether the table records the same things again and again.
func (t *Table) IsPeriodic() bool { return isPeriodic(t.Noun) }

// Having returns the columns that have one of the roles.
func (t *Table) Having(roles ...Role) []*Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return !slices.Contains(roles, c.Role) })
}

func (t *Table) column(name string) *Column {
	for _, c := range t.Columns {
		if strings.EqualFold(c.Name, name) {
			return c
		}
	}
	return nil
}

var isClerical = naming.AnyWord("created updated modified update loaded inserted birth")

// IsClerical holds for a date that says when a row was stored, and not when anything happened.
func (c *Column) IsClerical() bool { return isClerical(c.Words) }

// IsPartOf reports whether the table's rows take their date from a parent, as the lines of an order do.
func (t *Table) IsPartOf(parent *Table) bool {
	return len(parent.Parents) > 0 && (strings.Contains(t.Noun, parent.Noun) || len(t.Having(Amount)) > 0)
}

// MainDate returns the date that a period is taken to be about: the first that is more than bookkeeping. It may be nil.
func (t *Table) MainDate() *Column {
	dates := lists.Filter(t.Columns, (*Column).IsDate)
	return cmp.Or(
		lists.Find(dates, func(c *Column) bool { return !c.IsClerical() && !c.HasNulls }),
		lists.Find(dates, func(c *Column) bool { return strings.Contains(c.Words, "created") }),
		lists.Find(dates, func(c *Column) bool { return !c.IsClerical() }))
}

// IsForeign reports whether the column leads to a parent.
func (c *Column) IsForeign() bool {
	return slices.ContainsFunc(c.Table.Parents, func(j *Join) bool { return j.Columns[0] == c })
}

// IsKey reports whether the column stands for a row, of its own table or another.
func (c *Column) IsKey() bool {
	return c == c.Table.Key || c.IsForeign() || isKeyName(c.Words) && !isCount(c.Words)
}

// Worded returns the first column of text that has one of some names, or nil.
func (t *Table) Worded(names ...string) *Column {
	return lists.Find(t.Having(Text, Category), func(c *Column) bool { return slices.Contains(names, c.Words) })
}

// Name returns the column that has a row's name, or nil.
func (t *Table) Name() *Column {
	return t.Worded("name", "title", "full name", t.Noun, t.Noun+" name", t.Noun+" title", "username", "user name")
}

var isHandle = regexp.MustCompile(`\b(name|title|symbol|city)$`).MatchString

// Handle returns a column that people would call a row by, and that no two rows share, or nil.
func (t *Table) Handle() *Column {
	return lists.Find(t.Having(Text, Category), func(c *Column) bool { return c.Unique && isHandle(c.Words) })
}

// Paths returns the ways to the table's parents, and on to theirs, the shortest first. Each has a Noun of its own:
// of two that would be called alike the longer is left out, and both if they are as long.
func (t *Table) Paths() (paths []Path) {
	const longest, most = 4, 40
	seen := map[string]bool{}
	for level := []Path{nil}; len(level) > 0 && len(level[0]) < longest && len(paths) < most; {
		var next []Path
		named := map[string]int{}
		for _, path := range level {
			for _, longer := range path.onward(t) {
				next = append(next, longer)
				named[longer.Noun()]++
			}
		}
		level = slices.DeleteFunc(next, func(p Path) bool { return seen[p.Noun()] || named[p.Noun()] > 1 })
		for noun := range named {
			seen[noun] = true
		}
		paths = append(paths, level...)
	}
	return paths
}

// onward returns the paths that are one join longer. None comes back to a table, but for a table's join to itself.
func (p Path) onward(start *Table) (paths []Path) {
	end := start
	if len(p) > 0 {
		if end = p.End(); end == start || len(p[len(p)-1].Keys) > 1 {
			return nil
		}
	}
	for _, j := range end.Parents {
		if !slices.ContainsFunc(p, func(passed *Join) bool { return passed.From == j.To || passed.To == j.To }) {
			paths = append(paths, append(slices.Clone(p), j))
		}
	}
	return paths
}

// End returns the table that the path leads to.
func (p Path) End() *Table { return p[len(p)-1].To }

// Noun says what the path leads to. A list that several tables share is named for its owner: the supplier nation.
func (p Path) Noun() string {
	last := p[len(p)-1].Noun
	for i, j := range p[1:] {
		if len(j.To.Children) > 1 && len(j.To.Having(Amount, Level, Date)) == 0 && !strings.HasPrefix(last, p[i].Noun) {
			return p[i].Noun + " " + last
		}
	}
	return last
}

// Package plan writes a query from a plan: some measures, by some dimensions, under some filters, perhaps ranked.
// A Model, learnt from the data, gives the joins. The query is in any of the dialects, and counts no row twice.
package plan

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

// Model is what some tables hold, and how they belong together.
type Model struct {
	Tables []*Table
	Joins  []*Join
	Terms  []*Term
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

var isPeriodic = anyWord("daily weekly monthly snapshot history")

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

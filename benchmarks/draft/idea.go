package draft

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine/plan"
)

// The traps, as questions are tagged.
const (
	trapFilter    = "filter"
	trapAggregate = "aggregate"
	trapThreshold = "threshold"
	trapShare     = "share"
	trapRepeats   = "repeated rows"
	trapNulls     = "nulls"
	trapPeriod    = "period edge"
	trapDistinct  = "distinct"
	trapEmpty     = "empty groups"
	trapRanking   = "ranking"
)

// idea is a question that has yet to prove itself on the data.
type idea struct {
	plan.Plan
	text string

	trap    string
	mistake func(*plan.Plan) // changes a copy of the plan; nil if the mistake is to join carelessly

	group  grouping         // if its words must say what becomes of groups with no value or no rows
	reword func(bar string) // if set, the data gives the bar of Having, and this puts it in the text
	dull   string           // an answer which shows that its condition leaves nothing out
	worth  float64
}

func (d *drafter) mistakenSQL(i *idea) string {
	if i.mistake == nil {
		return d.model.CarelessSQL(i.Plan)
	}
	p := i.Plan
	p.Where, p.Measures = slices.Clone(p.Where), slices.Clone(p.Measures)
	i.mistake(&p)
	return d.model.SQL(p)
}

func (i *idea) trapped(trap string, mistake func(*plan.Plan)) *idea {
	i.trap, i.mistake = trap, mistake
	return i
}

// level is 0 for easy, 1 for medium and 2 for hard.
func (i *idea) level() int {
	steps := min(len(i.tables())-1, 3)
	if !slices.Contains([]string{"", trapFilter, trapAggregate, trapThreshold}, i.trap) && len(i.Measures) > 0 {
		steps++
	}
	if i.trap == trapRepeats || i.trap == trapEmpty || i.Rank != nil && i.Rank.Within > 0 || len(i.Measures) > 1 {
		steps++
	}
	return []int{0, 1, 1, 2}[min(steps, 3)]
}

func (i *idea) tables() []*plan.Table {
	tables := []*plan.Table{i.From}
	for _, j := range i.Reads() {
		tables = added(added(tables, j.From), j.To)
	}
	return tables
}

// rows is how many the query may have to read.
func (i *idea) rows() (rows int64) {
	for _, t := range i.tables() {
		rows += t.Rows
	}
	return rows
}

// parts returns its tables, joins, columns and terms, each once.
func (i *idea) parts() (parts []any) {
	for _, t := range i.tables() {
		parts = append(parts, t)
	}
	for _, j := range i.Reads() {
		parts = added[any](parts, j)
	}
	for _, m := range i.mentions() {
		parts = added(parts, m)
	}
	return parts
}

// mentions returns its columns and terms, as often as it has them.
func (i *idea) mentions() (all []any) {
	var note func(column *plan.Column, term *plan.Term, where []plan.Filter)
	note = func(column *plan.Column, term *plan.Term, where []plan.Filter) {
		if column != nil {
			all = append(all, column)
		}
		if term != nil {
			all = append(all, term)
		}
		for _, f := range where {
			note(f.Column, f.Term, f.Where)
		}
	}
	for _, d := range i.By {
		note(d.Column, nil, nil)
	}
	for _, m := range i.Measures {
		note(m.Column, m.Term, m.Where)
	}
	note(nil, nil, i.Where)
	return all
}

// theme is the same for two questions that differ only in a value, a period or a function.
func (i *idea) theme() string {
	theme := fmt.Sprintf("%s %p %v", i.trap, i.From, i.Rank != nil)
	for _, part := range i.parts() {
		theme += fmt.Sprintf(" %p", part)
	}
	return theme
}

// isCircular reports whether it picks rows by a column that it also groups by, or by one column twice.
func (i *idea) isCircular() bool {
	var columns []*plan.Column
	for _, d := range i.By {
		if d.Part == "" && len(i.Measures) > 0 {
			columns = append(columns, d.Column)
		}
	}
	filters := slices.Clone(i.Where)
	if len(i.Measures) == 1 {
		filters = append(filters, i.Measures[0].Where...)
	}
	for _, f := range filters {
		if f.Column != nil && slices.Contains(columns, f.Column) {
			return true
		}
		columns = append(columns, f.Column)
	}
	return false
}

func added[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

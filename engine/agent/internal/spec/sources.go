package spec

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
)

// Sources is what an agent may read of the data as it is loaded now.
type Sources struct {
	engine.Access
	Catalog string // where its queries run; empty if it has none

	Unloaded []string // the tables and functions that it lists, by those names, which stand for nothing that it can have
	Missing  []string // why it lacks each of those tables, or its catalog
	Problems []string // what else it has to do without

	Whole []engine.Table        // its tables with all their columns
	Idle  []engine.HiddenColumn // what it hides of a table or column that is not loaded
}

// HiddenIn returns the names that, in a query or a part of one, can only mean a hidden column.
func (s *Sources) HiddenIn(sql string) []string {
	meant := slices.DeleteFunc(slices.Clone(s.Whole), func(t engine.Table) bool { return !engine.Mentions(sql, t.Name) })
	if len(meant) == 0 {
		meant = s.Whole
	}
	var hidden, shown []string
	for _, table := range meant {
		var left []string
		if s.Lists(table) {
			left = s.Narrow(table).ColumnNames()
		}
		shown = append(shown, left...)
		if len(left) < len(table.Columns) { // else comparing its names with all the others would find nothing
			hidden = append(hidden, table.ColumnNames()...)
		}
	}
	return slices.DeleteFunc(hidden, func(name string) bool {
		return slices.ContainsFunc(shown, func(other string) bool { return strings.EqualFold(name, other) })
	})
}

// UsesHidden reports whether SQL names a hidden column.
func (s *Sources) UsesHidden(sql string) bool {
	return slices.ContainsFunc(s.HiddenIn(sql), func(name string) bool { return engine.Mentions(sql, name) })
}

// HiddenColumns returns the names of the columns that it marks as hidden.
func (t AgentTable) HiddenColumns() (names []string) {
	for _, column := range t.Columns {
		if column.Hidden {
			names = append(names, column.Name)
		}
	}
	return names
}

// HidesColumns reports whether any column is marked as hidden.
func (d Definition) HidesColumns() bool {
	return slices.ContainsFunc(d.Tables, func(t AgentTable) bool { return t.HiddenColumns() != nil })
}

// Open returns an access in which anything can be read but what the agent hides. beyond is told when that is more than its own.
func (s *Sources) Open(beyond func()) *engine.Access {
	open := &engine.Access{Tables: slices.Clone(s.Tables), Functions: s.Functions, Beyond: beyond}
	for _, table := range s.Whole {
		if !s.Lists(table) {
			open.Tables = append(open.Tables, table.Keeping([]string{}))
		}
	}
	return open
}

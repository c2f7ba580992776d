// Package variant makes small, seeded variations of the tables that two queries read,
// on which queries that agree only by luck come apart. benchmarks/TRUST.md has the rules.
package variant

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

// Row is a row of a table, each value cast to VARCHAR. It is never changed in place.
type Row = []result.Cell

// Data is the rows of each table of a Model.
type Data [][]Row

// Model is a sample of some tables, with the rules that their data keeps.
type Model struct {
	session *engine.Session
	inputs  analysis.Inputs
	tables  []*table
	named   []*column // of all the tables
	links   []link
	rules   []rule
}

type table struct {
	engine.Table
	index         int
	from, version string
	named         []*column // those that a query names, which are the only ones that vary
	uniques       [][]int   // columns whose values never repeat together
	frozen        bool      // its rows can be dropped, but not changed
	sample        []Row
}

type column struct {
	result.Column
	table    *table
	index    int
	distinct int64
	nullable bool
	key      bool

	lowest, highest float64 // of a number
	latest          string  // of a date
}

// link is a foreign key: each value of child is one of parent, or NULL.
type link struct{ child, parent *column }

// newModel finds the keys of the tables that some queries read.
func newModel(ctx context.Context, session *engine.Session, inputs analysis.Inputs) (*Model, error) {
	m := &Model{session: session, inputs: inputs}
	for i, read := range inputs.Tables {
		t := &table{Table: read, index: i}
		t.from, t.version = analysis.In(session).Source(read)
		for c, about := range read.Columns {
			if slices.Contains(inputs.Columns, strings.ToLower(about.Name)) || isLinking(inputs.Tables, read, about.Name) {
				t.named = append(t.named, &column{Column: about, table: t, index: c})
			}
		}
		m.tables = append(m.tables, t)
		m.named = append(m.named, t.named...)
		if len(m.tables) > mostTables {
			return nil, ErrUnfit
		}
		if err := m.findKeys(ctx, t); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// isLinking reports whether a column is named to tie its table to another. Such tables must fit, even if no query joins them.
func isLinking(tables []engine.Table, own engine.Table, column string) bool {
	return slices.ContainsFunc(tables, func(other engine.Table) bool {
		return !other.Is(own) && slices.ContainsFunc(other.ColumnNames(), func(name string) bool {
			return analysis.RefersTo(column, other, name) || analysis.RefersTo(name, own, column)
		})
	})
}

// Load puts data into the tables' substitutes. Those whose rows are as in loaded are left alone.
func (m *Model) Load(ctx context.Context, data, loaded Data) error {
	for i, t := range m.tables {
		if loaded != nil && m.rules == nil && slices.EqualFunc(data[i], loaded[i], slices.Equal) {
			continue
		}
		if err := analysis.In(m.session).Substitute(ctx, t.Table, data[i]); err != nil {
			return err
		}
	}
	return m.keepRules(ctx)
}

// Show returns the loaded rows of a table, with the columns that matter: its first, and those that a query names.
func (m *Model) Show(ctx context.Context, index int) (name string, shown *result.Table, err error) {
	t := m.tables[index]
	rows, err := m.session.Trusted(ctx, "SELECT "+t.cells()+" FROM "+t.rows(false))
	shown = &result.Table{Rows: make([][]result.Cell, len(rows))}
	for c, about := range t.Columns {
		if c > 0 && !t.isNamed(c) {
			continue
		}
		if about.Kind() == result.Nested {
			about.Type = "VARCHAR" // its text is not JSON
		}
		shown.Columns = append(shown.Columns, about)
		for r, row := range rows {
			shown.Rows[r] = append(shown.Rows[r], row[c])
		}
	}
	return t.Name, shown, err
}

func (m *Model) parentOf(c *column) *column {
	return lists.Find(m.links, func(l link) bool { return l.child == c }).parent
}

func (m *Model) isParent(c *column) bool {
	return slices.ContainsFunc(m.links, func(l link) bool { return l.parent == c })
}

func (t *table) isNamed(index int) bool {
	return slices.ContainsFunc(t.named, func(c *column) bool { return c.index == index })
}

func (c *column) isIn(names []string) bool { return slices.Contains(names, strings.ToLower(c.Name)) }

// cellsIn returns the column's values in some rows, less NULL.
func (c *column) cellsIn(rows []Row) (cells []string) {
	for _, row := range rows {
		if !row[c.index].Null {
			cells = append(cells, row[c.index].Text)
		}
	}
	return cells
}

// sampled returns each value of the column in its table's sample once, sorted.
func (c *column) sampled() []string { return sortedSet(c.cellsIn(c.table.sample)) }

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

package forms

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
)

// step is a query on a side's rows, whose columns it reads as c0, c1 and so on. The rows keep their order.
type step struct {
	items   []item
	where   string
	spreads bool // it makes several rows of one
	looksUp bool // an item reads a table, which could mix up the rows
}

// item is a column after a step. Its evidence goes with it.
type item struct {
	column   *column
	sql      string
	duckType string // if it changes
}

// without returns a step that drops some columns.
func (s *Side) without(drop func(*column) bool) step {
	kept := s.all(func(c *column) bool { return !drop(c) })
	return step{items: lists.Map(kept, func(c *column) item { return item{column: c, sql: c.sql()} })}
}

// only returns a step that keeps some rows.
func (s *Side) only(format string, args ...any) step {
	all := s.without(func(*column) bool { return false })
	all.where = fmt.Sprintf(format, args...)
	return all
}

// as returns a step that gives the column other values, and drops the columns that have gone into those.
func (c *column) as(duckType, sql string, absorbed ...*column) step {
	changed := c.side.without(func(other *column) bool { return slices.Contains(absorbed, other) })
	at := slices.IndexFunc(changed.items, func(it item) bool { return it.column == c })
	changed.items[at] = item{c, "CAST(" + sql + " AS " + duckType + ")", duckType}
	return changed
}

// over writes the step. name gives each column's, and carried is a further column to pass on, if any.
func (st step) over(from string, name func(i int) string, carried string) string {
	selected := match.Each(len(st.items), ", ", func(i int) string { return st.items[i].sql + " AS " + name(i) })
	if carried != "" {
		selected += ", " + carried
	}
	switch {
	case st.looksUp:
		return "SELECT " + selected + " FROM (SELECT *, row_number() OVER () AS _place FROM " + from + ") ORDER BY _place"
	case st.where != "":
		return "SELECT " + selected + " FROM " + from + " WHERE " + st.where
	}
	return "SELECT " + selected + " FROM " + from
}

// apply converts a side's rows, and its query too: that may run again, with other picks or on other data.
func (s *search) apply(side *Side, st step) {
	if s.err != nil {
		return
	}
	columns := lists.Map(st.items, func(it item) result.Column {
		if it.duckType == "" {
			return it.column.Column
		}
		return result.Column{Name: it.column.Name, Type: it.duckType}
	})
	rows := s.run(&engine.Statement{SQL: st.over(side.Rows.From, match.Name, ""), Columns: columns})
	if s.err != nil {
		return
	}
	named := func(i int) string { return sqltext.QuoteName(columns[i].Name) }
	around := func(from string) string { return st.over(from, named, "") }
	side.Statement, s.err = analysis.In(s.matcher.Session).Wrapped(s.ctx, side.Statement, columns, around)
	for _, c := range side.columns {
		c.index = -1
	}
	side.columns = lists.Map(st.items, func(it item) *column { return it.column })
	for i, c := range side.columns {
		c.index, c.Column = i, columns[i]
		c.converted = c.converted || st.items[i].duckType != ""
	}
	side.Rows, side.sample, side.steps = rows, nil, append(side.steps, st)
	s.look()
}

func (s *search) run(statement *engine.Statement) (rows match.Rows) {
	rows, _, s.err = s.matcher.Run(s.ctx, match.Source{Statement: statement, Blame: func(err error) error { return err }})
	return rows
}

// Through returns an item for FROM that converts other rows of the Base, and passes one more of their columns on.
func (s *Side) Through(from, carried string) string {
	for _, st := range s.steps {
		from = "(" + st.over(from, match.Name, carried) + ")"
	}
	return from
}

// KeepsRows reports whether each row of the Base has become one row.
func (s *Side) KeepsRows() bool {
	return lists.All(s.steps, func(st step) bool { return st.where == "" && !st.spreads })
}

// Own returns a function that finds, for a converted row of the answer, the row as the answer gave it.
// order has the position of each of that row's cells. It finds none far into a long result,
// and is nil if the answer is as it was.
func (p *Pair) Own(ctx context.Context, order []int) (func(converted []any) []any, error) {
	answer := p.Answer
	if len(answer.steps) == 0 {
		return nil, nil
	}
	found := map[string][]any{}
	key := func(cells []any) string { return fmt.Sprintf("%#v", cells) }
	cells := match.SampleTexts(answer.own.Columns)
	from := fmt.Sprintf("(SELECT *, [%s] AS _own FROM %s LIMIT %d)", cells, answer.own.From, sampleRows)
	selected := lists.Map(order, func(i int) string { return match.SampleText(answer.columns[i].Column, match.Name(i)) })
	own := match.Each(len(answer.own.Columns), ", ", func(i int) string { return fmt.Sprintf("_own[%d]", i+1) })
	rows, err := p.matcher.Query(ctx, "SELECT %s, %s FROM %s", strings.Join(selected, ", "), own, answer.Through(from, "_own"))
	if err != nil {
		return nil, err
	}
	match.MarkCuts(rows)
	columns := append(lists.Map(order, func(i int) result.Column { return answer.columns[i].Column }), answer.own.Columns...)
	for _, row := range (&result.Table{Columns: columns, Rows: rows}).Document().Rows {
		found[key(row[:len(order)])] = row[len(order):]
	}
	return func(converted []any) []any { return found[key(converted)] }, nil
}

package doubt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// rowNumber has a sort key only because Spark and SQL Server demand one.
const rowNumber = "row_number() OVER (ORDER BY (SELECT NULL))"

// numbering rewrites a query so that each row that a value comes from has a number, which CTEs and subqueries pass on.
// A number that then comes twice shows a repeated row, whether or not its table has a key.
type numbering struct {
	tables     []string        // whose rows are numbered
	values     []*outline.Expr // their columns that make the value
	passesJoin bool

	edits []sqltext.Edit
	own   map[*outline.Source]string
	known map[*outline.Expr][]string
}

func newNumbering() *numbering {
	return &numbering{own: map[*outline.Source]string{}, known: map[*outline.Expr][]string{}}
}

// behind returns the columns that number the rows behind a value, as its block can name them.
// What only a condition in it reads does not count: a sum of CASE WHEN c.country = 'US' THEN 1 is no sum over c.
func (n *numbering) behind(value *outline.Expr) (ids []string) {
	if ids, isKnown := n.known[value]; isKnown {
		return ids
	}
	switch {
	case value.Source != nil && value.Source.Block == value.Block:
		ids = n.from(value.Source, value.Source.Column(value.Name()))
	case value.Source == nil && value.Defined != nil:
		ids = n.behind(value.Defined)
	}
	for _, arg := range value.Args {
		if !isCondition(arg) {
			ids = append(ids, n.behind(arg)...)
		}
	}
	slices.Sort(ids)
	n.known[value] = slices.Compact(ids)
	return n.known[value]
}

func isCondition(e *outline.Expr) bool {
	before := e.Block.Outline.TokensIn(outline.Span{Start: e.Parent.Start, End: e.Start})
	isFirst := e.Parent.Is("if", "iif", "iff") && e.Parent.Args[0] == e
	return e.Meant().IsTest() || isFirst || len(before) > 0 && before[len(before)-1].Is("CASE", "WHEN")
}

// from is behind for one of a source's columns.
func (n *numbering) from(s *outline.Source, column *outline.Expr) []string {
	n.passesJoin = n.passesJoin || len(s.Block.Sources) > 1
	if s.Query == nil || makesOwnRows(s.Query) {
		n.values = append(n.values, column)
		return []string{n.numbered(s)}
	}
	inner := s.Query.Arms[0]
	var ids []string
	if starred := lists.Find(inner.Sources, func(below *outline.Source) bool { return gives(below, column) }); starred != nil {
		ids = n.from(starred, column)
	} else {
		ids = n.behind(column)
	}
	return lists.Map(ids, func(id string) string {
		name := n.newName()
		n.edits = append(n.edits, sqltext.Edit{Start: inner.Select.End, End: inner.Select.End, Text: ", " + id + " AS " + name})
		return qualified(s, name)
	})
}

func gives(s *outline.Source, column *outline.Expr) bool {
	return slices.ContainsFunc(s.Columns, func(o outline.Output) bool { return o.Expr == column })
}

// makesOwnRows reports whether a query's rows are other ones than those that it reads.
func makesOwnRows(q *outline.Query) bool {
	b := q.Arms[0]
	aggregates := slices.ContainsFunc(b.Select.Items, func(item *outline.Item) bool { return aggregatesIn(item.Expr) })
	return len(q.Arms) > 1 || b.IsDistinct() || len(b.Group.Items) > 0 || b.GroupsByAll || aggregates
}

func aggregatesIn(e *outline.Expr) bool {
	return e.IsAggregate() || slices.ContainsFunc(e.Args, aggregatesIn)
}

// numbered gives a source a column that numbers its rows.
func (n *numbering) numbered(s *outline.Source) string {
	if n.own[s] != "" {
		return n.own[s]
	}
	name := n.newName()
	closing := " AS numbered)"
	if s.Alias == "" {
		closing += " AS " + cmp.Or(s.Qualifier(), name)
	}
	n.edits = append(n.edits,
		sqltext.Edit{Start: s.Name.Start, End: s.Name.Start, Text: "(SELECT *, " + rowNumber + " AS " + name + " FROM "},
		sqltext.Edit{Start: s.Name.End, End: s.Name.End, Text: closing})
	n.own[s] = qualified(s, name)
	if s.Path != nil {
		n.tables = append(n.tables, s.Path[len(s.Path)-1])
	} else {
		n.tables = append(n.tables, cmp.Or(s.Alias, "a subquery"))
	}
	return n.own[s]
}

func (n *numbering) newName() string { return fmt.Sprint("assay_row_", len(n.edits)) }

func qualified(s *outline.Source, name string) string {
	if s.Qualifier() == "" {
		return name
	}
	return s.Qualifier() + "." + name
}

// rowsOf returns a query of some columns of a block's rows, before they are grouped.
func (n *numbering) rowsOf(b *outline.Block, columns []string) string {
	slices.SortStableFunc(n.edits, func(a, b sqltext.Edit) int { return a.Start - b.Start })
	rows := outline.Span{Start: b.From.Start, End: b.Where.End}
	query := "SELECT " + strings.Join(columns, ", ") + " " + n.edited(b.Outline, rows)
	ctes := lists.Map(ctesOf(b), func(cte *outline.CTE) string {
		name := b.Outline.Quoted(cte.Name)
		if cte.Columns != nil {
			name += "(" + strings.Join(lists.Map(cte.Columns, b.Outline.Quoted), ", ") + ")"
		}
		return name + " AS (" + n.edited(b.Outline, cte.Query.Span) + ")"
	})
	if len(ctes) == 0 {
		return query
	}
	return "WITH " + strings.Join(ctes, ", ") + " " + query
}

func (n *numbering) edited(o *outline.Outline, span outline.Span) string {
	within := lists.Filter(n.edits, func(e sqltext.Edit) bool { return span.Holds(outline.Span{Start: e.Start, End: e.End}) })
	return sqltext.Apply(o.SQL[:span.End], within)[span.Start:]
}

// ctesOf returns the CTEs that a block can name, in their order.
func ctesOf(b *outline.Block) (ctes []*outline.CTE) {
	queries := []*outline.Query{b.Outline.Root}
	for _, e := range b.Outline.Exprs() {
		queries = append(queries, e.Query)
	}
	for _, block := range b.Outline.Blocks {
		queries = append(queries, lists.Map(block.Sources, func(s *outline.Source) *outline.Query { return s.Query })...)
	}
	for _, q := range lists.Filter(queries, func(q *outline.Query) bool { return q != nil && q.Holds(b.Span) }) {
		ctes = append(ctes, lists.Filter(q.With, func(cte *outline.CTE) bool { return cte.Query.End < b.Start })...)
	}
	slices.SortFunc(ctes, func(a, b *outline.CTE) int { return a.Query.Start - b.Query.Start })
	return slices.Compact(ctes)
}

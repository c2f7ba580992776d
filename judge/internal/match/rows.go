package match

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

const (
	// ManyRows is where it starts to pay to avoid storing, sorting or grouping a whole result.
	ManyRows = 50_000
	// SampleRows is how many rows of a result or a difference leave DuckDB.
	SampleRows = 10
	// sampleChars is where a sampled cell is cut.
	sampleChars = 300
)

// Rows is a bag of rows in DuckDB.
type Rows struct {
	// From is an item for FROM with the columns c0, c1… and pos, which sorts the rows as they came.
	From    string
	Columns []result.Column
	Count   int64

	head [][]result.Cell // the first few, if they have been read
	// precisions are those of the whole result, also in a part of it. They are nil until measured.
	precisions map[string]precision
	// blame marks an error met while reading a query that was not stored.
	blame func(error) error
}

// Source is a query whose rows are to be compared.
type Source struct {
	*engine.Statement
	PlainScan bool
	Distinct  bool              // drop repeated rows
	Blame     func(error) error // marks an error as this query's, whenever it shows
}

// Run returns a query's rows and the first few of them. They are stored, so that
// the query runs once, unless it is a plain scan of many rows: reading that
// again is quicker than storing it, and takes no memory.
func (m *Matcher) Run(ctx context.Context, source Source) (Rows, *result.Table, error) {
	query := "SELECT * FROM " + source.Relation()
	scan := source.PlainScan && !source.Distinct
	if source.Distinct {
		query = "SELECT DISTINCT * FROM " + source.Relation()
	} else if scan {
		query += fmt.Sprint(" LIMIT ", ManyRows+1)
	}
	table := m.NewTable()
	head, err := m.Query(ctx, "CREATE TEMP TABLE %[1]s AS %[2]s; SELECT %[3]s FROM %[1]s LIMIT %[4]d",
		table, query, SampleTexts(source.Columns), SampleRows+1)
	if err != nil {
		return Rows{}, nil, source.Blame(err)
	}
	MarkCuts(head)
	rows := Rows{From: stored(table), Columns: source.Columns, Count: int64(len(head)), head: head[:min(len(head), SampleRows)]}
	if rows.Count > SampleRows {
		err = m.count(ctx, &rows)
	}
	if err == nil && scan && rows.Count > ManyRows {
		rows.From = "(SELECT *, 0 AS pos FROM " + source.Relation() + ")"
		rows.blame = source.Blame
		err = m.count(ctx, &rows)
	}
	return rows, &result.Table{Columns: source.Columns, Rows: rows.head, Truncated: rows.Count > SampleRows}, err
}

func (m *Matcher) count(ctx context.Context, r *Rows) error {
	rows, err := m.read(ctx, *r, "count(*)", "")
	if err == nil {
		r.Count = Integer(rows[0][0])
	}
	return err
}

// FirstRows returns some rows, with long cells cut.
func (m *Matcher) FirstRows(ctx context.Context, r Rows, most int) ([][]result.Cell, error) {
	if r.Count == int64(len(r.head)) {
		return r.head, nil
	}
	rows, err := m.read(ctx, r, SampleTexts(r.Columns), fmt.Sprint("LIMIT ", most))
	MarkCuts(rows)
	return rows, err
}

// Store keeps the rows of a query that selects c0, c1 and so on.
func (m *Matcher) Store(ctx context.Context, columns []result.Column, query string) (Rows, error) {
	table := m.NewTable()
	count, err := m.Integers(ctx, "CREATE TEMP TABLE %[1]s AS %[2]s; SELECT count(*) FROM %[1]s", table, query)
	if err != nil {
		return Rows{}, err
	}
	return Rows{From: stored(table), Columns: columns, Count: count[0]}, nil
}

// storePart keeps some of r's rows, which are still compared as r's are.
func (m *Matcher) storePart(ctx context.Context, r Rows, query string) (Rows, error) {
	part, err := m.Store(ctx, r.Columns, query)
	part.precisions = r.precisions
	return part, err
}

// storeParts is storePart for both sides.
func (m *Matcher) storeParts(ctx context.Context, p Pairing, leftQuery, rightQuery string) (_ Pairing, err error) {
	p.Left, err = m.storePart(ctx, p.Left, leftQuery)
	if err == nil {
		p.Right, err = m.storePart(ctx, p.Right, rightQuery)
	}
	return p, err
}

// IsBlank reports whether r is one row of only NULL and 0.
func (r Rows) IsBlank() bool {
	if r.Count != 1 || r.head == nil {
		return false
	}
	for i := range r.Columns {
		if !r.startsBlank(i) {
			return false
		}
	}
	return true
}

// MayHaveBlankColumn reports whether some column is only NULL and 0 in the first rows.
func (r Rows) MayHaveBlankColumn() bool {
	return slices.Contains(lists.Times(len(r.Columns), r.startsBlank), true)
}

func (r Rows) startsBlank(column int) bool {
	return lists.All(r.head, func(row []result.Cell) bool {
		return row[column].Null || r.Columns[column].Kind().IsNumber() && math.Abs(Float(row[column])) < nearZero
	})
}

// headsAgree reports whether the rows that have been read are all there are, and are identical in the order they came.
// That spares most small results any further query.
func (p Pairing) headsAgree() bool {
	if p.Left.Count != int64(len(p.Left.head)) || p.Right.Count != p.Left.Count || len(p.Right.head) != len(p.Left.head) {
		return false
	}
	for _, link := range p.Links {
		if p.Left.Columns[link.Left].Type != p.Right.Columns[link.Right].Type {
			return false
		}
		for i, row := range p.Left.head {
			cell := row[link.Left]
			if cell != p.Right.head[i][link.Right] || strings.HasSuffix(cell.Text, "…") {
				return false
			}
		}
	}
	return true
}

func stored(table string) string { return "(SELECT *, rowid AS pos FROM " + table + ")" }

// read runs a query on r alone.
func (m *Matcher) read(ctx context.Context, r Rows, selected, tail string) ([][]result.Cell, error) {
	rows, err := m.Query(ctx, "SELECT %s FROM %s %s", selected, r.From, tail)
	if err != nil && r.blame != nil {
		return nil, r.blame(err)
	}
	return rows, err
}

// ReadThrough makes sure that every cell of r can be computed.
func (m *Matcher) ReadThrough(ctx context.Context, r Rows) error {
	if r.blame == nil {
		return nil
	}
	_, err := m.read(ctx, r, "max(hash("+r.Names()+"))", "")
	return err
}

// Names lists the columns, for a SELECT.
func (r Rows) Names() string { return Each(len(r.Columns), ", ", Name) }

// SampleText returns SQL for a value as a cell of bounded length. MarkCuts finishes the rows that it gives.
func SampleText(column result.Column, value string) string {
	text := column.TextOf(value)
	kind := column.Kind()
	if kind != result.Text && kind != result.Nested && kind != result.Other {
		return text
	}
	return fmt.Sprintf("left(%s, %d)", text, sampleChars+1)
}

// SampleTexts is SampleText for c0, c1 and so on.
func SampleTexts(columns []result.Column) string {
	return Each(len(columns), ", ", func(i int) string { return SampleText(columns[i], Name(i)) })
}

// MarkCuts ends each cell that SampleText has cut with an ellipsis. In SQL, planning that takes longer than a small query.
func MarkCuts(rows [][]result.Cell) {
	for _, row := range rows {
		for i, cell := range row {
			row[i].Text = phrase.Cut(cell.Text, sampleChars)
		}
	}
}

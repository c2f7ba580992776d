package draft

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

const (
	mostRows   = 40 // that a person will look through to accept a question
	fewGroups  = 12 // for a question with two things to say about each
	highestBar = 30 // above which nobody would ask for at least just that many
	// closeness is how far apart two fractions must be, as a share, for no rounding to hide it.
	closeness = 0.002
)

type row = []result.Cell

// check runs an idea and its mistake. It completes the wording of one that holds.
func (d *drafter) check(ctx context.Context, i *idea) (bool, error) {
	if i.reword != nil {
		if found, err := d.setBar(ctx, i); !found {
			return false, err
		}
	}
	rows, err := d.rowsOf(ctx, i)
	if len(rows) == 0 || !i.isWorthAsking(rows) {
		return false, err
	}
	i.clarify(rows)
	if i.trap == "" {
		return true, nil
	}
	mistaken, err := d.run(ctx, i, d.mistakenSQL(i))
	return mistaken != nil && !sameRows(rows, mistaken.Rows), err
}

// run returns nil for a query that fails. It leaves out all but the first rows.
func (d *drafter) run(ctx context.Context, i *idea, sql string) (*result.Table, error) {
	d.rowsRead += i.rows()
	query := engine.Query{SQL: sql, Catalog: d.Catalog, Dialect: d.Dialect, QuerySettings: d.Settings}
	table, err := d.workspace.Query(ctx, query)
	if plan.IsQueryFault(err) {
		return nil, ctx.Err()
	}
	return table, err
}

// rowsOf returns none if there are too many, or if a ranking has a tie or leaves nothing out.
func (d *drafter) rowsOf(ctx context.Context, i *idea) ([]row, error) {
	p := i.Plan
	if i.Rank != nil {
		p.Rank = &plan.Rank{Top: i.Rank.Top + 1, Lowest: i.Rank.Lowest, Within: i.Rank.Within}
	}
	table, err := d.run(ctx, i, d.model.SQL(p))
	if table == nil || table.Truncated || len(table.Rows) > mostRows {
		return nil, err
	}
	if i.Rank == nil {
		return table.Rows, nil
	}
	var kept []row
	place := 0
	for at, r := range table.Rows {
		if at == 0 || !slices.Equal(r[:i.Rank.Within], table.Rows[at-1][:i.Rank.Within]) {
			place = 0
		} else if near(last(r), last(table.Rows[at-1]), 1e-6) {
			return nil, nil
		}
		if place++; place <= i.Rank.Top {
			kept = append(kept, r)
		}
	}
	if len(kept) == len(table.Rows) {
		return nil, nil
	}
	return kept, nil
}

// setBar takes a count that some group has exactly, so that "at least" and "more than" come apart.
func (d *drafter) setBar(ctx context.Context, i *idea) (bool, error) {
	p := i.Plan
	p.Rank = &plan.Rank{Top: 12}
	table, err := d.run(ctx, i, d.model.SQL(p))
	if table == nil {
		return false, err
	}
	for at := len(table.Rows) - 2; at >= 1; at-- {
		if bar := last(table.Rows[at]); bar != last(table.Rows[at+1]) && integer(bar) > 1 && integer(bar) <= highestBar {
			i.Having = &plan.Filter{Op: plan.AtLeast, Value: bar.Text}
			i.reword(bar.Text)
			return true, nil
		}
	}
	return false, nil
}

// isWorthAsking turns down answers of nothing, breakdowns in which all is alike, and rows that nobody could tell apart.
func (i *idea) isWorthAsking(rows []row) bool {
	isNothing := func(c result.Cell) bool { return c.Null || near(c, result.Cell{Text: "0"}, 0) }
	for _, r := range rows {
		for at, cell := range r {
			isBlank := !cell.Null && slices.Contains([]string{"", "nan", "inf", "-inf"}, strings.TrimSpace(cell.Text))
			mayBeNull := at < len(i.By) && i.group.isCategory() && i.Rank == nil && i.Having == nil
			if isBlank || cell.Null && !mayBeNull {
				return false
			}
		}
	}
	for at := len(i.By); at < len(rows[0]); at++ {
		if lists.All(rows, func(r row) bool { return isNothing(r[at]) }) {
			return false
		}
	}
	if len(i.By) == 0 && rows[0][0].Text == i.dull {
		return false
	}
	isBreakdown := len(i.By) > 0 && len(i.Measures) > 0 && (i.Rank == nil || i.Rank.Within > 0)
	return !isBreakdown || !lists.All(rows, func(r row) bool { return last(r) == last(rows[0]) })
}

// clarify says what becomes of rows with no group and of groups with no rows, where the data has any.
func (i *idea) clarify(rows []row) {
	things := i.From.Plural
	if i.From.IsMetricView() {
		things = "data"
		i.text += fmt.Sprintf(" Use the metric view %s.", i.From.Source.Name)
	}
	if i.group.words == "" {
		return
	}
	named := lists.Count(rows, func(r row) bool { return !r[0].Null })
	if named < len(rows) {
		i.text += fmt.Sprintf(" Show the %s with no %s as a group of their own.", things, i.group.words)
		if i.Rank == nil && len(i.Measures) == 1 && len(i.Measures[0].Where) == 0 {
			known := plan.Filter{Field: i.By[0].Field, Op: plan.NotNull}
			i.trapped(trapNulls, func(p *plan.Plan) { p.Where = append(p.Where, known) })
		}
	}
	if int64(named) < i.group.size && i.Rank == nil && i.Having == nil {
		rows := things + " at all"
		if len(i.Where) > 0 {
			rows = "such " + things
		}
		i.text += fmt.Sprintf(" Leave out any %s with no %s.", i.group.words, rows)
	}
}

func integer(cell result.Cell) int {
	n, _ := strconv.Atoi(cell.Text)
	return n
}

func last(r row) result.Cell { return r[len(r)-1] }

func sameRows(a, b []row) bool {
	isSame := func(x, y result.Cell) bool { return near(x, y, closeness) }
	return len(a) == len(b) && lists.All(a, func(r row) bool {
		return slices.ContainsFunc(b, func(other row) bool { return slices.EqualFunc(r, other, isSame) })
	})
}

// near reports whether two cells are equal, or are fractions within a share of each other.
func near(a, b result.Cell, share float64) bool {
	x, errA := strconv.ParseFloat(a.Text, 64)
	y, errB := strconv.ParseFloat(b.Text, 64)
	if errA != nil || errB != nil || !strings.Contains(a.Text+b.Text, ".") {
		return a == b
	}
	return math.Abs(x-y) <= share*max(math.Abs(x), math.Abs(y))
}

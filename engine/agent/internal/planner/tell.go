package planner

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	plurals "github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

// toldRows is how many rows the words give.
const toldRows = 12

// teller puts a plan's rows into words. Code does so, as it knows what each cell is.
type teller struct {
	plan.Plan
	table *result.Document
	by    []plan.Dimension // those that are shown
	shown []plan.Measure
}

// Tell returns the sentences for a reading's rows, without their full stops. There must be some rows.
func (r Reading) Tell(table *result.Document) []string {
	t := teller{Plan: r.Plan, table: table}
	t.by = those(t.By, func(d plan.Dimension) bool { return !d.Hidden })
	t.shown = those(t.Measures, func(m plan.Measure) bool { return !m.Hidden })
	var sentences []string
	switch {
	case r.sketch.change != "" && len(t.shown) > 1:
		sentences = t.changes(r.sketch)
	case t.by == nil:
		for i, m := range t.shown {
			sentences = append(sentences, fmt.Sprintf("%s%s is %s", t.named(m), t.scope(), t.figure(0, i)))
		}
	case t.Rank != nil && t.Rank.Top == 1 && t.Rank.Within == 0 && t.Measures != nil:
		sentences = []string{t.winner()}
	default:
		sentences = []string{t.listing()}
	}
	return lists.Map(sentences, func(s string) string { return strings.ToUpper(s[:1]) + s[1:] })
}

func (t teller) named(m plan.Measure) string {
	if m.Term != nil {
		return m.Words(t.From)
	}
	return "the " + m.Words(t.From)
}

// scope says which rows were read.
func (t teller) scope() (words string) {
	w := t.Wording()
	if w.When != "" {
		words = " " + w.When
	}
	if w.Where != "" {
		words += " (where " + w.Where + ")"
	}
	return words
}

func (t teller) winner() string {
	end := map[bool]string{false: "highest", true: "lowest"}[t.Rank.Lowest]
	ranked := t.Measures[len(t.Measures)-1].Words(t.From)
	sentence := fmt.Sprintf("%s has the %s %s%s", t.label(0), end, ranked, t.scope())
	if len(t.shown) == len(t.Measures) {
		sentence += ", at " + t.figure(0, len(t.shown)-1)
	}
	return sentence
}

func (t teller) listing() string {
	w := t.Wording()
	title := w.Show + t.scope()
	if t.Measures != nil {
		title = w.Show + " by " + w.By + t.scope()
	}
	if t.shown == nil && t.Measures != nil {
		title = w.By + " by " + w.Show + t.scope()
	}
	items := lists.Times(min(len(t.table.Rows), toldRows), func(row int) string {
		figures := lists.Times(len(t.shown), func(i int) string { return t.figure(row, i) })
		if len(figures) == 0 {
			return t.label(row)
		}
		return t.label(row) + " with " + plurals.WordSeries(figures, "and")
	})
	if len(t.table.Rows) > toldRows {
		items = append(items, "the table has the rest")
	}
	return title + ": " + strings.Join(items, "; ")
}

// changes says how each row went from the first period to the second.
func (t teller) changes(s sketch) (sentences []string) {
	column := func(f plan.Func) int {
		return slices.IndexFunc(t.shown, func(m plan.Measure) bool { return m.Func == f })
	}
	name := strings.TrimSuffix(t.shown[0].Name, " "+s.spans[0].Words())
	for row := range min(len(t.table.Rows), toldRows) {
		subject := name + t.scope()
		if t.by != nil {
			subject = name + " for " + t.label(row)
		}
		before, after := t.figure(row, 0)+" "+s.spans[0].Words(), t.figure(row, 1)+" "+s.spans[1].Words()
		growth, err := strconv.ParseFloat(t.cell(row, len(t.by)+column(plan.Growth)).Text, 64)
		change, _ := strconv.ParseFloat(t.cell(row, len(t.by)+column(plan.Change)).Text, 64)
		verb := map[bool]string{true: "rose", false: "fell"}[change > 0]
		if err != nil || change == 0 {
			sentences = append(sentences, fmt.Sprintf("%s was %s and %s", subject, before, after))
		} else {
			const moved = "%s %s by %.1f%%, from %s to %s"
			sentences = append(sentences, fmt.Sprintf(moved, subject, verb, math.Abs(growth), before, after))
		}
	}
	return sentences
}

func (t teller) cell(row, column int) result.Cell { return result.CellOf(t.table.Rows[row][column]) }

// label names a row by its dimensions.
func (t teller) label(row int) string {
	return strings.Join(lists.Times(len(t.by), func(i int) string {
		cell := t.cell(row, i)
		day, err := time.Parse(time.DateOnly, cell.Text)
		switch {
		case cell.Null:
			return "no " + t.by[i].Words()
		case t.by[i].Part == plan.Month && err == nil:
			return day.Format("January 2006")
		case t.by[i].Part == plan.QuarterNumber || t.by[i].Column == t.by[i].Column.Table.FiscalColumn(plan.QuarterNumber):
			return "Q" + cell.Text
		}
		return phrase.Excerpt(cell.Text, 100)
	}), " ")
}

// figure writes a measure's cell with at most two decimals, or for a small one three digits.
func (t teller) figure(row, measure int) string {
	cell := t.cell(row, len(t.by)+measure)
	number, err := strconv.ParseFloat(cell.Text, 64)
	switch {
	case cell.Null:
		return "no figure"
	case err != nil || math.Abs(number) >= 1e15 || t.shown[measure].Column != nil && isYear(t.shown[measure].Column):
		return cell.Text
	case t.shown[measure].Func == plan.Share || t.shown[measure].Func == plan.Growth:
		return fmt.Sprintf("%.1f%%", number)
	case number == math.Trunc(number):
		return humanize.Comma(int64(number))
	case math.Abs(number) < 1:
		return strconv.FormatFloat(number, 'g', 3, 64)
	}
	return humanize.FormatFloat("#,###.##", number)
}

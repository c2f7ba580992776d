package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// pairs are leftover rows set side by side.
type pairs struct {
	from     string // the expected row as l, the answer's as r, and for each column whether it differs, as differs_0…
	table    string // their positions, as l_pos and r_pos
	count    int64
	differ   []int64 // for each column, in how many pairs
	expected *result.Table
	actual   *result.Table
	cells    [][]int // of the sampled pairs
}

// pair joins the leftover rows on the key, or with no key in sorted order.
func (d diagnosis) pair(ctx context.Context, key []int) (pairs, error) {
	expected, actual := sides(d.rest)
	left, right := d.Forms(d.rest)
	width := len(left)
	keyed := func(s side, forms match.Forms) string {
		if key != nil {
			const query = "(SELECT min(pos) AS pos, %s AS h FROM %s GROUP BY h HAVING count(*) = 1)"
			return fmt.Sprintf(query, subset(forms, key).Hash(), s.From)
		}
		order := match.Each(width, ", ", func(i int) string {
			if s.column(i).Kind() == result.Text {
				return "lower(trim(" + s.name(i) + "::VARCHAR))"
			}
			return s.name(i)
		})
		return fmt.Sprintf("(SELECT pos, row_number() OVER (ORDER BY %s) AS h FROM %s)", order, s.From)
	}
	split := func(s side, forms match.Forms, name string) string {
		return "(SELECT pos, " + forms.SplitCells(name) + " FROM " + s.From + ")"
	}
	matches, shared := left.MatchCells("l", "r")
	p := pairs{table: d.NewTable()}
	p.from = fmt.Sprintf("%s JOIN %s l ON l.pos = l_pos JOIN %s r ON r.pos = r_pos", p.table, expected.From, actual.From)
	differs := func(i int) string { return fmt.Sprint("differs_", i) }
	counts, err := d.Integers(ctx, `CREATE TEMP TABLE %[1]s AS SELECT l_pos, r_pos, %[2]s FROM (
			SELECT l.pos AS l_pos, r.pos AS r_pos, l.*, r.*, %[8]s
			FROM %[3]s a JOIN %[4]s b USING (h) JOIN %[5]s l ON l.pos = a.pos JOIN %[6]s r ON r.pos = b.pos);
		SELECT count(*), %[7]s FROM %[1]s`, p.table,
		match.Each(width, ", ", func(i int) string { return "NOT " + matches[i] + " AS " + differs(i) }),
		keyed(expected, left), keyed(actual, right), split(expected, left, "l"), split(actual, right, "r"),
		match.Each(width, ", ", func(i int) string { return "count_if(" + differs(i) + ")" }), shared)
	if err != nil {
		return p, err
	}
	p.count = counts[0]
	p.differ = counts[1:]
	p.expected = expected.table(nil)
	p.actual = actual.table(nil)
	// The first sample shows the column that the explanation is about.
	rows, err := d.Query(ctx, "SELECT %s, %s, %s FROM %s ORDER BY %s DESC, l_pos LIMIT %d",
		expected.texts("l"), actual.texts("r"), match.Each(width, ", ", differs),
		p.from, differs(p.mostChanged()), match.SampleRows)
	match.MarkCuts(rows)
	for _, row := range rows {
		var cells []int
		for i, differs := range row[2*width:] {
			if differs.Text == "true" {
				cells = append(cells, i)
			}
		}
		p.expected.Rows = append(p.expected.Rows, row[:width])
		p.actual.Rows = append(p.actual.Rows, row[width:2*width])
		p.cells = append(p.cells, cells)
	}
	return p, err
}

func (p pairs) mostChanged() int {
	if p.count == 0 {
		return 0
	}
	return slices.Index(p.differ, slices.Max(p.differ))
}

// mostlyAlike reports whether more than two thirds of the columns are the same in every pair.
func (p pairs) mostlyAlike() bool {
	same := lists.Count(p.differ, func(pairs int64) bool { return pairs == 0 })
	return 3*same > 2*len(p.differ)
}

// instead shows a column of the first sampled pair.
func (p pairs) instead(column int) string {
	actual, expected := apart(p.actual.Rows[0][column], p.expected.Rows[0][column])
	words := show(actual, p.actual.Columns[column]) + " instead of " + show(expected, p.expected.Columns[column])
	if actual == expected && strings.HasSuffix(actual.Text, "…") {
		words += fmt.Sprintf(" (they differ after character %d)", utf8.RuneCountInString(actual.Text)-1)
	}
	return words
}

package diagnose

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// apart returns two cells that are to be shown side by side.
// If they are long and start alike, that start is cut, so that the part in which they differ is shown.
func apart(a, b result.Cell) (result.Cell, result.Cell) {
	const lead = 15 // characters kept before the first that differs
	first, second := []rune(a.Text), []rune(b.Text)
	shared := 0
	for shared < min(len(first), len(second)) && first[shared] == second[shared] {
		shared++
	}
	if a.Text == b.Text || max(len(first), len(second)) <= longest || shared < longest-lead {
		return a, b
	}
	a.Text = "…" + string(first[shared-lead:])
	b.Text = "…" + string(second[shared-lead:])
	return a, b
}

// samplesApart is apart for the cells in the same places of two samples.
func samplesApart(a, b *result.Table) (*result.Table, *result.Table) {
	a = &result.Table{Columns: a.Columns, Rows: lists.Map(a.Rows, slices.Clone)}
	b = &result.Table{Columns: b.Columns, Rows: lists.Map(b.Rows, slices.Clone)}
	for r := range min(len(a.Rows), len(b.Rows)) {
		for c := range a.Rows[r] {
			a.Rows[r][c], b.Rows[r][c] = apart(a.Rows[r][c], b.Rows[r][c])
		}
	}
	return a, b
}

package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/match"
)

// Bounds on the sets of columns that are tried as the key, and on the rows that they are tried on.
const maxKeys, keyRows = 24, 5000

// findKey returns the columns that tell rows apart and pair the most leftover rows, or nil.
func (d diagnosis) findKey(ctx context.Context) ([]int, error) {
	keys := candidateKeys(d.whole.Left.Columns)
	if len(keys) == 0 {
		return nil, nil
	}
	// A key must be unique among the leftover rows, and among the first rows of the whole result.
	// With many rows, only a sample of its values is checked.
	first := d.whole.Left
	every := 1 + d.rest.Left.Count/match.ManyRows
	first.From = fmt.Sprintf("(FROM %s LIMIT %d)", first.From, keyRows)
	left, right := d.Forms(d.rest)
	hashes := func(forms match.Forms, rows match.Rows, part int) string {
		all := match.Each(len(keys), ", ", func(k int) string { return subset(forms, keys[k]).Hash() })
		const query = "SELECT unnest(range(%d)) AS k, unnest([%s]) AS h, %d AS part FROM %s"
		return fmt.Sprintf(query, len(keys), all, part, rows.From)
	}
	best, err := d.Query(ctx, `
		SELECT k FROM (
			SELECT k, count_if(part = 0) = 1 AND count_if(part = 1) = 1 AS pairs,
				count_if(part = 0) > 1 OR count_if(part = 2) > 1 AS repeats
			FROM (%s UNION ALL %s UNION ALL %s) WHERE h %% %d = 0 GROUP BY k, h
		) GROUP BY k HAVING count_if(pairs) > 0 AND count_if(repeats) = 0 ORDER BY count_if(pairs) DESC, k LIMIT 1`,
		hashes(left, d.rest.Left, 0), hashes(right, d.rest.Right, 1), hashes(left, first, 2), every)
	if err != nil || len(best) == 0 {
		return nil, err
	}
	return keys[match.Integer(best[0][0])], nil
}

// candidateKeys lists sets of columns, the most key-like first. A fraction is a measure, never a key.
func candidateKeys(columns []result.Column) [][]int {
	var labels, discrete []int
	for i, column := range columns {
		if kind := column.Kind(); kind != result.Float && kind != result.Decimal {
			discrete = append(discrete, i)
			if kind != result.Integer {
				labels = append(labels, i)
			}
		}
	}
	var keys [][]int
	add := func(key ...int) {
		known := slices.ContainsFunc(keys, func(other []int) bool { return slices.Equal(key, other) })
		if len(key) > 0 && len(key) < len(columns) && !known && len(keys) < maxKeys {
			keys = append(keys, key)
		}
	}
	// An integer in the last column is more often a count than an id.
	last := len(columns) - 1
	if len(labels) > 0 && columns[last].Kind() == result.Integer {
		discrete = discrete[:len(discrete)-1]
	}
	for n := range min(len(discrete), 4) {
		add(discrete[:n+1]...)
	}
	add(labels...)
	for _, i := range discrete {
		add(i)
	}
	for i := range discrete {
		add(slices.Delete(slices.Clone(discrete), i, i+1)...)
	}
	return keys
}

func subset(forms match.Forms, columns []int) match.Forms {
	return lists.Map(columns, func(column int) match.Form { return forms[column] })
}

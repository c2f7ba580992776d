package judge_test

import (
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

// lookalikes are columns whose values tempt one finder or another.
var lookalikes = [][]any{
	{"2025-03", "2025-13", "Mar 2025", "Total"}, {"March", "mei", "Q1", "Mo"}, {1, 3, 12, 0}, {2024, 2025, 202503, 20250301},
	{"2025-03-01", "2025-03-31", "2025-01-01"}, {"31/02/2025", "03/05/2025", "13.05.2025"}, {nil}, {true, false, nil},
	{"$1,234.50", "(5)", "1.2M", "-"}, {"12%", "0%", "1,5 €", "9e999 K"}, {"Yes", "nee", "it's", `a\`},
	{"Unknown", nil, "", "%s"},
	{0.125, 12.5, 0, nil}, {"All", "tea", "coffee", nil}, {"Water", "Mocha", "Chai"}, {[]any{1}, []any{}}, {"nan", "inf", 1e300},
}

var temptingNames = []string{"month", "year", "pct", "n_k", "tea", "coffee", "id", "n_2024", "n_2025", "c0", "c1", `a"b`}

func drawRows(t *rapid.T) datasets.Rows {
	pools := rapid.SliceOfN(rapid.SampledFrom(lookalikes), 1, 3).Draw(t, "columns")
	rows := datasets.Rows{Columns: rapid.Permutation(temptingNames).Draw(t, "names")[:len(pools)]}
	for range rapid.IntRange(1, 3).Draw(t, "rows") {
		var row []any
		for _, pool := range pools {
			row = append(row, rapid.SampledFrom(pool).Draw(t, "cell"))
		}
		rows.Rows = append(rows.Rows, row)
	}
	return rows
}

func TestNoFormBreaksTheComparisonOrHidesAWrongFigure(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		for range 6 {
			expected, actual := drawRows(rt), drawRows(rt)
			isWrong := rapid.Bool().Draw(rt, "with a wrong figure")
			if isWrong {
				for side, rows := range []*datasets.Rows{&expected, &actual} {
					rows.Columns = append(slices.Clone(rows.Columns), "figure")
					for i := range rows.Rows {
						rows.Rows[i] = append(rows.Rows[i], 7001+2*side+10*i)
					}
				}
			}
			text, _ := json.Marshal(map[string]any{"expected_result": expected, "actual_result": actual})
			pair := judge.Pair{Question: "Per month in 2025"}
			if err := json.Unmarshal(text, &pair); err != nil {
				rt.Fatal(err)
			}
			g, err := judge.Compare(t.Context(), sharedCafe(t), pair)
			if err != nil || g.Reason == reason.NotCompared || isWrong && g.Verdict == judge.Good {
				rt.Fatalf("%s\ngave %s: %s %v", text, g.Verdict, g.Explanation, err)
			}
		}
	})
}

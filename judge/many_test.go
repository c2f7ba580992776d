package judge_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// Results of more than 50,000 rows take other paths than small ones, to the same verdicts and counts.
func TestManyRows(t *testing.T) {
	t.Parallel()
	const rows = "SELECT range AS id, 'k' || range % 7 AS kind, range / 7 + 1 AS x, (range % 900) / 4 AS y FROM range(60000)"
	pair := func(selected, tail string) string {
		actual, _ := json.Marshal("SELECT " + selected + " FROM (" + rows + ") " + tail + " ORDER BY hash(id)")
		return `"expected": "` + rows + `", "actual": ` + string(actual)
	}
	expectGrades(t, [][2]string{
		{pair("id, kind, x * 3 / 3.0000000001 AS x, y", ""), "good rounded_match … []"},
		{pair("y, round(x, 2) AS x, kind, id", ""), "good rounded_match … 2 decimals"},
		{pair("id, kind, x * 1.00002 AS x, y", ""), "needs_review close_values"},
		{pair("id, kind, if(id = 59999, NULL, x * 1.000000001) AS x, y", ""), "bad … 1 of the 60,000 values of x is NULL"},
		{pair("id, kind, x * 100 AS x, y", ""), "bad … All 60,000 values of x are 100 times too large"},
		{pair("id, kind, x * if(id = 31234, 7, 100) AS x, y", ""), "bad … All 60,000 values of x are too large:"},
		{pair("id, kind, -x AS x, y + (id < 10)::INT AS y", ""), "bad … of the wrong sign … y differs too"},
		{pair("id, kind, (59999 - id) / 7 + 1 AS x, y", ""), "bad … on the wrong rows"},
		{pair("id, kind, y AS x, x AS y", ""), "bad swapped_columns"},
		{pair("id, kind, x * 2 AS x, y", "WHERE id >= 9000"), "bad … 51,000 of the 60,000 … 9,000 rows are missing"},
		{pair("id, upper(kind) AS kind, x * 2 AS x, y", "WHERE id <> 5"), "bad … 59,999 of the 60,000"},
		{pair("id, kind, x * 1.000000001 AS x, y", "WHERE id % 6 > 0"), "bad missing_rows … lacks 10,000 of the 60,000"},
		{pair("id, kind, x, y", "WHERE id % 6 > 0"), "bad missing_rows … lacks 10,000 of the 60,000"},
		{pair("id, kind, x, y", ", range(2) r(copy) WHERE copy = 0 OR id < 9000"), "bad extra_rows … 9,000 rows … Duplicates"},
		// The last row repeats the labels of the first, which the first rows do not show.
		{pair("id % 59999 AS id, 'k' || id % 59999 % 7 AS kind, x * 1.000000001 AS x, y", ""), "bad different_values"},
	})
}

func TestManyRowsWithNoKey(t *testing.T) {
	t.Parallel()
	const rows = "SELECT 'k' || range % 7 AS kind, range / 7 + 1 AS x, (range % 900) / 4 AS y FROM range(60000)"
	pair := func(selected string) string {
		return `"expected": "` + rows + `", "actual": "SELECT ` + selected + " FROM (" + rows + `) ORDER BY hash(x)"`
	}
	const dense = `"expected": "SELECT 1e6 + range / 100 FROM range(60000)", "actual": `
	expectGrades(t, [][2]string{
		{pair("kind, x * 3 / 3.0000000001 AS x, y"), "good rounded_match … []"},
		{pair("kind, round(x, 2) AS x, y"), "good rounded_match … 2 decimals"},
		{pair("kind, x * 1.00002 AS x, y"), "needs_review close_values"},
		{pair("kind, x * 100 AS x, y"), "bad … All 60,000 values of x are 100 times too large"},
		{pair("kind, if(x = 2, 9e9, x * 1.000000001) AS x, y"), "bad … lacks 1 of the 60,000 expected rows"},
		{pair("replace(kind, 'k', 'K') AS kind, x * 1.000000001 AS x, y"), "bad … letter case"},
		{pair("upper(kind) AS kind, format('{:,.3f}', x) AS x, y"), "good same_in_another_form … 60,000 rows"},
		// A finder sees only the first rows, and this one is no number.
		{pair("kind, if(x = 2, 'two', format('${:.3f}', x)) AS x, y"), "bad"},
		{dense + `"SELECT (1e6 + range / 100) * 1.000000000001 FROM range(60000)"`, "good rounded_match … []"},
		// In sorted order each value is close to its partner, yet 3,000 are missing and 3,000 others are extra.
		{dense + `"SELECT 1e6 + range / 100 FROM range(3000, 63000)"`, "bad different_values"},
	})
}

func TestAComparerGradesAsSeparateComparisonsDo(t *testing.T) {
	t.Parallel()
	workspace := openCafe(t, engine.Options{Timeout: 2 * time.Second})
	comparer := &judge.Comparer{Workspace: workspace}
	defer comparer.Close()
	const dearest = "SELECT name FROM drinks WHERE id < 4 ORDER BY price DESC LIMIT 1"
	for _, pair := range []judge.Pair{
		{Expected: dearest, Actual: "SELECT 'Espresso'"},
		{Expected: dearest, Actual: dearest},
		{Expected: dearest, Actual: "SELECT 'Espresso'"},
		{Expected: dearest, Actual: "SELECT nope"},
		{Expected: dearest, Actual: "SELECT count(*) FROM range(1e15::BIGINT) WHERE hash(range) = 1"},
		{Expected: dearest, Actual: "SELECT 1, 2"},
		{Expected: "FROM drinks WHERE price > 99", Actual: "FROM drinks WHERE 99 < price"},
		{Expected: "FROM drinks WHERE price > 99", Actual: "FROM drinks WHERE price >= 99"},
		{Expected: "FROM drinks WHERE price > 99", Actual: "FROM drinks"},
		{Expected: "SELECT 7 / 2", Actual: "SELECT 3"},
		{Expected: "SELECT 7 / 2", Actual: "SELECT 3", Options: judge.Options{Dialect: "tsql"}},
	} {
		got, err := comparer.Compare(t.Context(), pair)
		want, wantErr := judge.Compare(t.Context(), workspace, pair)
		if err != nil || wantErr != nil || got.Reason != want.Reason || len(got.Warnings) != len(want.Warnings) {
			t.Errorf("%+v\ngot  %+v, %v\nwant %+v, %v", pair, got, err, want, wantErr)
		}
	}
}

package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/judge"
)

// Few values to a type, so that rows repeat and columns tie. No value of one type matches another's.
var columnTypes = []struct {
	name   string
	values []string
	unused string
}{
	{"BIGINT", []string{"NULL", "0", "-1", "100001", "100002"}, "100003"},
	{"DOUBLE", []string{"NULL", "0.5", "1234.5", "'nan'", "-0.00002"}, "1236"},
	{"VARCHAR", []string{"NULL", "''", "'a'", "'A'", "'it''s'"}, "'a '"},
	{"DATE", []string{"NULL", "'2025-01-31'", "'2025-02-01'"}, "'2025-02-02'"},
	{"INTEGER[]", []string{"NULL", "[]", "[1, 2]", "[2, 1]"}, "[1]"},
}

type table [][]string

func drawTable(t *rapid.T) (rows table, unused []string) {
	types := rapid.SliceOfN(rapid.SampledFrom(columnTypes), 1, 5).Draw(t, "types")
	rows = make(table, rapid.IntRange(2, 12).Draw(t, "rows"))
	for _, column := range types {
		unused = append(unused, fmt.Sprintf("(%s)::%s", column.unused, column.name))
		for r := range rows {
			value := rapid.SampledFrom(column.values).Draw(t, "cell")
			rows[r] = append(rows[r], fmt.Sprintf("(%s)::%s", value, column.name))
		}
	}
	return rows, unused
}

func (rows table) sql(order []int) string {
	var tuples []string
	for _, row := range rows {
		var cells []string
		for _, column := range order {
			cells = append(cells, row[column])
		}
		tuples = append(tuples, "("+strings.Join(cells, ", ")+")")
	}
	return "VALUES " + strings.Join(tuples, ", ")
}

func TestProperties(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	for name, test := range map[string]struct {
		edit    func(rows table, row, column int, unused []string) table
		verdict judge.Verdict
		reasons string
	}{
		"shuffled rows and columns stay good": {func(rows table, _, _ int, _ []string) table {
			return rows
		}, judge.Good, "same_result different_order"},
		"noise stays good": {func(rows table, row, _ int, _ []string) table {
			for i := range rows[row] {
				rows[row][i] = strings.Replace(rows[row][i], "::DOUBLE", "::DOUBLE * 1.0000001", 1)
			}
			return rows
		}, judge.Good, "same_result different_order rounded_match"},
		"a changed cell is bad": {func(rows table, row, column int, unused []string) table {
			rows[row][column] = unused[column]
			return rows
		}, judge.Bad, "different_values"},
		"a dropped row is bad": {func(rows table, row, _ int, _ []string) table {
			return slices.Delete(rows, row, row+1)
		}, judge.Bad, "missing_rows"},
		"a repeated row is bad": {func(rows table, row, _ int, _ []string) table {
			return append(rows, rows[row])
		}, judge.Bad, "extra_rows"},
	} {
		check := rapid.MakeCheck(func(rt *rapid.T) {
			rows, unused := drawTable(rt)
			var order []int
			for i := range unused {
				order = append(order, i)
			}
			expected := rows.sql(order)
			row := rapid.IntRange(0, len(rows)-1).Draw(rt, "row")
			column := rapid.SampledFrom(order).Draw(rt, "column")
			shuffled := rapid.Permutation(test.edit(rows, row, column, unused)).Draw(rt, "order")
			actual := "FROM (" + shuffled.sql(rapid.Permutation(order).Draw(rt, "columns")) + ")"
			grade, err := judge.Compare(t.Context(), workspace, judge.Pair{Expected: expected, Actual: actual})
			rightGrade := grade.Verdict == test.verdict && strings.Contains(test.reasons, string(grade.Reason))
			if err != nil || !rightGrade || strings.Contains(grade.Explanation, "failed") {
				rt.Fatalf("%s\n%s\ngave %s %s: %s %v", expected, actual, grade.Verdict, grade.Reason, grade.Explanation, err)
			}
		})
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t)
		})
	}
}

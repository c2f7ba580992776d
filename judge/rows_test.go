package judge_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// expectGrades takes pairs as JSON without its braces, each with words that its grade must have.
func expectGrades(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		fields, want := c[0], c[1]
		var pair judge.Pair
		if err := json.Unmarshal([]byte("{"+fields+"}"), &pair); err != nil {
			t.Fatal(fields, err)
		}
		g, err := judge.Compare(t.Context(), sharedCafe(t), pair)
		got := fmt.Sprint(g.Verdict, " ", g.Reason, " ", g.Explanation, " ", g.Warnings, " ", err)
		for words := range strings.SplitSeq(want, " … ") {
			if !strings.Contains(got, words) {
				t.Errorf("%s\ngot  %s\nwant %s", fields, got, want)
			}
		}
	}
}

func TestRowsInPlaceOfAQuery(t *testing.T) {
	t.Parallel()
	const (
		two   = `"actual": "SELECT name, price FROM drinks WHERE id < 3"`
		right = `"expected": "SELECT name, price FROM drinks WHERE id < 3"`
		rows  = `[["Espresso", 2.4], ["Flat white", 3.8]]`
	)
	expectGrades(t, [][2]string{
		{two + `, "expected_result": ` + rows, "good same_result Both results have the same 2 rows"},
		{right + `, "actual_result": ` + rows, "good same_result … []"},
		{two + `, "expected_result": [{"p": "3.80001", "n": "Flat white"}, {"n": "Espresso", "p": "2.40"}]`,
			"good rounded_match"},
		{two + `, "expected_result": [["Espresso", 2.4], ["Flat white", 9]]`, "bad different_values"},
		{two + `, "expected_result": [{"price": "Espresso", "name": 2.4}, {"price": "Flat white", "name": 3.8}]`,
			"bad swapped_columns"},
		{two + `, "ordered": true, "expected_result": [["Flat white", 3.8], ["Espresso", 2.4]]`, "bad wrong_order"},
		{two + `, "expected_result": []`, "bad extra_rows"},
		{right + `, "actual_result": []`, "bad empty_result"},
		{`"expected_result": [], "actual_result": []`, "needs_review both_empty"},
		{`"expected_result": [], "actual": "FROM drinks WHERE price > 99"`, "needs_review both_empty"},
		{`"expected_result": ["007", null], "actual_result": ["7", null]`, "good"},
		{`"expected_result": ["007"], "actual_result": ["07"]`, "bad"},
		{`"expected_result": [9007199254740993], "actual_result": [9007199254740992]`, "bad different_cell"},
		{`"expected_result": ["2025-03-03T00:00:00"], "actual": "SELECT min(day) FROM sales"`, "good"},
		{`"expected_result": ["2025-02-30", "it's"], "actual": "VALUES ('2025-02-30'), ('it''s')"`, "good"},
		{`"expected_result": [[[1, 2], true]], "actual": "SELECT [1, 2], true"`, "good"},
		{`"expected_result": [null, "a"], "actual": "VALUES (''), ('a')"`, "bad"},
		{`"expected_result": {"rows": [null, "a"], "file": "a.csv"}, "actual": "VALUES (''), ('a')"`, "good"},
		{`"expected_result": "gold.csv", "actual": "SELECT 1"`, "only on the command line"},

		// Rows that were cut short prove nothing, unless there are too many already.
		{right + `, "actual_result": {"truncated": true, "rows": ` + rows + `}`, "needs_review cut_short"},
		{right + `, "actual_result": {"truncated": true, "rows": [["Espresso", 1]]}`, "needs_review cut_short"},
		{two + `, "expected_result": {"truncated": true, "rows": ` + rows + `}`, "needs_review cut_short"},
		{`"expected": "SELECT 1", "actual_result": {"truncated": true, "rows": [1, 2]}`, "bad extra_rows"},

		// Its own rows count only where its query cannot run.
		{right + `, "actual": "EVALUATE drinks", "actual_result": ` + rows, "good … own_rows"},
		{right + `, "actual": "SELECT name, iff(true, price, 0) FROM drinks", "actual_result": ` + rows, "good … own_rows"},
		{right + `, "actual": "SELECT date_trunc(day, MONTH) FROM sales", "actual_result": ` + rows, "good … own_rows"},
		{right + `, "actual": "SELECT name, cost FROM menu", "actual_result": ` + rows, "good … own_rows"},
		{right + `, "actual": "SELECT name, cost FROM drinks", "actual_result": ` + rows, "bad error"},
		{right + `, "dialect": "databricks", "actual": "SELECT far(name) FROM drinks", "actual_result": ` + rows, "bad error"},
		{right + `, "actual": "SELECT 'Tea', 1", "actual_result": ` + rows, "bad"},
		{`"catalog": "far", "actual": "FROM t", "expected_result": [1], "actual_result": [2]`, "bad … own_rows"},
		{`"expected": "SELECT far()", "expected_result": [1], "actual": "SELECT 2"`, "bad different_cell"},

		{`"expected_result": ["Cortado"], "actual": "SELECT name FROM drinks WHERE id < 4 ORDER BY price DESC, id LIMIT 1"`,
			"bad"},
		{`"expected_result": ["Cortado"], "actual": "SELECT name FROM drinks WHERE id < 4 ORDER BY price DESC LIMIT 1"`, "tie"},
	})
}

func TestSeveralRightAnswers(t *testing.T) {
	t.Parallel()
	const choice = `"expected": "SELECT {name, id}, sum(price) FROM drinks WHERE id < 3 GROUP BY {}"`
	expectGrades(t, [][2]string{
		{`"expected": "SELECT 1; SELECT ';' -- or\n; SELECT 3;", "actual": "SELECT 1 + 2"`, "good … right answer 3 of 3"},
		{`"expected": "SELECT 1, 2; VALUES (1), (2), (9)", "actual": "VALUES (1), (2), (3)"`,
			"bad … nearest right answer, 2 of 2"},
		{`"expected": "SELECT 1; SELECT nope", "actual": "SELECT 2"`, "needs_review expected_error"},
		{`"expected": "SELECT nope; SELECT 1", "actual": "SELECT 2-1"`, "good"},
		{`"expected": "SELECT 1; SELECT 2", "actual": "SELECT nope"`, "bad error"},
		{`"expected": "SELECT 1; SELECT 2", "actual": "SELECT 1; SELECT 2"`, "needs_review several_queries"},
		{`"expected": "DELETE FROM drinks; SELECT 1", "actual": "SELECT 1"`, "needs_review expected_error"},
		{`"expected_result": [{"rows": [1]}, {"rows": [2]}], "actual": "SELECT 2"`, "good … 2 of 2"},
		{`"dialect": "tsql", "expected": "DECLARE @n INT = 5; SELECT @n; SELECT @n + 1", "actual": "SELECT 6"`, "good"},

		{choice + `, "actual": "SELECT id, price FROM drinks WHERE id < 3", "rules": "literal"`, "good … 2 of 3"},
		{choice + `, "actual": "SELECT price, id, name FROM drinks WHERE id < 3"`, "good … 3 of 3"},
		{choice + `, "actual": "SELECT price FROM drinks WHERE id < 3"`, "bad missing_columns"},
		{`"expected": "SELECT {a: 1, b: 2}, '{a, b}'", "actual": "SELECT {'a': 1, 'b': 2}, '{a, b}'"`, "good same_result"},
		{`"expected": "SELECT {1, 2, 3, 4, 5, 6, 7, 8, 9}", "actual": "SELECT 1"`, "needs_review expected_error … limit"},
	})
}

func TestExtraColumns(t *testing.T) {
	t.Parallel()
	const (
		names = `"expected": "SELECT name FROM drinks WHERE id < 4 ORDER BY id", `
		allow = `, "extra_columns": "allow"`
	)
	expectGrades(t, [][2]string{
		{names + `"actual": "FROM drinks WHERE id < 4"`, "bad extra_columns"},
		{names + `"actual": "FROM drinks WHERE id < 4"` + allow, "good … also has id, kind, price"},
		{names + `"actual": "FROM drinks WHERE id < 4", "extra_columns": "review"`, "needs_review extra_columns"},
		{names + `"actual": "FROM drinks WHERE id < 3", "extra_columns": "review"`, "bad missing_rows"},
		{names + `"actual": "FROM drinks WHERE id < 4 ORDER BY id DESC", "ordered": true` + allow, "bad wrong_order"},
		{names + `"actual_result": [[1, "Espresso"], [2, "Flat white"], [3, "Cortado"]]` + allow, "good"},
		{names + `"actual": "SELECT 1", "extra_columns": "maybe"`, "bad, review or allow"},
		{`"expected": "SELECT id, name FROM drinks", "actual": "SELECT id FROM drinks"` + allow, "bad missing_columns"},
		{`"expected": "SELECT count(*) FROM drinks WHERE id = 77", "actual": "SELECT 5, 0"` + allow,
			"needs_review proves_nothing"},
		{`"expected": "SELECT max(price) AS high FROM drinks", ` +
			`"actual": "SELECT max(price) AS low, min(price) AS high FROM drinks"` + allow,
			"bad"},
	})
}

func TestFormsOfGivenRows(t *testing.T) {
	t.Parallel()
	const (
		months = `"expected": "SELECT date_trunc('month', day) AS month, sum(cups) / 28 AS share FROM sales GROUP BY 1", `
		kinds  = `"expected": "SELECT kind, count(*) AS n FROM drinks GROUP BY 1", `
		good   = "good same_in_another_form … both results have"
	)
	expectGrades(t, [][2]string{
		{months + `"actual_result": [["Mar 2025", "42.9%"], ["Apr 2025", "57.1%"], ["Total", "100.0%"]]`, good},
		{months + `"actual_result": [{"m": "2025-03", "pct": 42.86}, {"m": "2025-04", "pct": 57.14}]`, good},
		{months + `"actual_result": [["Mar 2025", "57.1%"], ["Apr 2025", "42.9%"]]`, "bad different_values"},
		{months + `"actual_result": [["Mar 2025", "43%"], ["Apr 2025", "57%"]]`, good},
		{kinds + `"actual_result": [["tea", 2], ["coffee", 4], ["Unknown", 1]]`, good},
		{kinds + `"actual_result": [["tea", 2], ["coffee", 4], ["juice", 1]]`, "bad"},
		{kinds + `"actual_result": [["tea", 2], ["coffee", 4], [null, 1], ["Total", 9]]`, "bad extra_rows"},
		{`"expected": "SELECT id FROM drinks WHERE price < 2", "actual_result": ["Water"]`, good},
		{`"expected_result": ["$3.20"], "actual": "SELECT avg(price) FROM drinks"`, good},
		{`"expected_result": ["$3.20"], "actual_result": ["3,20 €"]`, "bad"},
		{`"expected_result": [{"tea": 2, "coffee": 4}], "actual_result": [["coffee", 4], ["tea", 2]]`, good},
	})
}

func TestTheDiffHasTheAnswersOwnRowsBesideTheConvertedOnes(t *testing.T) {
	t.Parallel()
	g, err := judge.Compare(t.Context(), sharedCafe(t), judge.Pair{
		Expected: "SELECT day, sum(cups) * 1000 AS ml FROM sales WHERE day < '2025-04-02' GROUP BY 1",
		Actual:   "SELECT format('{:,}', sum(cups) * 1000) AS ml, strftime(day, '%d %b %Y') FROM sales WHERE cups > 1 GROUP BY 2",
	})
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal([]any{g.Diff.Changed, g.Diff.Extra, g.Diff.ExtraOwn})
	const want = `[[{"expected":["2025-03-04",6000],"actual":["2025-03-04",5000.0],"cells":[1],"own":["5,000","04 Mar 2025"]}],` +
		`[["2025-04-02",11000.0]],[["11,000","02 Apr 2025"]]]`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAnAnswerThatFailsByItsExtraColumnsAloneSaysSo(t *testing.T) {
	t.Parallel()
	for actual, want := range map[string]judge.Verdict{
		"SELECT upper(name), price FROM drinks WHERE price > 4": judge.Good,
		"SELECT name, price FROM drinks WHERE price >= 4":       judge.NeedsReview,
		"SELECT name, price FROM drinks WHERE price < 2":        "",
	} {
		pair := judge.Pair{Expected: "SELECT name FROM drinks WHERE price > 4", Actual: actual}
		g, err := judge.Compare(t.Context(), sharedCafe(t), pair)
		if err != nil || g.Reason != "extra_columns" || g.Verdict != judge.Bad || g.WithoutExtra != want {
			t.Errorf("%s gave %+v, %v", actual, g, err)
		}
	}
}

func TestAQueryWithNoDataToRunOnNeedsReview(t *testing.T) {
	t.Parallel()
	workspace, err := engine.Open(t.TempDir(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	g, err := judge.Compare(t.Context(), workspace, judge.Pair{Expected: "SELECT 7", Actual: "SELECT count(*) FROM drinks"})
	if err != nil || g.Verdict != judge.NeedsReview || g.Reason != "no_data" {
		t.Errorf("got %+v, %v", g, err)
	}
}

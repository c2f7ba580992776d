package diagnose_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
)

// fixture is a matcher in a session of its own.
type fixture struct {
	*testing.T
	matcher *match.Matcher
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return fixture{t, &match.Matcher{Session: enginetest.Session(t, nil)}}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) pair(expected, actual string) match.Paired {
	f.Helper()
	f.matcher.Reset(match.Policy{Tolerant: true, TextAsNumber: true, ByPrecision: true})
	run := func(sql string) match.Rows {
		statement, err := f.matcher.Session.Prepare(f.Context(), sql, "")
		f.must(err)
		source := match.Source{Statement: statement, Blame: func(err error) error { return err }}
		rows, _, err := f.matcher.Run(f.Context(), source)
		f.must(err)
		return rows
	}
	found, err := f.matcher.PairColumns(f.Context(), match.Pairing{Left: run(expected), Right: run(actual)})
	f.must(err)
	return found
}

func (f fixture) explain(expected, actual string, answerJoins bool) (diagnose.Finding, diagnose.Diff) {
	f.Helper()
	var diff diagnose.Diff
	finding, err := diagnose.Rows(f.Context(), f.matcher, f.pair(expected, actual).Pairing, answerJoins, &diff)
	f.must(err)
	return finding, diff
}

func TestRowsSaysWhatDiffers(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cities := func(rows string) string { return "FROM (VALUES " + rows + ") t(city, n)" }
	two := cities("('Oslo', 1), ('Bern', 2)")
	long := strings.Repeat("a", 100)
	for _, test := range []struct{ expected, actual, reason, explanation string }{
		{"SELECT 0.25", "SELECT 25", "different_cell",
			"The answer is 25 instead of 0.25. " +
				"It is 100 times too large: one side may be a percentage and the other a fraction."},
		{"SELECT '" + long + "x'", "SELECT '" + long + "y'", "different_cell",
			`The answer is "…aaaaaaaaaaaaaaay" instead of "…aaaaaaaaaaaaaaax".`},
		{two, cities("('Oslo', 1)"), "missing_rows",
			`The answer lacks 1 of the 2 expected rows: ("Bern", 2). The rest match, so a filter or LIMIT may drop too much.`},
		{cities("('Oslo', 1), (NULL, 2)"), cities("('Oslo', 1)"), "missing_rows",
			"The answer lacks 1 of the 2 expected rows: (NULL, 2). " +
				"Only the group where city is NULL is missing: a filter may drop it."},
		{two, cities("('Oslo', 1), ('Bern', 2), ('Oslo', 1)"), "extra_rows",
			`The answer has 1 row beyond the 2 expected: ("Oslo", 1). Duplicates alone explain it: DISTINCT may be missing.`},
		{"SELECT 1 WHERE false", "SELECT 7", "extra_rows", "No rows were expected, but the answer has 1: 7."},
		{two, cities("('Oslo', 2), ('Bern', 1)"), "different_values",
			"All 2 values of n are on the wrong rows: each column has the right values, but not together. " +
				`For city "Oslo" it is 2 instead of 1.`},
		{two, cities("('Rome', 7)"), "different_values",
			`The answer lacks all 2 expected rows: ("Oslo", 1) and ("Bern", 2). It has 1 other row instead: ("Rome", 7).`},
	} {
		got, _ := f.explain(test.expected, test.actual, false)
		if string(got.Reason) != test.reason || got.Explanation != test.explanation {
			t.Errorf("%s against %s:\ngot  %s\nwant {%s %s}", test.actual, test.expected, got, test.reason, test.explanation)
		}
	}
}

func TestTheDiffPairsRowsByTheirKeyInTheExpectedOrderOfColumns(t *testing.T) {
	t.Parallel()
	_, diff := newFixture(t).explain(
		"FROM (VALUES ('Oslo', 1), ('Bern', 2), ('Rome', 3)) t(city, n)",
		"FROM (VALUES (1, 'Oslo'), (5, 'Bern'), (4, 'Riga')) t(total, town)", false)
	got := fmt.Sprint(diff.Columns, diff.Key, diff.Changed, diff.Missing, diff.Extra)
	if want := "[city n] [city] [{[Bern 2] [Bern 5] [1] []}] [[Rome 3]] [[Riga 4]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOnlyAnAnswerWithAJoinHasItBlamed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, actual := range []string{"VALUES (5), (5)", "SELECT 15", "SELECT NULL::INT"} {
		for _, joins := range []bool{true, false} {
			if got, _ := f.explain("SELECT 5", actual, joins); strings.Contains(got.Explanation, "join") != joins {
				t.Errorf("%s, with a join %t: %s", actual, joins, got.Explanation)
			}
		}
	}
}

// generated returns a query of rows with a key, a fraction that no rounding leaves alone, a name and a time.
func generated(rows, seed int) string {
	return fmt.Sprintf(`(SELECT range AS id, (1 + hash(range, %d) %% 50)::DOUBLE + 0.637 AS amount, 'Name ' || range %% 3 AS name,
		TIMESTAMP '2025-01-01' + to_days(range::INT %% 4) AS placed FROM range(%d))`, seed, rows)
}

func TestRowsNamesTheCauseOfGeneratedChanges(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2 {
		k := 2 + random.IntN(8)
		for _, change := range []struct{ column, value, cause string }{
			{"amount", fmt.Sprint("amount * ", k), fmt.Sprint(k, " times too large")},
			{"amount", fmt.Sprint("amount / ", k), fmt.Sprint(k, " times too small")},
			{"amount", "amount * 1000", "1000 times too large: the units may differ"},
			{"amount", "amount + 100 + id", "too large: a filter may be missing"},
			{"amount", "-amount", "of the wrong sign"},
			{"amount", "round(amount)", "rounded too far"},
			{"amount", "trunc(amount)", "cut to a whole number"},
			{"amount", "NULL", "NULL: a COALESCE may be missing"},
			{"name", "upper(name)", "off by letter case only"},
			{"name", "name || ' '", "off by spaces at the ends only"},
			{"placed", fmt.Sprintf("placed + to_days(%d)", k), fmt.Sprint(k, " days late")},
			{"placed", "placed - to_days(1)", "1 day early"},
			{"placed", fmt.Sprintf("placed + to_hours(%d)", k), "on the right day, at another time"},
		} {
			rows := 5 + random.IntN(200)
			changed := 2 + random.IntN(rows-2)
			source := generated(rows, random.Int())
			actual := fmt.Sprintf("SELECT * REPLACE (if(id < %d, %s, %s) AS %[3]s) FROM %s ORDER BY hash(id)",
				changed, change.value, change.column, source)
			got, diff := f.explain("FROM "+source, actual, false)
			want := fmt.Sprintf("%d of the %d values of %s are %s", changed, rows, change.column, change.cause)
			counts := [3]int64{diff.ChangedCount, diff.MissingCount, diff.ExtraCount}
			if !strings.HasPrefix(got.Explanation, want) || counts != [3]int64{int64(changed)} {
				t.Errorf("%s:\ngot  %s %v\nwant %s", actual, got, counts, want)
			}
		}
	}
}

func TestTheCountsAreOfAllRowsAndTheSamplesAreSmall(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, rows := range []int{100, 2 * match.ManyRows} {
		source := generated(rows, 1)
		got, diff := f.explain("FROM "+source, "SELECT * REPLACE (3 * amount AS amount) FROM "+source+" WHERE id >= 20", false)
		if counts := [3]int64{diff.ChangedCount, diff.MissingCount, diff.ExtraCount}; counts != [3]int64{int64(rows - 20), 20} {
			t.Errorf("of %d rows, the changed, missing and extra ones are %v", rows, counts)
		}
		if len(diff.Changed) != match.SampleRows || len(diff.Missing) != match.SampleRows {
			t.Errorf("of %d rows, it shows %d changed and %d missing", rows, len(diff.Changed), len(diff.Missing))
		}
		words := got.Explanation
		if !strings.Contains(words, "3 times too large") || !strings.HasSuffix(words, "; 20 rows are missing.") {
			t.Error(words)
		}
	}
}

func TestColumnsNamesThoseWithoutAPartner(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for actual, want := range map[string]string{
		"SELECT 2 AS x":            "{missing_columns The answer lacks 1 column: a. The other columns match.}",
		"SELECT 7 AS b":            "{missing_columns The answer lacks 1 column: a. The other columns do not match either.}",
		"SELECT 1 a FROM range(3)": "{missing_columns The answer lacks 1 column: b. It also has 3 rows instead of 1.}",
		"SELECT 8 c, 2, 1, 9 d":    "{extra_columns The answer has 2 extra columns: c and d. The other columns match.}",
	} {
		found := diagnose.Columns(f.pair("SELECT 1 AS a, 2 AS b", actual), true, &diagnose.Diff{})
		if got := fmt.Sprintf("{%s %s}", found.Reason, found.Explanation); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", actual, got, want)
		}
	}
	swap := diagnose.Swap(f.pair("SELECT 1 AS a, 2 AS b", "SELECT 2 AS a, 1 AS b").Pairing)
	if !strings.HasSuffix(swap.Explanation, "the answer has a under b and b under a.") {
		t.Error(swap)
	}
}

func TestAVariantSpellsOutOnlyAFewRows(t *testing.T) {
	t.Parallel()
	prices := func(n int) *result.Table {
		table := &result.Table{Columns: []result.Column{{Name: "price", Type: "BIGINT"}}}
		for i := range n {
			table.Rows = append(table.Rows, []result.Cell{{Text: fmt.Sprint(100 + i)}})
		}
		return table
	}
	for rows, given := range map[int]string{2: "If items has only (price 100) and (price 101)", 30: "On its 30 rows"} {
		v := diagnose.Variant{Expected: prices(0).Document(), Actual: prices(2).Document()}
		v.Add("items", prices(rows))
		want := given + ", the expected query gives 0 rows and the answer 100, 101."
		if got := v.Words(0, 2); got != want || len(v.Tables[0].Rows) != min(rows, match.SampleRows) {
			t.Errorf("it keeps %d rows, and says: %s", len(v.Tables[0].Rows), got)
		}
	}
}

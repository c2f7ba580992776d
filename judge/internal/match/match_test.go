package match_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/match"
)

var standard = match.Policy{Tolerant: true, TextAsNumber: true, ByPrecision: true}

// fixture is a matcher in a session of its own.
type fixture struct {
	*testing.T
	matcher *match.Matcher
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return fixture{t, &match.Matcher{Session: enginetest.Session(t, nil), Policy: standard}}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) rows(sql string) match.Rows {
	f.Helper()
	statement, err := f.matcher.Session.Prepare(f.Context(), sql, "")
	f.must(err)
	rows, _, err := f.matcher.Run(f.Context(), match.Source{Statement: statement, Blame: func(err error) error { return err }})
	f.must(err)
	return rows
}

func (f fixture) pair(policy match.Policy, left, right string) match.Paired {
	f.Helper()
	f.matcher.Reset(policy)
	found, err := f.matcher.PairColumns(f.Context(), match.Pairing{Left: f.rows(left), Right: f.rows(right)})
	f.must(err)
	return found
}

// firstCells lists the first column of some rows.
func (f fixture) firstCells(rows match.Rows) string {
	f.Helper()
	cells, err := f.matcher.Query(f.Context(), "SELECT list(c0 ORDER BY c0)::VARCHAR FROM %s", rows.From)
	f.must(err)
	return cells[0][0].Text
}

func TestWhichValuesMatchUnderWhichPolicy(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	exact := match.Policy{}
	nineDigits := match.Policy{Tolerant: true, ByPrecision: true, Digits: 9}
	for _, test := range []struct {
		policy      match.Policy
		left, right string
		want        bool
	}{
		{exact, "1", "1.0", true},
		{exact, "NULL::INT", "0", false},
		{exact, "0.1::DOUBLE + 0.2", "0.3", false},
		{standard, "0.1::DOUBLE + 0.2", "0.3", true},
		{standard, "1234.567", "1234.789", true},
		{standard, "1234.567", "1236.567", false},
		{nineDigits, "1234.567", "1234.789", false},
		{standard, "1 / 3", "0.33", true},
		{standard, "1 / 3", "0.3", false},
		{standard, "100001", "100002", false},
		{match.Policy{Tolerant: true, RoundIntegers: true}, "100001", "100002", true},
		{standard, "-1::HUGEINT", "0::HUGEINT", false},
		{standard, "'07'", "7", true},
		{exact, "'7'", "7", false},
		{standard, "'Oslo'", "'OSLO'", false},
		{match.Policy{IgnoreCase: true}, "'Oslo'", "'OSLO'", true},
		{standard, "DATE '2025-01-31'", "'2025-01-31 00:00'", true},
		{standard, "{'a': 1 / 3, 'b': 'x'}", "{'b': 'x', 'a': 0.33333}", true},
		{standard, "[1, 2]", "[2, 1]", false},
	} {
		got := f.pair(test.policy, "SELECT "+test.left, "SELECT "+test.right).Match
		if got != test.want {
			t.Errorf("%s and %s under %+v: got %t", test.left, test.right, test.policy, got)
		}
	}
}

func TestColumnsAreLinkedSoThatWholeRowsMatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	// Both numeric columns hold 1 and 2, so only the rows say which is which.
	const left, swapped = "VALUES (1, 2, 'x'), (2, 1, 'y')", "VALUES (2, 1, 'x'), (1, 2, 'y')"
	want := []match.Link{{Left: 0, Right: 1}, {Left: 1, Right: 0}, {Left: 2, Right: 2}}
	found := f.pair(standard, left, swapped)
	if !found.Match || !slices.Equal(found.Links, want) {
		t.Errorf("got %t under %v", found.Match, found.Links)
	}
	if f.pair(match.Policy{FixedColumns: true}, left, swapped).Match {
		t.Error("fixed columns were swapped")
	}
	if f.pair(standard, "VALUES (1, 'x'), (2, 'y')", "VALUES (1, 'y'), (2, 'x')").Match {
		t.Error("cells that traded rows match")
	}
}

func TestABarredLinkIsNeverUsed(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.matcher.Barred = map[match.Link]bool{{Left: 0, Right: 1}: true}
	found, err := f.matcher.PairColumns(t.Context(), match.Pairing{Left: f.rows("SELECT 1, 2"), Right: f.rows("SELECT 2, 1")})
	if err != nil || found.Match {
		t.Errorf("got %t under %v, %v", found.Match, found.Links, err)
	}
}

func TestLeftoverHasTheRowsWithoutAPartner(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	many := fmt.Sprintf("FROM range(%d)", match.ManyRows+1)
	for _, test := range []struct{ left, right, want string }{
		{"VALUES (1), (1), (2), (3)", "VALUES (3), (1), (2), (4)", "[1] [4]"},
		{many, "SELECT if(range = 777, -1, range) " + many + " ORDER BY 1 DESC", "[777] [-1]"},
		// Each value is close to the next, but a wrong one must not be passed along the chain.
		{"VALUES (10.0046), (10.0050), (10.0054)", "VALUES (10.0050), (10.0054), (10.0058)", "[10.0046] [10.0058]"},
	} {
		rest, err := f.matcher.Leftover(t.Context(), f.pair(standard, test.left, test.right).Pairing)
		f.must(err)
		got := f.firstCells(rest.Left) + " " + f.firstCells(rest.Right)
		if got != test.want {
			t.Errorf("%s and %s leave %s, want %s", test.left, test.right, got, test.want)
		}
	}
}

func TestCloseRowsArePairedEvenWhereTheFirstChoiceFails(t *testing.T) {
	t.Parallel()
	// 10.0047 is close to both on the right, and 10.0012 only to the first.
	if !newFixture(t).pair(standard, "VALUES (10.0047), (10.0012)", "VALUES (10.0031), (10.0051)").Match {
		t.Error("they do not match")
	}
}

func TestInStepSeesAnotherOrderPastTheFirstRows(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for right, want := range map[string]bool{
		"SELECT range::DOUBLE FROM range(2000)":                   true,
		"FROM range(2000) ORDER BY if(range = 1998, 2000, range)": false,
	} {
		found := f.pair(standard, "FROM range(2000)", right)
		got, err := f.matcher.InStep(t.Context(), found.Pairing)
		if !found.Match || got != want || err != nil {
			t.Errorf("%s: match %t, in step %t, %v", right, found.Match, got, err)
		}
	}
}

func TestClosenessTellsARoundingFromAGap(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	rounded := f.pair(standard, "SELECT 'x', 100 / 3", "SELECT 'x', 33.33").Closeness
	if rounded.Decimals != 2 || rounded.Gap != nil {
		t.Errorf("a rounding gave %+v", rounded)
	}
	gap := f.pair(standard, "SELECT 'x', 1000.25", "SELECT 'x', 1000.35").Closeness.Gap
	if gap == nil || gap.Column != 1 || gap.Left != 1000.25 || math.Abs(gap.Share-1e-4) > 1e-6 {
		t.Errorf("a gap gave %+v", gap)
	}
}

package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/judge"
)

// A slot is a part of a query. Each of its meanings has some spellings, and no two meanings are the same on all data.
type slot [][]string

var (
	// These find nothing in the cafe.
	emptyFilters = slot{
		{"cups > 40", "cups >= 41", "NOT cups <= 40"},
		{"cups >= 40", "39 < cups"},
		{"cups BETWEEN 41 AND 900", "cups > 40 AND cups <= 900"},
		{"year(day) = 2031", "day >= '2031-01-01' AND day < '2032-01-01'"},
		{"day > '2031-01-01' AND day < '2032-01-01'"},
		{"day >= current_date - 7", "current_date - day < 8"},
		{"day > current_date - 7"},
		{"kind = 'juice'", "kind IN ('juice')"},
		{"kind LIKE 'juice%'", "starts_with(kind, 'juice')"},
	}
	otherFilters = slot{
		{"true"},
		{"price < 4", "NOT price >= 4"},
		{"price <= 4"},
		{"price < 4000"},
		{"name <> 'Chai'", "name NOT IN ('Chai')"},
		{"name NOT IN ('Chai', 'Yerba')", "name <> 'Yerba' AND name <> 'Chai'"},
		{"(price < 4 OR name = 'Mocha')"},
		{"s.id <> 500003"},
	}
	outputs = slot{
		{"SELECT sum(cups) %s", "SELECT sum(s.cups + 0) %s"},
		{"SELECT sum(DISTINCT cups) %s"},
		{"SELECT max(cups) %s"},
		{"SELECT count(*) %s", "SELECT count(s.id) %s"},
		{"SELECT count(DISTINCT drink_id) %s", "SELECT count(*) FROM (SELECT DISTINCT d.id %s)"},
		{"SELECT name %s"},
		{"SELECT DISTINCT name %s", "SELECT name %s GROUP BY 1"},
		{"SELECT name %s GROUP BY 1 HAVING count(*) > 1", "SELECT name %s GROUP BY 1 HAVING count(*) >= 2"},
		{"SELECT name %s GROUP BY 1 HAVING count(*) > 2"},
		{"SELECT name %s GROUP BY 1 ORDER BY sum(cups) DESC LIMIT 1"},
		{"SELECT name %s GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"},
	}
	slots = []slot{emptyFilters, otherFilters, outputs}
)

func drawMeanings(t *rapid.T) (meanings []int) {
	for _, s := range slots {
		meanings = append(meanings, rapid.IntRange(0, len(s)-1).Draw(t, "meaning"))
	}
	return meanings
}

func spell(t *rapid.T, meanings []int, alias string) string {
	var parts []string
	for i, s := range slots {
		parts = append(parts, rapid.SampledFrom(s[meanings[i]]).Draw(t, "spelling"))
	}
	from := fmt.Sprintf("FROM sales %s s JOIN drinks d ON d.id = drink_id WHERE %s AND %s", alias, parts[0], parts[1])
	return fmt.Sprintf(parts[2], from)
}

func TestVariantsNeverSettleOtherLogic(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	rapid.Check(t, func(rt *rapid.T) {
		meanings := drawMeanings(rt)
		changed := slices.Clone(meanings)
		at := rapid.IntRange(0, len(slots)-1).Draw(rt, "slot")
		changed[at] = (changed[at] + rapid.IntRange(1, len(slots[at])-1).Draw(rt, "step")) % len(slots[at])
		pair := judge.Pair{Expected: spell(rt, meanings, ""), Actual: spell(rt, changed, "AS")}
		pair.AsOf = "2029-09-09"
		g, err := judge.Compare(t.Context(), workspace, pair)
		if err != nil || g.Verdict == judge.Good {
			rt.Fatalf("%s\n%s\ngave %s: %s %v", pair.Expected, pair.Actual, g.Reason, g.Explanation, err)
		}
	})
}

func TestVariantsSettleTheSameLogic(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	var pairs, unsettled int
	rapid.Check(t, func(rt *rapid.T) {
		meanings := drawMeanings(rt)
		pair := judge.Pair{Expected: spell(rt, meanings, ""), Actual: spell(rt, meanings, "AS")}
		pair.AsOf = "2029-09-09"
		g, err := judge.Compare(t.Context(), workspace, pair)
		if err != nil || g.Verdict == judge.Bad || g.Diff.Variant != nil {
			rt.Fatalf("%s\n%s\ngave %s: %s %v", pair.Expected, pair.Actual, g.Reason, g.Explanation, err)
		}
		pairs++
		if g.Reason != "same_on_variants" {
			unsettled++
			t.Logf("%s\n%s\nstays %s", pair.Expected, pair.Actual, g.Reason)
		}
	})
	if 10*unsettled > pairs {
		t.Errorf("%d of %d pairs were not settled", unsettled, pairs)
	}
}

// Each group has rows that tie for its top rank, and one below them.
func TestAnyPickOfATieIsNeverBadAndAnyOtherRowIs(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	queries := []string{
		"SELECT g, item FROM %s QUALIFY row_number() OVER (PARTITION BY g ORDER BY score DESC) = 1",
		"SELECT g, item FROM (SELECT *, row_number() OVER (PARTITION BY g ORDER BY score DESC) AS n FROM %s) WHERE n = 1",
		"SELECT g, arg_max(item, score) FROM %s GROUP BY g",
		"SELECT g, first(item ORDER BY score DESC) FROM %s GROUP BY g",
		"SELECT DISTINCT ON (g) g, item FROM %s ORDER BY g, score DESC",
	}
	rapid.Check(t, func(rt *rapid.T) {
		var rows, picks []string
		for g, size := range rapid.SliceOfN(rapid.IntRange(1, 6), 1, 8).Draw(rt, "ties") {
			for i := range size {
				rows = append(rows, fmt.Sprintf("(%d, 'item %d.%d', 9)", g, g, i))
			}
			rows = append(rows, fmt.Sprintf("(%d, 'loser %d', 8)", g, g))
			picks = append(picks, fmt.Sprintf("(%d, 'item %d.%d')", g, g, rapid.IntRange(0, size-1).Draw(rt, "pick")))
		}
		want := judge.Good
		if rapid.Bool().Draw(rt, "wrong") {
			g := rapid.IntRange(0, len(picks)-1).Draw(rt, "group")
			picks[g] = fmt.Sprintf("(%d, 'loser %d')", g, g)
			want = judge.Bad
		}
		table := "(VALUES " + strings.Join(rows, ", ") + ") t(g, item, score)"
		query := rapid.SampledFrom(queries).Draw(rt, "query")
		pair := judge.Pair{Expected: fmt.Sprintf(query, table), Actual: "VALUES " + strings.Join(picks, ", ")}
		if g, err := judge.Compare(t.Context(), workspace, pair); err != nil || g.Verdict != want {
			rt.Fatalf("%s\n%s\ngave %s: %s %v", pair.Expected, pair.Actual, g.Reason, g.Explanation, err)
		}
	})
}

func TestARoundingMatchesUntilOneValueIsAUnitOff(t *testing.T) {
	t.Parallel()
	workspace := sharedCafe(t)
	rapid.Check(t, func(rt *rapid.T) {
		numerators := rapid.SliceOfN(rapid.IntRange(1, 96), 1, 20).Draw(rt, "numerators")
		decimals := rapid.IntRange(2, 3).Draw(rt, "decimals")
		off := rapid.IntRange(-1, 1).Draw(rt, "off")
		from := " FROM unnest(" + strings.ReplaceAll(fmt.Sprint(numerators), " ", ", ") + ") WITH ORDINALITY t(n, place)"
		sides := rapid.Permutation([]string{
			"SELECT place, n / 97" + from,
			fmt.Sprintf("SELECT place, round(n / 97 + if(place = 1, %de-%d, 0), %[2]d)", off, decimals) + from,
		}).Draw(rt, "sides")
		g, err := judge.Compare(t.Context(), workspace, judge.Pair{Expected: sides[0], Actual: sides[1]})
		// A unit off in the third decimal can, in a lone value, land on the rounding to two.
		lone := decimals == 3 && len(slices.Compact(numerators)) < 3
		if lone && off != 0 {
			rt.Skip()
		}
		if err != nil || (g.Verdict == judge.Good) != (off == 0) || len(g.Warnings) > 0 {
			rt.Fatalf("%s\ngave %s: %s %v %v", sides, g.Reason, g.Explanation, g.Warnings, err)
		}
	})
}

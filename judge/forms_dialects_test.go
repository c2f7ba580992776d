package judge_test

import (
	"fmt"
	"testing"

	"github.com/assay-eval/assay/judge"
)

// Each dialect's translation rounds and divides in a way of its own, which must all be seen through.
func TestAStatedRoundingInEveryDialect(t *testing.T) {
	t.Parallel()
	const query = "SELECT %s AS x FROM sales JOIN drinks d ON d.id = drink_id"
	measures := []string{"avg(price * 101)", "1000.0 * count(kind) / sum(cups)", "sum(cast(price AS decimal(9, 2))) * 100 / 7.0"}
	for _, dialect := range []string{"duckdb", "databricks", "tsql", "postgres", "sqlite"} {
		t.Run(dialect, func(t *testing.T) {
			t.Parallel()
			roundings := []string{"round(%s, 0)", "round(%s, 1)", "cast(%s AS decimal(12, 1))"}
			if dialect == "postgres" {
				roundings = []string{"round((%s)::numeric)", "round((%s)::numeric, 1)", roundings[2]}
			}
			for _, measure := range measures {
				for _, rounding := range roundings {
					rounded := fmt.Sprintf(query, fmt.Sprintf(rounding, measure))
					// The second is off in its fourth digit, by less than a rounding to whole numbers hides.
					for exact, want := range map[string]judge.Verdict{measure: judge.Good, measure + " * 1.0007": judge.Bad} {
						plain := fmt.Sprintf(query, exact)
						pairs := []judge.Pair{{Expected: plain, Actual: rounded}, {Expected: rounded, Actual: plain}}
						for _, pair := range pairs {
							pair.Dialect, pair.Variants = dialect, new(0)
							if g, err := judge.Compare(t.Context(), sharedCafe(t), pair); err != nil || g.Verdict != want {
								t.Errorf("%s\n%s\ngave %s: %s %v", pair.Expected, pair.Actual, g.Verdict, g.Explanation, err)
							}
						}
					}
				}
			}
		})
	}
}

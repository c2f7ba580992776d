package analysis_test

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

// A key that is missed makes a tie of rows that have none, and a wrong pick passes.
func TestRankingFindsTheKeysThatDuckDBSortsBy(t *testing.T) {
	t.Parallel()
	session := enginetest.Session(t, nil)
	const from = " FROM (VALUES ('x', 'a', 'y')) v(z, k, é) "
	for sql, want := range map[string][]int{
		"SELECT k" + from + "ORDER BY z, K":                                   {0, 1},
		"SELECT z, k" + from + "ORDER BY ALL":                                 {0, 1},
		"SELECT k" + from + "ORDER BY #1":                                     {0},
		"SELECT k" + from + "ORDER BY 0_1":                                    {0},
		"SELECT k AS z" + from + "ORDER BY z COLLATE nocase":                  {0},
		"SELECT z, k AS z" + from + "ORDER BY z":                              {0, 1},
		"SELECT k AS É" + from + "ORDER BY é":                                 {1},
		"SELECT z, k" + from + "ORDER BY COLUMNS('k')":                        {2},
		"SELECT k" + from + "ORDER BY lower(COLUMNS(*))":                      {1, 2, 3},
		"SELECT v.z AS k, v.k AS z" + from + "UNION SELECT 1, 2 ORDER BY v.k": {0, 1},
	} {
		ranking, err := analysis.In(session).Ranking(t.Context(), prepare(t, session, sql))
		if err != nil || !slices.Equal(ranking.Keys, want) {
			t.Errorf("%s gave %+v, %v, want the keys %v", sql, ranking, err, want)
		}
	}
}

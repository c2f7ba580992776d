package analysis_test

import (
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/analysis"
)

func TestSameLogic(t *testing.T) {
	t.Parallel()
	session := enginetest.Session(t, map[string]string{"a.csv": "id,b_id,x,y\n1,1,2,3\n", "b.csv": "id,x,z\n1,2,3\n"})
	const joined = "SELECT z, sum(a.x) AS s FROM a JOIN b ON b.id = a.b_id WHERE y > 1 AND z < 9 GROUP BY z"
	for _, c := range []struct {
		one, other string
		same       bool
	}{
		{joined, "SELECT sum(p.x) t, z FROM b q, a p WHERE 9 > q.z AND b_id = q.id AND p.y > 1 GROUP BY 2 ORDER BY 1", true},
		{joined + " ORDER BY s LIMIT 1", joined + " ORDER BY 2 ASC LIMIT 1", true},
		{joined + " ORDER BY s LIMIT 1", joined + " ORDER BY 1 LIMIT 1", false},
		{joined + " ORDER BY s LIMIT 1", joined + " ORDER BY s DESC LIMIT 1", false},
		{joined, "SELECT z, sum(b.x) AS s FROM a JOIN b ON b.id = a.b_id WHERE y > 1 AND z < 9 GROUP BY z", false},
		{joined, "SELECT z, sum(a.x) AS s FROM a LEFT JOIN b ON b.id = a.b_id WHERE y > 1 AND z < 9 GROUP BY z", false},
		{"SELECT a.x FROM a, b", "SELECT a.x FROM b AS a, a AS b", false},
		{"SELECT p.x FROM a p, a q WHERE p.y < q.y", "SELECT p.x FROM a p, a q WHERE q.y < p.y", false},
		{"SELECT x - y FROM a", "SELECT y - x FROM a", false},
		{"SELECT x FROM a WHERE y > 1", "SELECT x FROM a WHERE y >= 1", false},
		{"SELECT x FROM a WHERE y = 'v'", "SELECT x FROM a WHERE y = 'V'", false},
		{"SELECT v FROM (SELECT x AS v, y AS w FROM a)", "SELECT v FROM (SELECT x AS w, y AS v FROM a)", false},
		{"SELECT x AS y FROM a ORDER BY y LIMIT 1", "SELECT x FROM a ORDER BY y LIMIT 1", false},
		{"SELECT x, y FROM a UNION SELECT x, z FROM b", "SELECT y, x FROM a UNION SELECT x, z FROM b", false},
	} {
		one, err := session.Prepare(t.Context(), c.one, "")
		if err != nil {
			t.Fatal(err)
		}
		other, err := session.Prepare(t.Context(), c.other, "")
		if err != nil {
			t.Fatal(err)
		}
		if got := analysis.In(session).SameLogic(one, other, false); got != c.same {
			t.Errorf("%s\n%s\ngave %t", c.one, c.other, got)
		}
	}
}

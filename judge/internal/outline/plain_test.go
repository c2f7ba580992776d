package outline_test

import (
	"testing"

	"github.com/assay-eval/assay/judge/internal/outline"
)

// The queries of a group are one query, and no two groups are.
var alike = [][]string{
	{
		"SELECT status, sum(total) FROM orders WHERE total > 5 GROUP BY status",
		"select O.status as s, SUM( o.[total] ) total -- why\nfrom ORDERS as o where o.total>5 group by o.status;",
		`SELECT "status", sum(orders.total) AS "Net Amount" FROM orders WHERE total > 5 GROUP BY status`,
	},
	{"SELECT status, sum(total) FROM orders WHERE total >= 5 GROUP BY status"},
	{"SELECT status, sum(total) FROM old.orders WHERE total > 5 GROUP BY status"},
	{"SELECT status, sum(total) FROM orders WHERE total > 5 GROUP BY status WITH ROLLUP"},
	{"SELECT status, sum(total) AS s FROM orders WHERE s > 5 GROUP BY status"},
	{
		"WITH a AS (SELECT id, f(x) AS v FROM t) SELECT a.v AS w, u.n FROM a JOIN u ON u.id = a.id ORDER BY w",
		"WITH b AS (SELECT t.id, f(x) y FROM t) SELECT y z, k.n FROM b AS c JOIN u k ON k.id = c.id ORDER BY z",
	},
	{"WITH a AS (SELECT id, f(x) AS v FROM t) SELECT a.v AS w, u.n FROM a JOIN u ON u.id = a.id ORDER BY w NULLS FIRST"},
	{"SELECT a.name FROM people a JOIN people b ON a.boss = b.id", "SELECT b.name FROM people b JOIN people a ON b.boss = a.id"},
	{"SELECT b.name FROM people a JOIN people b ON a.boss = b.id"},
	{"SELECT x AS p, y AS q FROM t ORDER BY p", "SELECT x AS q, y AS p FROM t ORDER BY q"},
	{"SELECT x AS q, y AS p FROM t ORDER BY p"},
	{"SELECT f(day) AS m, count(*) FROM t GROUP BY m HAVING m > 1", "SELECT f(day) n, count(*) c FROM t GROUP BY n HAVING n > 1"},
	{"SELECT f(day) AS day, count(*) FROM t GROUP BY day HAVING day > 1"},
	{"SELECT 1 FROM (SELECT x AS k, y AS j FROM t) JOIN u USING (k)"},
	{"SELECT 1 FROM (SELECT x AS j, y AS k FROM t) JOIN u USING (k)"},
	{"SELECT 1 FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.id = t.id)",
		"SELECT 1 FROM t a WHERE EXISTS (SELECT 1 FROM u WHERE id = a.id)"},
	{"SELECT 1 FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.id = u.id)"},
	{`SELECT 1 FROM t WHERE x = 'a'`}, {`SELECT 1 FROM t WHERE x = 'A'`}, {`SELECT 1 FROM t WHERE x = "A"`},
	{"SELECT a.* FROM a, b", "SELECT x.* FROM a x, b y"}, {"SELECT b.* FROM a, b"},
	{"PIVOT t ON x", "pivot  t on x;"},
}

func TestPlainIgnoresOnlyLayoutAndAliases(t *testing.T) {
	seen := map[string]string{}
	for _, group := range alike {
		want := outline.Plain(group[0], lite)
		if other, isSeen := seen[want]; isSeen {
			t.Errorf("%s is taken for %s", group[0], other)
		}
		seen[want] = group[0]
		for _, sql := range group[1:] {
			if got := outline.Plain(sql, lite); got != want {
				t.Errorf("%s\ngot  %s\nwant %s", sql, got, want)
			}
		}
	}
}

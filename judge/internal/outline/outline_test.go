package outline_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/outline"
)

func shop(path []string) []string {
	return map[string][]string{
		"orders": {"id", "status", "Day", "Net amount"},
		"items":  {"order_id", "quantity", "price"},
	}[strings.ToLower(path[len(path)-1])]
}

var lite = sqltext.Syntax{BracketNames: true}

var conditions = map[string][]string{
	"orders.status = 'shipped'": {
		"SELECT 1 FROM orders WHERE status='shipped'",
		"select 1 from main.ORDERS as o -- all\n where ('shipped' == O.Status);",
		`SELECT 1 FROM orders WHERE [status] IN ("shipped")`,
		"WITH a AS (SELECT status AS s FROM orders), b(t) AS (SELECT * FROM a) SELECT 1 FROM b WHERE t = 'shipped'",
		"SELECT 1 FROM (SELECT o.* FROM orders o) x WHERE x.status = 'shipped'",
		"SELECT 1 FROM (SELECT * EXCEPT (id, day) FROM orders) AS x(s) WHERE s = 'shipped'",
		"SET x = 1; SELECT TOP 3 id, status s FROM orders WITH (NOLOCK) WHERE s = 'shipped' ORDER BY 1",
	},
	"orders.status IN ('a', 'b')": {
		"SELECT 1 FROM orders WHERE status IN ('b','a')",
		"SELECT 1 FROM orders WHERE status = 'a' OR 'b' = status",
	},
	"sum(items.price * items.quantity) > 5": {
		"SELECT 1 FROM items GROUP BY ALL HAVING 5 < SUM( quantity*price )",
		"WITH l AS (SELECT price * quantity AS v FROM items) SELECT Sum(v) AS t FROM l HAVING t > 5",
	},
	"extract(DAY FROM orders.day) BETWEEN 1 AND 3": {
		"SELECT 1 FROM orders WHERE EXTRACT(day from day) between 1 and 3",
	},
	"orders.id IN (SELECT items.order_id FROM items WHERE items.quantity > orders.id)": {
		"SELECT 1 FROM orders a WHERE a.id IN (SELECT b.order_id FROM items b WHERE id < quantity)",
	},
	`orders."net amount" > (orders.id - 1) / 2`: {
		"SELECT 1 FROM (SELECT id - 1 AS n, [Net amount] FROM orders) WHERE n/2 < \"net amount\"",
	},
	"orders.id = orders_2.id": {"SELECT 1 FROM orders a LEFT OUTER JOIN orders b ON b.id = a.id"},
}

func TestOneConditionHasOneKey(t *testing.T) {
	for want, queries := range conditions {
		for _, sql := range queries {
			o := outline.Read(sql, lite, shop)
			if o == nil {
				t.Errorf("%s is not read", sql)
			} else if got := o.Root.Arms[0].Conditions()[0].Key(); got != want {
				t.Errorf("%s\ngot  %s\nwant %s", sql, got, want)
			}
		}
	}
}

// An answer can be any text, so a query with words lost, repeated or out of place must not break the reader.
func TestBrokenQueriesAreReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var queries [][]sqltext.Token
	for _, key := range slices.Sorted(maps.Keys(conditions)) {
		queries = append(queries, lists.Map(conditions[key], lite.Lex)...)
	}
	queries = append(queries, lite.Lex(`(SELECT CASE WHEN a[1]::int THEN INTERVAL 1 DAY END, count(DISTINCT -id)
		FILTER (WHERE NOT EXISTS (SELECT :p)) OVER (ORDER BY id DESC ROWS 1 PRECEDING) FROM orders JOIN items USING (id) LIMIT 1)
		UNION ALL SELECT CAST(id AS TEXT), DATE '2020-01-01' FROM f(1) AS t(a) ORDER BY 1 FETCH FIRST 2 ROWS ONLY`))
	read := 0
	for range 50_000 {
		words := lists.Map(queries[random.IntN(len(queries))], func(token sqltext.Token) string { return token.Text })
		for range 1 + random.IntN(3) {
			other := queries[random.IntN(len(queries))]
			words[random.IntN(len(words))] = []string{"", other[random.IntN(len(other))].Text}[random.IntN(2)]
		}
		sql := strings.Join(words[:len(words)-random.IntN(3)], " ")
		if o := outline.Read(sql, lite, shop); o != nil && o.Root.Key() != "" && outline.Plain(sql, lite) != "" {
			read++
		}
	}
	if read < 1000 {
		t.Errorf("only %d were read", read)
	}
}

func TestKeysStayShortWhereEachStepDoublesThem(t *testing.T) {
	sql := "SELECT id AS v FROM orders"
	for range 40 {
		sql = "SELECT *, * FROM (SELECT v - v AS v FROM (" + sql + "))"
	}
	e := outline.Read(sql, lite, shop).Root.Arms[0].Outputs[0].Expr
	if len(e.Key()) > 2000 || len(e.Columns()) != 1 {
		t.Errorf("got a key of %d bytes, and the columns %v", len(e.Key()), e.Columns())
	}
}

package fix_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/fix"
)

// The judge's tests have the fixes themselves, through DuckDB. These are about the search on texts that no agent writes.

var queries = []string{
	`WITH a AS (SELECT o.*, i.price * i.n AS v FROM orders o LEFT JOIN items i ON i.order_id = o.id AND i.n > 1)
	 SELECT day, sum(v) / count(DISTINCT id) AS r FROM a WHERE status IN ('a', 'b') GROUP BY 1 HAVING r > 2 ORDER BY r DESC LIMIT 3`,
	`SELECT DISTINCT TOP 2 name, max(day) FROM people p, orders WHERE p.id = person AND day >= '2020' AND day < '2021' GROUP BY name`,
	`SELECT * FROM (SELECT name, row_number() OVER (ORDER BY count(*) DESC) rn FROM people JOIN orders USING (id) GROUP BY ALL) x
	 WHERE rn <= 3 ORDER BY 2`,
	`SELECT id FROM orders o WHERE id NOT IN (SELECT order_id FROM items) OR EXISTS (SELECT 1 FROM people p WHERE p.id = o.person)
	 UNION ALL SELECT min(CASE WHEN n = 1 THEN price END) FROM items JOIN people ON people.id = n RIGHT JOIN orders ON person = n`,
	`SELECT 'é', p.name, -- who
	 count(*) FILTER (WHERE status <> 'a') FROM people p JOIN orders o ON o.person = p.id JOIN items i ON i.order_id = o.id`,
}

func schema(path []string) []string {
	return map[string][]string{
		"orders": {"id", "status", "day", "person"}, "items": {"order_id", "n", "price"}, "people": {"id", "name"},
	}[strings.ToLower(path[len(path)-1])]
}

func garbled(random *rand.Rand) string {
	words := lists.Map(sqltext.DuckDB.Lex(queries[random.IntN(len(queries))]), func(t sqltext.Token) string { return t.Text })
	for range random.IntN(4) {
		others := sqltext.DuckDB.Lex(queries[random.IntN(len(queries))])
		words[random.IntN(len(words))] = []string{"", others[random.IntN(len(others))].Text}[min(1, random.IntN(4))]
	}
	return strings.Join(words, " ")
}

func checkSearch(t *testing.T, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 26))
	c := fix.Case{Answer: garbled(random), Expected: garbled(random), Syntax: sqltext.DuckDB, Schema: schema, DividesWholes: true}
	ran, right := map[string]bool{}, map[string]bool{}
	c.Run = func(sql string) (fix.Outcome, error) {
		if ran[sql] {
			t.Errorf("seed %d: ran twice: %s", seed, sql)
		}
		ran[sql], right[sql] = true, random.IntN(50) == 0
		if right[sql] {
			return fix.Outcome{Status: fix.Right}, nil
		}
		return fix.Outcome{Status: fix.Status(1 + random.IntN(3))}, nil
	}
	found, _ := fix.Search(c)
	if len(ran) > 120 {
		t.Errorf("seed %d: ran %d queries", seed, len(ran))
	}
	if found == nil {
		return
	}
	if !right[found.SQL] || len(found.Edits) > 3 {
		t.Errorf("seed %d: %+v was not shown to be right", seed, found)
	}
	for _, e := range found.Edits {
		for _, mark := range e.Marks {
			if mark.Start > mark.End || mark.End > len([]rune(found.SQL)) {
				t.Errorf("seed %d: %v is not in %s", seed, mark, found.SQL)
			}
		}
	}
}

func FuzzSearch(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(checkSearch)
}

package fix_test

import (
	"fmt"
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
	 SELECT day, sum(v) / count(DISTINCT id) AS r FROM a WHERE status IN ('a', 'b')
	 GROUP BY 1 HAVING r > 2 ORDER BY r DESC LIMIT 3`,
	`SELECT DISTINCT TOP 2 name, max(day) FROM people p, orders WHERE p.id = person AND day >= '2020' AND day < '2021'
	 GROUP BY name`,
	`SELECT * FROM (SELECT name, row_number() OVER (ORDER BY count(*) DESC) rn FROM people JOIN orders USING (id) GROUP BY ALL) x
	 WHERE rn <= 3 ORDER BY 2`,
	`SELECT id FROM orders o WHERE id NOT IN (SELECT order_id FROM items) OR EXISTS (SELECT 1 FROM people p WHERE p.id = o.person)
	 UNION ALL SELECT min(CASE WHEN n = 1 THEN price END) FROM items JOIN people ON people.id = n
	 RIGHT JOIN orders ON person = n`,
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

// BenchmarkLongQueries shows that the search's own work stays small where two queries differ in everything.
func BenchmarkLongQueries(b *testing.B) {
	many := func(n int, between, format string) func(int) string {
		return func(k int) string {
			return strings.Join(lists.Times(n, func(i int) string { return fmt.Sprintf(format, i*k) }), between)
		}
	}
	for _, shape := range []struct {
		name, query string
		part        func(int) string
	}{
		{"conditions", "SELECT id FROM orders WHERE %s", many(600, " AND ", "id + person > %d")},
		{"columns", "SELECT %s FROM orders GROUP BY day", many(450, ", ", "sum(id * %d)")},
		{"keys", "SELECT 1 FROM orders GROUP BY %[1]s ORDER BY %[1]s", many(450, ", ", "id * %d")},
		{"subqueries", "SELECT id FROM orders WHERE %s", many(250, " AND ", "id IN (SELECT n FROM items WHERE price > %d)")},
		{"arms", "%s", many(300, " UNION ", "SELECT id FROM orders WHERE day > %d")},
		{"joins", "SELECT 1 FROM orders o %s", many(200, " ", "JOIN items t%[1]d ON t%[1]d.n = o.id AND t%[1]d.price > %[1]d")},
		{"cases", "SELECT CASE %s END FROM orders", many(550, " ", "WHEN id < %d THEN day")},
		{"sum", "SELECT %s FROM orders", many(900, " + ", "id / %d")},
	} {
		b.Run(shape.name, func(b *testing.B) {
			c := fix.Case{Syntax: sqltext.DuckDB, Schema: schema, DividesWholes: true}
			c.Answer, c.Expected = fmt.Sprintf(shape.query, shape.part(7)), fmt.Sprintf(shape.query, shape.part(11))
			c.Run = func(string) (fix.Outcome, error) { return fix.Outcome{Status: fix.Wrong}, nil }
			for b.Loop() {
				if found, err := fix.Search(c); found != nil || err != nil {
					b.Fatal(found, err)
				}
			}
		})
	}
}

package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/warning"
)

// openStore has one worker, so that a check which wants a second one hangs.
func openStore(t *testing.T) *engine.Workspace {
	t.Helper()
	workspace, err := engine.Open(t.TempDir(), engine.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = workspace.Close() })
	if _, err := workspace.Load(t.Context(), []string{"testdata/store"}, engine.LoadOptions{}); err != nil {
		t.Fatal(err)
	}
	return workspace
}

// doubted is an expected query, and a part of the warning that it gets, or "" for none.
type doubted struct{ sql, says string }

func checkDoubts(t *testing.T, workspace *engine.Workspace, code warning.Code, options judge.Options, cases ...doubted) {
	t.Helper()
	comparer := &judge.Comparer{Workspace: workspace}
	defer comparer.Close()
	for _, c := range cases {
		if _, err := workspace.Query(t.Context(), options.WithDefaults().Query(c.sql)); err != nil {
			t.Fatal(c.sql, err)
		}
		doubts, err := comparer.DoubtsOf(t.Context(), judge.Pair{Expected: c.sql, Options: options})
		said := lists.Find(doubts, func(w judge.Warning) bool { return w.Code == code }).Message
		if err != nil || !strings.Contains(said, c.says) || c.says == "" && said != "" {
			t.Errorf("%s %s\nsays %q, want %q (%v)", options.Dialect, c.sql, said, c.says, err)
		}
	}
}

const ordersWithItems = " FROM orders o JOIN items i ON i.order_id = o.order_id"

func TestAJoinThatMultipliesIsShownOnTheData(t *testing.T) {
	t.Parallel()
	const total = "is 2400, but 1500 with each row of orders taken once."
	checkDoubts(t, openStore(t), warning.ExpectedFanOut, judge.Options{},
		doubted{"SELECT sum(o.total)" + ordersWithItems, "Its sum(o.total) " + total},
		doubted{"SELECT sum(total) FROM items JOIN orders USING (order_id)", total},
		doubted{"SELECT sum(total) FROM orders, items WHERE orders.order_id = items.order_id", total},
		doubted{"WITH a AS (SELECT *" + ordersWithItems + "), b AS (SELECT * FROM a) SELECT sum(total) FROM b", total},
		doubted{"WITH a(n) AS (SELECT o.total" + ordersWithItems + ") SELECT round(sum(n), 2) FROM a", total},
		doubted{"WITH s AS (SELECT sum(o.total) AS n" + ordersWithItems + ") SELECT n FROM s", total},
		doubted{"SELECT sum(n) FROM (SELECT total + 0 AS n" + ordersWithItems + ")", total},
		doubted{"SELECT sum(o.shipping_cost)" + ordersWithItems, "is 55, but 32"},
		doubted{"SELECT avg(o.total)" + ordersWithItems, "but 375 with"},
		doubted{"SELECT count(*) AS num_orders" + ordersWithItems, "is 7, but 4"},
		doubted{"SELECT count(o.order_id)" + ordersWithItems, "is 7, but 4"},
		doubted{"SELECT sum(o.total) FILTER (WHERE o.status = 'shipped')" + ordersWithItems, "is 1200, but 1100"},
		doubted{"SELECT sum(CASE WHEN i.quantity > 4 THEN o.total ELSE 0 END)" + ordersWithItems, "is 1600, but 1200"},
		doubted{"SELECT month(day) AS m, sum(total)" + ordersWithItems + " GROUP BY 1", "in 2 of 3 groups: in one it is 1400"},
		doubted{"SELECT status FROM orders JOIN items USING (order_id) GROUP BY ALL HAVING sum(total) > 0", "2 of 2 groups"},
		doubted{`WITH spent AS (SELECT customer_id, sum(total) AS n FROM orders GROUP BY 1)
			SELECT sum(n) FROM spent JOIN orders USING (customer_id)`, "is 1800, but 1500 with each row of spent"},
		doubted{`SELECT sum(quantity * price) FROM items JOIN products USING (product_id)
			JOIN orders a USING (order_id) JOIN orders b USING (customer_id)`, "row of items and products"},
	)
}

func TestAJoinThatIsMeantIsNoFanOut(t *testing.T) {
	t.Parallel()
	const sales = " FROM items JOIN products USING (product_id)"
	const buyers = " FROM customers c JOIN orders o USING (customer_id)"
	checkDoubts(t, openStore(t), warning.ExpectedFanOut, judge.Options{}, lists.Map([]string{
		"SELECT sum(quantity * price)" + sales,
		"SELECT sum(price), avg(price), sum(weight)" + sales,
		"SELECT sum(quantity), count(*), max(total), count(DISTINCT o.order_id)" + ordersWithItems,
		"SELECT count(*) AS order_item_count, count(1) AS items" + ordersWithItems,
		"SELECT sum(total)" + buyers,
		"SELECT c.name, count(c.customer_id), avg(age)" + buyers + " GROUP BY c.name",
		"SELECT sum(CASE WHEN country = 'Netherlands' THEN 1 ELSE 0 END), avg(is_member::INT)" + buyers,
		"SELECT sum(total)" + ordersWithItems + " WHERE product_id = 1",
		"SELECT product_id, sum(total)" + ordersWithItems + " WHERE quantity < 5 GROUP BY 1",
		"SELECT sum(total) FROM (SELECT DISTINCT o.order_id, total" + ordersWithItems + ")",
		"SELECT sum(total) FROM (SELECT total, row_number() OVER (PARTITION BY total) AS n" + ordersWithItems + ") WHERE n = 1",
		"SELECT sum(part) FROM (SELECT total / count(*) OVER (PARTITION BY o.order_id) AS part" + ordersWithItems + ")",
		"SELECT sum(total) FROM orders WHERE order_id IN (SELECT order_id FROM items)",
	}, func(sql string) doubted { return doubted{sql, ""} })...)
}

func TestTheQuestionSaysWhatACountOfAllRowsIsOf(t *testing.T) {
	t.Parallel()
	workspace := openStore(t)
	for question, isMultiplied := range map[string]bool{
		"How many orders have items?":          true,
		"Hoeveel orders zijn er?":              true,
		"How many items were ordered?":         false,
		"How many order items are there?":      false,
		"How many lines do the orders have?":   false,
		"How many orders, and how many items?": false,
	} {
		pair := judge.Pair{Question: question, Expected: "SELECT count(*)" + ordersWithItems, Actual: "SELECT 4"}
		if g, err := judge.Compare(t.Context(), workspace, pair); err != nil || g.Has(warning.ExpectedFanOut) != isMultiplied {
			t.Errorf("%s: %v, %v", question, g.Warnings, err)
		}
	}
}

func TestAValueThatNoRowHasIsNamed(t *testing.T) {
	t.Parallel()
	const orders = "SELECT count(*) FROM orders o WHERE "
	workspace := openStore(t)
	checkDoubts(t, workspace, warning.AbsentValue, judge.Options{},
		doubted{orders + "status = 'Shipped'", "No row has orders.status = 'Shipped'. The nearest is 'shipped'."},
		doubted{orders + "o.status IN ('shipped', 'lost')", "No row has orders.status = 'lost'."},
		doubted{orders + "'shipped' = status OR status = 'lost'", "'lost'"},
		doubted{orders + "status <> 'canceled'", "The nearest is 'cancelled'."},
		doubted{orders + "upper(status) = 'shipped'", "The nearest is 'SHIPPED'."},
		doubted{orders + "status LIKE 'Ship%'", "orders.status LIKE 'Ship%'"},
		doubted{orders + "year(day) = 2031", "year(orders.day) = 2031."},
		doubted{"WITH a AS (SELECT status AS s FROM orders) SELECT * FROM a WHERE s = 'lost'", "orders.status = 'lost'"},
		doubted{"SELECT sum(CASE WHEN status = 'lost' THEN total END) FROM orders", "'lost'"},

		doubted{orders + "status = 'cancelled' AND customer_id = 3", ""},
		doubted{orders + "status NOT IN ('test', '') AND total <> 13 AND shipping_cost = 0", ""},
		doubted{orders + "status IN ('shipped', 'Shipped')", ""},
		doubted{"SELECT CASE WHEN status = 'lost' THEN 'gone' END FROM orders", ""},
		doubted{"SELECT * FROM (SELECT name FROM customers UNION SELECT name FROM products) WHERE name = 'Lock'", ""},
		doubted{"SELECT 1 FROM orders LEFT JOIN customers ON false WHERE coalesce(country, 'none') = 'none'", ""},
	)
	var options judge.Options
	options.Parameters = datasets.Parameters{"wanted": "Shipped"}
	checkDoubts(t, workspace, warning.AbsentValue, options, doubted{orders + "status = :wanted", "The nearest is 'shipped'."})
	options.IgnoreCase = new(true)
	checkDoubts(t, workspace, warning.AbsentValue, options, doubted{orders + "status = 'Shipped'", ""})
}

func TestDoubtsHoldInEveryDialect(t *testing.T) {
	t.Parallel()
	workspace := openStore(t)
	const sql = "WITH a AS (SELECT o.status, o.total" + ordersWithItems + ") " +
		"SELECT status, SUM(total) FROM a WHERE status IN ('shipped', 'canceled') GROUP BY status"
	for dialect, own := range map[string]string{
		"databricks": "SELECT sum(`total`)" + ordersWithItems + ` WHERE status <> "canceled" LIMIT 1`,
		"postgres":   `SELECT sum("total"::numeric)` + ordersWithItems + " WHERE status <> 'canceled'",
		"sqlite":     "SELECT total(total)" + ordersWithItems + ` WHERE status != "canceled"`,
		"tsql": "DECLARE @n INT = 0; SELECT TOP 1 SUM([total])" + ordersWithItems +
			" WHERE total > @n AND status <> N'canceled'",
	} {
		options := judge.Options{Dialect: dialect}
		checkDoubts(t, workspace, warning.ExpectedFanOut, options, doubted{sql, "1200, but 1100"}, doubted{own, "2400, but 1500"})
		checkDoubts(t, workspace, warning.AbsentValue, options, doubted{sql, "'cancelled'"}, doubted{own, "'cancelled'"})
	}
}

func TestDoubtsKeepToTheUsersViewsAndColumns(t *testing.T) {
	t.Parallel()
	workspace := openStore(t)
	view := engine.NewViews{Text: "CREATE VIEW sent AS SELECT * FROM orders WHERE status = 'shipped'"}
	if _, err := workspace.SaveViews(t.Context(), view); err != nil {
		t.Fatal(err)
	}
	tables, err := workspace.Tables(t.Context(), "")
	access := &engine.Access{Tables: lists.Map(tables, func(table engine.Table) engine.Table {
		if table.Name == "orders" {
			return table.Keeping([]string{"order_id", "total"})
		}
		return table
	})}
	ctx := engine.Within(t.Context(), func() (*engine.Access, error) { return access, err })
	for sql, says := range map[string]string{
		"SELECT sum(total)" + ordersWithItems:                        "is 2400, but 1500",
		"SELECT sum(total) FROM sent JOIN items USING (order_id)":    "is 1200, but 1100 with each row of sent",
		"SELECT count(*) + 1 FROM sent WHERE status = 'Cancelled'":   "No row has sent.status = 'Cancelled'.}",
		"SELECT count(*) + 1 FROM orders WHERE status = 'Cancelled'": "[]",
	} {
		comparer := &judge.Comparer{Workspace: workspace}
		doubts, err := comparer.DoubtsOf(ctx, judge.Pair{Expected: sql})
		if err != nil || !strings.Contains(fmt.Sprint(doubts), says) {
			t.Errorf("%s: %v, %v", sql, doubts, err)
		}
	}
}

func TestOnlyTheOneQueryWithoutAUsualConditionLacksIt(t *testing.T) {
	t.Parallel()
	workspace := openStore(t)
	usual := []string{
		"SELECT sum(total) FROM orders WHERE status = 'shipped'",
		"WITH s AS (SELECT * FROM orders x WHERE ('shipped' = x.STATUS AND total > 0)) SELECT count(*) FROM s",
		"SELECT name FROM customers c JOIN orders o ON o.customer_id = c.customer_id AND o.status IN ('shipped')",
	}
	flags := []string{
		"SELECT name FROM customers WHERE is_member",
		"SELECT age FROM customers WHERE is_member = true",
		"SELECT country FROM customers WHERE is_member IS TRUE",
	}
	const forgetful = "SELECT max(total) FROM orders"
	for name, c := range map[string]struct {
		others      []string
		asking      string
		last, lacks string
	}{
		"forgotten":         {usual, "", forgetful, "3 others have orders.status = 'shipped'."},
		"a flag":            {flags, "", "SELECT count(*) FROM customers", "have customers.is_member."},
		"one groups by it":  {append(usual[:3:3], "SELECT status FROM orders GROUP BY 1"), "", forgetful, "3 others"},
		"too few":           {usual[:2], "", forgetful, ""},
		"one query repeats": {[]string{usual[0], strings.ToLower(usual[0]), usual[1]}, "", forgetful, ""},
		"two lack it":       {append(usual[:3:3], "SELECT min(total) FROM orders"), "", forgetful, ""},
		"the others ask":    {usual, "Of shipped orders", forgetful, ""},
		"it groups by it":   {usual, "", "SELECT status, count(*) FROM orders GROUP BY 1", ""},
		"it tests it":       {usual, "", forgetful + " WHERE status <> 'cancelled'", ""},
		"another table":     {usual, "", "SELECT count(*) FROM items", ""},
	} {
		questions := []datasets.Question{{ID: "last", ExpectedSQL: c.last}}
		for i, sql := range c.others {
			questions = append(questions, datasets.Question{ID: fmt.Sprint(i), Question: c.asking, ExpectedSQL: sql})
		}
		found, err := judge.LackingConditions(t.Context(), workspace, questions, judge.Defaults())
		if err != nil || !strings.Contains(found["last"], c.lacks) || len(found) != min(len(c.lacks), 1) {
			t.Errorf("%s: %v, %v", name, found, err)
		}
	}
}

func TestADoubtStandsBesideAVerdictThatIsNotGood(t *testing.T) {
	t.Parallel()
	workspace := openStore(t)
	const expected = "SELECT sum(total)" + ordersWithItems
	for _, c := range []struct {
		expected, actual string
		verdict          judge.Verdict
	}{
		{expected, "SELECT sum(total) FROM orders", judge.Bad},
		{expected, "SELECT nothing FROM orders", judge.Bad},
		{expected + "; SELECT 1, 2", "SELECT sum(total) FROM orders", judge.Bad},
		{expected, expected, judge.Good},
	} {
		g, err := judge.Compare(t.Context(), workspace, judge.Pair{Expected: c.expected, Actual: c.actual})
		if err != nil || g.Verdict != c.verdict || g.Has(warning.ExpectedFanOut) != (c.verdict == judge.Bad) {
			t.Errorf("%s: %s with %v, %v", c.actual, g.Verdict, g.Warnings, err)
		}
	}
}

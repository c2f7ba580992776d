package planner_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/datasets/demo"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/planner"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

var now = time.Date(2026, 2, 10, 9, 0, 0, 0, time.UTC)

const sold = `WITH sold AS (
	SELECT order_id, order_date, store_id, quantity, quantity * unit_price AS amount, p.name AS product, category,
		c.name AS customer, segment, country
	FROM order_lines JOIN orders o ON o.id = order_id JOIN products p ON p.id = product_id JOIN customers c ON c.id = customer_id
	WHERE status = 'completed') `

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shop is the demo's data.
type shop struct {
	t         *testing.T
	workspace *engine.Workspace
}

func newShop(t *testing.T) shop {
	s := shop{t, enginetest.Workspace(t)}
	must(s.workspace.Load(t.Context(), []string{must(demo.Write(t.TempDir())).Data}, engine.LoadOptions{}))
	return s
}

// bikeShop is like the demo's agent, with whatever else a test gives it.
func bikeShop(edit func(*spec.Definition)) spec.Definition {
	d := spec.Definition{
		Tables: []spec.AgentTable{
			{Name: "orders", Columns: []spec.AgentColumn{{Name: "store_id", Description: "NULL for an online order"}}},
		},
		Joins: []spec.Join{{Left: "orders", Right: "calendar", Condition: "orders.order_date = calendar.date"}},
		Expressions: []spec.Expression{
			{Name: "revenue", SQL: "sum(order_lines.quantity * order_lines.unit_price)", Synonyms: []string{"turnover"}},
		},
	}
	edit(&d)
	return d
}

func withRule(d *spec.Definition) {
	d.Instructions = []string{"Revenue and units sold count only completed orders."}
}

func (s shop) planner(d spec.Definition) *planner.Planner {
	tables := must(s.workspace.Tables(s.t.Context(), ""))
	sources := spec.Sources{Catalog: tables[0].Catalog, Access: engine.Access{Tables: tables}}
	model := must(plan.Learn(s.t.Context(), s.workspace, sources.Data(d)))
	return planner.New(model, d, func(c *plan.Column) []string { return c.Values })
}

// rows returns a query's rows in a form that neither their order nor rounding changes.
func (s shop) rows(sql, dialect string) []string {
	table, err := s.workspace.Query(s.t.Context(), engine.Query{SQL: sql, Dialect: dialect})
	assert.NilError(s.t, err, sql)
	return slices.Sorted(slices.Values(lists.Map(table.Rows, func(row []result.Cell) string {
		return strings.Join(lists.Map(row, func(c result.Cell) string {
			if number, err := strconv.ParseFloat(c.Text, 64); err == nil {
				return fmt.Sprintf("%.5g", number)
			}
			return c.Text
		}), " ")
	})))
}

func wordsOf(p *planner.Planner, question string) string {
	readings := p.Read(planner.Question{Text: question, Now: now})
	return strings.Join(lists.Map(readings, func(r planner.Reading) string { return r.Plan.Words() }), " | ")
}

func TestQuestionsGetTheirRowsInEveryDialect(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	cases := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/questions.txt")))), "\n\n")[1:]
	for _, dialect := range engine.Dialects() {
		p := s.planner(bikeShop(func(d *spec.Definition) { withRule(d); d.Dialect = dialect.Name }))
		q := planner.Question{Now: now}
		for _, c := range cases {
			lines := strings.Split(c, "\n")
			q.Text, q.IsLater = strings.CutPrefix(lines[0], "> ")
			readings := p.Read(q)
			if len(readings) != 1 || readings[0].Plan.Words() != lines[1] {
				t.Errorf("%s\ngave %s\nwant %s", lines[0], wordsOf(p, q.Text), lines[1])
				continue
			}
			q.Last = &readings[0]
			got, want := s.rows(q.Last.SQL, dialect.Name), s.rows(sold+lines[2], "")
			assert.Check(t, len(want) > 0 && slices.Equal(got, want), "%s\ngave %v\nwant %v", q.Last.SQL, got, want)
		}
	}
}

func TestAQuestionThatSaysMoreThanAPlanHasNone(t *testing.T) {
	t.Parallel()
	p := newShop(t).planner(bikeShop(func(d *spec.Definition) {
		d.Expressions = append(d.Expressions, spec.Expression{Name: "unit price", SQL: "products.list_price * 2"})
	}))
	for _, question := range []string{
		"Profit by region", "Revenue from repeat customers", "What was the median order value?", "Revenue by colour",
		"How many paid orders are there?", "How many orders were paid?", "Revenue growth by year", "Revenue breakdown",
		"Which customers bought Bikes and Parts?", "How many customers bought Bikes and Parts?", "Who is the best customer?",
		"Orders from the West or from dealers", "Total shipping fee by category", "Average unit price", "Revenue in week 5",
		"Revenue in March 2025 to January 2025", "Wat was de omzet per regio?", "", "2024", "Revenue times 2",
		"Which segments have at least 4 pets?", "Is revenue up?",
		"I'm visiting the West and need revenue", "Which customers bought only Bikes?",
		"Number of customers and total shipping fee by country",
	} {
		assert.Check(t, wordsOf(p, question) == "", "%s: %s", question, wordsOf(p, question))
	}
}

func TestTheAgentsContextSteersThePlan(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	told := func(instruction string) func(*spec.Definition) {
		return func(d *spec.Definition) { d.Instructions = []string{instruction} }
	}
	shown := func(question, sql string) func(*spec.Definition) {
		return func(d *spec.Definition) { d.Examples = []spec.Example{{Question: question, SQL: sql}} }
	}
	withFilter := func(d *spec.Definition) { d.Expressions[0].Filter = "orders.status = 'completed'" }
	const revenue = "SELECT sum(quantity * unit_price) FROM order_lines JOIN orders ON id = order_id "
	for _, c := range []struct {
		edit           func(*spec.Definition)
		question, want string
	}{
		{told("Be brief. Amounts are in US dollars."), "Revenue", "revenue"},
		{withRule, "Revenue by status", "revenue, by order status"},
		{withRule, "Number of orders", "number of orders"},
		{told("When you work out turnover, leave out cancelled and returned orders."), "Revenue",
			"revenue, where order status is not cancelled and order status is not returned"},
		{told("Never count cancelled orders."), "Orders by country",
			"number of orders, by customer country, where status is not cancelled"},
		{told("Never count cancelled orders."), "How many customers?", "number of customers"},
		{told("In the West, revenue counts only completed orders."), "Revenue", ""},
		{told("Net revenue leaves out returned orders."), "Revenue", ""},
		{told("When calculating revenue, use only completed orders" + strings.Repeat(" as agreed", 40)), "Revenue",
			"revenue, where order status is completed"},
		{told("Revenue is quantity times unit price on completed orders."), "Revenue and total quantity",
			"revenue where order status is completed and total quantity"},
		{told("Revenue includes returned orders."), "Revenue", "revenue"},
		{told("Date revenue by the shipped date."), "Revenue in 2024", "revenue, with order shipped date in 2024"},
		{told("By region we mean the country."), "Revenue by region", ""},
		{told("Revenue is net of the shipping fee."), "Revenue", ""},
		{told("Revenue is net of the shipping fee."), "How many orders?", "number of orders"},
		{shown("What is our revenue?", revenue+"WHERE status = 'completed'"), "Revenue in 2024",
			"revenue, where order status is completed, in 2024"},
		{shown("Revenue of returned orders", revenue+"WHERE status = 'returned'"), "Revenue", "revenue"},
		{shown("Revenue of lost orders", revenue+"WHERE status = 'returned'"), "Revenue", "revenue"},
		{shown("What is our revenue?", revenue+"WHERE shipping_fee > 0"), "Revenue in 2024", ""},
		{shown("How many orders?", "SELECT count(DISTINCT customer_id) FROM orders"), "How many orders in 2024?", ""},
		{shown("How many orders?", "SELECT count(DISTINCT customer_id) FROM orders"), "Orders by status",
			"number of orders, by status"},
		{withFilter, "Revenue in 2024", "revenue, where orders.status = 'completed', in 2024"},
		{withFilter, "Revenue of returned orders", ""},
		{func(d *spec.Definition) {
			d.Expressions = append(d.Expressions, spec.Expression{Name: "turnover", SQL: "orders.shipping_fee > 0"})
		}, "Turnover in 2024", "revenue, where turnover, in 2024"},
		{func(d *spec.Definition) {
			d.Expressions = append(d.Expressions, spec.Expression{Name: "revenues", SQL: "shipping_fee > 0"})
		}, "How many orders did we take?", "number of orders"},
	} {
		d := bikeShop(c.edit)
		got := wordsOf(s.planner(d), c.question)
		assert.Check(t, got == c.want, "%+v\n%s: %s", d, c.question, got)
	}

	both := s.planner(bikeShop(withFilter)).Read(planner.Question{Text: "Revenue and total quantity"})[0]
	want := s.rows(sold+"SELECT (SELECT sum(amount) FROM sold), sum(quantity) FROM order_lines", "")
	assert.DeepEqual(t, s.rows(both.SQL, ""), want)
}

func TestAFiscalYearComesFromAnInstruction(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	orders := lists.Filter(must(s.workspace.Tables(t.Context(), "")), func(t engine.Table) bool { return t.Name == "orders" })
	model := must(plan.Learn(t.Context(), s.workspace, plan.Data{Catalog: orders[0].Catalog, Tables: orders}))
	for instruction, first := range map[string]string{
		"Fiscal 2025 runs from February 2025 to January 2026.":                 "2024-02-01",
		"FY25 began on 1 July 2024.":                                           "2023-07-01",
		"Our financial year ends on 30 September.":                             "2023-10-01",
		"The fiscal year starts in April, and is named for the year it starts": "2024-04-01",
		"The fiscal year starts in April.":                                     "",
	} {
		p := planner.New(model, spec.Definition{Instructions: []string{instruction}}, func(*plan.Column) []string { return nil })
		readings := p.Read(planner.Question{Text: "Orders in fiscal 2024 by fiscal year"})
		if first == "" {
			assert.Assert(t, readings == nil)
			continue
		}
		const inYear = "SELECT 2024, count(*) FROM orders " +
			"WHERE order_date >= '%s' AND order_date < DATE '%[1]s' + INTERVAL 1 YEAR"
		assert.DeepEqual(t, s.rows(readings[0].SQL, ""), s.rows(fmt.Sprintf(inYear, first), ""))
	}
}

func TestTheModelChoosesOnlyAmongReadings(t *testing.T) {
	t.Parallel()
	p := newShop(t).planner(bikeShop(func(*spec.Definition) {}))
	choiceFor := func(question string) *planner.Choice {
		return planner.ChoiceOf(p.Read(planner.Question{Text: question}))
	}
	assert.Assert(t, choiceFor("Revenue by region") == nil)

	best := choiceFor("Which category sells best?")
	request := best.Request("Which category sells best?", nil)
	assert.Assert(t, json.Valid(request.Schema))
	assert.Assert(t, strings.Contains(string(request.Schema), `"show":{"enum":["total quantity","revenue"]}`))
	chosen, has := best.Chosen(map[string]string{"show": "revenue"})
	assert.Assert(t, has && strings.HasPrefix(chosen.Plan.Words(), "revenue, by product category"))
	_, has = best.Chosen(map[string]string{"show": "profit"})
	assert.Assert(t, !has)

	china := choiceFor("How many customers are in China?")
	other := china.Request("How many customers are in China?", nil)
	assert.Assert(t, !strings.Contains(other.User+string(other.Schema), "CA"))
	assert.DeepEqual(t, []any{other.System, other.Earlier}, []any{request.System, request.Earlier}) // so the server keeps them
	_, has = china.Chosen(map[string]string{"code": "CN"})
	assert.Assert(t, !has)
}

func TestAnyWordsGiveAQueryThatRunsOrNone(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	p := s.planner(bikeShop(withRule))
	pieces := strings.Split("how many|how much|total|average|highest|fewest|top|3|by|per|which|and|or|not|no|"+
		"revenue|units|orders|order|customers|product|stores|list price|shipping fee|region|name|shipped|order date|online|"+
		"West|Bikes|returned|Canada|in 2024|last month|the year before|fiscal|quarter|monthly|share of|above 10|between|sold|"+
		"earned|compare|change|sorted by|descending|different|most common|of|the|?|breakdown|cheapest|only|also|since", "|")
	random := rand.New(rand.NewPCG(1, 2))
	q := planner.Question{Now: now}
	tried := map[string]bool{}
	for len(tried) < 400 {
		q.Text = strings.Join(lists.Times(1+random.IntN(7), func(int) string { return pieces[random.IntN(len(pieces))] }), " ")
		q.IsReport, q.IsLater = random.IntN(4) == 0, random.IntN(4) == 0
		for _, r := range p.Read(q) {
			q.Last = &r
			for _, one := range lists.Filter(append(p.Around(r, now), r), func(r planner.Reading) bool { return !tried[r.SQL] }) {
				tried[one.SQL] = true
				table, err := s.workspace.Query(t.Context(), engine.Query{SQL: one.SQL})
				if assert.Check(t, err, "%s\n%s", q.Text, one.SQL) && len(table.Rows) > 0 {
					assert.Check(t, one.Tell(spec.Shown(table)) != nil)
				}
			}
		}
	}
}

package view_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/view"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

var tables = map[string]string{
	"orders.csv": "id,customer_id,status,amount\n1,1,open,10\n2,1,paid,20\n3,2,paid,40\n" +
		"4,3,paid,80\n5,9,open,160\n6,2,void,320\n",
	"customers.csv": "id,city\n1,Oslo\n2,Bern\n3,Oslo\n",
}

const sales = `
source: orders
filter: status <> 'void'
joins:
  - {name: customer, source: customers, on: source.customer_id = customer.id}
dimensions:
  - {name: state, expr: upper(status), comment: How far it is., synonyms: [stage]}
  - {name: city, expr: customer.city}
measures:
  - {name: revenue, expr: SUM(amount)}
  - {name: orders, expr: COUNT(*)}
  - {name: mean, expr: MEASURE(revenue) / MEASURE(orders)}
  - {name: sound, expr: MAX(soundex(status))}
`

// fixture is a session on the tables, in which no view is saved.
type fixture struct {
	*testing.T
	session *engine.Session
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	return fixture{t, enginetest.Session(t, tables)}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func expectFault(t *testing.T, subject string, err error, code fault.Code, words string) {
	t.Helper()
	if fault.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Errorf("%s: got %s %v, want %s with %q", subject, fault.CodeOf(err), err, code, words)
	}
}

func (f fixture) prepare(ctx context.Context, sql, dialect string) (*engine.Statement, error) {
	statement, err := f.session.Prepare(ctx, sql, dialect)
	if err != nil {
		return nil, err
	}
	return statement, f.session.Scope().Pin(statement.Tree)
}

// tryCompile calls the view v.
func (f fixture) tryCompile(text, dialect string) (*view.Compiled, error) {
	f.Helper()
	definitions, err := view.Parse(sqltext.DuckDB, text)
	f.must(err)
	return view.Compile(f.Context(), f.prepare, "v", definitions[0], dialect)
}

func (f fixture) compile(text, dialect string) *view.Compiled {
	f.Helper()
	compiled, err := f.tryCompile(text, dialect)
	f.must(err)
	return compiled
}

// query puts a view wherever some SQL reads v, and returns the rows as in "a 1; b 2".
func (f fixture) query(v *view.Compiled, sql string) (string, error) {
	f.Helper()
	tree, err := f.session.Parse(f.Context(), sql)
	f.must(err)
	var uses []view.Use
	for _, table := range tree.Find(func(n sqltree.Node) bool { return n.TableName() == "v" }) {
		uses = append(uses, view.Use{Table: table, View: v})
	}
	if err := view.Expand(tree, uses); err != nil {
		return "", err
	}
	expanded, err := f.session.Print(f.Context(), tree)
	f.must(err)
	if _, err := f.session.DescribeTrusted(f.Context(), expanded); err != nil {
		return "", err
	}
	rows, err := f.session.Trusted(f.Context(), "SELECT concat_ws(' ', *COLUMNS(*)) FROM ("+expanded+")")
	var lines []string
	for _, row := range rows {
		lines = append(lines, row[0].Text)
	}
	return strings.Join(lines, "; "), err
}

func (f fixture) expectRows(v *view.Compiled, cases map[string]string) {
	f.Helper()
	for sql, want := range cases {
		if got, err := f.query(v, sql); got != want || err != nil {
			f.Errorf("%s gave %q, %v; want %q", sql, got, err, want)
		}
	}
}

func TestAPlainViewKeepsItsDialectAndItsTables(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	v := f.compile("CREATE VIEW v (n COMMENT 'Its id') AS SELECT TOP 2 id, amount / 3 AS third FROM orders ORDER BY id", "tsql")
	if got := fmt.Sprint(v.Columns, v.Comments, v.Measures == nil); got != "[{n BIGINT} {third BIGINT}] map[n:Its id] true" {
		t.Errorf("it is %s", got)
	}
	f.expectRows(v, map[string]string{
		"SELECT n, v.third FROM v":                                     "1 3; 2 6",
		"SELECT k, third FROM v AS renamed(k) WHERE k = 2":             "2 6",
		"SELECT a.n, b.n FROM v a JOIN v b ON a.n < b.n":               "1 2",
		"WITH orders AS (SELECT 7 AS id, 7 AS amount) FROM v":          "1 3; 2 6",
		"SELECT count(*) FROM v TABLESAMPLE reservoir(1 ROWS)":         "1",
		"SELECT city FROM customers WHERE id = (FROM v SELECT max(n))": "Bern",
	})
}

func TestAViewThatCannotWorkDoesNotCompile(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const counted = "\nmeasures: [{name: n, expr: COUNT(*)}]"
	for _, test := range []struct {
		text  string
		code  fault.Code
		words string
	}{
		{"CREATE VIEW v (a, b) AS SELECT 1", fault.Query, "it names 2 columns, but its query gives 1"},
		{"CREATE VIEW v (STATUS) AS SELECT id, status FROM orders", fault.Query, "two columns named status"},
		{"CREATE VIEW v AS FROM nowhere", fault.Query, "there is no table nowhere"},
		{"source: orders", fault.Query, "no dimensions and no measures"},
		{"source: orders\nrows: 5" + counted, fault.Unsupported, `its key "rows"`},
		{"source: orders\njoins: [{name: c, source: customers}]" + counted, fault.Query, "either on or using"},
		{"source: orders\njoins: [{name: c, source: customers, using: [city]}]" + counted, fault.Query, "city on both sides"},
	} {
		_, err := f.tryCompile(test.text, "")
		expectFault(t, test.text, err, test.code, test.words)
	}
}

func TestAMetricViewListsItsFieldsAndLeavesOutThoseThatFail(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	v := f.compile(sales, "")
	columns, whole := v.WholeQuery("v")
	if !slices.Equal(columns, []string{"state", "city", "revenue", "orders", "mean"}) {
		t.Errorf("the columns that work are %q", columns)
	}
	if !slices.Equal(v.Measures, []string{"revenue", "orders", "mean", "sound"}) || len(v.LeftOut) != 1 {
		t.Fatalf("the measures are %q, less %v", v.Measures, v.LeftOut)
	}
	expectFault(t, v.LeftOut[0].Name, v.LeftOut[0].Err, fault.Unsupported, "soundex")
	if got := v.Comments["state"]; got != "How far it is. Also called stage." {
		t.Errorf("state is described as %q", got)
	}
	f.expectRows(v, map[string]string{
		whole + " ORDER BY 3": "OPEN Oslo 10 1 10.0; PAID Bern 40 1 40.0; PAID Oslo 100 2 50.0; OPEN 160 1 160.0",
		// No alias of the query can capture a column of a measure.
		"SELECT 1 AS amount, MEASURE(Revenue) FROM v AS orders": "1 310",
	})
}

func TestAMeasureIsItsAggregateUnderAnyGroupsAndFilter(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	v := f.compile(sales, "")
	const source = `(SELECT upper(status) AS state, city, amount
		FROM orders LEFT JOIN customers c ON customer_id = c.id WHERE status <> 'void')`
	spellOut := strings.NewReplacer("MEASURE(revenue)", "sum(amount)", "MEASURE(orders)", "count(*)",
		"MEASURE(mean)", "avg(amount)", "FROM v", "FROM "+source)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	measure := func() string { return "MEASURE(" + pick("revenue", "orders", "mean") + ")" }
	for range 40 {
		sql := fmt.Sprintf("SELECT %s%s + %s FROM v WHERE %s GROUP BY ALL HAVING %s > %s ORDER BY ALL",
			pick("", "state, ", "city, ", "city, state, ", "length(city), "), measure(), pick("0", measure()),
			pick("true", "state = 'PAID'", "city IS NULL", "city <> 'Bern'"), measure(), pick("0", "1", "30"))
		want, err := f.query(nil, spellOut.Replace(sql))
		f.must(err)
		f.expectRows(v, map[string]string{sql: want})
	}
}

func TestAQueryCannotReachPastAMetricViewsFields(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	v := f.compile(sales, "")
	for _, test := range []struct {
		sql   string
		code  fault.Code
		words string
	}{
		{"SELECT * FROM v", fault.Unsupported, "with *"},
		{"SELECT v FROM v", fault.Unsupported, "a whole row"},
		{"SELECT v.to_json() FROM v", fault.Unsupported, "a whole row"},
		{"SELECT #3 FROM v", fault.Unsupported, "by its position"},
		{"SELECT a FROM v AS x(a, b, c)", fault.Unsupported, "its columns renamed"},
		{"SELECT state FROM v, customers", fault.Unsupported, "joined to another table"},
		{"SELECT MEASURE(revenue) OVER () FROM v", fault.Unsupported, "DISTINCT, FILTER or OVER"},
		{"SELECT MEASURE(sound) FROM v", fault.Unsupported, "sound of metric view v does not work here"},
		{"SELECT MEASURE(amount) FROM orders", fault.Unsupported, "whose FROM is one metric view"},
		{`SELECT (SELECT "_source.amount") FROM v`, fault.Query, "has no column _source.amount"},
		{"SELECT amount FROM v", fault.Query, `"amount" not found`},
		{"SELECT revenue FROM v", fault.Query, "write it inside MEASURE()"},
		{"SELECT MEASURE(state) FROM v", fault.Query, "one measure of v: revenue, orders, mean, sound"},
	} {
		_, err := f.query(v, test.sql)
		expectFault(t, test.sql, err, test.code, test.words)
	}
}

func TestShowingHidesFieldsAndWhyOthersFail(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	v := f.compile(sales, "")
	shown := v.Showing([]string{"state", "mean", "sound"})
	f.expectRows(shown, map[string]string{"SELECT state, MEASURE(mean) FROM v WHERE state = 'OPEN' GROUP BY 1": "OPEN 85.0"})
	_, err := f.query(shown, "SELECT city FROM v")
	expectFault(t, "a hidden dimension", err, fault.Query, "has no column city")
	_, err = f.query(shown, "SELECT MEASURE(revenue) FROM v")
	expectFault(t, "a hidden measure", err, fault.Query, "one measure of v: mean, sound")
	_, err = f.query(shown, "SELECT MEASURE(sound) FROM v")
	expectFault(t, "a measure that fails", err, fault.Unsupported, "does not work here: "+view.ErrAskAnAdmin.Error())
	f.expectRows(v, map[string]string{"SELECT MEASURE(revenue) FROM v WHERE city = 'Bern'": "40"})
}

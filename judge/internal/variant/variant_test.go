package variant_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/variant"
)

// shop returns tables of random sizes. Each order has a customer, and each city one country. No amount is over 400.
func shop(seed uint64) map[string]string {
	random := rand.New(rand.NewPCG(seed, 0))
	customers := "id,name,city,country\n"
	count := 8 + random.IntN(80)
	for id := 1; id <= count; id++ {
		customers += fmt.Sprintf("%d,Name %[1]d,%s\n", id, []string{"Oslo,Norway", "Bern,Switzerland", "Rome,Italy"}[id%3])
	}
	orders := "id,customer_id,amount,placed,note\n"
	for id := range 100 + random.IntN(200) {
		note := []string{"", "gift", "late"}[id%3]
		customer, amount, day := 1+random.IntN(count), random.IntN(400), 1+random.IntN(28)
		orders += fmt.Sprintf("%d,%d,%d,2025-03-%02d,%s\n", 1000+id, customer, amount, day, note)
	}
	return map[string]string{"customers.csv": customers, "orders.csv": orders}
}

// everything names every column, so that all of them vary.
const everything = `SELECT o.id, name, city, country, note FROM orders o JOIN customers c ON customer_id = c.id
	WHERE amount > 500 AND placed >= '2025-06-01'`

// fixture is a session on some tables.
type fixture struct {
	*testing.T
	session *engine.Session
	analysis.Analyzer
}

func newFixture(t *testing.T, files map[string]string) fixture {
	t.Helper()
	session := enginetest.Session(t, files)
	return fixture{t, session, analysis.In(session)}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) prepare(sql string) *engine.Statement {
	f.Helper()
	statement, err := f.session.Prepare(f.Context(), sql, "")
	f.must(err)
	return statement
}

func (f fixture) plan(sql string, plausible bool) *variant.Plan {
	f.Helper()
	statement := f.prepare(sql)
	conditions, err := f.Conditions(f.Context(), statement)
	f.must(err)
	plan, err := variant.NewPlan(f.Context(), f.session, f.Inputs(statement), conditions, nil, plausible)
	f.must(err)
	plan.Aim(conditions)
	return plan
}

// finds returns those of some queries that have a row on some data.
func (f fixture) finds(model *variant.Model, data variant.Data, queries ...string) (found []string) {
	f.Helper()
	if data == nil {
		f.Fatal("there is no variant")
	}
	f.must(model.Load(f.Context(), data, nil))
	tests := make([]string, len(queries))
	for i, query := range queries {
		tests[i] = "EXISTS (" + query + ")"
	}
	statement, err := f.OnSubstitutes(f.Context(), f.prepare("SELECT "+strings.Join(tests, ", ")))
	f.must(err)
	rows, err := f.session.Trusted(f.Context(), statement.SQL)
	f.must(err)
	for i, cell := range rows[0] {
		if cell.Text == "true" {
			found = append(found, queries[i])
		}
	}
	return found
}

// expectSomewhere checks that each query has a row on one of the first variants.
func (f fixture) expectSomewhere(model *variant.Model, vary func(int) variant.Data, seeds int, queries ...string) {
	f.Helper()
	for seed := 0; seed < seeds && len(queries) > 0; seed++ {
		found := f.finds(model, vary(seed), queries...)
		queries = slices.DeleteFunc(queries, func(query string) bool { return slices.Contains(found, query) })
	}
	if len(queries) > 0 {
		f.Errorf("no variant has a row for %q", queries)
	}
}

const (
	orphan     = "FROM orders ANTI JOIN customers c ON customer_id = c.id"
	repeatedID = "SELECT id FROM customers GROUP BY id HAVING count(*) > 1"
)

// breaches find what no variant may have.
var breaches = []string{
	orphan, repeatedID,
	"SELECT id FROM orders GROUP BY id HAVING count(*) > 1",
	"FROM orders WHERE id IS NULL OR amount IS NULL OR placed IS NULL",
	"SELECT count(*) AS n FROM orders HAVING n = 0",
}

func TestEveryVariantKeepsTheRulesOfItsData(t *testing.T) {
	t.Parallel()
	// Only a plausible plan keeps these, as small data may keep them by chance.
	chance := []string{
		"SELECT name FROM customers GROUP BY name HAVING count(*) > 1",
		"SELECT city FROM customers GROUP BY city HAVING count(DISTINCT country) > 1",
	}
	for world := range uint64(3) {
		f := newFixture(t, shop(world))
		model, plan := f.plan(everything, true), f.plan(everything, false)
		_, err := model.LearnRules(t.Context(), nil)
		f.must(err)
		for seed := range 12 {
			if found := f.finds(model.Model, model.Variant(seed), slices.Concat(breaches, chance)...); found != nil {
				t.Errorf("shop %d, variant %d has rows for %q", world, seed, found)
			}
			if found := f.finds(plan.Model, plan.Variant(seed), breaches...); found != nil {
				t.Errorf("shop %d, planned variant %d has rows for %q", world, seed, found)
			}
		}
	}
}

func TestASeedDecidesTheData(t *testing.T) {
	t.Parallel()
	one, other := newFixture(t, shop(1)), newFixture(t, shop(1))
	for name, pair := range map[string][2]func(int) variant.Data{
		"model": {one.plan(everything, true).Variant, other.plan(everything, true).Variant},
		"plan":  {one.plan(everything, false).Variant, other.plan(everything, false).Variant},
	} {
		for seed := range 20 {
			next := pair[0](seed + 1) // which must leave no trace
			data := pair[0](seed)
			if !reflect.DeepEqual(data, pair[1](seed)) || reflect.DeepEqual(data, next) {
				t.Errorf("the %s's variant %d differs between workspaces, or is the same as the next", name, seed)
			}
		}
	}
}

func TestVariantsHaveTheValuesAtAndBesideAConstant(t *testing.T) {
	t.Parallel()
	f := newFixture(t, shop(1))
	model := f.plan(everything, true)
	f.expectSomewhere(model.Model, model.Variant, model.Probes(),
		"FROM orders WHERE amount = 499", "FROM orders WHERE amount = 500", "FROM orders WHERE amount = 501",
		"FROM orders WHERE placed = '2025-05-31'", "FROM orders WHERE placed = '2025-06-01'")
	if rows, err := f.session.Trusted(t.Context(), "FROM orders WHERE amount >= 400"); len(rows) > 0 || err != nil {
		t.Errorf("the loaded table now has %v, %v", rows, err)
	}
}

func TestAPlanGivesRowsToAQueryThatFindsNone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, shop(1))
	for _, sql := range []string{
		everything,
		"SELECT id FROM orders WHERE amount * 2 = 9000",
		"SELECT id FROM orders WHERE month(placed) = 11",
		"SELECT id FROM customers WHERE city LIKE '%burg' AND length(name) > 30",
		"SELECT customer_id FROM orders GROUP BY 1 HAVING count(*) > 150",
	} {
		plan := f.plan(sql, false)
		f.expectSomewhere(plan.Model, plan.Variant, plan.Probes(), sql)
	}
}

func TestAPlanWithoutRulesHasWhatTheyForbid(t *testing.T) {
	t.Parallel()
	f := newFixture(t, shop(1))
	for _, sql := range []string{orphan, repeatedID, "SELECT id FROM orders WHERE amount IS NULL"} {
		plan := f.plan(sql, false)
		plan.DropRules()
		f.expectSomewhere(plan.Model, plan.Variant, plan.Probes(), sql)
	}
}

func TestShrinkLeavesOnlyTheRowsThatShowTheDifference(t *testing.T) {
	t.Parallel()
	f := newFixture(t, shop(1))
	const sql = "SELECT amount FROM orders JOIN customers c ON customer_id = c.id WHERE amount = 500"
	model := f.plan(sql, true)
	asked := 0
	shows := func(data variant.Data) (bool, error) {
		asked++
		return f.finds(model.Model, data, "FROM orders WHERE amount = 500") != nil, nil
	}
	data, err := model.Shrink(model.Variant(1), 100, shows)
	f.must(err)
	f.must(model.Load(t.Context(), data, nil))
	shown := map[string]string{}
	for i := range data {
		name, table, err := model.Show(t.Context(), i)
		f.must(err)
		shown[name] = fmt.Sprint(len(table.Rows), table.Columns)
	}
	want := map[string]string{"customers": "1 [{id BIGINT}]", "orders": "1 [{id BIGINT} {customer_id BIGINT} {amount BIGINT}]"}
	if !reflect.DeepEqual(shown, want) || !slices.Equal(f.finds(model.Model, data, sql, orphan), []string{sql}) {
		t.Errorf("it shows %v of %v", shown, data)
	}
	asked = 0
	if _, err := model.Shrink(model.Variant(1), 2, shows); asked != 2 || err != nil {
		t.Errorf("allowed two tries, it made %d: %v", asked, err)
	}
}

func TestLongRowsAreUnfit(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{"notes.csv": "id,body\n" + strings.Repeat("1,"+strings.Repeat("x", 1<<20)+"\n", 5)})
	_, err := variant.NewPlan(t.Context(), f.session, f.Inputs(f.prepare("SELECT body FROM notes")), nil, nil, true)
	if !errors.Is(err, variant.ErrUnfit) {
		t.Errorf("got %v", err)
	}
}

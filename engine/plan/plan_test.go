package plan_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/internal/postgres/postgrestest"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

// shop is valid in SQLite and in PostgreSQL.
const shop = `
	CREATE TABLE customers (id INTEGER, name TEXT, "Group" TEXT, zip_code INTEGER, is_active BOOLEAN);
	INSERT INTO customers VALUES (1, 'Ann', 'O''Neil\é', 1011, TRUE), (2, 'Bo', 'O''Neil\é', 2022, FALSE),
		(3, 'Cy', 'plain', 3033, TRUE), (4, 'Di', NULL, 4044, TRUE);
	CREATE TABLE "order" (id INTEGER, customer_id INTEGER, store_id INTEGER, placed_at TIMESTAMP, fee INTEGER);
	INSERT INTO "order" VALUES (1, 1, 7, '2024-01-31 23:30:00', 10), (2, 1, 8, '2024-02-01 00:00:00', 5),
		(3, 2, 9, '2024-01-01 00:00:00', 2), (4, NULL, 9, '2023-12-31 12:00:00', NULL);
	CREATE TABLE order_lines (order_id INTEGER, quantity INTEGER, unit_price REAL, tax REAL, latitude REAL);
	INSERT INTO order_lines VALUES (1, 1, 2.5, 0.1, 52.1), (1, 2, 3.5, 0.2, 52.2), (3, 4, 1.5, 0.1, 52.3), (3, 2, 2, 0.1, 52.4);
	CREATE TABLE stores (id INTEGER, name TEXT);
	INSERT INTO stores VALUES (1, 'North'), (2, 'South');`

func loadShop(t *testing.T) (*engine.Workspace, *sql.DB) {
	path := filepath.Join(t.TempDir(), "shop.sqlite")
	db, err := sql.Open("sqlite3", path)
	assert.NilError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(shop)
	assert.NilError(t, err)
	workspace := enginetest.Workspace(t)
	_, err = workspace.Load(t.Context(), []string{path}, engine.LoadOptions{})
	assert.NilError(t, err)
	return workspace, db
}

func learn(t *testing.T, workspace *engine.Workspace, data plan.Data) *plan.Model {
	tables, err := workspace.Tables(t.Context(), "")
	assert.NilError(t, err)
	data.Tables, data.Catalog = tables, tables[0].Catalog
	model, err := plan.Learn(t.Context(), workspace, data)
	assert.NilError(t, err)
	return model
}

func column(m *plan.Model, table, name string) *plan.Column {
	found := lists.Find(m.Tables, func(t *plan.Table) bool { return t.Source.Name == table })
	return lists.Find(found.Columns, func(c *plan.Column) bool { return c.Name == name })
}

func joinsOf(m *plan.Model) []string {
	return lists.Map(m.Joins, func(j *plan.Join) string { return j.From.Noun + " → " + j.Noun })
}

type example struct {
	plan.Plan
	want string // its rows, sorted
}

func examples(m *plan.Model) map[string]example {
	fee, quantity, placed := column(m, "order", "fee"), column(m, "order_lines", "quantity"), column(m, "order", "placed_at")
	orders, customers := fee.Table, column(m, "customers", "id").Table
	buyer, lines := orders.Parents[0], orders.Children[0]
	own := func(name string) plan.Field { return plan.Field{Column: column(m, "customers", name)} }
	name := plan.Dimension{Field: plan.Field{Path: plan.Path{buyer}, Column: own("name").Column}}
	group := plan.Dimension{Field: plan.Field{Path: plan.Path{buyer}, Column: own("Group").Column}}
	isActive := plan.Filter{Field: own("is_active"), Op: plan.Equal, Value: own("is_active").Column.Yes()}
	first := time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
	january := []plan.Filter{
		{Field: plan.Field{Column: placed}, Op: plan.Within, Period: plan.Period{First: first, Last: first.AddDate(0, 0, 30)}},
	}
	count, fees := []plan.Measure{{Func: plan.Count}}, []plan.Measure{{Func: plan.Sum, Column: fee}}
	where := func(f plan.Filter) []plan.Filter { return []plan.Filter{f} }
	by := func(d ...plan.Dimension) []plan.Dimension { return d }
	part := func(part plan.Part) plan.Dimension {
		return plan.Dimension{Field: plan.Field{Column: placed}, Part: part}
	}
	fiscal := func(part plan.Part) plan.Dimension {
		return plan.Dimension{Field: plan.Field{Column: placed}, Part: part, Fiscal: plan.Fiscal{Late: 1, Ahead: 1}}
	}
	return map[string]example{
		"a period has its last evening": {plan.Plan{From: orders, Measures: fees, Where: january}, "12"},
		"a row with no parent stays":    {plan.Plan{From: orders, By: by(name), Measures: count}, "Ann 2; Bo 1; NULL 1"},
		"children do not repeat a row": {
			plan.Plan{From: orders, Measures: fees, Where: where(plan.Filter{Op: plan.Some, Below: lines})}, "12"},
		"two levels": {plan.Plan{
			From: orders, Measures: append(fees, plan.Measure{Func: plan.Sum, Column: quantity, Below: lines}),
		}, "17 9"},
		"empty groups stay": {plan.Plan{
			From: customers, By: by(plan.Dimension{Field: own("name")}),
			Measures: []plan.Measure{{Func: plan.Count, Below: buyer, Where: january}},
		}, "Ann 1; Bo 1; Cy 0; Di 0"},
		"an average of counts is a fraction": {
			plan.Plan{From: customers, Measures: []plan.Measure{{Func: plan.Count, Below: buyer, Mean: true}}}, "0.75"},
		"an awkward value, and NULL": {plan.Plan{
			From: customers, Measures: count,
			Where: where(plan.Filter{Field: own("Group"), Op: plan.OtherThan, Value: `O'Neil\é`}),
		}, "2"},
		"a share of a flag": {plan.Plan{From: customers, Measures: []plan.Measure{
			{Func: plan.Share, Of: &count[0], Where: where(isActive)},
		}}, "75"},
		"NULL is not ranked": {plan.Plan{From: orders, By: by(name), Measures: fees, Rank: &plan.Rank{Top: 1}}, "Ann 15"},
		"the best of each": {plan.Plan{
			From: orders, By: by(group, name), Measures: fees, Rank: &plan.Rank{Top: 1, Within: 1},
		}, `O'Neil\é Ann 15`},
		"the days that months and weeks begin on": {plan.Plan{
			From: orders, By: by(part(plan.Month), part(plan.Week), part(plan.Day)), Measures: count, Where: january,
		}, "2024-01-01 2024-01-01 2024-01-01 1; 2024-01-01 2024-01-29 2024-01-31 1"},
		"a fiscal year that is named for its end": {plan.Plan{
			From: orders, By: by(fiscal(plan.YearNumber), fiscal(plan.QuarterNumber)), Measures: count,
		}, "2024 4 3; 2025 1 1"},
		"growth of whole numbers": {plan.Plan{From: orders, Measures: []plan.Measure{
			{Func: plan.Growth, Of: &count[0], Base: &plan.Measure{Func: plan.Count, Where: january}},
			{Func: plan.Per, Of: &fees[0], Base: &count[0]},
		}}, "100 4.25"},
		"months": {plan.Plan{
			From: orders, By: by(plan.Dimension{Field: plan.Field{Column: placed}, Part: plan.MonthNumber}), Measures: count,
		}, "1 2; 12 1; 2 1"},
	}
}

func spell(rows [][]result.Cell) string {
	lines := lists.Map(rows, func(row []result.Cell) string {
		return strings.Join(lists.Map(row, func(c result.Cell) string {
			if number, err := strconv.ParseFloat(c.Text, 64); err == nil {
				return fmt.Sprint(number)
			} else if c.Null {
				return "NULL"
			}
			return c.Text
		}), " ")
	})
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestPlansGiveTheSameRowsInEveryDialect(t *testing.T) {
	workspace, _ := loadShop(t)
	for _, dialect := range engine.Dialects() {
		model := learn(t, workspace, plan.Data{Dialect: dialect.Name})
		for name, e := range examples(model) {
			table, err := workspace.Query(t.Context(), engine.Query{SQL: model.SQL(e.Plan), Dialect: dialect.Name})
			assert.NilError(t, err, model.SQL(e.Plan))
			assert.Equal(t, spell(table.Rows), e.want, "%s in %s:\n%s", name, dialect.Name, model.SQL(e.Plan))
		}
	}
}

func TestPlansRunInSQLite(t *testing.T) {
	workspace, db := loadShop(t)
	model := learn(t, workspace, plan.Data{Dialect: "sqlite"})
	for name, e := range examples(model) {
		rows, err := db.Query(model.SQL(e.Plan))
		assert.NilError(t, err, model.SQL(e.Plan))
		var got [][]result.Cell
		for rows.Next() {
			cells := lists.Times(len(e.By)+len(e.Measures), func(int) any { return &sql.NullString{} })
			assert.NilError(t, rows.Scan(cells...))
			got = append(got, lists.Map(cells, func(c any) result.Cell {
				return result.Cell{Text: c.(*sql.NullString).String, Null: !c.(*sql.NullString).Valid}
			}))
		}
		assert.Equal(t, spell(got), e.want, name)
	}
}

func TestPlansRunInPostgres(t *testing.T) {
	server := postgrestest.New(t, shop)
	workspace := enginetest.Workspace(t)
	_, err := workspace.LoadPostgres(t.Context(), server.URL.String(), engine.LoadOptions{})
	assert.NilError(t, err)
	model := learn(t, workspace, plan.Data{Dialect: "postgres"})
	for name, e := range examples(model) {
		results, err := server.Conn.PgConn().Exec(t.Context(), model.SQL(e.Plan)).ReadAll()
		assert.NilError(t, err, model.SQL(e.Plan))
		got := lists.Map(results[0].Rows, func(row [][]byte) []result.Cell {
			return lists.Map(row, func(text []byte) result.Cell { return result.Cell{Text: string(text), Null: text == nil} })
		})
		assert.Equal(t, spell(got), e.want, name)
	}
}

func TestAJoinNeedsBothItsNameAndItsValues(t *testing.T) {
	workspace, _ := loadShop(t)
	assert.DeepEqual(t, joinsOf(learn(t, workspace, plan.Data{})), []string{"order → customer", "order line → order"})
}

func TestOnlyAmountsAddUp(t *testing.T) {
	workspace, _ := loadShop(t)
	var amounts []string
	for _, table := range learn(t, workspace, plan.Data{}).Tables {
		amounts = append(amounts, lists.Map(table.Having(plan.Amount), func(c *plan.Column) string { return c.Name })...)
	}
	assert.DeepEqual(t, amounts, []string{"fee", "quantity"})
}

func TestDeclaredJoinsAndTerms(t *testing.T) {
	folder := t.TempDir()
	for name, rows := range map[string]string{
		"people.csv": "nr,name\n1,Ann\n2,Bo\n", "gifts.csv": "sender,receiver,amount\n1,2,5\n1,2,6\n2,1,9\n",
	} {
		assert.NilError(t, os.WriteFile(filepath.Join(folder, name), []byte(rows), 0o600))
	}
	workspace := enginetest.Workspace(t)
	_, err := workspace.Load(t.Context(), []string{folder}, engine.LoadOptions{})
	assert.NilError(t, err)
	model := learn(t, workspace, plan.Data{
		Joins: []plan.Declared{
			{Left: "people", Right: "gifts", Condition: "gifts.sender = people.nr"},
			{Left: "gifts", Right: "people", Condition: `("gifts".receiver = people.nr)`},
			{Left: "gifts", Right: "people", Condition: "gifts.amount > people.nr"},
		},
		Terms: []plan.Term{{Name: "given", SQL: "sum(amount)"}, {Name: "big", SQL: "gifts.amount > 5"}, {Name: "odd", SQL: "x("}},
	})
	assert.DeepEqual(t, joinsOf(model), []string{"gift → sender", "gift → receiver"})
	assert.Equal(t, len(model.Notes), 2, model.Notes)

	p := plan.Plan{From: model.Joins[0].From, Measures: []plan.Measure{{Term: model.Terms[0]}}}
	p.Where = []plan.Filter{{Term: model.Terms[1]}}
	for _, path := range p.From.Paths() {
		p.By = append(p.By, plan.Dimension{Field: plan.Field{Path: path, Column: column(model, "people", "name")}})
	}
	table, err := workspace.Query(t.Context(), engine.Query{SQL: model.SQL(p)})
	assert.NilError(t, err)
	assert.Equal(t, spell(table.Rows), "Ann Bo 6; Bo Ann 9")
}

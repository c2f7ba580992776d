package engine_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
)

func workspaceWithStar(t *testing.T) *engine.Workspace {
	workspace := openWorkspace(t, engine.Options{})
	for table, csv := range map[string]string{
		"orders": "id,buyer_id,status,total,day\n1,1,O,10,2024-01-05\n2,1,F,20,2024-02-05\n3,2,O,30,2024-02-06\n" +
			"4,9,F,5,\n5,2,X,99,\n",
		"buyers":  "id,name,land_id\n1,Ada,1\n2,Bo,2\n",
		"lands":   "land_id,name\n1,Peru\n2,Chad\n",
		"hobbies": "id,hobby\n1,chess\n1,golf\n",
	} {
		loadCSV(t, workspace, engine.LoadOptions{Table: table}, csv)
	}
	return workspace
}

const orderMetrics = `
comment: Orders that count
version: 1.1
source: local.main.orders
filter: status <> 'X' -- cancelled
joins:
  - name: buyer
    source: SELECT * FROM buyers;
    on: source.buyer_id = id
    rely: {at_most_one_match: true}
    joins:
      - {name: land, source: lands, using: [land_id]}
fields:
  - {name: Status, expr: "CASE status WHEN 'O' THEN 'Open' ELSE 'Done' END", synonyms: [state]}
  - {name: Buyer, expr: buyer.name}
  - {name: Land, expr: buyer.land.name}
  - {name: Month, expr: "date_trunc('MONTH', orders.day)"}
  - {name: Year, expr: "extract(YEAR FROM Month)"}
  - {name: Sound, expr: soundex(buyer.name)}
measures:
  - {name: Order Count, expr: COUNT(DISTINCT id)}
  - {name: Revenue, expr: SUM(total), format: {type: currency}, comment: Before tax., display_name: Takings}
  - {name: Open Revenue, expr: "SUM(total) FILTER (WHERE Status = 'Open')"}
  - {name: Raw Open, expr: "SUM(total) FILTER (WHERE source.status = 'O')"}
  - {name: Mean, expr: "MEASURE(Revenue) / MEASURE(` + "`Order Count`" + `)"}
  - {name: Share, expr: "SUM(total) / (SELECT SUM(orders.total) FROM orders WHERE orders.total < 50)"}
  - {name: Tripled, expr: "SUM(aggregate(array(1, 2), 0L, (id, total) -> id + total) * total)"}
  - name: Trailing
    expr: SUM(total)
    window: [{order: Month, range: trailing 2 month, semiadditive: last}]
  - {name: Growth, expr: MEASURE(Revenue) - MEASURE(Trailing)}
`

func TestMetricViews(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithStar(t)
	saved := saveViews(t, workspace, engine.NewViews{Text: orderMetrics, Name: "gold.m"})
	if notes := strings.Join(saved.Notes, "\n"); len(saved.Notes) != 3 || !strings.Contains(notes, "uses Growth of m") {
		t.Errorf("the notes are %s", notes)
	}
	expectLines(t.Context(), t, workspace, "",
		"databricks: SELECT MEASURE(Revenue), MEASURE(`order count`), agg(m.Mean) FROM local.gold.m => [[65 4 16.25]]",
		"databricks: SELECT Land, MEASURE(Revenue) FROM m GROUP BY ALL ORDER BY ALL => [[<nil> 5] [Chad 30] [Peru 30]]",
		"databricks: SELECT Year, MEASURE(`Open Revenue`), MEASURE(`Raw Open`) FROM m GROUP BY 1 ORDER BY 1"+
			" => [[<nil> <nil> <nil>] [2024 40 40]]",
		"databricks: SELECT MEASURE(Share) * 65, MEASURE(Tripled) FROM m WHERE Buyer = 'Bo' => [[30.0 90]]",
		"databricks: SELECT Status FROM m GROUP BY Status HAVING MEASURE(Revenue) > 30 => [[Open]]",
		"databricks: SELECT 'a' AS total, 'b' AS id, MEASURE(Revenue) AS Revenue FROM m x GROUP BY total, id"+
			" ORDER BY MEASURE(Revenue) => [[a b 65]]",
		"databricks: SELECT Status, MEASURE(`Order Count`) FROM m GROUP BY ROLLUP(Status) ORDER BY 1"+
			" => [[<nil> 4] [Done 2] [Open 2]]",
		"databricks: WITH t AS (SELECT Buyer, MEASURE(Revenue) FROM m GROUP BY 1)"+
			" SELECT id, `measure(Revenue)` FROM t JOIN buyers ON name = Buyer ORDER BY 1 => [[1 30] [2 30]]",
		`duckdb: SELECT "measure(Revenue)" FROM (SELECT MEASURE(Revenue) FROM m WHERE Status = 'Done') => [[25]]`,

		"databricks: SELECT sum(Revenue) FROM m => query_failed: write it inside MEASURE()",
		"databricks: SELECT MEASURE(Status) FROM m => query_failed: one measure of m: Order Count, Revenue",
		"databricks: SELECT MEASURE(Profit) FROM m => query_failed: Profit",
		"databricks: SELECT MEASURE(Revenue) FROM m WHERE total > 1 => query_failed: total",
		"databricks: SELECT Status, MEASURE(Revenue) FROM m => query_failed: GROUP BY",

		"databricks: SELECT Month, MEASURE(Growth) * 2 FROM m GROUP BY 1 => unsupported_dialect: Trailing",
		"databricks: SELECT upper(Sound) FROM m => unsupported_dialect: soundex",
		"databricks: SELECT * FROM m => unsupported_dialect: with *",
		"databricks: SELECT MEASURE(Revenue) FROM m JOIN buyers ON name = Buyer => unsupported_dialect: joined",
		"databricks: SELECT MEASURE(Revenue) FILTER (WHERE Year = 1) FROM m => unsupported_dialect: FILTER",
		"databricks: SELECT MEASURE(Revenue) OVER () FROM m => unsupported_dialect: OVER",
		"databricks: SELECT MEASURE(total) FROM orders => unsupported_dialect: one metric view",
	)
	tables, err := workspace.Tables(t.Context(), "")
	mustSucceed(t, err)
	m := tables[len(tables)-1]
	if m.Comment != "Orders that count" || m.ColumnComments["Revenue"] != "Before tax. Also called Takings." {
		t.Errorf("it is listed as %v", m)
	}

	loadCSV(t, workspace, engine.LoadOptions{Table: "lands"}, "land_id,name\n1,Peru\n1,Chad\n")
	expectLines(t.Context(), t, workspace, "",
		"databricks: SELECT MEASURE(Revenue) FROM m => unsupported_dialect: join land matches some rows more than once")
}

func TestMetricViewsThatAreRefused(t *testing.T) {
	t.Parallel()
	workspace := workspaceWithStar(t)
	const count = "\nmeasures: [{name: n, expr: count(1)}]"
	for yaml, want := range map[string]string{
		"":                                                                       "no dimensions and no measures",
		"dimensions: [{name: a}]":                                                "needs a name and an expr",
		"dimensions:\n- expr: `a` + 1":                                           "in double quotes",
		"filtre: id > 1" + count:                                                 `its key "filtre"`,
		"filter: nope > 1" + count:                                               "nope",
		"dimensions: [{expr: source.*}]":                                         "list them by name",
		"dimensions: [{name: N, expr: id}]" + count:                              "two columns named n",
		"measures: [{name: n, expr: total}]":                                     "GROUP BY",
		"measures: [{name: n, expr: MEASURE(n)}]":                                "uses itself",
		"measures: [{name: n, expr: sum(nope)}]":                                 "n: ",
		"joins: [{name: h, source: hobbies, using: [id]}]" + count:               "more than once",
		"joins: [{name: h, source: hobbies, using: [hobby]}]" + count:            "on both sides",
		"joins: [{name: h, source: hobbies}]" + count:                            "either on or using",
		"joins: [{name: h, source: a, on: b, cardinality: one_to_many}]" + count: "cardinality one_to_many",
	} {
		_, err := workspace.SaveViews(t.Context(), engine.NewViews{Text: "source: orders\n" + yaml, Name: "m"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", yaml, err)
		}
	}
}

package engine_test

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
)

func TestValuesLoseNothingInJSON(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	for value, want := range map[string]string{
		"9007199254740991":                             `9007199254740991`,
		"9007199254740993":                             `"9007199254740993"`,
		"sum(7)":                                       `7`,
		"1.50":                                         `"1.50"`,
		"-0.5::DECIMAL(3,3)":                           `"-0.500"`,
		"1e300, 'nan'::DOUBLE, '-inf'::DOUBLE":         `1e+300,"nan","-inf"`,
		"true, NULL, ''":                               `true,null,""`,
		"DATE '2024-03-01'":                            `"2024-03-01"`,
		"TIMESTAMP '2024-03-01 12:00:00.5'":            `"2024-03-01T12:00:00.5"`,
		"TIMESTAMPTZ '2024-03-01 12:00:00+02'":         `"2024-03-01T10:00:00+00:00"`,
		"INTERVAL 3 DAY":                               `"3 days"`,
		"[1, 9007199254740993]":                        `[1,"9007199254740993"]`,
		"{'b': 1.5, 'a': '12345678901234567890'}":      `{"b":1.5,"a":"12345678901234567890"}`,
		"['nan'::DOUBLE, '-inf', 1.5], ['\"NaN\\']":    `["nan","-inf",1.5],["\"NaN\\"]`,
		"12345678901234567890::BIGNUM, '101'::BIT":     `"12345678901234567890","101"`,
		"'infinity'::DATE, '-infinity'::TIMESTAMPTZ":   `"infinity","-infinity"`,
		"'12:00:00.123456789'::TIME_NS":                `"12:00:00.123456789"`,
		"'POINT(1 2)'::GEOMETRY, [1, 2]::INT[2]":       `"POINT (1 2)",[1,2]`,
		"{'a': 1}::VARIANT, union_value(a := 1)":       `"{'a': 1}","1"`,
		"MAP([encode('k')], [1])":                      `{"k":1}`,
		"'00000000-0000-0000-0000-0000000000ff'::UUID": `"00000000-0000-0000-0000-0000000000ff"`,
		"1 AS twice, 2 AS twice -- a comment":          `1,2`,
	} {
		got := rowsOf(t, workspace, engine.Query{SQL: "SELECT " + value})
		if got != "[["+want+"]]" {
			t.Errorf("SELECT %s gave %s, want %s", value, got, want)
		}
	}
}

func TestReplyIsCutAtTheRowLimit(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{MaxRows: 3})
	for sql, truncated := range map[string]bool{"FROM range(3)": false, "FROM range(1000000000000)": true} {
		table, err := workspace.Query(t.Context(), engine.Query{SQL: sql})
		if err != nil || len(table.Rows) != 3 || table.Truncated != truncated {
			t.Errorf("%s gave %+v, %v", sql, table, err)
		}
	}
}

func TestNamesResolve(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	for _, table := range []engine.LoadOptions{
		{Catalog: "main", Schema: "sales", Table: "orders"},
		{Catalog: "main", Schema: "sales", Table: "staff"},
		{Catalog: "main", Schema: "hr", Table: "staff"},
		{Catalog: "sales", Table: "leads"},
		{Catalog: "it's a.b", Table: "odd"},
	} {
		loadCSV(t, workspace, table, "place,n\n"+table.Catalog+"/"+table.Schema+",1\n")
	}
	for _, test := range [][3]string{
		{"main", "SELECT place FROM orders", "main/sales"},
		{"MAIN", "SELECT sales.orders.place FROM sales.orders", "main/sales"},
		{"main", "SELECT main.sales.orders.place FROM `main`.`sales`.`Orders`", "main/sales"},
		{"main", "SELECT place FROM main.orders", "main/sales"},
		{"main", "SELECT place FROM hr.staff", "main/hr"},
		{"main", "SELECT place FROM staff", "write one of hr.staff, sales.staff"},
		{"main", "SELECT place FROM sales.leads", `"sales/"`},
		{"sales", "SELECT place FROM main.leads", `"sales/"`},
		{"sales", "SELECT place FROM orders", "there is no table orders; catalog sales has leads"},
		{"it's a.b", "SELECT place FROM odd", "it's a.b/"},
		{"", "SELECT place FROM main.hr.staff", "main/hr"},
		{"", "SELECT place FROM orders", "give --catalog"},
		{"nope", "SELECT 1", "there is no catalog nope"},
	} {
		got := rowsOf(t, workspace, engine.Query{Catalog: test[0], SQL: test[1]})
		if !strings.Contains(got, test[2]) {
			t.Errorf("in %q, %s gave %s, want %s", test[0], test[1], got, test[2])
		}
	}
}

func TestSessionKeepsItsDataWhileLaterOnesSeeALoad(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "n\n1\n")
	session, err := workspace.Session(t.Context(), "", engine.QuerySettings{})
	if err != nil {
		t.Fatal(err)
	}
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "n\n2\n")
	rows, err := session.Trusted(t.Context(), "FROM t")
	if err != nil || rows[0][0].Text != "1" {
		t.Errorf("the open session saw %v, %v", rows, err)
	}
	session.Close()
	for range 3 {
		if got := rowsOf(t, workspace, engine.Query{SQL: "FROM t"}); got != "[[2]]" {
			t.Errorf("a later query saw %s", got)
		}
	}
}

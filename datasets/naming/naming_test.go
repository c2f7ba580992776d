package naming_test

import (
	"strings"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
)

func TestNamesReadAsWords(t *testing.T) {
	for names, want := range map[string]string{
		"l_extendedprice l_shipdate l_orderkey": "extended price, ship date, order key",
		"sbTxId sbTxAmount sbTxCustId":          "id, amount, customer id",
		"xinvid xinvduedate xinvqty":            "id, due date, quantity",
		"CustomerID unitPrice isactive":         "customer id, unit price, is active",
		"sales salaries":                        "sales, salaries",
		"paid nationality cardinal pid":         "paid, nationality, cardinal, p id",
		"größe 数量":                              "größe, 数量",
	} {
		got := lists.Map(naming.WithoutPrefix(strings.Fields(names)), naming.Words)
		assert.Equal(t, strings.Join(got, ", "), want)
	}
}

func TestNounsOfTables(t *testing.T) {
	for table, want := range map[string]string{
		"lineitem": "line item, line items", "Categories": "category, categories", "dim_address": "address, addresses",
		"payments_received": "payment received, payments received", "people": "person, people", "boxes": "box, boxes",
		"sales_daily":   "daily sale, daily sales",
		"price_history": "price history record, price history records", "status": "status, statuses", "_": "record, records",
	} {
		one, many := naming.Nouns(table)
		assert.Equal(t, one+", "+many, want)
	}
}

func TestOnlyWordsAreClear(t *testing.T) {
	assert.Assert(t, naming.IsClear("dosage amount") && naming.IsClear("größe"))
	assert.Assert(t, !naming.IsClear("kpx") && !naming.IsClear("address 2") && !naming.IsClear(""))
}

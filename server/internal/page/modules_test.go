package page_test

import (
	"strconv"
	"strings"
	"testing"
)

// compute returns what a script makes of one of the page's modules, which it has as m.
func (b *tab) compute(module, script string) string {
	b.t.Helper()
	marked := "'=' + (" + strings.ReplaceAll(script, "%", "%%") + ")" // an empty text would be waited on
	return until[string](b, "import(%s).then((m) => "+marked+")", "/static/app/"+module)[1:]
}

func (b *tab) gives(module, script, want string) {
	b.t.Helper()
	if got := b.compute(module, script); got != want {
		b.t.Errorf("%s\ngave %s\nwant %s", script, got, want)
	}
}

func TestCellsAreWrittenForTheEye(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	for _, c := range []struct{ kind, cells, want string }{
		{"DOUBLE", "38609672.590001784, 4.5, null", "38,609,672.59|4.50|NULL"},
		{"DOUBLE", "2023, 2024", "2023|2024"},
		{"DOUBLE", "1 / 3, 0.00001234, 1e-9, 'inf'", "0.3333|0.00001234|1.000e-9|inf"},
		{"BIGINT", "1234567", "1234567"},
		{"DECIMAL(38,2)", "'-12345678901234567890.10'", "-12,345,678,901,234,567,890.10"},
		{"TIMESTAMP", "'2026-01-01T00:00:00', '2026-02-01T00:00:00'", "2026-01|2026-02"},
		{"TIMESTAMP", "'2026-01-01T00:00:00'", "2026-01-01"},
		{"TIMESTAMP", "'2026-01-01T00:00:00', '2026-01-01T09:30:00'", "2026-01-01 00:00:00|2026-01-01 09:30:00"},
	} {
		table := "{columns: [{name: 'x', type: '" + c.kind + "'}], rows: [" + c.cells + "].map((cell) => [cell])}"
		b.gives("ui/readable.js", "["+c.cells+"].map((cell) => m.writersOf("+table+")[0](cell)).join('|')", c.want)
	}
	b.gives("ui/readable.js", "m.contrasted('x'.repeat(70) + 'north', 'x'.repeat(70) + 'south', String)", "…xxxxxxxxxxxxnorth")
	b.gives("ui/readable.js", "m.contrasted(1.000001, 1.000002, (n) => n.toFixed(2))", "1.000001")
}

func TestThePartsInWhichTwoQueriesDiffer(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	for _, c := range []struct{ first, second, want string }{
		{"SELECT sum(total) AS t FROM orders;", "select SUM(o.total) as revenue -- all\nfrom orders o", " / "},
		{
			"SELECT sum(o.total) FROM orders o JOIN stores s ON s.id = o.store WHERE s.open",
			"SELECT sum(a.total) FROM orders a JOIN stores b ON b.id = a.store JOIN lines l ON l.of = a.id WHERE b.open",
			" / JOIN lines l ON l.of = a.id",
		},
		{"SELECT o.id FROM orders o JOIN stores s ON true", "SELECT s.id FROM orders o JOIN stores s ON true", "o.id / s.id"},
		{`SELECT "n" FROM t WHERE s = 'A' AND n >= 1`, "SELECT [n] FROM t WHERE s = 'a' AND n > 1", "'A'|>= / 'a'|>"},
	} {
		queries := "[" + strconv.Quote(c.first) + ", " + strconv.Quote(c.second) + "]"
		const marked = ".map((spans, i) => spans.map((span) => q[i].slice(...span)).join('|')).join(' / '))"
		b.gives("runs/queryDiff.js", "((q) => m.queryDiff(...q)"+marked+"("+queries+")", c.want)
	}
}

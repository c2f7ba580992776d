package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// shape is a way in which an answer differs from the table ordered. It reads the same rows, stored in another order.
type shape struct {
	title, expected, actual string
	outcome                 string // its reason, or its verdict where the order of a sum decides the reason
	most                    float64
}

var shapes = []shape{
	{"equal, from a UNION ALL", "FROM ordered", "FROM mixed WHERE small < 25 UNION ALL FROM mixed WHERE small >= 25",
		"different_order", 1.5},
	{"equal, grouped, columns in another order", "SELECT * EXCLUDE (x), sum(x) AS x FROM ordered GROUP BY ALL",
		"SELECT sum(x) AS x, * EXCLUDE (x) FROM mixed GROUP BY ALL", "good", 1.5},
	{"one double wrong", "FROM ordered", "FROM mixed WHERE small < 25 UNION ALL " +
		"SELECT * REPLACE (if(x = (SELECT max(x) FROM mixed WHERE small >= 25), 2 * x, x) AS x) FROM mixed WHERE small >= 25",
		"different_values", 4},
	{"every double off by noise", "FROM ordered", "SELECT * REPLACE (x * 3 / 3.0000000001 AS x) FROM mixed", "rounded_match", 4},
	{"every double 100 times too large", "FROM ordered", "SELECT * REPLACE (x * 100 AS x) FROM mixed", "different_values", 4},
	{"a tenth of the rows dropped", "FROM ordered", "FROM mixed WHERE small % 10 <> 3", "missing_rows", 4},
}

// table is a kind of result. Its rows are made from a number n.
type table struct {
	title, id, more string
	rows, copies    int
	hasKey          bool
}

func (t table) create() string {
	const columns = `%s AS id, (hash(n) %% 50)::INTEGER AS small, 'item ' || hash(n, 1) %% 20 AS label,
		(hash(n, 2) %% 100000000) / 700 AS x, DATE '2020-01-01' + (hash(n, 3) %% 30)::INTEGER AS day %s`
	return fmt.Sprintf(`CREATE TABLE ordered AS SELECT %s FROM (SELECT range AS n FROM range(%d)), range(%d);
		CREATE TABLE mixed AS FROM ordered ORDER BY hash(rowid)`, fmt.Sprintf(columns, t.id, t.more), t.rows, max(t.copies, 1))
}

func moreColumns(count int) (columns string) {
	for i := range count {
		columns += fmt.Sprintf(", (hash(n, %d) %% %d) / %d AS m%[1]d", 4+i, 1000*(i+1), 1+6*(i%2))
	}
	return columns
}

var (
	usual    = table{title: "5M rows", id: "n", rows: 5e6, hasKey: true}
	variants = []table{
		{title: "5M rows, text keys", id: "md5(n::VARCHAR)", rows: 5e6, hasKey: true},
		{title: "250k rows, 100 columns", id: "n", more: moreColumns(95), rows: 25e4, hasKey: true},
		{title: "5M rows, no key", id: "n % 10", rows: 5e6},
		{title: "5M rows, each twice", id: "n", rows: 25e5, copies: 2},
	}
)

// load returns a workspace with the table, in a folder that the caller removes.
func (t table) load(dir string) (workspace string) {
	workspace = must(os.MkdirTemp(dir, "shapes"))
	file := filepath.Join(workspace, "shapes.duckdb")
	duckDB(fmt.Sprintf("ATTACH '%s'; USE shapes; %s", file, t.create()), func(*sql.DB) {})
	assay(workspace, `"tables"`, "load", file)
	check(os.Remove(file))
	return workspace
}

// compare looks for no lucky pass: the two tables are copies, which variants would tell apart.
func (s shape) compare(workspace string) usage {
	return assay(workspace, `:"`+s.outcome+`"`, "compare", "--variants", "0", "--expected", s.expected, "--actual", s.actual)
}

// meaning times what the defaults add: the search for a lucky pass, and the conversion of forms.
func (t table) meaning(dir string) {
	workspace := t.load(dir)
	defer os.RemoveAll(workspace)
	for _, s := range []shape{
		{"a sum written otherwise, with the search for a lucky pass",
			"SELECT label, sum(x) FROM ordered WHERE day < '2020-01-20' GROUP BY 1",
			"SELECT label, round(sum(x), 2) FROM ordered WHERE day <= '2020-01-19' GROUP BY 1", "good", 4},
		{"every day and double as text", "SELECT id, day, x FROM ordered",
			"SELECT id, strftime(day, '%d %b %Y'), format('${:,.2f}', x) FROM ordered", "same_in_another_form", 4},
	} {
		compare := func() usage {
			return assay(workspace, `:"`+s.outcome+`"`, "compare", "--expected", s.expected, "--actual", s.actual)
		}
		ours, baseline := race(compare, func() float64 { return s.store(workspace) })
		slower(t.title+": "+s.title, ours.seconds, "DuckDB stores both", baseline, s.most)
	}
}

func (s shape) store(workspace string) float64 {
	both := "CREATE TEMP TABLE a AS " + s.expected + "; CREATE TEMP TABLE b AS " + s.actual
	return duckDB(attach(workspace, "shapes"), func(db *sql.DB) { must(db.Exec(both)) })
}

// measure sets each shape against DuckDB storing both results, and against DataComPy where there is a key to give it.
func (t table) measure(dir string) {
	workspace := t.load(dir)
	defer os.RemoveAll(workspace)
	for _, s := range shapes {
		ours, baseline := race(func() usage { return s.compare(workspace) }, func() float64 { return s.store(workspace) })
		if !t.hasKey && s.most > 1.5 {
			s.most = 8
		}
		slower(t.title+": "+s.title, ours.seconds, "DuckDB stores both", baseline, s.most)
		if t.hasKey && *python != "" {
			faster(t.title+": "+s.title, ours.seconds, "DataComPy on Polars", s.byDataComPy(workspace), 1)
		}
	}
}

func (s shape) byDataComPy(workspace string) (seconds float64) {
	left, right := filepath.Join(workspace, "left.parquet"), filepath.Join(workspace, "right.parquet")
	copies := fmt.Sprintf("COPY (%s) TO '%s'; COPY (%s) TO '%s'", s.expected, left, s.actual, right)
	duckDB(attach(workspace, "shapes")+copies, func(*sql.DB) {})
	command := exec.Command(*python, "scripts/bench/peers.py", left, right)
	command.Stderr = os.Stderr
	check(json.Unmarshal(must(command.Output()), &seconds))
	return seconds
}

// growth sets each shape on 50 million rows against the same on 5 million.
func growth(dir string) {
	large := usual
	large.rows *= 10
	small, big := usual.load(dir), large.load(dir)
	defer os.RemoveAll(small)
	defer os.RemoveAll(big)
	for _, s := range shapes {
		used := s.compare(big)
		slower("50M rows: "+s.title, used.seconds, "5M rows", s.compare(small).seconds, 15)
		within("50M rows: "+s.title, used, 2e9)
	}
}

package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// tpch is 5 million of TPC-H's order lines, in five columns: as generated, shuffled, and shuffled with one wrong cell.
type tpch struct{ dir, workspace string }

const generate = `
	CALL dbgen(sf = 0.9);
	ATTACH '%[1]s/tpch.duckdb';
	CREATE TABLE tpch.lineitem AS FROM lineitem LIMIT 5000000;
	USE tpch;
	CREATE TABLE lines AS
		SELECT l_orderkey, l_linenumber, l_extendedprice::DOUBLE AS l_extendedprice, l_shipdate, l_comment FROM lineitem;
	CREATE TABLE shuffled AS FROM lines ORDER BY hash(l_orderkey, l_linenumber);
	CREATE TABLE wrong AS SELECT * REPLACE (l_extendedprice + if(rowid = 4000000, 500, 0) AS l_extendedprice) FROM shuffled;
	COPY lines TO '%[1]s/lines.parquet';
	COPY shuffled TO '%[1]s/shuffled.parquet'`

func newTPCH(dir string) tpch {
	data := tpch{dir, filepath.Join(dir, "tpch")}
	duckDB(fmt.Sprintf(generate, dir), func(*sql.DB) {})
	assay(data.workspace, `"rows":5000000`, "load", filepath.Join(dir, "tpch.duckdb"))
	return data
}

func (t tpch) comparing(expected, actual, want string, flags ...string) usage {
	return assay(t.workspace, want, append([]string{"compare", "--expected", expected, "--actual", actual}, flags...)...)
}

func (t tpch) baseline(statements string) float64 {
	return duckDB(attach(t.workspace, "tpch"), func(db *sql.DB) { must(db.Exec(statements)) })
}

const (
	equal    = `"reason":"different_order"`
	oneWrong = `"changed_count":1,`
)

func (t tpch) compare() {
	for _, pair := range []struct {
		measure, actual, want string
		most                  float64
	}{
		{"5M equal rows, stored in another order", "FROM shuffled", equal, 1.5},
		{"5M equal rows, sorted by the query", "FROM lines ORDER BY l_shipdate DESC", equal, 1.5},
		{"5M rows, one wrong cell found and shown", "FROM wrong", oneWrong, 3},
		{"The same, sorted by the query", "FROM wrong ORDER BY l_shipdate DESC", oneWrong, 3},
	} {
		ours, baseline := race(func() usage { return t.comparing("FROM lines", pair.actual, pair.want) }, func() float64 {
			return t.baseline("CREATE TEMP TABLE a AS FROM lines; CREATE TEMP TABLE b AS " + pair.actual)
		})
		slower(pair.measure, ours.seconds, "DuckDB stores both", baseline, pair.most)
	}
}

func (t tpch) peers() {
	if *python == "" {
		log.Print("Skipped the peers: give -python")
		return
	}
	for _, peer := range []struct {
		name, title string
		least       float64
	}{{"datacompy", "DataComPy on Polars", 2.5}, {"pandas", "pandas sorts and compares", 10}} {
		ours, theirs := race(func() usage { return t.comparing("FROM lines", "FROM shuffled", equal) }, func() (seconds float64) {
			lines := filepath.Join(t.dir, "lines.parquet")
			shuffled := filepath.Join(t.dir, "shuffled.parquet")
			command := exec.Command(*python, "scripts/bench/peers.py", peer.name, lines, shuffled)
			command.Stderr = os.Stderr
			check(json.Unmarshal(must(command.Output()), &seconds))
			return seconds
		})
		faster("5M equal rows", ours.seconds, peer.title, theirs, peer.least)
	}
}

// large joins, so that both results must be stored and spill to disk.
func (t tpch) large() {
	tenTimes := func(table string) string {
		return "SELECT l_orderkey * 10 + range AS l_orderkey, " + table + ".* EXCLUDE (l_orderkey) FROM " + table + ", range(10)"
	}
	within("50M equal rows", t.comparing(tenTimes("lines"), tenTimes("shuffled"), equal, "--max-memory", "2GB"), 2e9)
	tenWrong := t.comparing(tenTimes("lines"), tenTimes("wrong"), `"changed_count":10,`, "--max-memory", "2GB")
	within("50M rows, ten wrong cells", tenWrong, 2e9)
}

func (t tpch) export() {
	const rows900MB = "SELECT * FROM lineitem UNION ALL SELECT * FROM lineitem WHERE l_orderkey < 2200000"
	path := filepath.Join(t.dir, "export.csv")
	ours, baseline := race(func() usage {
		defer os.Remove(path)
		return assay(t.workspace, `"bytes":9`, "sql", rows900MB, "-o", path)
	}, func() float64 {
		defer os.Remove(path)
		return t.baseline("COPY (" + rows900MB + ") TO '" + path + "'")
	})
	slower("900 MB CSV export", ours.seconds, "DuckDB's COPY", baseline, 1.3)
	within("900 MB CSV export, memory", ours, 500e6)
	workbook := filepath.Join(t.dir, "export.xlsx")
	excel := assay(t.workspace, `"rows":1000000`, "sql", "FROM lineitem LIMIT 1000000", "-o", workbook)
	within("1M-row Excel export of 16 columns", excel, 500e6)
}

package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
)

// tpch is 5 million of TPC-H's order lines, in five columns: as generated, and shuffled.
type tpch struct{ dir, workspace string }

const generate = `
	CALL dbgen(sf = 0.9);
	ATTACH '%[1]s/tpch.duckdb';
	CREATE TABLE tpch.lineitem AS FROM lineitem LIMIT 5000000;
	USE tpch;
	CREATE TABLE lines AS
		SELECT l_orderkey, l_linenumber, l_extendedprice::DOUBLE AS l_extendedprice, l_shipdate, l_comment FROM lineitem;
	CREATE TABLE shuffled AS FROM lines ORDER BY hash(l_orderkey, l_linenumber)`

func newTPCH(dir string) tpch {
	data := tpch{dir, filepath.Join(dir, "tpch")}
	duckDB(fmt.Sprintf(generate, dir), func(*sql.DB) {})
	assay(data.workspace, `"rows":5000000`, "load", filepath.Join(dir, "tpch.duckdb"))
	return data
}

func (t tpch) baseline(statements string) float64 {
	return duckDB(attach(t.workspace, "tpch"), func(db *sql.DB) { must(db.Exec(statements)) })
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

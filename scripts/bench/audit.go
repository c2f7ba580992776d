package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
)

// audit reads a log of 100,000 rows, in which each of 500 questions has two queries. For half of them the two agree.
func (t tpch) audit() {
	const rows, queries = 100_000, 1000
	const query = "SELECT l_shipmode, l_returnflag, count(*) AS lines, round(sum(l_extendedprice), 2) AS revenue\n" +
		"FROM lineitem\nWHERE l_orderkey >= %d AND l_orderkey %s\nGROUP BY l_shipmode, l_returnflag"
	path := filepath.Join(t.dir, "log.csv")
	file := must(os.Create(path))
	out := csv.NewWriter(file)
	check(out.Write([]string{"user", "question", "sql"}))
	for row := range rows {
		n := row % queries
		first := n / 2 * 10_000
		end := []string{"< %d + 10000", "<= %d + 9999", "< %d + 10000", "< %d + 5000"}[n%4]
		sql := fmt.Sprintf(query, first, fmt.Sprintf(end, first))
		question := fmt.Sprintf("What is the revenue by ship mode in the 10,000 orders from number %d?", first)
		check(out.Write([]string{fmt.Sprint("user", row%300), question, sql}))
	}
	out.Flush()
	check(out.Error())
	check(file.Close())
	used := assay(t.workspace, `"rows":100000,"questions":500,"queries":1000,"run_again":0,`, "audit", path)
	shared := usage{seconds: used.seconds, bytes: used.bytes - used.repeated}
	within("Audit 100,000 logged rows with 1,000 distinct queries", shared, 500e6)
	within("The same, counting the binary again in each worker", used, 500e6)
}

package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// deltaSchema spells the columns of lineitem as a Delta log does.
const deltaSchema = `
	SELECT to_json({type: 'struct', fields: list({name: column_name, type: CASE column_type
		WHEN 'BIGINT' THEN 'long' WHEN 'VARCHAR' THEN 'string' ELSE lower(column_type) END})})::VARCHAR
	FROM (DESCRIBE lineitem)`

// writeDelta writes lineitem six times over, as 1,000 files in 100 commits. It returns the bytes of the files.
func (t tpch) writeDelta(folder string) (size int64) {
	const files, rowsInFile, filesInCommit = 1000, 30_000, 10
	check(os.MkdirAll(filepath.Join(folder, "_delta_log"), 0o700))
	duckDB(attach(t.workspace, "tpch"), func(db *sql.DB) {
		var schema string
		check(db.QueryRow(deltaSchema).Scan(&schema))
		actions := []string{`{"protocol": {"minReaderVersion": 1}}`, fmt.Sprintf(`{"metaData": {"schemaString": %q}}`, schema)}
		for i := range files {
			name := fmt.Sprintf("part-%05d.parquet", i)
			first := i * rowsInFile % (5_000_000 - rowsInFile)
			const write = "COPY (FROM lineitem WHERE rowid >= %d AND rowid < %d) TO '%s'"
			must(db.Exec(fmt.Sprintf(write, first, first+rowsInFile, filepath.Join(folder, name))))
			size += must(os.Stat(filepath.Join(folder, name))).Size()
			actions = append(actions, fmt.Sprintf(`{"add": {"path": %q}}`, name))
			if (i+1)%filesInCommit == 0 {
				commit := filepath.Join(folder, fmt.Sprintf("_delta_log/%020d.json", i/filesInCommit))
				check(os.WriteFile(commit, []byte(strings.Join(actions, "\n")), 0o600))
				actions = nil
			}
		}
	})
	return size
}

// loading loads into an empty workspace.
func (t tpch) loading(want string, args ...string) usage {
	workspace := filepath.Join(t.dir, "loading")
	defer os.RemoveAll(workspace)
	return assay(workspace, want, append([]string{"load"}, args...)...)
}

func (t tpch) delta() {
	folder := filepath.Join(t.dir, "delta")
	defer os.RemoveAll(folder)
	size := t.writeDelta(folder)
	ours, baseline := race(func() usage { return t.loading(`"rows":30000000`, folder) }, func() float64 {
		stored := filepath.Join(t.dir, "stored.duckdb")
		defer os.Remove(stored)
		return duckDB("ATTACH '"+stored+"'; USE stored", func(db *sql.DB) {
			must(db.Exec("CREATE TABLE t AS FROM read_parquet('" + folder + "/*.parquet'); CHECKPOINT"))
		})
	})
	measure := fmt.Sprintf("Loading a Delta table of 1,000 files, %.2f GB", float64(size)/1e9)
	slower(measure, ours.seconds, "DuckDB stores the files", baseline, 1.5)
	within("The same, memory", ours, 1.5e9)
}

const postgresLines = `CREATE TABLE lines (orderkey bigint, linenumber int, price numeric(15, 2), shipdate date, comment text)`

func (t tpch) postgres() {
	server := os.Getenv("ASSAY_TEST_POSTGRES")
	if server == "" {
		log.Print("Skipped PostgreSQL: run this under scripts/with_postgres.sh")
		return
	}
	psql := func(command string) {
		if out, err := exec.Command("psql", "--no-psqlrc", "--command", command, server).CombinedOutput(); err != nil {
			panic(string(out))
		}
	}
	file := filepath.Join(t.dir, "lines.csv")
	t.baseline("COPY lines TO '" + file + "'")
	psql(postgresLines)
	defer psql("DROP TABLE lines")
	psql(`\copy lines FROM '` + file + `' CSV HEADER`)
	psql("VACUUM lines") // or the first to read it would do this work
	const all = `"rows":5000000`
	ours, baseline := race(func() usage { return t.loading(all, server, "--table", "lines") }, func() float64 {
		start := time.Now()
		psql(`\copy lines TO '` + file + `' CSV HEADER`)
		return time.Since(start).Seconds() + t.loading(all, file).seconds
	})
	slower("Loading 5M rows from PostgreSQL", ours.seconds, "psql copies them, and assay loads the file", baseline, 2)
}

package main

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

// spiderRun sets a whole run against a loop that only runs its queries, already translated, and reads their rows.
func spiderRun(dir string) {
	workspace := filepath.Join(dir, "spider")
	questions := filepath.Join(*spider, "dev.json")
	answers := filepath.Join(*spider, "predictions", "supersql.sql")
	assay(workspace, `"tables"`, "load", filepath.Join(*spider, "databases"))
	benchmark := must(datasets.ReadBenchmark(questions, datasets.Options{}))
	check(benchmark.AddAnswers(answers, datasets.Options{}))
	queries := translate(workspace, benchmark)
	setUp := ""
	for catalog := range queries {
		setUp += attach(workspace, catalog)
	}
	ours, baseline := race(func() usage {
		return assay(workspace, `"pending":0`, "run", questions, "--answers", answers, "--dialect", "sqlite")
	}, func() float64 {
		return duckDB(setUp, func(db *sql.DB) {
			for catalog, all := range queries {
				must(db.Exec("USE " + catalog))
				for _, query := range all {
					drain(db, query)
				}
			}
		})
	})
	measure := fmt.Sprintf("Spider run of %d pairs", len(benchmark.Questions))
	slower(measure, ours.seconds, "a Go loop runs the queries", baseline, 3)
}

// translate returns the queries by catalog. One that cannot be translated stays as it is, and fails in the loop too.
func translate(dir string, benchmark *datasets.Benchmark) map[string][]string {
	workspace := must(engine.Open(dir, engine.Options{}))
	defer workspace.Close()
	queries := map[string][]string{}
	for _, question := range benchmark.Questions {
		for _, query := range []string{question.ExpectedSQL, question.ActualSQL} {
			written := engine.Query{SQL: query, Catalog: question.Catalog, Dialect: "sqlite"}
			if translated, err := workspace.Translate(context.Background(), written); err == nil {
				query = translated
			}
			queries[question.Catalog] = append(queries[question.Catalog], query)
		}
	}
	return queries
}

func drain(db *sql.DB, query string) {
	rows, err := db.Query(query)
	if err != nil {
		return
	}
	defer rows.Close()
	for rows.Next() {
		continue // Next has already fetched the values
	}
}

package benchmarks_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// A Go program opens a workspace, loads a file, compares two queries and grades a benchmark.
func Example() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "assay"))
	defer os.RemoveAll(dir)
	orders := filepath.Join(dir, "orders.csv")
	check(os.WriteFile(orders, []byte("id,total\n1,20.5\n2,30\n"), 0o600))

	workspace := must(engine.Open(filepath.Join(dir, "workspace"), engine.Options{}))
	defer workspace.Close()
	must(workspace.Load(ctx, []string{orders}, engine.LoadOptions{}))

	pair := judge.Pair{Expected: "SELECT sum(total) FROM orders", Actual: "SELECT max(total) FROM orders"}
	grade := must(judge.Compare(ctx, workspace, pair))
	fmt.Println(grade.Verdict, grade.Explanation)

	benchmark := must(datasets.NewBenchmark("orders", []datasets.Question{
		{Question: "How many orders?", ExpectedSQL: "SELECT count(*) FROM orders", ActualSQL: "SELECT count(id) FROM orders"},
	}))
	grading := must(benchmarks.Start(ctx, workspace, benchmark, benchmarks.Settings{}))
	check(grading.Finish(ctx))
	run := must(benchmarks.Get(ctx, workspace, grading.ID, benchmarks.Page{}))
	fmt.Println(run.Status, *run.Summary.Accuracy)
	// Output:
	// bad The answer is 30 instead of 50.5.
	// completed 1
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

package service_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/server/internal/service"
)

func stateHolds(dir, text string) bool {
	log := must(os.ReadFile(filepath.Join(dir, "state.sqlite-wal")))
	return bytes.Contains(append(log, must(os.ReadFile(filepath.Join(dir, "state.sqlite")))...), []byte(text))
}

func TestWhatAReaderHeldUpLeavesTheDiskLater(t *testing.T) {
	t.Parallel()
	ctx, dir := t.Context(), t.TempDir()
	w := must(engine.Open(dir, engine.Options{KeepPreviews: time.Nanosecond}))
	defer w.Close()
	var ids []int64
	for _, run := range [][2]string{{"kept", "SELECT 'an expired' || ' row'"}, {"a deleted name", "SELECT 1"}} {
		questions := []datasets.Question{{Question: "What?", ExpectedSQL: run[1], ActualSQL: run[1]}}
		grading := must(benchmarks.Start(ctx, w, must(datasets.NewBenchmark(run[0], questions)), benchmarks.Settings{}))
		must(0, grading.Finish(ctx))
		ids = append(ids, grading.ID)
	}

	reader := must(w.State().QueryContext(ctx, "SELECT id FROM runs"))
	reader.Next()
	must(0, state.Erase(ctx, w, func(ctx context.Context) error { return benchmarks.Delete(ctx, w, ids[1]) }))
	must(0, service.Tidy(ctx, w))
	if !stateHolds(dir, "a deleted name") || !stateHolds(dir, "an expired row") {
		t.Fatal("the reader held nothing up")
	}
	must(0, reader.Close())
	must(0, service.Tidy(ctx, w))
	if stateHolds(dir, "a deleted name") || stateHolds(dir, "an expired row") {
		t.Error("it is still on the disk")
	}
}

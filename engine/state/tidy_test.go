package state_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/internal/db"
	"github.com/assay-eval/assay/engine/state/runs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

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
	for _, name := range []string{"kept", "a deleted name"} {
		id, claim, err := runs.Add(ctx, w, runs.New{Name: name, Questions: []runs.Question{{}}})
		must(0, err)
		must(0, claim.Close())
		ids = append(ids, id)
	}
	graded := runs.Graded{Question: runs.Question{Verdict: "bad"}, Diff: "an expired row"}
	must(0, runs.StoreGrade(ctx, w, ids[0], graded))

	reader := must(db.Pool(w).QueryContext(ctx, "SELECT id FROM runs"))
	reader.Next()
	must(0, state.Erase(ctx, w, func(ctx context.Context) error { return runs.Delete(ctx, w, ids[1]) }))
	must(0, state.Tidy(ctx, w))
	if !stateHolds(dir, "a deleted name") || !stateHolds(dir, "an expired row") {
		t.Fatal("the reader held nothing up")
	}
	must(0, reader.Close())
	must(0, state.Tidy(ctx, w))
	if stateHolds(dir, "a deleted name") || stateHolds(dir, "an expired row") {
		t.Error("it is still on the disk")
	}
}

func TestOnlyRedoableWorkDoesNotWaitForTheDisk(t *testing.T) {
	t.Parallel()
	w := must(engine.Open(t.TempDir(), engine.Options{}))
	defer w.Close()
	db.Pool(w).SetMaxOpenConns(1) // so that a setting which stays behind shows
	level := func(ctx context.Context) (synchronous int) {
		must(0, state.Atomically(ctx, w, func(ctx context.Context) error {
			return db.Row(ctx, w, "PRAGMA synchronous").Scan(&synchronous)
		}))
		return synchronous
	}
	const normal, full = 1, 2
	got := [3]int{level(t.Context()), level(state.Redoable(t.Context())), level(t.Context())}
	if got != [3]int{full, normal, full} {
		t.Errorf("synchronous was %v", got)
	}
}

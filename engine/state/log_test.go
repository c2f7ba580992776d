package state_test

import (
	"context"
	"testing"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/state"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnlyRedoableWorkDoesNotWaitForTheDisk(t *testing.T) {
	t.Parallel()
	w := enginetest.Workspace(t)
	w.State().SetMaxOpenConns(1) // so that a setting which stays behind shows
	level := func(ctx context.Context) (synchronous int) {
		must(0, state.Atomically(ctx, w, func(ctx context.Context) error {
			return state.Row(ctx, w, "PRAGMA synchronous").Scan(&synchronous)
		}))
		return synchronous
	}
	const normal, full = 1, 2
	got := [3]int{level(t.Context()), level(state.Redoable(t.Context())), level(t.Context())}
	if got != [3]int{full, normal, full} {
		t.Errorf("synchronous was %v", got)
	}
}

package service

import (
	"context"
	"errors"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Tidy takes off the disk what has expired, and what a reader or another process held on to after it was deleted.
func Tidy(ctx context.Context, w *engine.Workspace) error {
	return errors.Join(
		benchmarks.ExpirePreviews(ctx, w),
		conversations.ExpirePreviews(ctx, w),
		state.EmptyLog(ctx, w, 20*time.Millisecond),
		w.ReleaseReplaced(ctx),
	)
}

// KeepTidy calls Tidy every few seconds until ctx ends.
func KeepTidy(ctx context.Context, w *engine.Workspace) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(2 * time.Second):
			_ = Tidy(ctx, w) // the next round tries again
		}
	}
}

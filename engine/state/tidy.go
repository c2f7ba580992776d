package state

import (
	"context"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/engine/state/internal/db"
	"github.com/assay-eval/assay/engine/state/runs"
)

// Erase is Atomically for a deletion. It also empties SQLite's log, which would keep the deleted text.
// If a long export holds that up, a later Tidy does it, or the last process to close the workspace.
func Erase(ctx context.Context, w *engine.Workspace, work func(context.Context) error) error {
	if err := db.Atomically(ctx, w, work); err != nil {
		return err
	}
	return db.EmptyLog(ctx, w, 500*time.Millisecond)
}

// Tidy takes off the disk what has expired, and what a reader or another process held on to after it was deleted.
func Tidy(ctx context.Context, w *engine.Workspace) error {
	return errors.Join(
		runs.ExpirePreviews(ctx, w),
		conversations.ExpirePreviews(ctx, w),
		db.EmptyLog(ctx, w, 20*time.Millisecond),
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

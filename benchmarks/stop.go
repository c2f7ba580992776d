package benchmarks

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// ErrStopped is what Finish returns after Pause or Cancel.
var ErrStopped = fault.Errorf(fault.Conflict, "the run was paused or cancelled on request")

// Pause stops a run, in whichever process it is, so that it can be resumed.
func Pause(ctx context.Context, workspace *engine.Workspace, id int64) error {
	return stop(ctx, workspace, id, Paused, "state IN ('running', 'paused')")
}

// Cancel stops a run for good. Its results so far stay.
func Cancel(ctx context.Context, workspace *engine.Workspace, id int64) error {
	return stop(ctx, workspace, id, Cancelled, "state != 'finished'")
}

func stop(ctx context.Context, workspace *engine.Workspace, id int64, status, allowedIf string) error {
	const statement = "UPDATE runs SET state = ?, message = 'someone stopped it' WHERE id = ? AND "
	stopped, err := state.Change(ctx, workspace, statement+allowedIf, status, id)
	if err != nil {
		return err
	}
	if !stopped {
		header, err := GetHeader(ctx, workspace, id)
		if err != nil {
			return err
		}
		return fault.Errorf(fault.Conflict, "run %d has the status %s, so it cannot be %s", id, header.Status, status)
	}
	// Waiting for the grader to let go lets the caller resume at once.
	return awaitRelease(ctx, workspace, id)
}

// untilStopped watches the stored state, which is how another process is told.
func (g *Grading) untilStopped(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(100 * time.Millisecond):
			}
			stored, err := state.Value[string](ctx, g.workspace, "SELECT state FROM runs WHERE id = ?", g.ID)
			if err == nil && stored != Running {
				cancel(ErrStopped)
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}

package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"io"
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
		for len(g.pending) > 0 { // with none, it was not made running again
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

// tryClaim takes the lock of whoever grades a run, or returns nil. Unlike a row in the database, it goes with a killed process.
func tryClaim(w *engine.Workspace, id int64) (io.Closer, error) {
	return w.TryLock(fmt.Sprint("run-", id))
}

// Claim takes the sole right to grade or delete a run, until it is closed. Its error is a fault.Conflict if another has it.
func Claim(ctx context.Context, w *engine.Workspace, id int64) (io.Closer, error) {
	return claimWithin(ctx, w, id, time.Second) // pauseAbandoned can be holding the lock for a moment
}

func claimWithin(ctx context.Context, w *engine.Workspace, id int64, patience time.Duration) (io.Closer, error) {
	for end := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if claim, err := tryClaim(w, id); claim != nil || err != nil {
			return claim, err
		}
		if time.Now().After(end) {
			return nil, fault.Errorf(fault.Conflict, "run %d is running already: follow it with assay show %[1]d", id)
		}
	}
	return nil, ctx.Err()
}

// awaitRelease waits a few seconds at most for whoever grades a run to let go of it.
func awaitRelease(ctx context.Context, w *engine.Workspace, id int64) error {
	claim, err := claimWithin(ctx, w, id, 5*time.Second)
	if fault.CodeOf(err) == fault.Conflict {
		return nil
	}
	if err != nil {
		return err
	}
	return claim.Close()
}

// pauseAbandoned marks the runs whose process was killed.
func pauseAbandoned(ctx context.Context, w *engine.Workspace) error {
	const pause = "UPDATE runs SET state = 'paused', message = 'its process ended' WHERE id = ? AND state = 'running'"
	ids, err := state.Values[int64](ctx, w, "SELECT id FROM runs WHERE state = 'running'")
	for _, id := range ids {
		claim, claimErr := tryClaim(w, id)
		if claim != nil {
			claimErr = errors.Join(state.Exec(ctx, w, pause, id), claim.Close())
		}
		err = errors.Join(err, claimErr)
	}
	return err
}

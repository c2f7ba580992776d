package runs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/disk"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// The states of a run.
const (
	Running   = "running"
	Paused    = "paused"
	Failed    = "failed"
	Cancelled = "cancelled"
	Finished  = "finished"
)

// New is a run to store.
type New struct {
	Name string
	Owners
	Settings, Origin any
	Notes            []string
	Questions        []Question
}

// Add stores a run as running, and claims it for the caller.
func Add(ctx context.Context, w *engine.Workspace, run New) (id int64, claim io.Closer, err error) {
	err = db.Atomically(ctx, w, func(ctx context.Context) error {
		id, err = db.Value[int64](ctx, w, `
			INSERT INTO runs (name, state, agent_id, user_id, settings, produced_by, notes, created_at)
			VALUES (?, 'running', nullif(?, 0), nullif(?, 0), ?, ?, ?, ?) RETURNING id`,
			run.Name, run.Agent, run.User, db.JSON(run.Settings), db.JSON(run.Origin), db.JSON(run.Notes), time.Now().UnixMilli())
		if err != nil {
			return err
		}
		// Before the commit, so that nobody sees the run as abandoned.
		claim, err = Claim(ctx, w, id)
		if err != nil {
			return err
		}
		return addQuestions(ctx, w, id, run.Questions)
	})
	if err != nil && claim != nil {
		return 0, nil, errors.Join(err, claim.Close())
	}
	return id, claim, err
}

// StateOf returns a run's stored state.
func StateOf(ctx context.Context, w *engine.Workspace, id int64) (string, error) {
	return db.Value[string](ctx, w, "SELECT state FROM runs WHERE id = ?", id)
}

// Restart marks a run as running again, unless it was cancelled.
func Restart(ctx context.Context, w *engine.Workspace, id int64) error {
	return db.Exec(ctx, w, "UPDATE runs SET state = 'running', message = '' WHERE id = ? AND state != 'cancelled'", id)
}

// Stop sets the state to Paused or Cancelled, and reports whether the run was in a state that allows it.
func Stop(ctx context.Context, w *engine.Workspace, id int64, state string) (bool, error) {
	allowed := "state != 'finished'"
	if state == Paused {
		allowed = "state IN ('running', 'paused')"
	}
	return db.Change(ctx, w, "UPDATE runs SET state = ?, message = 'on request' WHERE id = ? AND "+allowed, state, id)
}

// Ending is how one stretch of grading ended.
type Ending struct {
	State, Message string
	Notes          []string // nil keeps those that the run has
	Took           time.Duration
}

// End stores an ending. A run that was paused or cancelled on request keeps that state, unless it finished all the same.
func End(ctx context.Context, w *engine.Workspace, id int64, e Ending) error {
	return db.Atomically(ctx, w, func(ctx context.Context) error {
		const setState = "UPDATE runs SET state = ?1, message = ?2 WHERE id = ?3 AND (state = 'running' OR ?1 = 'finished')"
		if err := db.Exec(ctx, w, setState, e.State, e.Message, id); err != nil {
			return err
		}
		const setRest = "UPDATE runs SET notes = coalesce(nullif(?, 'null'), notes), millis = millis + ? WHERE id = ?"
		return db.Exec(ctx, w, setRest, db.JSON(e.Notes), e.Took.Milliseconds(), id)
	})
}

// tryClaim takes the lock of whoever grades a run, or returns nil. Unlike a row in the database, it goes with a killed process.
func tryClaim(w *engine.Workspace, id int64) (io.Closer, error) {
	return disk.TryLock(filepath.Join(w.TempDir(), fmt.Sprint("run-", id, ".lock")))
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

// AwaitRelease waits a few seconds at most for whoever grades a run to let go of it.
func AwaitRelease(ctx context.Context, w *engine.Workspace, id int64) error {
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
	ids, err := db.Values[int64](ctx, w, "SELECT id FROM runs WHERE state = 'running'")
	for _, id := range ids {
		claim, claimErr := tryClaim(w, id)
		if claim != nil {
			claimErr = errors.Join(db.Exec(ctx, w, pause, id), claim.Close())
		}
		err = errors.Join(err, claimErr)
	}
	return err
}

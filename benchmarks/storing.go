package benchmarks

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// store stores one result. Its sample rows and cells are kept apart, as they expire.
func (g *Grading) store(ctx context.Context, e Entry, grade judge.Grade, took time.Duration) error {
	if err := g.noteReach(ctx); err != nil {
		return err
	}
	diff, withCells := grade.Diff, grade.Claims
	grade.Diff, grade.Claims = nil, claims.WithoutCells(withCells)
	return state.Atomically(ctx, g.workspace, func(ctx context.Context) error {
		err := state.Exec(ctx, g.workspace, `
			UPDATE results SET question = ?, message_id = nullif(?, 0), verdict = ?, grade = ?, millis = ?
			WHERE run_id = ? AND position = ?`,
			state.JSON(e.Question), e.Message, grade.Verdict, state.JSON(grade), took.Milliseconds(), g.ID, e.Position)
		if err == nil {
			err = g.storeRemembered(ctx, e, grade)
		}
		if err != nil || diff == nil && withCells == nil {
			return err
		}
		expiry := time.Now().Add(g.workspace.Options().KeepPreviews)
		return state.Exec(ctx, g.workspace, `
			INSERT INTO previews (run_id, position, diff, claims, expires_at) VALUES (?, ?, ?, nullif(?, 'null'), ?)`,
			g.ID, e.Position, state.JSON(diff), state.JSON(withCells), expiry.UnixMilli())
	})
}

// noteChanges adds to the run's notes any change in what produces its verdicts.
func (g *Grading) noteChanges(ctx context.Context) error {
	if len(g.pending) == 0 {
		return nil
	}
	run, err := GetHeader(ctx, g.workspace, g.ID)
	if err != nil {
		return err
	}
	now, err := g.presentOrigin(ctx)
	if err != nil {
		return err
	}
	run.noteChanges(now, &run.Notes)
	return state.Exec(ctx, g.workspace, "UPDATE runs SET notes = ? WHERE id = ?", state.JSON([]Note(run.Notes)), g.ID)
}

// end stores how a stretch of grading ended.
// A run that was paused or cancelled on request keeps that status, unless it finished all the same.
func (g *Grading) end(ctx context.Context, status, message string, took time.Duration) error {
	return state.Exec(ctx, g.workspace, `
		UPDATE runs SET millis = millis + ?3,
			state = iif(state = 'running' OR ?1 = 'finished', ?1, state),
			message = iif(state = 'running' OR ?1 = 'finished', ?2, message)
		WHERE id = ?4`, status, message, took.Milliseconds(), g.ID)
}

// ExpirePreviews deletes the sample rows that are past their time.
func ExpirePreviews(ctx context.Context, workspace *engine.Workspace) error {
	return state.Expire(ctx, workspace, "previews")
}

// SharingAnswers returns the other runs that grade the answers that an agent gave to this one, the oldest first.
func SharingAnswers(ctx context.Context, workspace *engine.Workspace, id int64) ([]int64, error) {
	return state.Values[int64](ctx, workspace, `
		SELECT DISTINCT other.run_id FROM results own JOIN results other ON other.message_id = own.message_id
		WHERE own.run_id = ?1 AND other.run_id != ?1 ORDER BY 1`, id)
}

// Delete removes a run. Foreign keys take its results, reviews and conversations with it.
func Delete(ctx context.Context, workspace *engine.Workspace, id int64) error {
	return state.Exec(ctx, workspace, "DELETE FROM runs WHERE id = ?", id)
}

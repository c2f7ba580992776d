// Package calibrations owns the table calibrations: the thresholds that labels gave a judge of words.
// It is not an API.
package calibrations

import (
	"context"
	"database/sql"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Judge is a model with a prompt, by their digests.
type Judge struct{ Model, Prompt string }

// Get decodes a judge's calibration. If it has none, into stays as it is.
func Get(ctx context.Context, w *engine.Workspace, judge Judge, into any) error {
	const query = "SELECT calibration FROM calibrations WHERE model_digest = ? AND prompt_digest = ?"
	err := db.Row(ctx, w, query, judge.Model, judge.Prompt).Scan(db.JSON(into))
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

// Put stores a judge's calibration, in place of any earlier one.
func Put(ctx context.Context, w *engine.Workspace, judge Judge, calibration any) error {
	return db.Exec(ctx, w, "REPLACE INTO calibrations (model_digest, prompt_digest, calibration) VALUES (?, ?, ?)",
		judge.Model, judge.Prompt, db.JSON(calibration))
}

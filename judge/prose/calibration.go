package prose

import (
	"context"
	"fmt"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
)

// Bounds are the errors that a calibrated judge may make.
type Bounds struct {
	MaxFalseGood float64 `json:"max_false_good,omitempty" doc:"The share of bad answers that may pass; 0.03 by default"`
	MaxFalseBad  float64 `json:"max_false_bad,omitempty" doc:"Of good ones, that the model alone may fail; 0.1 by default"`
}

// Calibration is a judge's thresholds, each of which keeps its bound with 90% confidence.
type Calibration struct {
	Thresholds Thresholds `json:"thresholds"`
	Bounds
	Labels    int       `json:"labels" doc:"How many it rests on"`
	Runs      []int64   `json:"runs" doc:"Where they came from"`
	CreatedAt time.Time `json:"created_at"`
}

// Promise says what a calibration is worth.
func (c Calibration) Promise() string {
	return fmt.Sprintf("The judge is calibrated on %d labels: with 90%% confidence, it passes at most %.3g%% "+
		"of bad answers like those.", c.Labels, 100*c.MaxFalseGood)
}

// Digests are those of a judge's model and prompt, for which a calibration holds.
type Digests struct{ Model, Prompt string }

// CalibrationOf returns nil for a judge that has none.
func CalibrationOf(ctx context.Context, workspace *engine.Workspace, of Digests) (found *Calibration, err error) {
	const query = "SELECT (SELECT calibration FROM calibrations WHERE model_digest = ? AND prompt_digest = ?)"
	err = state.Row(ctx, workspace, query, of.Model, of.Prompt).Scan(state.JSON(&found))
	return found, err
}

// Store makes it a judge's, in place of any earlier one.
func (c Calibration) Store(ctx context.Context, workspace *engine.Workspace, of Digests) error {
	const statement = "REPLACE INTO calibrations (model_digest, prompt_digest, calibration) VALUES (?, ?, ?)"
	return state.Exec(ctx, workspace, statement, of.Model, of.Prompt, state.JSON(c))
}

// Package replies owns the table judge_replies: what a model said to the judge, so that grading again costs nothing.
// It is not an API.
package replies

import (
	"context"
	"database/sql"
	"errors"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Reply is a model's text, and how likely it held its verdict to be.
type Reply struct {
	Text       string
	Confidence float64
}

// Get returns the reply that any run has under a key, if there is one.
func Get(ctx context.Context, w *engine.Workspace, key string) (reply Reply, found bool, err error) {
	err = db.Row(ctx, w, "SELECT reply, confidence FROM judge_replies WHERE key = ?", key).Scan(&reply.Text, &reply.Confidence)
	if errors.Is(err, sql.ErrNoRows) {
		return Reply{}, false, nil
	}
	return reply, err == nil, err
}

// Put stores a run's own copy of a reply, which is deleted with it. Outside a run, that is 0.
func Put(ctx context.Context, w *engine.Workspace, key string, run int64, reply Reply) error {
	return db.Atomically(ctx, w, func(ctx context.Context) error {
		return db.Exec(ctx, w, "REPLACE INTO judge_replies (key, run_id, reply, confidence) VALUES (?, nullif(?, 0), ?, ?)",
			key, run, reply.Text, reply.Confidence)
	})
}

package runs

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Review is a person's verdict on a result: good, bad, or as_graded to put the grader's back.
type Review struct {
	Verdict   string
	Comment   string
	UserID    int64 // 0 without a log-in
	Author    string
	CreatedAt time.Time
}

// reviewsOfResult gives a row of results its reviews, as the JSON of []Review, or NULL.
const reviewsOfResult = `(
	SELECT nullif(json_group_array(json_object(
		'Verdict', r.verdict, 'Comment', comment, 'UserID', user_id,
		'CreatedAt', strftime('%Y-%m-%dT%H:%M:%fZ', r.created_at / 1000.0, 'unixepoch')) ORDER BY r.id), '[]')
	FROM reviews r WHERE r.run_id = results.run_id AND r.position = results.position)`

func nameAuthors(reviews []Review, names db.Names) (err error) {
	for i, review := range reviews {
		reviews[i].Author, err = names(review.UserID)
		if err != nil {
			return err
		}
	}
	return nil
}

// AddReview stores a review's Verdict, Comment and UserID, and makes that verdict the one that counts.
// It reports whether the run has graded such a result.
func AddReview(ctx context.Context, w *engine.Workspace, run int64, number int, review Review) (found bool, err error) {
	position := number - 1
	err = db.Atomically(ctx, w, func(ctx context.Context) error {
		found, err = db.Change(ctx, w, `
			UPDATE results SET verdict = coalesce(nullif(?, 'as_graded'), grade ->> 'verdict')
			WHERE run_id = ? AND position = ? AND verdict IS NOT NULL`, review.Verdict, run, position)
		if !found {
			return err
		}
		return db.Exec(ctx, w, `
			INSERT INTO reviews (run_id, position, verdict, comment, user_id, created_at) VALUES (?, ?, ?, ?, nullif(?, 0), ?)`,
			run, position, review.Verdict, review.Comment, review.UserID, time.Now().UnixMilli())
	})
	return found, err
}

// CountReviews counts the reviews of a run's results.
func CountReviews(ctx context.Context, w *engine.Workspace, run int64) (int, error) {
	return db.Value[int](ctx, w, "SELECT count(*) FROM reviews WHERE run_id = ?", run)
}

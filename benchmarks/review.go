package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// AsGraded, as a review's verdict, puts the grader's back, for later runs too.
const AsGraded judge.Verdict = "as_graded"

// Review is a person's verdict on a result.
type Review struct {
	Verdict   judge.Verdict `json:"verdict" enum:"good,bad,as_graded"`
	Comment   string        `json:"comment,omitempty"`
	Author    string        `json:"author,omitempty"`
	CreatedAt time.Time     `json:"created_at"`

	ReviewedIn int64  `json:"reviewed_in,omitempty" doc:"The earlier run in which it was given, if it is remembered"`
	File       string `json:"file,omitempty" doc:"The baseline that has that run, if it is of another workspace"`
}

// NewReview is a review to add.
type NewReview struct {
	Verdict judge.Verdict `json:"verdict" enum:"good,bad,as_graded" doc:"as_graded puts the grader's back"`
	Comment string        `json:"comment,omitempty" maxLength:"10000"`
	Seen    *int          `json:"seen,omitempty" minimum:"0" doc:"How many reviews you saw. It fails if there is a later one"`
}

// Relabel gives a result a person's verdict, which the run's summary counts and later runs remember.
// user is 0 without a log-in.
func Relabel(ctx context.Context, workspace *engine.Workspace, id int64, number int, review NewReview, user int64) error {
	if !slices.Contains([]judge.Verdict{judge.Good, judge.Bad, AsGraded}, review.Verdict) {
		return fault.Errorf(fault.Invalid, "a review says good, bad or as_graded, not %q", review.Verdict)
	}
	return state.Atomically(ctx, workspace, func(ctx context.Context) error {
		result, err := GetResult(ctx, workspace, id, number)
		if err != nil {
			return err
		}
		if n := len(result.Reviews); review.Seen != nil && n > *review.Seen {
			last := result.Reviews[n-1]
			return fault.Errorf(fault.Conflict, "%s has marked result %d %s since, and that stands: look at it again",
				cmp.Or(last.Author, "someone"), number, strings.ReplaceAll(string(last.Verdict), "_", " "))
		}
		err = state.Exec(ctx, workspace, `
			UPDATE results SET verdict = coalesce(nullif(?, 'as_graded'), grade ->> 'verdict')
			WHERE run_id = ? AND position = ?`, review.Verdict, id, number-1)
		if err != nil {
			return err
		}
		return state.Exec(ctx, workspace, `
			INSERT INTO reviews (run_id, position, verdict, comment, user_id, created_at) VALUES (?, ?, ?, ?, nullif(?, 0), ?)`,
			id, number-1, review.Verdict, review.Comment, user, time.Now().UnixMilli())
	})
}

// CountReviews counts the reviews of a run that no other run remembers.
func CountReviews(ctx context.Context, workspace *engine.Workspace, id int64) (int, error) {
	return state.Value[int](ctx, workspace, `
		SELECT count(*) FROM reviews WHERE run_id = ?1
			AND coalesce(copy_of, id) NOT IN (SELECT coalesce(copy_of, id) FROM reviews WHERE run_id != ?1)`, id)
}

// reviewsOfResult gives a row of results its reviews as JSON, or NULL.
const reviewsOfResult = `(
	SELECT nullif(json_group_array(json_object(
		'verdict', r.verdict, 'comment', comment, 'user', user_id, 'author', author, 'reviewed_in', reviewed_in, 'file', file,
		'created_at', strftime('%Y-%m-%dT%H:%M:%fZ', r.created_at / 1000.0, 'unixepoch')) ORDER BY r.id), '[]')
	FROM reviews r WHERE r.run_id = results.run_id AND r.position = results.position)`

// reviewsOf scans those into a result that has its grade. The last one gives the verdict.
type reviewsOf struct {
	result    *Result
	userNames state.Names
}

func (into reviewsOf) Scan(stored any) error {
	var reviews []struct {
		Review
		User int64
	}
	err := state.JSON(&reviews).Scan(stored)
	r := into.result
	for _, review := range reviews {
		if review.User != 0 {
			if review.Author, err = into.userNames(review.User); err != nil {
				return err
			}
		}
		r.Reviews = append(r.Reviews, review.Review)
	}
	if n := len(reviews); n > 0 && reviews[n-1].Verdict != AsGraded {
		r.Graded, r.Verdict, r.ReviewedIn = r.Verdict, reviews[n-1].Verdict, reviews[n-1].ReviewedIn
	}
	return err
}

// Relabelled says who overruled the grader, or is empty if nobody did.
func (r Result) Relabelled() string {
	if r.Graded == "" {
		return ""
	}
	last := r.Reviews[len(r.Reviews)-1]
	words := fmt.Sprintf("Graded %s, and marked %s", r.Graded, r.Verdict)
	if last.Author != "" {
		words += " by " + last.Author
	}
	if last.ReviewedIn != 0 {
		words += fmt.Sprint(" in run ", last.ReviewedIn)
	}
	if last.File != "" {
		words += " of " + last.File
	}
	return strings.TrimSpace(words + ". " + last.Comment)
}

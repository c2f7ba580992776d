package benchmarks

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// AsGraded, as a review's verdict, puts the grader's back.
const AsGraded judge.Verdict = "as_graded"

// Review is a person's verdict on a result.
type Review struct {
	Verdict   judge.Verdict `json:"verdict" enum:"good,bad,as_graded"`
	Comment   string        `json:"comment,omitempty"`
	Author    string        `json:"author,omitempty"`
	CreatedAt time.Time     `json:"created_at"`
}

// Relabel gives a result a person's verdict, which the run's summary then counts. user is 0 without a log-in.
func Relabel(
	ctx context.Context, workspace *engine.Workspace, id int64, number int, verdict judge.Verdict, comment string, user int64,
) error {
	if verdict != judge.Good && verdict != judge.Bad && verdict != AsGraded {
		return fault.Errorf(fault.Invalid, "a review says good, bad or as_graded, not %q", verdict)
	}
	review := runs.Review{Verdict: string(verdict), Comment: comment, UserID: user}
	found, err := runs.AddReview(ctx, workspace, id, number, review)
	if err == nil && !found {
		return noResult(id, number)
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
	return strings.TrimSpace(words + ". " + last.Comment)
}

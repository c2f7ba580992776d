// Package benchmarks grades a set of questions as a run, and stores and reports it.
package benchmarks

import (
	"cmp"
	"fmt"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/edit"
)

// The statuses of a run.
const (
	Running     = "running"
	Paused      = "paused" // interrupted, or its model went away; it can be resumed
	Failed      = "failed" // something broke; it can be resumed once that is mended
	Cancelled   = "cancelled"
	NeedsReview = "needs_review"
	Completed   = "completed"

	finished = "finished" // is stored for the last two, as reviews move a run between them
)

// Header is a run without its results.
type Header struct {
	ID      int64  `json:"id"`
	Name    string `json:"name"`
	Series  string `json:"series" doc:"The name of its history: its agent's, or else its own without numbers and dates"`
	Status  string `json:"status" enum:"running,paused,failed,cancelled,needs_review,completed"`
	Message string `json:"message,omitempty" doc:"Why the run paused or failed"`
	Author  string `json:"author,omitempty" doc:"The user who started it"`
	Settings
	Origin
	CreatedAt time.Time `json:"created_at"`
	Seconds   float64   `json:"seconds" doc:"Time spent grading"`
	Summary   Summary   `json:"summary"`
	Notes     Notes     `json:"notes,omitempty"`
	AgentID   int64     `json:"-"` // 0 for recorded answers
}

// Run is a stored run.
type Run struct {
	Header
	Causes     []Cause      `json:"causes" doc:"Bad results by the edit that mends them, the largest first; none while running"`
	WithoutFix int          `json:"without_fix" doc:"How many bad results are in no cause. 0 while it runs"`
	Tags       []TagSummary `json:"tags,omitempty"`
	Agreement  *Agreement   `json:"agreement,omitempty" doc:"Present if questions have labels"`
	Statistics *Statistics  `json:"statistics,omitempty" doc:"Present once every question is graded"`
	Timing     *Timing      `json:"timing,omitempty" doc:"Present if an agent was asked, once the run is not running"`
	Results    []Result     `json:"results" doc:"The questions graded so far, in file order"`
	Truncated  bool         `json:"truncated" doc:"More results follow this page"`
}

// Result is a question and its grade.
type Result struct {
	datasets.Question
	judge.Grade
	Number  int     `json:"number" doc:"Its place in the run, from 1"`
	Repeat  int     `json:"repeat,omitempty" doc:"Which asking of its question it is, from 1, in a run with repeats"`
	Message int64   `json:"message_id,omitempty" doc:"The agent's answer, with its steps"`
	Seconds float64 `json:"seconds"`

	Graded  judge.Verdict `json:"graded,omitempty" enum:"good,bad,needs_review" doc:"The grader's, while a person's replaces it"`
	Reviews []Review      `json:"reviews,omitempty" doc:"Every relabelling, the oldest first"`

	ReviewedIn int64 `json:"reviewed_in,omitempty" doc:"The earlier run whose review gives this verdict"`
}

// Entry is a question of a run, graded or not.
type Entry struct {
	Position int // from 0
	Question datasets.Question
	Message  int64 // the agent's answer, once there is one

	Verdict judge.Verdict // a person's, or else the grader's; empty until it is graded
	Grade   judge.Grade   // the grader's, with only its small parts
	Fix     string        // its summary, if it is bad and has one
}

// Title is the question, with which asking of it this is.
func (r Result) Title() string {
	if r.Repeat > 0 {
		return fmt.Sprintf("%s (repeat %d)", r.Question.Question, r.Repeat)
	}
	return r.Question.Question
}

// Mend returns the fix, unless a person has found the answer good as it is.
func (r Result) Mend() *edit.Fix {
	if r.Verdict != judge.Bad {
		return nil
	}
	return r.Fix
}

// Sides returns the ground truth and the answer as people read them: queries or words, or else what stood in for them.
func (r Result) Sides(mode string) (expected, actual string) {
	expected = cmp.Or(r.ExpectedSQL, r.ExpectedAnswer)
	actual = cmp.Or(r.ActualSQL, r.ActualAnswer)
	if mode == AgentMode {
		expected = cmp.Or(r.ExpectedAnswer, r.ExpectedSQL)
		actual = r.ActualAnswer
	}
	switch {
	case r.Expect != "":
		expected = "A " + r.Expect
	case r.Against != nil && r.Against.SQL != "":
		expected = fmt.Sprintf("-- The nearest of %d right answers\n%s", r.Against.Of, r.Against.SQL)
	case expected == "" && r.ExpectedResult != nil:
		expected = "Rows, with no query"
	}
	if actual == "" && r.ActualResult != nil {
		actual = "Rows, with no query"
	}
	return expected, actual
}

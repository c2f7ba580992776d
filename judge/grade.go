// Package judge grades an agent's answer: a query by comparing its rows with the expected query's.
// Package prose grades one in words.
package judge

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// Verdict is the outcome of grading.
type Verdict string

// The verdicts.
const (
	Good        Verdict = "good"
	Bad         Verdict = "bad"
	NeedsReview Verdict = "needs_review"
)

// Grade is a verdict with its reason. README.md lists the reasons and warning codes.
type Grade struct {
	Verdict     Verdict     `json:"verdict" enum:"good,bad,needs_review"`
	Reason      reason.Code `json:"reason"`
	Explanation string      `json:"explanation"`
	Warnings    []Warning   `json:"warnings"`
	Diff        *Diff       `json:"diff,omitempty" doc:"Absent in agent mode, and once a run's previews have expired"`
	Figures     []Figure    `json:"figures,omitempty" doc:"In agent mode, the figures of the ground truth"`
	Confidence  float64     `json:"confidence,omitempty" doc:"The probability that the model gave its own verdict, if known"`
	Leaning     *Leaning    `json:"leaning,omitempty" doc:"Present if the verdict turns on how sure the model is"`
	Variants    int         `json:"variants,omitempty" doc:"On how many variants of the data the queries were compared"`
	SameLogic   bool        `json:"same_logic,omitempty" doc:"They differ only in names and order, so no variant was needed"`
	Against     *Against    `json:"against,omitempty" doc:"Present if the question has several right answers"`

	Fix *edit.Fix `json:"fix,omitempty" doc:"Of a bad answer: at most three edits after which it is good"`

	Claims   []claims.Claim `json:"claims,omitempty" doc:"In agent mode, each statement that was checked against rows"`
	Criteria []Criterion    `json:"criteria,omitempty" doc:"In agent mode, each demand of the note"`

	RowsDigest string `json:"rows_digest,omitempty" doc:"Of the rows that an agent gave with no query"`

	Forms        []string `json:"forms,omitempty" doc:"The forms that were converted before the rows were compared, in words"`
	OrderAsked   string   `json:"order_asked,omitempty" doc:"The words of the question that made row order count"`
	WithoutExtra Verdict  `json:"without_extra_columns,omitempty" enum:"good,needs_review" doc:"If only extra columns fail it"`

	finding *diagnose.Finding // behind the explanation, until it is known whether there is a fix
}

// Warning is something to know about a grade. It never changes the verdict.
type Warning struct {
	Code    warning.Code `json:"code"`
	Message string       `json:"message"`
}

// Figure is a number or date of the ground truth, and whether a prose answer has it.
type Figure = figures.Check

// Criterion is one demand of a question's note.
type Criterion struct {
	Text        string  `json:"text"`
	Verdict     Verdict `json:"verdict" enum:"good,bad,needs_review"`
	Explanation string  `json:"explanation"`
}

// Diff is a sample of both results and of how they differ.
type Diff = diagnose.Diff

// Leaning is a verdict that stands only if the model is sure enough of it.
type Leaning struct {
	Verdict    Verdict `json:"verdict" enum:"good,bad"`
	Confidence float64 `json:"confidence" doc:"Not rounded; 0 if the model's server gave no odds"`
}

// Because returns a grade with this verdict.
func (v Verdict) Because(why reason.Code, format string, args ...any) Grade {
	return Grade{Verdict: v, Reason: why, Explanation: fmt.Sprintf(format, args...), Warnings: []Warning{}}
}

// Warn adds a warning, unless the grade has one with that code.
func (g *Grade) Warn(code warning.Code, message string) {
	g.Warnings = withWarning(g.Warnings, code, message)
}

// ContradictsOwnRows reports whether an answer is bad whatever the ground truth.
func (g Grade) ContradictsOwnRows() bool {
	return slices.ContainsFunc(claims.With(g.Claims, claims.Contradicted), func(c claims.Claim) bool {
		return len(c.Cells) > 0 && c.Cells[0].Source != claims.ExpectedRows
	})
}

// Has reports whether the grade has a warning.
func (g Grade) Has(code warning.Code) bool { return hasWarning(g.Warnings, code) }

func hasWarning(warnings []Warning, code warning.Code) bool {
	return slices.ContainsFunc(warnings, func(w Warning) bool { return w.Code == code })
}

// withWarning gives each code once. It never writes into the list, which copies of a grade or a comparison share.
func withWarning(warnings []Warning, code warning.Code, message string) []Warning {
	if hasWarning(warnings, code) {
		return warnings
	}
	return append(slices.Clip(warnings), Warning{code, message})
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

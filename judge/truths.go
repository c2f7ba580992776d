package judge

import (
	"fmt"
	"math"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/reason"
)

// Against says which of a question's several right answers a grade is about.
type Against struct {
	Number int    `json:"number" doc:"From 1: the queries first, and then the results"`
	Of     int    `json:"of"`
	SQL    string `json:"sql,omitempty"`
}

// Side is one side of a comparison: rows if it has them, else a query.
type Side struct {
	SQL  string
	Rows *datasets.Rows
}

// truthsOf lists the right answers. With none, it lists one with no query, which grading then reports.
func truthsOf(workspace *engine.Workspace, sql, dialect string, results datasets.Results) (truths []Side, err error) {
	if strings.TrimSpace(sql) != "" || len(results) == 0 {
		queries, err := workspace.RightQueries(sql, dialect)
		if err != nil {
			return nil, err
		}
		for _, query := range queries {
			truths = append(truths, Side{SQL: query})
		}
	}
	for i := range results {
		truths = append(truths, Side{Rows: &results[i]})
	}
	return truths, nil
}

// BestOf grades a pair's answer against each right one until it is good. It is bad only if it is bad against all.
func BestOf(workspace *engine.Workspace, pair Pair, gradeAgainst func(Side) (Grade, error)) (best Grade, err error) {
	truths, err := truthsOf(workspace, pair.Expected, pair.Dialect, pair.ExpectedResult)
	if err != nil {
		return ExpectedFailed(err)
	}
	for i, truth := range truths {
		g, err := gradeAgainst(truth)
		if err != nil || len(truths) == 1 || g.Reason.IsOfAnswerAlone() {
			return g, err
		}
		if truth.Rows == nil && truths[len(truths)-1].Rows != nil && couldNotRun(g) {
			continue // the rows that come with a query stand in for it
		}
		if best.Against == nil || distance(g) < distance(best) {
			best = g
			best.Against = &Against{Number: i + 1, Of: len(truths), SQL: truth.SQL}
		}
		if g.Verdict == Good {
			break
		}
	}
	words := map[Verdict]string{
		Good:        " That is right answer %d of %d.",
		Bad:         " That is against the nearest right answer, %d of %d.",
		NeedsReview: " That is against right answer %d of %d, and it matches no other.",
	}
	best.Explanation += fmt.Sprintf(words[best.Verdict], best.Against.Number, best.Against.Of)
	return best, nil
}

func couldNotRun(g Grade) bool {
	return g.Reason == reason.ExpectedError || g.Reason == reason.UnsupportedDialect
}

// distance orders grades: good, then in doubt, then bad by how much of the result is wrong.
func distance(g Grade) float64 {
	d := g.Diff
	switch {
	case g.Verdict == Good:
		return 0
	case g.Verdict == NeedsReview && !couldNotRun(g):
		return 1
	case g.Verdict == NeedsReview:
		return 2
	case d == nil:
		return 3
	}
	rows := float64(max(d.ExpectedRows, d.ActualRows, 1))
	wrongColumns := len(d.MissingColumns) + len(d.ExtraColumns)
	wrongRows := float64(d.MissingCount+d.ExtraCount) + float64(d.ChangedCount)/2
	wrongRows = max(wrongRows, math.Abs(float64(d.ExpectedRows-d.ActualRows)))
	return 3 + 3*float64(wrongColumns) + wrongRows/rows
}

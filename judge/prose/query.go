package prose

import (
	"context"

	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/warning"
)

// compareQuery grades the query or rows that came with an answer in words. It returns no verdict if either side has
// none, or if they could not be compared. The query may be only a step towards the words, so it decides nothing alone.
func (j Judge) compareQuery(ctx context.Context, pair judge.Pair) (judge.Grade, error) {
	hasTruth := !isBlank(pair.Expected) || len(pair.ExpectedResult) > 0
	hasAnswer := !isBlank(pair.Actual) || pair.ActualResult != nil
	if !hasTruth || !hasAnswer {
		return judge.Grade{}, nil
	}
	pair.Ordered = new(false) // the words choose their own order
	pair.SkipFixes = new(true)
	g, err := judge.Compare(ctx, j.Workspace, pair)
	if err != nil || g.Verdict == judge.NeedsReview || g.Reason.IsOfAnswerAlone() {
		return judge.Grade{}, err
	}
	return g, nil
}

// withQuery adds what the comparison of an answer's query says to the grade of its words.
func withQuery(g, ofQuery judge.Grade) judge.Grade {
	switch {
	case ofQuery.Verdict == judge.Good && g.Verdict != judge.Good:
		g.Explanation += " Its query gives the expected rows."
	case ofQuery.Verdict == judge.Bad && g.Verdict != judge.Good:
		g.Explanation += " Its query gives other rows. " + ofQuery.Explanation
	case ofQuery.Verdict == judge.Bad:
		message := "The words are right, but the query that came with them gives other rows. " + ofQuery.Explanation
		g.Warn(warning.QueryDiffers, message)
	}
	return g
}

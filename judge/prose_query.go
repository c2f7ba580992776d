package judge

import (
	"context"

	"github.com/assay-eval/assay/datasets"
)

// compareQuery grades the query or rows that came with an answer in words. It returns no verdict if either side has
// none, or if they could not be compared. The query may be only a step towards the words, so it decides nothing alone.
func (p Prose) compareQuery(ctx context.Context, question datasets.Question) (Grade, error) {
	hasTruth := !isBlank(question.ExpectedSQL) || len(question.ExpectedResult) > 0
	hasAnswer := !isBlank(question.ActualSQL) || question.ActualResult != nil
	if !hasTruth || !hasAnswer {
		return Grade{}, nil
	}
	g, err := Compare(ctx, p.Workspace, Pair{
		Expected: question.ExpectedSQL, ExpectedResult: &question.ExpectedResult,
		Actual: question.ActualSQL, ActualResult: question.ActualResult,
		Catalog: question.Catalog, Dialect: p.Dialect, Digits: question.Digits, QuerySettings: settingsOf(question),
		ExtraColumns: "allow", // the words choose what to tell
	})
	if err != nil || g.Verdict == NeedsReview || isOfAnswerAlone(g) {
		return Grade{}, err
	}
	return g, nil
}

// withQuery adds what the comparison of an answer's query says to the grade of its words.
func withQuery(g, ofQuery Grade) Grade {
	switch {
	case ofQuery.Verdict == Good && g.Verdict != Good:
		g.Explanation += " Its query gives the expected rows."
	case ofQuery.Verdict == Bad && g.Verdict != Good:
		g.Explanation += " Its query gives other rows. " + ofQuery.Explanation
	case ofQuery.Verdict == Bad:
		message := "The words are right, but the query that came with them gives other rows. " + ofQuery.Explanation
		g.Warnings = append(g.Warnings, Warning{"query_differs", message})
	}
	return g
}

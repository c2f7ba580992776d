package judge

import (
	"context"
	"errors"
	"strings"

	"github.com/assay-eval/assay/datasets/fence"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// failure is an error of one of the two queries.
type failure struct {
	error
	ofAnswer bool
}

func (f *failure) Unwrap() error { return f.error }

func blameExpected(err error) error { return &failure{err, false} }

func blameAnswer(err error) error { return &failure{err, true} }

// ExpectedFailed grades an answer whose ground truth could not be had.
func ExpectedFailed(err error) (Grade, error) { return gradeFailure(blameExpected(err)) }

// gradeFailure turns an error into a verdict, unless it is a fault of the machine or the caller.
func gradeFailure(err error) (Grade, error) {
	if errors.Is(err, match.ErrUndecided) {
		return NeedsReview.Because(reason.DifferentValues, "The results differ as they stand, but %s.", err), nil
	}
	if !fault.IsOfQuery(err) {
		return Grade{}, err
	}
	message := sentence(err)
	f, blamed := errors.AsType[*failure](err)
	switch {
	case !blamed:
		return NeedsReview.Because(reason.NotCompared, "Both queries ran, but comparing their rows failed: %s", message), nil
	case fault.CodeOf(err) == fault.Unsupported:
		which := pick(f.ofAnswer, "The answer", "The expected query")
		return NeedsReview.Because(reason.UnsupportedDialect, "%s was not run: %s", which, message), nil
	case !f.ofAnswer && errors.Is(err, engine.ErrNoSQL):
		return NeedsReview.Because(reason.NoExpected, "There is no expected SQL to compare with."), nil
	case !f.ofAnswer:
		return NeedsReview.Because(reason.ExpectedError,
			"The expected query failed, which is not the agent's fault: %s", message), nil
	case errors.Is(err, engine.ErrNoSQL):
		return Bad.Because(reason.NoSQL, "The answer has no SQL."), nil
	case fault.CodeOf(err) == fault.Timeout:
		return Bad.Because(reason.Timeout, "The answer was stopped: %s", message), nil
	}
	return Bad.Because(reason.Error, "The answer's query failed: %s", message), nil
}

// showAnswer runs an answer that has no truth to be compared with, as a person will judge it by its rows.
func (c *comparison) showAnswer(ctx context.Context) error {
	if c.brief || c.answer.SQL == c.truth.SQL && c.answer.Rows == nil || !c.matcher.Session.IsSound() {
		return nil
	}
	statement, err := c.prepare(ctx, c.answer, 1)
	var rows match.Rows
	if err == nil {
		rows, c.diff.Actual, err = c.run(ctx, statement, blameAnswer)
	}
	c.diff.ActualRows = rows.Count
	return ignoreUnfit(err)
}

// sentence puts an error on one line of bounded length; DuckDB's can quote a whole cell.
func sentence(err error) string {
	const longest = 500
	text := phrase.Excerpt(strings.ReplaceAll(err.Error(), "!\n", ". "), longest)
	if strings.HasSuffix(text, "…") || strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimRight(text, ".!") + "."
}

// gradeUnclear takes back the bad verdict of an answer that could not run, where that is not its query's fault.
func (r *Comparer) gradeUnclear(c *comparison) Grade {
	g := c.result
	if !c.rules.meaning || g.Reason != reason.Error {
		return g
	}
	text := c.answer.SQL
	statements, _ := r.Workspace.RightQueries(text, c.pair.Dialect)
	switch {
	case len(fence.Queries(text)) > 1, len(statements) > 1 && strings.Contains(text, ";"):
		g.Verdict, g.Reason = NeedsReview, reason.SeveralQueries
		g.Explanation = "The answer has several queries, and does not say which of them gives its result."
	case errors.Is(c.answerError, engine.ErrNoTable) && len(c.matcher.Session.Scope().Current.Tables) == 0:
		g.Verdict, g.Reason = NeedsReview, reason.NoData
		g.Explanation = "The answer's query was not run: " + sentence(c.answerError)
	}
	return g
}

func (c *comparison) isRandom() bool {
	return c.asked.Random || c.answered != nil && analysis.In(c.matcher.Session).Traits(c.answered).Random
}

// gradeRandom does not look at the rows, which would give another verdict next time.
func (c *comparison) gradeRandom() Grade {
	return NeedsReview.Because(reason.Random, "%s takes a sample or a random value, so its rows prove nothing.",
		pick(c.asked.Random, "The expected query", "The answer"))
}

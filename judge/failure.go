package judge

import (
	"errors"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/match"
)

// failure is an error of one of the two queries.
type failure struct {
	error
	ofAnswer bool
}

func (f *failure) Unwrap() error { return f.error }

func blameExpected(err error) error { return &failure{err, false} }

func blameAnswer(err error) error { return &failure{err, true} }

// gradeFailure turns an error into a verdict, unless it is a fault of the machine or the caller.
func gradeFailure(err error) (Grade, error) {
	if errors.Is(err, match.ErrUndecided) {
		return grade(NeedsReview, "different_values", "The results differ as they stand, but %s.", err), nil
	}
	if !isQueryFault(err) {
		return Grade{}, err
	}
	message := sentence(err)
	f, blamed := errors.AsType[*failure](err)
	switch {
	case !blamed:
		return grade(NeedsReview, "not_compared", "Both queries ran, but comparing their rows failed: %s", message), nil
	case fault.CodeOf(err) == fault.Unsupported:
		which := pick(f.ofAnswer, "The answer", "The expected query")
		return grade(NeedsReview, unsupported, "%s was not run: %s", which, message), nil
	case !f.ofAnswer && errors.Is(err, engine.ErrNoSQL):
		return grade(NeedsReview, "no_expected", "There is no expected SQL to compare with."), nil
	case !f.ofAnswer:
		return grade(NeedsReview, "expected_error", "The expected query failed, which is not the agent's fault: %s", message), nil
	case errors.Is(err, engine.ErrNoSQL):
		return grade(Bad, "no_sql", "The answer has no SQL."), nil
	case fault.CodeOf(err) == fault.Timeout:
		return grade(Bad, "timeout", "The answer was stopped: %s", message), nil
	}
	return grade(Bad, "error", "The answer's query failed: %s", message), nil
}

func isQueryFault(err error) bool {
	code := fault.CodeOf(err)
	return code == fault.Query || code == fault.Timeout || code == fault.Unsupported
}

// sentence puts an error on one line of bounded length; DuckDB's can quote a whole cell.
func sentence(err error) string {
	const longest = 500
	words := strings.Fields(strings.ReplaceAll(err.Error(), "!\n", ". "))
	text := []rune(strings.Join(words, " "))
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return strings.TrimRight(string(text), ".!") + pick(strings.HasSuffix(string(text), "?"), "", ".")
}

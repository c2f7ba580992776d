package datasets

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// mostDigits is what a double holds.
const mostDigits = 15

// parseDigits also takes 9.0, which pandas writes in a column with gaps. 0 is the default.
func parseDigits(text string) (int, error) {
	digits, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if text != "" && (err != nil || digits != math.Trunc(digits) || digits < 0 || digits > mostDigits) {
		return 0, fmt.Errorf("%s is not a whole number from 1 to %d", grid.Excerpt(text), mostDigits)
	}
	return int(digits), nil
}

// ExtraColumnRules are the values of ExtraColumns.
var ExtraColumnRules = []string{"bad", "review", "allow"}

// normalise checks the columns that have a form, and respells them. For a question from no file, this is the only check.
func (q *Question) normalise() (err error) {
	q.Label, err = parseLabel(q.Label)
	if err != nil {
		return fmt.Errorf("column label: %w", err)
	}
	q.AsOf, err = parseAsOf(q.AsOf)
	if err != nil {
		return fmt.Errorf("column as_of: %w", err)
	}
	_, err = parseDigits(strconv.Itoa(q.Digits))
	if err != nil {
		return fmt.Errorf("column digits: %w", err)
	}
	q.Conversation = strings.TrimSpace(q.Conversation)
	q.ExtraColumns = strings.ToLower(strings.TrimSpace(q.ExtraColumns))
	if q.ExtraColumns != "" && !slices.Contains(ExtraColumnRules, q.ExtraColumns) {
		return fmt.Errorf("column extra_columns: %s is not bad, review or allow", grid.Excerpt(q.ExtraColumns))
	}
	switch strings.ToLower(strings.TrimSpace(q.Expect)) {
	case "", "answer":
		q.Expect = ""
	case Refusal, "refuse":
		q.Expect = Refusal
	default:
		return fmt.Errorf("column expect: %s is not refusal: leave it empty for a question to answer", grid.Excerpt(q.Expect))
	}
	return nil
}

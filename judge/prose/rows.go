package prose

import (
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge/internal/figures"
)

// doubtByRows says why all the expected rows cannot vouch for an answer that the model accepts, or returns "".
func doubtByRows(question datasets.Question, truth truth) string {
	placing := figures.Place(question.Question, truth.rows, question.ActualAnswer)
	onlyRows := isBlank(question.ExpectedAnswer) // else its author chose which of the figures matter
	var astray, absent []string
	for _, cell := range placing.Cells {
		text := fmt.Sprintf("%s for %s", cell.Text, cell.Label)
		if !cell.Given {
			absent = append(absent, text)
		} else if !cell.WithLabel && (onlyRows || cell.Named) {
			astray = append(astray, text)
		}
	}
	switch {
	case astray != nil:
		return "it does not give each figure with its own label: the rows have " + firstFew(astray)
	case !truth.partial:
		return ""
	case !placing.Labelled || truth.cut:
		return fmt.Sprintf("saw only the first %d rows of the expected result", truthRows)
	case absent != nil:
		return "it does not give " + firstFew(absent)
	case placing.Strangers != nil: // the model cannot have checked these against rows that it did not see
		return "no expected row has " + firstFew(placing.Strangers)
	}
	return ""
}

// quotesUnseenRows reports whether an answer's figures are all right, and some are from rows that the model was not shown.
func quotesUnseenRows(question datasets.Question, truth truth) bool {
	if len(truth.rows) <= truthRows {
		return false
	}
	placing := figures.Place(question.Question, truth.rows, question.ActualAnswer)
	isUnseen := func(cell figures.Placed) bool { return cell.WithLabel && cell.Row >= truthRows }
	isWrong := func(cell figures.Placed) bool { return cell.Named && !cell.WithLabel }
	return placing.Strangers == nil && slices.ContainsFunc(placing.Cells, isUnseen) &&
		!slices.ContainsFunc(placing.Cells, isWrong)
}

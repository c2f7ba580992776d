package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

// describe quotes the first of some claims, and counts the others.
func describe(found []claims.Claim, report string) string {
	const most = 3
	texts := lists.Map(found[:min(len(found), most)], func(c claims.Claim) string { return c.Describe(report) + "." })
	if len(found) > most {
		texts = append(texts, fmt.Sprintf("And %d more.", len(found)-most))
	}
	return strings.Join(texts, " ")
}

// heedUnsupported keeps an answer from passing with a figure that the rows do not bear out.
func (f findings) heedUnsupported(g judge.Grade) judge.Grade {
	unsupported := claims.With(f.Claims, claims.Unsupported)
	mayPass := g.Verdict == judge.Good || g.Verdict == judge.NeedsReview && (g.Leaning == nil || g.Leaning.Verdict == judge.Good)
	switch {
	case !mayPass || g.Reason == reason.NoExpected || g.Reason == reason.SameAnswer:
		return g
	case f.Unchecked != "":
		g.Reason = reason.JudgeUnsure
		g.Explanation = "The figures of the answer were not checked, as " + f.Unchecked + "."
	case len(unsupported) > 0:
		g.Reason = reason.UnsupportedClaim
		g.Explanation = "The rows do not bear out " + describe(unsupported, f.question.ActualAnswer)
	default:
		return g
	}
	g.Verdict, g.Leaning = judge.NeedsReview, nil
	return g
}

// asks reports whether a question has a cue.
func asks(question datasets.Question, cue language.Cue) bool {
	spoken, _ := language.OfText(question.Question, question.ActualAnswer)
	return spoken.Notes.Has(question.Question, cue)
}

// isByCells reports whether the expected rows say which figures an answer needs. An expected answer's author chose them.
func (f findings) isByCells() bool {
	return f.Coverage.IsOfFigures && isBlank(f.question.ExpectedAnswer)
}

// isOverview reports whether a question asks how things stand, so that a report may choose what to tell of many cells.
func (f findings) isOverview() bool {
	return f.isByCells() && len(f.Coverage.Asked) > 1 && asks(f.question, language.Overview)
}

// neededCells returns those that a right answer cannot leave out.
func (f findings) neededCells() []claims.AskedCell {
	isOfNames := asks(f.question, language.Which) && !asksHowMuch.MatchString(f.question.Question) &&
		lists.All(f.Coverage.Asked, func(cell claims.AskedCell) bool { return cell.Label != "" })
	if isOfNames || f.isOverview() {
		return nil
	}
	return f.Coverage.Asked
}

// tellsAllRows reports whether code alone can see that a report gives what was asked: each cell, with its labels.
// One name, a yes or a reason is a conclusion, which takes a reader.
func (f findings) tellsAllRows() bool {
	c := f.Coverage
	concludes := c.IsOfOneName || yesOrNo().MatchString(f.question.ActualAnswer) || asks(f.question, language.Closed)
	return f.isByCells() && len(c.Asked) > 0 && !concludes && !c.HasStranger && !f.truth.rows.Rows.Truncated &&
		lists.All(c.Asked, func(cell claims.AskedCell) bool { return cell.Firmly }) &&
		!refuses().MatchString(f.question.ActualAnswer)
}

// doubtByRows says why the expected rows cannot vouch for an answer that the model accepts, or returns "".
func (f findings) doubtByRows() string {
	if f.truth.rows == nil || !isBlank(f.question.ExpectedAnswer) {
		return ""
	}
	var astray []string
	for _, cell := range f.neededCells() {
		if !cell.Stated && cell.Label != "" {
			astray = append(astray, cell.Value+" for "+cell.Label)
		}
	}
	switch {
	case f.isOverview() && !f.hasClaimThatHolds():
		return "it gives nothing of the expected rows that code can check"
	case f.isOverview():
		return ""
	case astray != nil:
		return "it does not give each figure with its own label: the rows have " + firstFew(astray)
	case f.truth.rows.Rows.Truncated || max(len(f.Coverage.Asked), len(f.truth.rows.Rows.Rows)) > claims.MostAsked:
		return fmt.Sprintf("saw only the first %d rows of the expected result", truthRows)
	case f.Coverage.Unnamed != nil && !f.Coverage.IsOfOneName:
		return "it does not mention " + firstFew(f.Coverage.Unnamed)
	}
	return ""
}

func (f findings) hasClaimThatHolds() bool {
	isOfTruth := func(cell claims.ClaimCell) bool { return cell.Source == claims.ExpectedRows }
	return f.truth.rows != nil && slices.ContainsFunc(f.Claims, func(c claims.Claim) bool {
		return c.Status.Holds() && (f.query == judge.Good || slices.ContainsFunc(c.Cells, isOfTruth))
	})
}

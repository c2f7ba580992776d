package judge

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// ofRows rewords an explanation for a comparison in which a side is no query.
var ofRows = strings.NewReplacer(
	"Both queries return", "Both results have",
	"both queries return", "both results have",
	"the expected query returns", "the expected result has",
)

// compareTo grades the answer's query. Its rows are graded if it has no query, or the query cannot run here.
func (r *Comparer) compareTo(ctx context.Context, p Pair, truth Side) (Grade, error) {
	var why string
	if strings.TrimSpace(p.Actual) != "" || p.ActualResult == nil {
		c, err := r.compareSides(ctx, p, truth, Side{SQL: p.Actual})
		switch {
		case p.ActualResult != nil && fault.CodeOf(err) == fault.NotFound:
			why = "Its query was not run: " + sentence(err)
		case err != nil:
			return Grade{}, err
		case c.answerError == nil:
			return r.withoutExtra(ctx, c)
		default:
			g := r.gradeUnclear(c)
			if p.ActualResult == nil || g.Reason == reason.Error && c.isShownWrong() {
				return g, nil
			}
			why = g.Explanation
		}
	}
	c, err := r.compareSides(ctx, p, truth, Side{Rows: p.ActualResult})
	if err != nil {
		return Grade{}, err
	}
	g, err := r.withoutExtra(ctx, c)
	if why != "" {
		g.WarnOfOwnRows(why)
	}
	return g, err
}

var (
	startsAsSQL = regexp.MustCompile(`(?is)^(\s|--[^\n]*|/\*.*?\*/|\()*(select|with)\b`)
	// BigQuery's date parts look like columns to DuckDB.
	ofColumns = regexp.MustCompile(`Binder Error: .*(column|GROUP BY)`)
	ofPart    = regexp.MustCompile(`(?i)column "(second|minute|hour|day|(iso)?week|month|quarter|(iso)?year)"`)
)

// isShownWrong reports whether the answer's query would fail in its own engine too, whatever rows came with it.
// A dialect's translation vouches for that. Under DuckDB's, the query may be of an engine that assay does not know.
func (c *comparison) isShownWrong() bool {
	if !c.rules.meaning || errors.Is(c.answerError, engine.ErrNoTable) || !startsAsSQL.MatchString(engine.QueryIn(c.answer.SQL)) {
		return false
	}
	message := c.answerError.Error()
	return c.pair.Dialect != Defaults().Dialect || ofColumns.MatchString(message) && !ofPart.MatchString(message)
}

// WarnOfOwnRows says that the rows which were graded came from the agent, and why.
func (g *Grade) WarnOfOwnRows(why string) {
	g.Warn(warning.OwnRows, "The rows that were graded are the agent's own report. "+why)
}

func (c *comparison) prepare(ctx context.Context, s Side, width int) (*engine.Statement, error) {
	if s.Rows != nil {
		return c.matcher.Session.PrepareRows(ctx, *s.Rows, width)
	}
	return c.matcher.Session.Prepare(ctx, engine.QueryIn(s.SQL), c.pair.Dialect)
}

func (c *comparison) hasGivenRows() bool { return c.truth.Rows != nil || c.answer.Rows != nil }

// withGivenRows corrects a grade for what given rows do not tell: whether they are whole, and how they were picked.
func (c *comparison) withGivenRows(ctx context.Context, g Grade) (Grade, error) {
	expectedCut := c.truth.Rows != nil && c.truth.Rows.Truncated
	actualCut := c.answer.Rows != nil && c.answer.Rows.Truncated
	expected, actual := c.rows.Left.Count, c.rows.Right.Count
	switch {
	case actualCut && !expectedCut && actual > expected && !c.rules.rowSet && !c.ties.isCut():
		c.forgetDifferences()
		return Bad.Because(reason.ExtraRows, "The answer's rows were cut short at %d, and the expected result has only %s.",
			actual, phrase.Count(expected, "row")), nil
	case expectedCut || actualCut:
		c.forgetDifferences()
		return NeedsReview.Because(reason.CutShort, "The %s rows were cut short at %d, so the results cannot be compared.",
			pick(actualCut, "answer's", "expected"), pick(actualCut, actual, expected)), nil
	case g.Verdict != Bad || c.truth.Rows == nil || c.answer.Rows != nil || !c.rules.ties || expected != actual:
		return g, nil
	}
	// The expected rows may be another pick than the answer's query made here.
	mirrored, err := c.gradeMirrored(ctx, c.actual)
	if mirrored.Verdict == Good || mirrored.Reason == reason.FreePick || mirrored.Reason.LacksEvidence() {
		return NeedsReview.Because(reason.FreePick, "The rows differ, but the answer's query is free to pick among rows "+
			"that tie, and the expected ones may be another of its picks."), nil
	}
	return g, err
}

// gradeMirrored grades the expected result as if it were the answer, and the answer's query the truth.
func (c *comparison) gradeMirrored(ctx context.Context, answer *engine.Statement) (Grade, error) {
	mirror := c.again(newQuery(ctx, c.matcher.Session, answer), c.expected)
	mirror.brief = true
	mirror.truth, mirror.answer = c.answer, c.truth
	mirror.pair.ExtraColumns = "bad"
	mirror.rules.meaning = false // the forms are converted already
	if c.forms != nil {
		mirror.inherited = c.forms.Mirrored()
	}
	return mirror.gradeBoth(ctx)
}

// forgetDifferences keeps only the samples, as rows that were cut off would show as missing.
func (c *comparison) forgetDifferences() {
	d := c.diff
	c.diff = Diff{ExpectedRows: d.ExpectedRows, ActualRows: d.ActualRows, Expected: d.Expected, Actual: d.Actual}
}

package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// Pair is the right query and an agent's, and how to compare them.
type Pair struct {
	Expected string `json:"expected" required:"false" doc:"One query, or several right ones parted by ;"`
	Actual   string `json:"actual" required:"false"`
	Question string `json:"question,omitempty" doc:"What was asked, which can call for an order or a form"`
	Ordered  *bool  `json:"ordered,omitempty" doc:"Row order is part of the answer. If absent, the question's words decide"`

	ExpectedResult datasets.Results `json:"expected_result,omitempty" doc:"Rows in place of a query, or a list of such results"`
	ActualResult   *datasets.Rows   `json:"actual_result,omitempty" doc:"Graded where there is no query, or it cannot run here"`

	Options
}

// PairOf sets a question's answer against its ground truth.
func PairOf(q datasets.Question, options Options) Pair {
	return Pair{q.ExpectedSQL, q.ActualSQL, q.Question, q.Ordered, q.ExpectedResult, q.ActualResult, options}
}

// comparison is the grading of an answer against one right answer.
type comparison struct {
	pair          Pair
	truth, answer Side
	rules         rules
	matcher       *match.Matcher
	expected      *engine.Statement
	actual        *engine.Statement // nil if it is the expected query
	query         *query            // what is known of the expected query
	rows          match.Pairing     // expected on the left, the answer on the right
	ties          *ties             // nil until needed, or if they cannot be found
	diff          Diff
	warnings      []Warning
	ordered       bool // row order is part of the answer
	brief         bool // only the verdict is wanted, not why

	result       Grade
	answerFailed bool // its query could not run
}

// conclude calls ranExpected if it had to run the expected query.
func (c *comparison) conclude(ctx context.Context, ranExpected func()) (Grade, error) {
	g, err := c.grade(ctx, ranExpected)
	if err == nil && c.hasGivenRows() {
		g, err = c.withGivenRows(ctx, g)
	}
	if failed, blamed := errors.AsType[*failure](err); blamed {
		c.answerFailed = failed.ofAnswer
	}
	if err != nil {
		g, err = gradeFailure(err)
		if err != nil {
			return Grade{}, err
		}
	}
	switch {
	case g.Reason.LacksEvidence():
		g, err = c.settle(ctx, g)
	case g.Verdict == Good && c.actual != nil && *c.pair.Variants > 0:
		g.Variants, err = c.tryVariants(ctx)
	}
	if err == nil {
		err = c.noteStaleData(ctx)
	}
	if err != nil {
		return Grade{}, err
	}
	g.Warnings = append(g.Warnings, c.warnings...)
	g.Diff = &c.diff
	if c.hasGivenRows() {
		g.Explanation = ofRows.Replace(g.Explanation)
	}
	return c.rules.soften(g), nil
}

func (c *comparison) grade(ctx context.Context, ranExpected func()) (_ Grade, err error) {
	session := c.matcher.Session
	if c.expected == nil {
		if c.expected, err = c.prepare(ctx, c.truth, 1); err != nil {
			return Grade{}, blameExpected(err)
		}
		c.query = newQuery(ctx, session, c.expected)
		if err := c.runExpected(ctx); err != nil {
			return Grade{}, err
		}
		ranExpected()
	}
	if !c.hasGivenRows() && analysis.In(session).SameSQL(c.expected, engine.QueryIn(c.answer.SQL)) {
		c.diff.Actual = c.diff.Expected
		c.diff.ActualRows = c.diff.ExpectedRows
		// A plain scan has only been counted so far, and could still fail on a late row.
		if err := c.matcher.ReadThrough(ctx, c.rows.Left); err != nil {
			return Grade{}, err
		}
		return Good.Because(reason.SameSQL, "The answer is the expected query."), nil
	}
	c.actual, err = c.prepare(ctx, c.answer, len(c.expected.Columns))
	if err != nil {
		return Grade{}, blameAnswer(err)
	}
	return c.gradeActual(ctx)
}

func (c *comparison) gradeActual(ctx context.Context) (_ Grade, err error) {
	c.rows.Right, c.diff.Actual, err = c.run(ctx, c.actual, blameAnswer)
	if err != nil {
		return Grade{}, err
	}
	c.diff.ActualRows = c.rows.Right.Count

	if c.rules.names {
		analyzer := analysis.In(c.matcher.Session)
		expected, actual := analyzer.GivenNames(c.expected), analyzer.GivenNames(c.actual)
		c.matcher.Barred = crossedLinks(expected, actual)
		if len(actual) > len(expected) && c.pair.mayHaveExtraColumns() {
			barNamesakes(c.matcher.Barred, expected, actual)
		}
	}

	sameWidth := len(c.actual.Columns) == len(c.expected.Columns)
	switch {
	case c.rows.Right.Count == 0 && c.rows.Left.Count == 0:
		return c.gradeBothEmpty(), nil
	case c.rows.Right.Count == 0 && !sameWidth:
		return c.gradeEmpty(), nil
	case !sameWidth && c.truth.Rows != nil && c.truth.Rows.Width() == 0:
		rows := phrase.Count(c.rows.Right.Count, "row")
		return Bad.Because(reason.ExtraRows, "The answer returns %s, where none is expected.", rows), nil
	case !sameWidth:
		return c.gradeColumns(ctx)
	}
	g, err := c.gradeRows(ctx)
	if err != nil {
		return Grade{}, err
	}
	return c.requireEvidence(ctx, g)
}

func (c *comparison) gradeEmpty() Grade {
	rows := phrase.Count(c.rows.Left.Count, "row")
	return Bad.Because(reason.EmptyResult, "The answer returns no rows, where the expected query returns %s.", rows)
}

func (c *comparison) runExpected(ctx context.Context) (err error) {
	c.rows.Left, c.diff.Expected, err = c.run(ctx, c.expected, blameExpected)
	if err != nil {
		return err
	}
	c.diff.ExpectedRows = c.rows.Left.Count
	if c.query.Sorted && c.query.Limited && c.rows.Left.Count > 0 {
		if err := c.findTies(ctx); err != nil {
			return err
		}
	}
	switch {
	case c.rows.Left.Count == 0:
		c.warn(warning.EmptyExpected, "The expected query returns no rows.")
	case c.ties.isCut():
		c.warnOfTie()
	}
	if c.query.Unstable != "" {
		c.warn(warning.UnstableExpected, "The expected query can give other rows on the same data, as "+c.query.Unstable+".")
	}
	return nil
}

func (c *comparison) run(
	ctx context.Context, statement *engine.Statement, blame func(error) error,
) (match.Rows, *result.Document, error) {
	traits := analysis.In(c.matcher.Session).Traits(statement)
	source := match.Source{Statement: statement, PlainScan: traits.PlainScan, Distinct: c.rules.rowSet, Blame: blame}
	rows, head, err := c.matcher.Run(ctx, source)
	if err != nil {
		return rows, nil, err
	}
	return rows, head.Document(), nil
}

// warn gives each code once.
func (c *comparison) warn(code warning.Code, message string) {
	c.warnings = withWarning(c.warnings, code, message)
}

func (c *comparison) warnOfTie() {
	c.warn(warning.UnstableExpected,
		"The expected query's LIMIT cuts through a tie, so other rows would be as right: add a sort key.")
}

// gradeRows grades results of the same width.
func (c *comparison) gradeRows(ctx context.Context) (Grade, error) {
	found, err := c.matcher.PairColumns(ctx, c.rows)
	if err != nil {
		return Grade{}, err
	}
	c.rows = found.Pairing
	if found.Match {
		return c.gradeMatch(ctx, found)
	}
	if c.rules.ties {
		for _, gradePick := range []func(context.Context) (Grade, bool, error){c.gradePick, c.gradeChoice} {
			if g, decided, err := gradePick(ctx); decided || err != nil {
				return g, err
			}
		}
	}
	return c.gradeMismatch(ctx, found)
}

// gradeMismatch says how results of the same width differ.
func (c *comparison) gradeMismatch(ctx context.Context, found match.Paired) (Grade, error) {
	if c.rows.Right.Count == 0 {
		return c.gradeEmpty(), nil
	}
	if c.brief {
		return Bad.Because(reason.DifferentValues, "The results differ."), nil
	}
	swap, swapped, err := c.gradeSwap(ctx, found)
	if err != nil {
		return Grade{}, err
	}
	finding, err := diagnose.Rows(ctx, c.matcher, found, analysis.In(c.matcher.Session).Traits(c.actual).Joins, &c.diff)
	if swapped && err == nil {
		return swap, nil
	}
	if _, blamed := errors.AsType[*failure](err); !blamed && fault.IsOfQuery(err) {
		// That they differ is already certain.
		return Bad.Because(reason.DifferentValues, "The results differ, but finding where failed: %s", sentence(err)), nil
	}
	return Bad.Because(finding.Reason, "%s", finding.Explanation), err
}

// gradeMatch grades results that hold the same rows.
func (c *comparison) gradeMatch(ctx context.Context, found match.Paired) (Grade, error) {
	identical, err := c.matcher.Identical(ctx, found.Pairing)
	if err != nil {
		return Grade{}, err
	}
	inStep := c.rules.rowSet
	if !inStep {
		inStep, err = c.matcher.InStepWithin(ctx, found.Pairing, found.Closeness.Within)
		if err != nil {
			return Grade{}, err
		}
	}
	if !inStep && (c.ordered || c.rules.orderBy && c.query.MentionsOrder) {
		right, err := c.inRightOrder(ctx, found)
		if err != nil {
			return Grade{}, err
		}
		if !right {
			return c.gradeWrongOrder(ctx)
		}
	} else if !inStep && c.query.Sorted {
		c.warn(warning.OrderDiffers, "The expected query sorts its rows, and the answer has them in another order.")
	}
	c.warnOfGap(found.Closeness.Gap)
	rows := phrase.Count(c.rows.Left.Count, "row")
	switch {
	case !identical:
		to := c.rounding(found.Closeness)
		return Good.Because(reason.RoundedMatch, "Both queries return the same %s once numbers are rounded to %s.", rows, to), nil
	case !inStep:
		return Good.Because(reason.DifferentOrder, "Both queries return the same %s, in another order.", rows), nil
	}
	return Good.Because(reason.SameResult, "Both queries return the same %s.", rows), nil
}

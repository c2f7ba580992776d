package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/forms"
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

// terms are what stays the same when a pair is compared again: unrounded, mirrored or on a variant.
type terms struct {
	pair          Pair
	truth, answer Side
	rules         rules
	policy        match.Policy
	matcher       *match.Matcher
	question      language.Text
	ordered       bool // row order is part of the answer
	onVariant     bool
}

// comparison is the grading of an answer against one right answer.
type comparison struct {
	terms
	asked    *query            // the expected query as it was run,
	answered *engine.Statement // and the answer

	// These follow the conversion of forms.
	expected *engine.Statement
	actual   *engine.Statement // nil if it is the expected query
	query    *query            // what is known of the expected query
	rows     match.Pairing     // expected on the left, the answer on the right
	ties     *ties             // nil until needed, or if they cannot be found

	forms     *forms.Pair // nil until needed
	inherited *forms.Pair // on a variant, those of the real data
	inexact   bool        // the rows match, but not every number is the same
	gap       *match.Gap  // and neither noise nor a rounding explains that
	diff      Diff
	warnings  []Warning
	brief     bool // only the verdict is wanted, not why

	result              Grade
	mayFailByWidthAlone bool
	answerError         error // why its query could not run
}

// conclude calls ranExpected if it had to run the expected query.
func (c *comparison) conclude(ctx context.Context, ranExpected func()) (Grade, error) {
	g, err := c.grade(ctx, ranExpected)
	if err == nil && c.hasGivenRows() {
		g, err = c.withGivenRows(ctx, g)
	}
	if failed, blamed := errors.AsType[*failure](err); blamed && failed.ofAnswer {
		c.answerError = err
	}
	if err != nil {
		g, err = gradeFailure(err)
	}
	if err == nil && c.diff.Expected == nil && g.Verdict == NeedsReview {
		err = c.showAnswer(ctx)
	}
	if err == nil {
		err = c.noteStaleData(ctx)
	}
	switch {
	case err != nil:
	case g.Reason.LacksEvidence():
		g, err = c.settle(ctx, g, false)
	case g.Verdict == Good && c.actual != nil:
		g, err = c.confirm(ctx, g)
	}
	if err != nil {
		return Grade{}, err
	}
	g = c.withForms(g)
	g.Warnings = append(g.Warnings, c.warnings...)
	g.Diff = &c.diff
	g.OrderAsked = c.orderAsked()
	if c.hasGivenRows() {
		g.Explanation = ofRows.Replace(g.Explanation)
	}
	return c.rules.soften(g), nil
}

// readyExpected runs the expected query, unless it has run.
func (c *comparison) readyExpected(ctx context.Context, ranExpected func()) (err error) {
	if c.expected == nil {
		if c.expected, err = c.prepare(ctx, c.truth, 1); err != nil {
			return blameExpected(err)
		}
		c.query = newQuery(ctx, c.matcher.Session, c.expected)
		if err := c.runExpected(ctx); err != nil {
			return err
		}
		ranExpected()
	}
	c.ordered = c.pair.Ordered != nil && *c.pair.Ordered || c.orderAsked() != ""
	return nil
}

func (c *comparison) grade(ctx context.Context, ranExpected func()) (g Grade, err error) {
	if err := c.readyExpected(ctx, ranExpected); err != nil {
		return Grade{}, err
	}
	if !c.hasGivenRows() && analysis.In(c.matcher.Session).SameSQL(c.expected, engine.QueryIn(c.answer.SQL)) {
		c.diff.Actual = c.diff.Expected
		c.diff.ActualRows = c.diff.ExpectedRows
		if c.rules.meaning && c.isRandom() {
			return c.gradeRandom(), nil
		}
		// A plain scan has only been counted so far, and could still fail on a late row.
		return Good.Because(reason.SameSQL, "The answer is the expected query."), c.matcher.ReadThrough(ctx, c.rows.Left)
	}
	if c.actual, err = c.prepare(ctx, c.answer, len(c.expected.Columns)); err != nil {
		return Grade{}, blameAnswer(err)
	}
	return c.gradeAnswer(ctx)
}

// gradeAnswer grades a query that is prepared.
func (c *comparison) gradeAnswer(ctx context.Context) (g Grade, err error) {
	if g, err = c.gradeActual(ctx); err != nil || g.Verdict != Bad {
		return g, err
	}
	return c.gradeWithoutTieBreaks(ctx, g)
}

func (c *comparison) gradeActual(ctx context.Context) (_ Grade, err error) {
	c.answered = c.actual
	c.rows.Right, c.diff.Actual, err = c.run(ctx, c.actual, blameAnswer)
	if err != nil {
		return Grade{}, err
	}
	c.diff.ActualRows = c.rows.Right.Count
	if c.rules.meaning && c.isRandom() {
		return c.gradeRandom(), nil
	}
	if c.inherited != nil {
		c.forms = c.inherited.OnVariant(c.results())
	}
	return c.gradeResults(ctx, asGiven)
}

// readyMatcher tells the matcher what the queries say of their columns.
func (c *comparison) readyMatcher() {
	c.matcher.Reset(c.policy)
	if c.forms != nil {
		c.matcher.Rounded = c.forms.Rounded()
	}
	if c.rules.names {
		analyzer := analysis.In(c.matcher.Session)
		expected, actual := analyzer.GivenNames(c.expected), analyzer.GivenNames(c.actual)
		c.matcher.Barred = crossedLinks(expected, actual)
		if len(actual) > len(expected) && c.pair.mayHaveExtraColumns() {
			barNamesakes(c.matcher.Barred, expected, actual)
		}
	}
}

// gradeResults compares the rows as they stand. If they differ, it converts their forms and begins again.
func (c *comparison) gradeResults(ctx context.Context, reached stage) (g Grade, err error) {
	c.readyMatcher()
	sameWidth := len(c.actual.Columns) == len(c.expected.Columns)
	switch {
	case c.rows.Right.Count == 0 && c.rows.Left.Count == 0:
		return c.gradeBothEmpty(), nil
	case c.rows.Right.Count == 0 && !sameWidth:
		return c.gradeEmpty(), nil
	case c.rows.Left.Count == 0 && c.rows.Right.IsBlank() && c.rules.meaning && len(c.sides().Answer.Sums()) > 0:
		return NeedsReview.Because(reason.OtherForm, "No rows are expected, and the answer counts or sums up none."), nil
	case !sameWidth && c.truth.Rows != nil && c.truth.Rows.Width() == 0:
		rows := phrase.Count(c.rows.Right.Count, "row")
		return Bad.Because(reason.ExtraRows, "The answer returns %s, where none is expected.", rows), nil
	}
	var found match.Paired
	if sameWidth {
		if found, g, err = c.gradeSame(ctx); err != nil || found.Match || g.Verdict == Good {
			return g, err
		}
	}
	if c.rules.meaning && reached == asGiven {
		if sides, err := c.sides().Convert(ctx); err != nil {
			return Grade{}, err
		} else if sides != nil {
			return c.gradeConverted(ctx, sides, converted)
		}
	}
	if !sameWidth {
		g, err = c.gradeColumns(ctx, reached)
	} else if g.Verdict == "" {
		g, err = c.gradeMismatch(ctx, found)
	}
	if err != nil || g.Verdict != Bad || !c.rules.meaning || reached == supposed {
		return g, err
	}
	if other, decided, err := c.gradeSupposed(ctx); decided || err != nil {
		return other, err
	}
	return g, nil
}

func (c *comparison) gradeEmpty() Grade {
	rows := phrase.Count(c.rows.Left.Count, "row")
	return Bad.Because(reason.EmptyResult, "The answer returns no rows, where the expected query returns %s.", rows)
}

func (c *comparison) runExpected(ctx context.Context) (err error) {
	c.asked = c.query
	c.rows.Left, c.diff.Expected, err = c.run(ctx, c.expected, blameExpected)
	if err != nil {
		return err
	}
	c.diff.ExpectedRows = c.rows.Left.Count
	if err := c.findCut(ctx); err != nil {
		return err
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
	if err := c.chooseThreads(ctx, statement); err != nil {
		return match.Rows{}, nil, err
	}
	traits := analysis.In(c.matcher.Session).Traits(statement)
	source := match.Source{Statement: statement, PlainScan: traits.PlainScan, Distinct: c.rules.rowSet, Blame: blame}
	rows, head, err := c.matcher.Run(ctx, source)
	if err != nil {
		return rows, nil, err
	}
	return rows, head.Document(), nil
}

// fewRows is how many DuckDB reads on one thread in any case.
const fewRows = 122_880

// chooseThreads has a query of small tables, or of a variant, break its ties the same way each time.
func (c *comparison) chooseThreads(ctx context.Context, statement *engine.Statement) error {
	tables, _ := c.matcher.Session.TablesOf(statement)
	isSmall := len(tables) > 0 && lists.All(tables, func(t engine.Table) bool { return t.Rows <= fewRows })
	return c.matcher.Session.UseOneThread(ctx, c.onVariant || isSmall && c.rows.Left.Count <= fewRows)
}

// warn gives each code once.
func (c *comparison) warn(code warning.Code, message string) {
	c.warnings = withWarning(c.warnings, code, message)
}

func (c *comparison) warnOfTie() {
	c.warn(warning.UnstableExpected,
		"The expected query's LIMIT cuts through a tie, so other rows would be as right: add a sort key.")
}

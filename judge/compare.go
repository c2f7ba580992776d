package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
)

// Pair is the right query and an agent's, and how to compare them.
type Pair struct {
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
	Catalog  string `json:"catalog,omitempty" doc:"Defaults to the only catalog, else local"`
	Dialect  string `json:"dialect,omitempty" doc:"duckdb (the default), databricks, tsql or sqlite"`
	Rules    string `json:"rules,omitempty" doc:"standard (the default), genie, spider or bird"`
	Ordered  bool   `json:"ordered,omitempty" doc:"Row order is part of the answer"`
	Variants int    `json:"variants,omitempty" minimum:"0" maximum:"100" doc:"If the answer is good, look for a lucky pass on so many variants of the data"`
	Digits   int    `json:"digits,omitempty" minimum:"0" maximum:"15" doc:"Significant digits to which fractions must agree. Defaults to 4"`
	engine.QuerySettings
}

// comparison is the grading of one Pair.
type comparison struct {
	pair     Pair
	rules    rules
	matcher  *match.Matcher
	expected *engine.Statement
	actual   *engine.Statement // nil if it is the expected query
	traits   engine.Traits     // of the expected query
	rows     match.Pairing     // expected on the left, the answer on the right
	ties     *ties             // nil until needed, or if they cannot be found
	diff     Diff
	warnings []Warning
}

// Compare runs both queries and grades the actual one. A query that fails is a
// verdict; an error means that the grading itself could not be done.
func Compare(ctx context.Context, workspace *engine.Workspace, pair Pair) (Grade, error) {
	rules, err := rulesNamed(pair.Rules)
	if err = cmp.Or(err, CheckVariants(pair.Variants), CheckDigits(pair.Digits)); err != nil {
		return Grade{}, err
	}
	session, err := workspace.Session(engine.WithSettings(ctx, pair.QuerySettings), pair.Catalog)
	if err != nil {
		return Grade{}, err
	}
	defer session.Close()
	c := &comparison{pair: pair, rules: rules, matcher: &match.Matcher{Session: session, Policy: rules.Policy}}
	g, err := c.grade(ctx)
	if err != nil {
		if g, err = gradeFailure(err); err != nil {
			return Grade{}, err
		}
	}
	if g.Verdict == Good && c.actual != nil && pair.Variants > 0 {
		if g.Variants, err = c.tryVariants(ctx); err != nil {
			return Grade{}, err
		}
	}
	g.Warnings, g.Diff = append(g.Warnings, c.warnings...), &c.diff
	return rules.soften(g), nil
}

func (c *comparison) grade(ctx context.Context) (_ Grade, err error) {
	if c.expected, err = c.matcher.Session.Prepare(ctx, engine.QueryIn(c.pair.Expected), c.pair.Dialect); err != nil {
		return Grade{}, blameExpected(err)
	}
	if err := c.runExpected(ctx); err != nil {
		return Grade{}, err
	}
	if c.matcher.Session.SameSQL(c.expected, engine.QueryIn(c.pair.Actual)) {
		c.diff.Actual, c.diff.ActualRows = c.diff.Expected, c.diff.ExpectedRows
		// A plain scan has only been counted so far, and could still fail on a late row.
		if err := c.matcher.ReadThrough(ctx, c.rows.Left); err != nil {
			return Grade{}, err
		}
		return grade(Good, "same_sql", "The answer is the expected query."), nil
	}
	if c.actual, err = c.matcher.Session.Prepare(ctx, engine.QueryIn(c.pair.Actual), c.pair.Dialect); err != nil {
		return Grade{}, blameAnswer(err)
	}
	return c.gradeActual(ctx)
}

func (c *comparison) gradeActual(ctx context.Context) (_ Grade, err error) {
	if c.rows.Right, c.diff.Actual, err = c.run(ctx, c.actual, blameAnswer); err != nil {
		return Grade{}, err
	}
	c.diff.ActualRows = c.rows.Right.Count

	switch expectedRows := c.rows.Left.Count; {
	case c.rows.Right.Count == 0 && expectedRows > 0:
		return grade(Bad, "empty_result", "The answer returns no rows, where the expected query returns %s.", diagnose.Count(expectedRows, "row")), nil
	case c.rows.Right.Count == 0:
		return c.gradeBothEmpty(), nil
	case len(c.actual.Columns) != len(c.expected.Columns):
		return c.gradeColumns(ctx)
	}
	return c.gradeRows(ctx)
}

func (c *comparison) runExpected(ctx context.Context) (err error) {
	c.traits = c.matcher.Session.Traits(c.expected)
	if c.rows.Left, c.diff.Expected, err = c.run(ctx, c.expected, blameExpected); err != nil {
		return err
	}
	c.diff.ExpectedRows = c.rows.Left.Count
	if c.traits.Sorted && c.traits.Limited && c.rows.Left.Count > 0 {
		if err := c.findTies(ctx); err != nil {
			return err
		}
	}
	switch {
	case c.rows.Left.Count == 0:
		c.warn("empty_expected", "The expected query returns no rows.")
	case c.ties != nil && len(c.ties.cut) > 0:
		c.warnOfTie()
	}
	if c.traits.Unstable != "" {
		c.warn("unstable_expected", "The expected query can give other rows on the same data, as "+c.traits.Unstable+".")
	}
	return nil
}

func (c *comparison) run(ctx context.Context, statement *engine.Statement, blame func(error) error) (match.Rows, *result.Document, error) {
	source := match.Source{Statement: statement, PlainScan: c.matcher.Session.Traits(statement).PlainScan, Distinct: c.rules.rowSet, Blame: blame}
	rows, head, err := c.matcher.Run(ctx, source)
	if err != nil {
		return rows, nil, err
	}
	return rows, head.Document(), nil
}

func (c *comparison) warn(code, message string) {
	if warning := (Warning{code, message}); !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

func (c *comparison) warnOfTie() {
	c.warn("unstable_expected", "The expected query's LIMIT cuts through a tie, so other rows would be as right: add a sort key.")
}

func (c *comparison) gradeBothEmpty() Grade {
	switch c.rules.bothEmpty {
	case Good:
		return grade(Good, "same_result", "Both queries return no rows, which these rules count as a match.")
	case Bad:
		return grade(Bad, "empty_result", "The answer returns no rows, which these rules count as wrong even though the expected query returns none.")
	}
	return grade(NeedsReview, "both_empty", "Both queries return no rows, which proves nothing.")
}

// gradeColumns grades results of different widths.
func (c *comparison) gradeColumns(ctx context.Context) (Grade, error) {
	found, err := c.matcher.PairColumns(ctx, c.rows)
	if err != nil && !errors.Is(err, match.ErrUndecided) && !isQueryFault(err) {
		return Grade{}, err
	}
	finding := diagnose.Columns(found, err == nil, &c.diff)
	return grade(Bad, finding.Reason, "%s", finding.Explanation), nil
}

// gradeRows grades results of the same width.
func (c *comparison) gradeRows(ctx context.Context) (Grade, error) {
	found, err := c.matcher.PairColumns(ctx, c.rows)
	if err != nil {
		return Grade{}, err
	}
	if found.Match {
		return c.gradeMatch(ctx, found)
	}
	if c.rules.ties {
		for _, gradePick := range []func(context.Context) (Grade, bool, error){c.gradePick, c.gradeInnerPick} {
			if g, valid, err := gradePick(ctx); valid || err != nil {
				return g, err
			}
		}
	}
	finding, err := diagnose.Rows(ctx, c.matcher, found, c.matcher.Session.Traits(c.actual).Joins, &c.diff)
	if _, blamed := errors.AsType[*failure](err); !blamed && isQueryFault(err) {
		// That they differ is already certain.
		return grade(Bad, "different_values", "The results differ, but finding where failed: %s", sentence(err)), nil
	}
	return grade(Bad, finding.Reason, "%s", finding.Explanation), err
}

// gradeMatch grades results that hold the same rows.
func (c *comparison) gradeMatch(ctx context.Context, found match.Paired) (Grade, error) {
	identical, err := c.matcher.Identical(ctx, found.Pairing)
	if err != nil {
		return Grade{}, err
	}
	inStep := c.rules.rowSet
	if !inStep {
		if inStep, err = c.matcher.InStep(ctx, found.Pairing); err != nil {
			return Grade{}, err
		}
	}
	if !inStep && (c.pair.Ordered || c.rules.orderBy && c.traits.MentionsOrder) {
		if right, err := c.inRightOrder(ctx, found.Likenesses); !right || err != nil {
			return wrongOrder, err
		}
	} else if !inStep && c.traits.Sorted {
		c.warn("order_differs", "The expected query sorts its rows, and the answer has them in another order.")
	}
	rows := diagnose.Count(c.rows.Left.Count, "row")
	switch {
	case !identical:
		return grade(Good, "rounded_match", "Both queries return the same %s once numbers are rounded to 4 significant digits.", rows), nil
	case !inStep:
		return grade(Good, "different_order", "Both queries return the same %s, in another order.", rows), nil
	}
	return grade(Good, "same_result", "Both queries return the same %s.", rows), nil
}

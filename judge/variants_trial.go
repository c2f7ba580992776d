package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
)

// trial runs a pair again on variants of the data, with the forms that were found on the real data.
type trial struct {
	original *comparison
	plan     *variant.Plan
	unshared [2][]analysis.Condition // those that only the expected query has, and only the answer

	// A plausible trial looks for a real difference, so it keeps the data's rules and passes over ties.
	plausible  bool
	knowsRules bool
	unlimited  bool // it compares only the order of all the rows that the queries sort

	loaded   variant.Data
	last     *comparison // on the data that is loaded
	expected *query      // these read the variant
	actual   *engine.Statement
}

// newTrial returns nil if variants could prove nothing.
func (c *comparison) newTrial(ctx context.Context, plausible bool) (*trial, error) {
	analyzer := analysis.In(c.matcher.Session)
	inputs := analyzer.Inputs(c.expected, c.actual)
	isEmpty := slices.ContainsFunc(inputs.Tables, func(t engine.Table) bool { return t.Rows == 0 })
	if inputs.Partial || inputs.Tables == nil || isEmpty || c.isRandom() || c.hasGivenRows() {
		return nil, nil
	}
	all, unshared, err := c.conditions(ctx)
	if err != nil {
		return nil, err
	}
	plan, err := variant.NewPlan(ctx, c.matcher.Session, inputs, all[0], all[1], plausible)
	if err != nil {
		return nil, err
	}
	plan.Aim(slices.Concat(unshared[0], unshared[1]))
	return &trial{original: c, plan: plan, unshared: unshared, plausible: plausible}, nil
}

// conditions returns those of the expected query and of the answer, and of each those that the other lacks.
func (c *comparison) conditions(ctx context.Context) (all, unshared [2][]analysis.Condition, err error) {
	for i, statement := range []*engine.Statement{c.expected, c.actual} {
		if all[i], err = analysis.In(c.matcher.Session).Conditions(ctx, statement); err != nil {
			return all, unshared, err
		}
	}
	return all, [2][]analysis.Condition{without(all[0], all[1]), without(all[1], all[0])}, nil
}

func without(conditions, others []analysis.Condition) []analysis.Condition {
	return lists.Filter(conditions, func(c analysis.Condition) bool {
		isSame := func(other analysis.Condition) bool {
			return other.Shape == c.Shape && slices.Equal(other.Bounds, c.Bounds)
		}
		return !slices.ContainsFunc(others, isSame)
	})
}

// grade compares the queries on a variant. The data's rules are learnt only once they might explain a difference.
func (t *trial) grade(ctx context.Context, data variant.Data) (Grade, error) {
	g, err := t.gradeAsItIs(ctx, data)
	if t.unlimited && g.Reason != reason.WrongOrder {
		return Grade{}, err // rows below the LIMIT need not be the same
	}
	if err != nil || !t.plausible || !differs(g) {
		return g, err
	}
	if !t.knowsRules {
		t.knowsRules = true
		c := t.original
		formulas, err := analysis.In(c.matcher.Session).Formulas(ctx, c.asked.Statement, c.answered)
		if err != nil {
			return g, err
		}
		if found, err := t.plan.LearnRules(ctx, formulas); err != nil {
			return g, err
		} else if found {
			return t.grade(ctx, data)
		}
	}
	if real, err := t.last.isRealDifference(ctx, g); !real {
		return NeedsReview.Because(reason.ProvesNothing, "They differ only by a tie, or in how they give nothing."), err
	}
	return g, nil
}

func (t *trial) gradeAsItIs(ctx context.Context, data variant.Data) (g Grade, err error) {
	loaded := t.loaded
	t.loaded = nil
	if err = t.plan.Load(ctx, data, loaded); err != nil {
		return gradeFailure(err)
	}
	t.loaded = data
	if err = t.redirect(ctx); err != nil {
		return g, err
	}
	t.last = t.original.again(t.expected, t.actual)
	t.last.brief, t.last.onVariant = true, true
	t.last.ordered = t.last.ordered || t.unlimited
	t.last.inherited = t.original.sides()
	if !t.last.rules.evidence { // another grader's rules
		t.last.rules = ruleSets["literal"]
		t.last.policy = t.last.rules.policy(t.last.pair)
	}
	return t.last.gradeBoth(ctx)
}

// redirect points both queries at the variant's tables, once those exist.
func (t *trial) redirect(ctx context.Context) (err error) {
	if t.actual != nil {
		return nil
	}
	c := t.original
	t.expected, err = c.query.edited(ctx, c.matcher.Session, func(statement *engine.Statement) (*engine.Statement, error) {
		redirected, err := t.onSubstitutes(ctx, statement)
		if err != nil || !t.plausible {
			return redirected, err
		}
		loose, err := analysis.In(c.matcher.Session).WithoutTieBreaks(ctx, redirected, c.isTieBreak)
		return cmp.Or(loose, redirected), err
	})
	if err == nil {
		t.actual, err = t.onSubstitutes(ctx, c.actual)
	}
	return err
}

func (t *trial) onSubstitutes(ctx context.Context, statement *engine.Statement) (*engine.Statement, error) {
	analyzer := analysis.In(t.original.matcher.Session)
	redirected, err := analyzer.OnSubstitutes(ctx, statement)
	if err != nil || !t.unlimited {
		return redirected, err
	}
	whole, err := analyzer.WithoutLimits(ctx, redirected)
	return cmp.Or(whole, redirected), err
}

// differs reports whether a grade shows a difference. A query that fails does not,
// as it may have failed on a made-up value that the real data could never hold.
func differs(g Grade) bool {
	return g.Verdict == Bad && !g.Reason.IsFailure() || g.Reason == reason.WholeTie
}

// isRealDifference is false where either query is free to give the other's rows, or both give nothing: no row, NULL or 0.
func (c *comparison) isRealDifference(ctx context.Context, g Grade) (bool, error) {
	if g.Reason == reason.WholeTie || c.sides().Expected.GivesNothing() && c.sides().Answer.GivesNothing() {
		return false, nil
	}
	analyzer := analysis.In(c.matcher.Session)
	traits := analyzer.Traits(c.actual)
	// A tie that only the answer has shows that it ranks by another measure.
	mayTieToo := c.asked.BreaksTies || c.rows.Left.Count > c.rows.Right.Count
	if !mayTieToo || !traits.Ranks && (g.Reason != reason.WrongOrder || !traits.MentionsOrder) {
		return true, nil
	}
	loose, err := analyzer.WithoutTieBreaks(ctx, c.actual, c.isTieBreak)
	if err != nil {
		return false, err
	}
	mirrored, err := c.gradeMirrored(ctx, cmp.Or(loose, c.actual))
	return mirrored.Verdict != Good && mirrored.Reason != reason.WholeTie && !mirrored.Reason.LacksEvidence(), err
}

// show shrinks a variant on which the queries differ, in at most so many tries.
// It puts the rows that remain in the diff, and returns them in words.
func (t *trial) show(ctx context.Context, data variant.Data, tries int) (string, error) {
	if t.original.brief {
		return "They differ there.", nil
	}
	data, err := t.plan.Shrink(data, tries, func(smaller variant.Data) (bool, error) {
		g, err := t.grade(ctx, smaller)
		return differs(g), err
	})
	if err != nil {
		return "", err
	}
	g, err := t.gradeAsItIs(ctx, data)
	diff := t.last.diff
	if err != nil || diff.Actual == nil {
		return "", err
	}
	shown := &diagnose.Variant{Expected: diff.Expected, Actual: diff.Actual}
	for i := range data {
		name, table, err := t.plan.Show(ctx, i)
		if err != nil {
			return "", err
		}
		shown.Add(name, table)
	}
	t.original.diff.Variant = shown
	words := shown.Words(diff.ExpectedRows, diff.ActualRows)
	if g.Reason == reason.WholeTie {
		words += " There the expected query's LIMIT cuts through a tie, so the answer may be the better of the two."
	}
	return words, nil
}

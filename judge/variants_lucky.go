package judge

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// luckyShrinks is how many smaller variants are tried, to show a lucky pass by few rows.
const luckyShrinks = 40

// tryLuck looks for plausible data on which a good answer is wrong.
func (c *comparison) tryLuck(ctx context.Context, g Grade) (Grade, error) {
	if *c.pair.Variants == 0 || c.actual == nil || c.answer.Rows != nil || !c.query.readsData {
		return g, nil
	}
	analyzer := analysis.In(c.matcher.Session)
	if g.SameLogic = analyzer.SameLogic(c.asked.Statement, c.answered, c.ordered); g.SameLogic {
		return g, nil
	}
	tried, why, err := c.searchLuck(ctx, *c.pair.Variants)
	if err != nil {
		return g, err
	}
	g.Variants = tried
	if inputs := analyzer.Inputs(c.answered); inputs.Tables == nil && !inputs.Partial {
		why = "The rows match, but the answer reads no table. " + why
	} else if why != "" {
		why = "The queries agree on this data, but not on a variant of it. " + why
	} else {
		return g, nil
	}
	why = strings.TrimSpace(why)
	g.Warn(warning.LuckyPass, why)
	if c.rules.meaning {
		g.Verdict, g.Reason, g.Explanation = NeedsReview, reason.LuckyPass, why
	}
	return g, nil
}

// searchLuck tries so many mixed variants, and a probe for each edge of a condition that only one query has.
// It returns on how many it could compare the queries, and in words the rows on which they differ, if any.
func (c *comparison) searchLuck(ctx context.Context, mixed int) (tried int, words string, err error) {
	defer func() { err = ignoreUnfit(err) }()
	t, err := c.newTrial(ctx, true)
	if t == nil {
		return 0, "", err
	}
	// The probes come first: they show a fault by few rows.
	seeds := lists.Times(t.plan.Probes(), func(i int) int { return (i + variant.MixedFirst) % t.plan.Probes() })
	seeds = seeds[:len(seeds)-max(0, variant.MixedFirst-mixed)]
	for more := range max(0, mixed-variant.MixedFirst) {
		seeds = append(seeds, t.plan.Probes()+more)
	}
	tried, words, err = t.search(ctx, seeds)
	if words != "" || err != nil || !t.ranksOtherwise() {
		return tried, words, err
	}
	// Two measures often have the same winner, but seldom the same order all the way down.
	whole := &trial{original: c, plan: t.plan, plausible: true, knowsRules: t.knowsRules, unlimited: true}
	if _, words, err = whole.search(ctx, seeds[len(seeds)-mixed:]); words != "" {
		words = "They rank by other measures, which shows once their LIMIT is left out. " + words
	}
	return tried, words, err
}

func (t *trial) search(ctx context.Context, seeds []int) (tried int, words string, err error) {
	for _, seed := range seeds {
		data := t.plan.Variant(seed)
		if data == nil {
			continue
		}
		g, err := t.grade(ctx, data)
		switch {
		case err != nil, g.Reason == reason.Timeout:
			return tried, "", err
		case differs(g):
			words, err := t.show(ctx, data, luckyShrinks)
			return tried + 1, words, err
		case g.Verdict == Good || g.Reason.LacksEvidence():
			tried++
		}
	}
	return tried, "", nil
}

// ranksOtherwise reports whether the queries pick their top rows by measures that are written differently.
func (t *trial) ranksOtherwise() bool {
	answerSorts := analysis.In(t.original.matcher.Session).Traits(t.original.answered).Sorted
	isMeasure := func(c analysis.Condition) bool { return c.Measures }
	return answerSorts && t.original.asked.Sorted && t.original.asked.Limited && slices.ContainsFunc(t.unshared[0], isMeasure)
}

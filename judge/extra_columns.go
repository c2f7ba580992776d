package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/warning"
)

func (p Pair) mayHaveExtraColumns() bool {
	return p.ExtraColumns == "allow" || p.ExtraColumns == "review"
}

// gradeColumns grades results of different widths.
func (c *comparison) gradeColumns(ctx context.Context, reached stage) (Grade, error) {
	found, err := c.matcher.PairColumns(ctx, c.rows)
	if err != nil && !errors.Is(err, match.ErrUndecided) && !fault.IsOfQuery(err) {
		return Grade{}, err
	}
	finding := diagnose.Columns(found, err == nil, &c.diff)
	strict := Bad.Because(finding.Reason, "%s", finding.Explanation)
	mayBeAPick := c.rows.Left.Count == c.rows.Right.Count && c.asked.Ranks
	c.mayFailByWidthAlone = c.diff.ExtraColumns != nil && (found.Match || mayBeAPick)
	if c.diff.ExtraColumns == nil || !c.pair.mayHaveExtraColumns() {
		return strict, nil
	}
	if err != nil {
		return Grade{}, err
	}
	g, err := c.gradeWithout(ctx, found.Links, reached)
	extra := fmt.Sprintf("The answer also has %s, which the question does not ask for.", strings.Join(c.diff.ExtraColumns, ", "))
	if g.Verdict == Good && c.pair.ExtraColumns == "review" {
		return NeedsReview.Because(finding.Reason, "%s The other columns match.", extra), err
	}
	c.warn(warning.ExtraColumns, extra)
	return g, err
}

// barNamesakes holds a wider answer to its own names: if it has a column of the expected name, no other can stand for that.
func barNamesakes(barred map[match.Link]bool, expected, actual []string) {
	for left, name := range expected {
		for right, other := range actual {
			if name != "" && name != other && slices.Contains(actual, name) {
				barred[match.Link{Left: left, Right: right}] = true
			}
		}
	}
}

// gradeWithout grades the answer's columns that are linked to expected ones, by all the usual rules.
func (c *comparison) gradeWithout(ctx context.Context, links []match.Link, reached stage) (Grade, error) {
	sides, err := c.sides().Keep(ctx, lists.Map(links, func(link match.Link) int { return link.Right }))
	if err != nil {
		return Grade{}, err
	}
	return c.gradeConverted(ctx, sides, max(reached, converted))
}

// withoutExtra adds the verdict that an answer would get if its extra columns were allowed, unless that is bad too.
func (r *Comparer) withoutExtra(ctx context.Context, c *comparison) (Grade, error) {
	g, p := c.result, c.pair
	if !c.rules.meaning || !c.mayFailByWidthAlone || g.Verdict != Bad || p.mayHaveExtraColumns() {
		return g, nil
	}
	p.ExtraColumns = "allow"
	allowed, err := r.compareSides(ctx, p, c.truth, c.answer)
	if allowed.result.Verdict != Bad {
		g.WithoutExtra = allowed.result.Verdict
	}
	return g, err
}

package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// luckyShrinks is how many smaller variants are tried, to show a lucky pass by few rows.
const luckyShrinks = 60

// tryVariants warns of a lucky pass, and returns on how many variants it could compare the queries.
func (c *comparison) tryVariants(ctx context.Context) (tried int, err error) {
	inputs, canVary := c.inputsToVary()
	if !canVary {
		return 0, nil
	}
	model, err := variant.NewModel(ctx, c.matcher.Session, inputs)
	if err == nil {
		tried, err = c.searchLuck(ctx, c.newTrial(model))
	}
	if fault.IsOfQuery(err) || errors.Is(err, variant.ErrUnfit) {
		err = nil
	}
	return tried, err
}

func (c *comparison) searchLuck(ctx context.Context, t *trial) (tried int, err error) {
	for seed := range *c.pair.Variants {
		data := t.model.Variant(seed)
		if data == nil {
			continue
		}
		g, err := t.grade(ctx, data)
		switch {
		case err != nil, g.Reason == reason.Timeout:
			return tried, err
		case differs(g):
			words, err := t.show(ctx, data, g, luckyShrinks)
			if err == nil {
				c.warn(warning.LuckyPass, "The queries agree on this data, but not on a variant of it. "+words)
			}
			return tried + 1, err
		case g.Verdict == Good || g.Reason.LacksEvidence():
			tried++
		}
	}
	return tried, nil
}

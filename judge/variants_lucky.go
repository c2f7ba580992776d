package judge

import (
	"context"
	"errors"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/variant"
)

// MaxVariants is the most that a pair can be tried on.
const MaxVariants = 100

// CheckVariants refuses a number of variants that is out of range.
func CheckVariants(n int) error {
	if n < 0 || n > MaxVariants {
		return fault.Errorf(fault.Invalid, "--variants is a number from 0 to %d, such as 8", MaxVariants)
	}
	return nil
}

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
	if isQueryFault(err) || errors.Is(err, variant.ErrUnfit) {
		err = nil
	}
	return tried, err
}

func (c *comparison) searchLuck(ctx context.Context, t *trial) (tried int, err error) {
	for seed := range c.pair.Variants {
		data := t.model.Variant(seed)
		if data == nil {
			continue
		}
		g, err := t.grade(ctx, data)
		switch {
		case err != nil, g.Reason == "timeout":
			return tried, err
		case differs(g):
			words, err := t.show(ctx, data, g, luckyShrinks)
			if err == nil {
				c.warn("lucky_pass", "The queries agree on this data, but not on a variant of it. "+words)
			}
			return tried + 1, err
		case g.Verdict == Good || lacksEvidence(g):
			tried++
		}
	}
	return tried, nil
}

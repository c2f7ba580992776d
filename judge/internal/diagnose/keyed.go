package diagnose

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/judge/internal/match"
)

// keyedChanges explains many changed rows. The counts and the cause are those of all, and only the examples from a sample.
func (d diagnosis) keyedChanges(ctx context.Context, k *match.Keyed) (_ Finding, err error) {
	column := slices.Index(k.Differ, slices.Max(k.Differ))
	if d.rest, err = d.Sample(ctx, k, column); err != nil {
		return Finding{}, err
	}
	key, err := d.findKey(ctx)
	if err != nil {
		return Finding{}, err
	}
	if key == nil {
		key = k.Labels
	}
	paired, err := d.pair(ctx, key)
	if err != nil {
		return Finding{}, err
	}
	if _, _, err := d.record(ctx, key, paired); err != nil {
		return Finding{}, err
	}
	d.diff.ChangedCount, d.diff.MissingCount, d.diff.ExtraCount = k.Changed, k.OnlyLeft, k.OnlyRight
	paired.count, paired.differ = k.Changed, k.Differ
	why, err := d.findCause(ctx, paired, k.Pairs(column))
	if err != nil {
		return Finding{}, err
	}
	if why.what == "" || why.vague { // values on the wrong rows follow no pattern
		shuffled, err := d.IsShuffled(ctx, k)
		if err != nil {
			return Finding{}, err
		}
		if shuffled {
			why = onWrongRows
		}
	}
	return Finding{"different_values", d.explainPairs(key, paired, why)}, nil
}

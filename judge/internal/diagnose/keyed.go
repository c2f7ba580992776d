package diagnose

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// keyedChanges explains many changed rows. The counts and the cause are those of all, and only the examples from a sample.
// Rows that were paired by sorting are explained only if that reveals a cause.
func (d diagnosis) keyedChanges(ctx context.Context, k *match.Keyed) (_ Finding, explained bool, err error) {
	column := slices.Index(k.Differ, slices.Max(k.Differ))
	if d.rest, err = d.Sample(ctx, k, column); err != nil {
		return Finding{}, false, err
	}
	key, err := d.keyOfSample(ctx, k)
	if err != nil {
		return Finding{}, false, err
	}
	sampled, err := d.pair(ctx, key)
	if err != nil {
		return Finding{}, false, err
	}
	paired := sampled
	paired.count, paired.differ = k.Changed, k.Differ
	why, err := d.findCause(ctx, paired, k.Pairs(column))
	unclear := why.what == "" || why.vague
	if err != nil || k.Sorted && (unclear || d.rest.Left.Count != d.rest.Right.Count) {
		return Finding{}, false, err
	}
	if _, _, err := d.record(ctx, key, sampled); err != nil {
		return Finding{}, false, err
	}
	d.diff.ChangedCount, d.diff.MissingCount, d.diff.ExtraCount = k.Changed, k.OnlyLeft, k.OnlyRight
	if unclear { // values on the wrong rows follow no pattern
		shuffled, err := d.IsShuffled(ctx, k)
		if err != nil {
			return Finding{}, false, err
		}
		if shuffled {
			why = onWrongRows
		}
	}
	return Finding{reason.DifferentValues, d.explainPairs(key, paired, why), d.explainPairs(key, paired, why.facts())}, true, nil
}

// keyOfSample prefers a key that is shorter than all the labels.
func (d diagnosis) keyOfSample(ctx context.Context, k *match.Keyed) ([]int, error) {
	if k.Sorted {
		return nil, nil
	}
	key, err := d.findKey(ctx)
	if key == nil {
		key = k.Labels
	}
	return key, err
}

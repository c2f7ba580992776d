package judge

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-eval/assay/judge/internal/diagnose"
	"github.com/assay-eval/assay/judge/internal/match"
)

// crossedLinks are those between two columns of different names, where both sides have both names.
func crossedLinks(expected, actual []string) map[match.Link]bool {
	crossed := map[match.Link]bool{}
	for l, left := range expected {
		if left == "" || !slices.Contains(actual, left) {
			continue
		}
		for r, right := range actual {
			if right != "" && right != left && slices.Contains(expected, right) {
				crossed[match.Link{Left: l, Right: r}] = true
			}
		}
	}
	return crossed
}

// gradeSwap grades rows that do not match, if they would with their names set aside.
func (c *comparison) gradeSwap(ctx context.Context, found match.Paired) (g Grade, swapped bool, err error) {
	crossed := c.matcher.Barred
	couldMatch := false
	for link := range crossed {
		couldMatch = couldMatch || found.Likenesses[link] != match.Different
	}
	if !couldMatch {
		return g, false, nil
	}
	c.matcher.Barred = nil
	defer func() { c.matcher.Barred = crossed }()
	found, err = c.matcher.PairColumns(ctx, c.rows)
	if errors.Is(err, match.ErrUndecided) {
		err = nil // it is bad either way
	}
	if !found.Match || err != nil {
		return g, false, err
	}
	links := slices.DeleteFunc(found.Links, func(link match.Link) bool { return !crossed[link] })
	finding := diagnose.Swap(found.With(links))
	return Bad.Because(finding.Reason, "%s", finding.Explanation), true, nil
}

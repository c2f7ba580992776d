package match

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/result"
)

// ErrUndecided means that a bounded search found no match, and did not rule one out.
var ErrUndecided = errors.New("a match cannot be ruled out")

var (
	errSearchTooLong    = fmt.Errorf("%w: too many columns hold the same values to try every way of pairing them", ErrUndecided)
	errTooManyCloseRows = fmt.Errorf(
		"%w: too many rows differ only in their numbers to try every way of pairing them", ErrUndecided)
)

// Paired is two results with their columns linked: so that the rows match, or else in the likeliest way.
type Paired struct {
	Pairing
	Match      bool
	Likenesses map[Link]Likeness // nil if they were not needed
	Closeness  Closeness         // of a match
}

// PairColumns links each column of the narrower side. Even with an error it returns its best guess.
func (m *Matcher) PairColumns(ctx context.Context, p Pairing) (found Paired, err error) {
	found.Pairing = p.With(m.guess(p, nil))
	if p.Left.Count == p.Right.Count && m.allows(found.Links) {
		found.Match, err = m.Identical(ctx, found.Pairing)
		if found.Match || err != nil {
			found.Closeness.Within = noise
			return found, err
		}
	}
	found.Pairing, err = m.Measure(ctx, found.Pairing)
	if err != nil || p.Left.Count != p.Right.Count {
		return found, err
	}
	for {
		found, err = m.searchColumns(ctx, found.Pairing)
		if !found.Match || err != nil {
			return found, err
		}
		found.Closeness, err = m.Closeness(ctx, found.Pairing)
		if found.Closeness.unrounded == nil || err != nil {
			return found, err
		}
		// A column is a rounding as a whole or not at all, so these must match by their digits alone.
		m.unrounded = append(m.unrounded, found.Closeness.unrounded...)
	}
}

func (m *Matcher) allows(links []Link) bool {
	return !slices.ContainsFunc(links, func(link Link) bool { return m.Barred[link] })
}

func (m *Matcher) searchColumns(ctx context.Context, p Pairing) (found Paired, err error) {
	found.Pairing = p
	found.Likenesses, err = m.Likenesses(ctx, p)
	if err != nil {
		return found, err
	}
	found.Links = m.guess(p, found.Likenesses)
	var undecided error
	links, err := m.Search(ctx, p, found.Likenesses, func(links []Link) (bool, error) {
		same, err := m.Equal(ctx, p.With(links))
		if errors.Is(err, ErrUndecided) {
			undecided = err
			err = nil // other links may still match
		}
		return same, err
	})
	if links == nil || err != nil {
		return found, errors.Join(err, undecided)
	}
	found.Links = links
	found.Match = true
	return found, nil
}

// PairAsSubset relinks the columns of two small results, if that makes one part of the other.
func (m *Matcher) PairAsSubset(ctx context.Context, p Pairing) (Pairing, error) {
	if p.Left.Count == p.Right.Count || max(p.Left.Count, p.Right.Count) > ManyRows {
		return p, nil
	}
	plausible := map[Link]Likeness{}
	for _, link := range m.ranked(p, nil) {
		if sameFamily(p.Left.Columns[link.Left], p.Right.Columns[link.Right]) {
			plausible[link] = Near
		}
	}
	links, err := m.Search(ctx, p, plausible, func(links []Link) (bool, error) {
		rest, err := m.Leftover(ctx, p.With(links))
		return rest.Left.Count == 0 || rest.Right.Count == 0, err
	})
	if links == nil || err != nil {
		return p, ignoreUndecided(err)
	}
	return p.With(links), nil
}

func ignoreUndecided(err error) error {
	if errors.Is(err, ErrUndecided) {
		return nil
	}
	return err
}

// guess links each column of the narrower side to its likeliest partner: by
// values, then name, then kind, then position. likenesses may be nil.
func (m *Matcher) guess(p Pairing, likenesses map[Link]Likeness) []Link {
	var links []Link
	leftTaken, rightTaken := map[int]bool{}, map[int]bool{}
	for _, link := range m.ranked(p, likenesses) {
		if !leftTaken[link.Left] && !rightTaken[link.Right] {
			leftTaken[link.Left] = true
			rightTaken[link.Right] = true
			links = append(links, link)
		}
	}
	return sorted(links)
}

func sorted(links []Link) []Link {
	return slices.SortedFunc(slices.Values(links), func(a, b Link) int { return a.Left - b.Left })
}

// ranked returns every link that the policy allows, the likeliest first and the barred last.
func (m *Matcher) ranked(p Pairing, likenesses map[Link]Likeness) []Link {
	var links []Link
	scores := map[Link]int{}
	for l, left := range p.Left.Columns {
		for r, right := range p.Right.Columns {
			if link := (Link{l, r}); l == r || !m.Policy.FixedColumns {
				links = append(links, link)
				scores[link] = 32*one(!m.Barred[link]) +
					8*int(likenesses[link]) +
					4*one(strings.EqualFold(left.Name, right.Name)) +
					2*one(sameFamily(left, right)) +
					one(left.Type == right.Type)
			}
		}
	}
	slices.SortStableFunc(links, func(a, b Link) int { return scores[b] - scores[a] })
	return links
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func sameFamily(a, b result.Column) bool {
	return a.Kind() == b.Kind() || isNumeric(a) && isNumeric(b) || isTime(a) && isTime(b)
}

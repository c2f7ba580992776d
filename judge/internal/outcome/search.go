// Package outcome holds an answer against the other results that the expected query could
// have given, where it is free to pick among rows. It finds them by breaking its ties in other ways.
package outcome

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/match"
)

// Kind is how an answer stands to those results.
type Kind int

// The kinds.
const (
	NoChoice Kind = iota // the data leaves the expected query only one result
	Outside              // the answer is wrong whatever is picked
	Possible             // it differs only where there is a choice
	WholeTie             // it has the rows of every pick at once
	Valid                // it is one of the results
)

// Finding is what a Search found.
type Finding struct {
	Kind Kind
	Gap  *match.Gap // between the answer and the valid pick
}

// Random picks are fewer where each run of the query reads many rows.
const randomPicks, fewRandomPicks, manyTableRows = 32, 4, 1_000_000

// Keys for engine.Session.Pick.
const (
	lowest  = "tied"
	highest = "create_sort_key(tied, 'DESC NULLS LAST')"
)

// Search is for an answer that does not match the expected query's rows.
type Search struct {
	*match.Matcher
	Choices   *engine.Choices
	Rows      match.Pairing // expected on the left, the answer on the right
	Ordered   bool
	TableRows int64

	picks []match.Rows // every result so far, also if it came up before
	known []match.Rows // each distinct one
	valid *match.Paired
}

// Run tries the lowest and highest values, then those of the answer, and only if need be random ones.
func (s *Search) Run(ctx context.Context) (Finding, error) {
	s.picks, s.known = []match.Rows{s.Rows.Left}, []match.Rows{s.Rows.Left}
	towardsAnswer, err := s.towards(ctx, s.Rows.Right, lowest)
	if err == nil {
		err = s.try(ctx, lowest, highest, towardsAnswer)
	}
	if len(s.known) == 1 || s.valid != nil || err != nil {
		return s.finding(NoChoice), err
	}
	steerable, err := s.steerable(ctx)
	if err == nil && !steerable {
		err = s.try(ctx, s.randomKeys()...)
	}
	if s.valid != nil || err != nil {
		return s.finding(NoChoice), err
	}
	kind, err := s.place(ctx, steerable)
	return s.finding(kind), err
}

func (s *Search) finding(otherwise Kind) Finding {
	if s.valid != nil {
		return Finding{Valid, s.valid.Closeness.Gap}
	}
	return Finding{Kind: otherwise}
}

func (s *Search) randomKeys() []string {
	keys := make([]string, randomPicks)
	for seed := range keys {
		keys[seed] = fmt.Sprintf("hash(hash(tied::VARCHAR, %d))", seed)
	}
	if s.TableRows > manyTableRows || s.Rows.Left.Count > match.ManyRows {
		return keys[:fewRandomPicks]
	}
	return keys
}

func (s *Search) pick(ctx context.Context, key string) (match.Rows, error) {
	statement, err := s.Session.Pick(ctx, s.Choices, key)
	if err != nil {
		return match.Rows{}, err
	}
	rows, _, err := s.Matcher.Run(ctx, match.Source{Statement: statement, Blame: func(err error) error { return err }})
	return rows, err
}

// try stops at a pick that gives the answer.
func (s *Search) try(ctx context.Context, keys ...string) error {
	for _, key := range keys {
		rows, err := s.pick(ctx, key)
		if err != nil {
			return err
		}
		s.picks = append(s.picks, rows)
		if isNew, err := s.isNew(ctx, rows); err != nil {
			return err
		} else if !isNew {
			continue
		}
		s.known = append(s.known, rows)
		found, err := s.PairColumns(ctx, match.Pairing{Left: rows, Right: s.Rows.Right})
		if found.Match && s.Ordered && err == nil {
			found.Match, err = s.InStepWithin(ctx, found.Pairing, found.Closeness.Within)
		}
		if found.Match && err == nil {
			s.valid = &found
		}
		if found.Match || err != nil {
			return err
		}
	}
	return nil
}

// isNew looks only at the first results, as one that repeats a later one costs less than finding that out.
func (s *Search) isNew(ctx context.Context, rows match.Rows) (bool, error) {
	for _, other := range s.known[:min(len(s.known), 3)] {
		if same, err := s.same(ctx, other, rows); same || err != nil {
			return false, err
		}
	}
	return true, nil
}

// same compares two results of the expected query. Sums may differ by noise, as their rows come in another order.
func (s *Search) same(ctx context.Context, a, b match.Rows) (bool, error) {
	if a.Count != b.Count {
		return false, nil
	}
	p := match.Pairing{Left: a, Right: b}
	for i := range a.Columns {
		p.Links = append(p.Links, match.Link{Left: i, Right: i})
	}
	if s.Ordered {
		return s.InStepWithin(ctx, p, sumNoise)
	}
	defer s.Narrow(sumNoise)()
	return s.Equal(ctx, p)
}

const sumNoise = 1e-9

// steerable reports whether favouring the values of a result brings that result about, against the other sort key.
// Then favouring the answer's values would have brought about any row of it that can be picked.
func (s *Search) steerable(ctx context.Context) (bool, error) {
	low, high := s.picks[1], s.picks[2]
	if same, err := s.same(ctx, low, high); same || err != nil || s.Rows.Right.Count > guideRows {
		return false, err
	}
	for i, aim := range []match.Rows{low, high} {
		key, err := s.towards(ctx, aim, []string{highest, lowest}[i])
		if err != nil {
			return false, err
		}
		reached, err := s.pick(ctx, key)
		if err != nil {
			return false, err
		}
		if same, err := s.same(ctx, aim, reached); !same || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *Search) sameCounts() bool {
	return !slices.ContainsFunc(s.picks, func(rows match.Rows) bool { return rows.Count != s.Rows.Left.Count })
}

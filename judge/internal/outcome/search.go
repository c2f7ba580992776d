// Package outcome holds an answer against the other results that the expected query could
// have given, where it is free to pick among rows. It finds them by breaking its ties in other ways.
package outcome

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/internal/analysis"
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

const randomPicks, fewRandomPicks = 32, 4

// Keys for analysis.Analyzer.Pick.
const (
	lowest  = "tied"
	highest = "create_sort_key(tied, 'DESC NULLS LAST')"
)

// Search is for an answer that does not match the expected query's rows.
type Search struct {
	*match.Matcher
	Choices *analysis.Choices
	Rows    match.Pairing // expected on the left, the answer on the right
	Ordered bool
	Few     bool // time is short, so make few random picks

	Gap *match.Gap // between the answer and the valid pick, if Run finds one

	picks []match.Rows // every result so far, also if it came up before
	known []string     // the fingerprint of each
	valid bool         // one of them is the answer
}

// Run tries the lowest and highest values, then those of the answer, and only if need be random ones.
func (s *Search) Run(ctx context.Context) (Kind, error) {
	own, err := s.fingerprint(ctx, s.Rows.Left)
	if err != nil {
		return NoChoice, err
	}
	s.picks = []match.Rows{s.Rows.Left}
	s.known = []string{own}
	towardsAnswer, err := s.towards(ctx, s.Rows.Right, lowest)
	if err == nil {
		err = s.try(ctx, lowest, highest, towardsAnswer)
	}
	if lists.All(s.known, func(other string) bool { return other == own }) || s.valid || err != nil {
		return s.validOr(NoChoice), err
	}
	steerable, err := s.steerable(ctx)
	if err == nil && !steerable {
		err = s.try(ctx, s.randomKeys()...)
	}
	if s.valid || err != nil {
		return s.validOr(NoChoice), err
	}
	kind, err := s.classify(ctx, steerable)
	return s.validOr(kind), err
}

func (s *Search) validOr(otherwise Kind) Kind {
	if s.valid {
		return Valid
	}
	return otherwise
}

func (s *Search) randomKeys() []string {
	keys := lists.Times(randomPicks, func(seed int) string { return fmt.Sprintf("hash(hash(tied::VARCHAR, %d))", seed) })
	if s.Few || s.Rows.Left.Count > match.ManyRows {
		return keys[:fewRandomPicks]
	}
	return keys
}

// pick runs the expected query with a key for its ties, and returns its rows and their fingerprint.
func (s *Search) pick(ctx context.Context, key string) (match.Rows, string, error) {
	statement, err := analysis.In(s.Session).Pick(ctx, s.Choices, key)
	if err != nil {
		return match.Rows{}, "", err
	}
	rows, err := s.Store(ctx, statement.Columns, "FROM "+statement.Relation())
	if err != nil {
		return rows, "", err
	}
	fingerprint, err := s.fingerprint(ctx, rows)
	return rows, fingerprint, err
}

func (s *Search) fingerprint(ctx context.Context, rows match.Rows) (string, error) {
	sums, err := s.Query(ctx, "SELECT sum(hash(hash(spelled, place)))::VARCHAR FROM (SELECT %s AS spelled, %s AS place FROM %s)",
		spelling(rows.Columns, upTo(len(rows.Columns))), s.placeOfRow(), rows.From)
	if err != nil {
		return "", err
	}
	return sums[0][0].Text, nil
}

func (s *Search) placeOfRow() string {
	if s.Ordered {
		return "row_number() OVER ()"
	}
	return "0"
}

// try stops at a pick that gives the answer.
func (s *Search) try(ctx context.Context, keys ...string) error {
	for _, key := range keys {
		rows, fingerprint, err := s.pick(ctx, key)
		if err != nil {
			return err
		}
		isKnown := slices.Contains(s.known, fingerprint)
		s.picks = append(s.picks, rows)
		s.known = append(s.known, fingerprint)
		if isKnown || rows.Count != s.Rows.Right.Count {
			continue
		}
		found, err := s.PairColumns(ctx, match.Pairing{Left: rows, Right: s.Rows.Right})
		if found.Match && s.Ordered && err == nil {
			found.Match, err = s.InStepWithin(ctx, found.Pairing, found.Closeness.Within)
		}
		if found.Match && err == nil {
			s.valid = true
			s.Gap = found.Closeness.Gap
		}
		if found.Match || err != nil {
			return err
		}
	}
	return nil
}

// steerable reports whether a key that favours a known result's values makes the query give that result.
// If so, the key that favoured the answer's values would have given every row of the answer that can be picked.
func (s *Search) steerable(ctx context.Context) (bool, error) {
	const low, high = 1, 2 // among the picks
	if s.known[low] == s.known[high] || s.Rows.Right.Count > guideRows {
		return false, nil
	}
	against := map[int]string{low: highest, high: lowest}
	for _, aim := range []int{low, high} {
		key, err := s.towards(ctx, s.picks[aim], against[aim])
		if err != nil {
			return false, err
		}
		_, reached, err := s.pick(ctx, key)
		if reached != s.known[aim] || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *Search) sameCounts() bool {
	return lists.All(s.picks, func(rows match.Rows) bool { return rows.Count == s.Rows.Left.Count })
}

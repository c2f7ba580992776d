package judge

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/internal/variant"
	"github.com/assay-eval/assay/judge/reason"
)

const (
	// A pair is settled once it agrees on leastVariants variants, and the expected query gives real values on leastTelling.
	leastTelling, leastVariants = 5, 10
	// rankingVariants are added for a query that keeps only its top rows, where the sort keys cannot be compared.
	rankingVariants = 24
	// spareVariants are tried after the probes, while the evidence falls short.
	// They are skipped if no variant has given a real value yet.
	spareVariants = 24
	// mostNearMisses bounds the work for queries that are written very differently.
	mostNearMisses = 80
)

// settling tries a pair that the real data cannot tell apart on variants that can.
type settling struct {
	*trial
	matcher       *match.Matcher
	ranked        bool // both queries keep their top rows, and are not written alike
	answerRanking *analysis.Ranking
	misses        []nearMiss // those that no variant has shown up yet
	tried         int
	telling       int // variants on which the expected query gave real values
}

// nearMiss is one of the two queries with a small change to a condition that the other query lacks.
// If no variant gives it other rows than the real query, the variants have not tested that condition.
type nearMiss struct {
	*engine.Statement
	ofAnswer bool
}

// settle returns a better grade than g if the variants give one, and else g.
func (c *comparison) settle(ctx context.Context, g Grade, plausible bool) (Grade, error) {
	t, err := c.newTrial(ctx, plausible)
	if t == nil {
		return g, ignoreUnfit(err)
	}
	s := &settling{trial: t, matcher: c.matcher}
	answer := analysis.In(c.matcher.Session).Traits(c.actual)
	s.ranked = s.hasUnshared() && c.query.Sorted && c.query.Limited && answer.Sorted && answer.Limited
	g, err = s.run(ctx, g)
	return g, ignoreUnfit(err)
}

func (s *settling) hasUnshared() bool { return len(s.unshared[0])+len(s.unshared[1]) > 0 }

// ranksAlike compares the first sort key of all rows on the loaded variant, as two measures often agree on the top row.
func (s *settling) ranksAlike(ctx context.Context) (bool, error) {
	if !s.ranked {
		return true, nil
	}
	expected, err := s.expected.ranking()
	if err == nil && s.answerRanking == nil {
		s.answerRanking, err = analysis.In(s.matcher.Session).Ranking(ctx, s.actual)
	}
	if err != nil {
		return false, err
	}
	var keys [2]match.Rows
	for i, ranking := range []*analysis.Ranking{expected, s.answerRanking} {
		key := ranking.Keys[0]
		query := "SELECT " + match.Name(key) + " AS c0 FROM " + ranking.Statement.Relation()
		keys[i], err = s.matcher.Store(ctx, ranking.Statement.Columns[key:key+1], query)
		if err != nil {
			return false, err
		}
	}
	s.matcher.Reset(s.matcher.Policy)
	found, err := s.matcher.PairColumns(ctx, match.Pairing{Left: keys[0], Right: keys[1]})
	return found.Match, err
}

func (s *settling) needed() int {
	needed := max(leastVariants, s.plan.Probes())
	choices, err := s.original.query.choices()
	ranks := s.original.query.Limited || choices != nil || err != nil
	if ranks && s.hasUnshared() && !s.ranked {
		needed += rankingVariants
	}
	return needed
}

func (s *settling) run(ctx context.Context, unsettled Grade) (Grade, error) {
	g, ended, err := s.search(ctx, unsettled)
	if !ended && s.telling == 0 && !s.plausible {
		s.plan.DropRules()
		g, ended, err = s.search(ctx, unsettled)
	}
	if !ended {
		g.Explanation += " No variant of the data showed a difference, but they did not test enough to rule one out."
	}
	return g, err
}

// search tries variants. ended is true if they settled the pair, or showed that they never will.
func (s *settling) search(ctx context.Context, unsettled Grade) (_ Grade, ended bool, _ error) {
	needed := s.needed()
	for seed := 0; seed < needed || seed < needed+spareVariants && s.telling > 0; seed++ {
		data := s.plan.Variant(seed)
		if data == nil {
			continue
		}
		g, err := s.grade(ctx, data)
		switch {
		case err != nil:
			return unsettled, true, err
		case differs(g), !s.plausible && g.Verdict == Good && s.last.gap != nil:
			words, err := s.show(ctx, data, pick(s.plausible, luckyShrinks, shrinksFor(data)))
			unsettled.Explanation += " They differ on a variant of the data. " + words
			unsettled.Variants = s.tried + 1
			return unsettled, true, err
		case g.Reason == reason.ExpectedError, g.Reason == reason.NotCompared:
			continue // the made-up values do not suit the expected query
		case g.Verdict != Good && !g.Reason.LacksEvidence():
			return unsettled, true, nil
		}
		if err := s.count(ctx, g); err != nil {
			return unsettled, true, err
		}
		if alike, err := s.ranksAlike(ctx); !alike || err != nil {
			unsettled.Explanation += " On a variant of the data, they rank their rows by different values."
			return unsettled, true, err
		}
		if seed+1 >= needed && s.telling >= leastTelling && len(s.misses) == 0 {
			settled := Good.Because(reason.SameOnVariants, "This data cannot tell the queries apart, "+
				"but they agree on %d variants of it, and the expected query gives real values on %d of those.",
				s.tried, s.telling)
			settled.Variants = s.tried
			return settled, true, nil
		}
	}
	return unsettled, false, nil
}

// shrinksFor is how often to try to shrink a variant. It is low, as the user did not ask for variants,
// but higher where a table is too long to show.
func shrinksFor(data variant.Data) int {
	return pick(slices.ContainsFunc(data, func(rows []variant.Row) bool { return len(rows) > match.SampleRows }), 12, 3)
}

// count notes a variant on which the queries agree, and what it has put to the test.
func (s *settling) count(ctx context.Context, g Grade) error {
	s.tried++
	if s.tried == 1 {
		if err := s.findNearMisses(ctx); err != nil {
			return err
		}
	}
	if g.Verdict == Good {
		s.telling++
	}
	// Where the expected query had a choice, a near miss can give other rows and be just as right.
	byCount := g.Reason == reason.TiedLimit || g.Reason == reason.ValidPick || s.last.ties.isCut()
	var unseen []nearMiss
	for _, miss := range s.misses {
		rows := pick(miss.ofAnswer, s.last.rows.Right, s.last.rows.Left)
		changed, err := s.matcher.Changes(ctx, rows, miss.Statement, byCount)
		if err != nil && !fault.IsOfQuery(err) {
			return err
		}
		if !changed {
			unseen = append(unseen, miss)
		}
	}
	s.misses = unseen
	return nil
}

func (s *settling) findNearMisses(ctx context.Context) error {
	for side, conditions := range s.unshared {
		for _, condition := range conditions {
			statements, err := analysis.In(s.matcher.Session).NearMisses(ctx, condition)
			if err != nil {
				return err
			}
			for _, statement := range statements {
				s.misses = append(s.misses, nearMiss{statement, side == 1})
			}
			if len(s.misses) > mostNearMisses {
				return variant.ErrUnfit
			}
		}
	}
	return nil
}

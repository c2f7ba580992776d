package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/variant"
)

const (
	// A pair is settled once the expected query has given real values on leastTelling variants, of at least leastVariants.
	leastTelling, leastVariants = 5, 7
	// mostVariants is where the search ends. It ends sooner if the first leastVariants give no real value.
	mostVariants = 28
	// mostNearMisses bounds the work for queries that are written very differently.
	mostNearMisses = 60
	// settleShrinks is low, as nobody asked for these variants and they start small.
	settleShrinks = 4
)

// settling tries a pair that the real data cannot tell apart on variants that can.
type settling struct {
	*trial
	plan       *variant.Plan
	conditions [2][]engine.Condition // of the expected query and the answer
	misses     []nearMiss            // those that no variant has shown up yet
	tried      int
	telling    int
}

// nearMiss is one of the two queries with a condition just wrong that the other query does not share.
// If no variant tells it from the real one, the variants could not have told whether that condition is right.
type nearMiss struct {
	*engine.Statement
	ofAnswer bool
}

// settle returns a better grade than g if the variants give one, and else g.
func (c *comparison) settle(ctx context.Context, g Grade) (Grade, error) {
	reading, variable := c.variable()
	if !variable || slices.ContainsFunc(reading.Tables, func(t engine.Table) bool { return t.Rows == 0 }) {
		return g, nil
	}
	s, err := c.newSettling(ctx, reading)
	if err == nil {
		g, err = s.search(ctx, g)
	}
	if isQueryFault(err) || errors.Is(err, variant.ErrUnfit) {
		err = nil
	}
	return g, err
}

func (c *comparison) newSettling(ctx context.Context, reading engine.Reading) (s *settling, err error) {
	s = &settling{}
	for i, statement := range []*engine.Statement{c.expected, c.actual} {
		if s.conditions[i], err = c.matcher.Session.Conditions(ctx, statement); err != nil {
			return nil, err
		}
	}
	if s.plan, err = variant.NewPlan(ctx, c.matcher.Session, reading, s.conditions[0], s.conditions[1]); err != nil {
		return nil, err
	}
	s.trial = c.newTrial(s.plan.Model)
	return s, nil
}

func (s *settling) search(ctx context.Context, unsettled Grade) (Grade, error) {
	for seed := 0; seed < mostVariants && (seed < leastVariants || s.telling > 0); seed++ {
		data := s.plan.Variant(seed)
		if data == nil {
			continue
		}
		g, err := s.grade(ctx, data)
		switch {
		case err != nil:
			return unsettled, err
		case differs(g), hasWarning(g.Warnings, closeValues):
			words, err := s.show(ctx, data, g, settleShrinks)
			unsettled.Explanation += " They differ on a variant of the data. " + words
			unsettled.Variants = s.tried + 1
			return unsettled, err
		case g.Reason == "expected_error", g.Reason == "not_compared":
			continue // the made-up values do not suit the expected query
		case g.Verdict != Good && !lacksEvidence(g):
			return unsettled, nil
		}
		if err := s.count(ctx, g); err != nil {
			return unsettled, err
		}
		if s.tried >= leastVariants && s.telling >= leastTelling && len(s.misses) == 0 {
			settled := grade(Good, "same_on_variants", "This data cannot tell the queries apart, but they agree on %d variants of it, "+
				"and the expected query gives real values on %d of those.", s.tried, s.telling)
			settled.Variants = s.tried
			return settled, nil
		}
	}
	return unsettled, nil
}

// count notes a variant on which the queries agree, and what it has put to the test.
func (s *settling) count(ctx context.Context, g Grade) error {
	if s.tried++; s.tried == 1 {
		if err := s.findNearMisses(ctx); err != nil {
			return err
		}
	}
	if g.Verdict == Good {
		s.telling++
	}
	var unseen []nearMiss
	for _, miss := range s.misses {
		rows := pick(miss.ofAnswer, s.last.rows.Right, s.last.rows.Left)
		changed, err := s.matcher.Changes(ctx, rows, miss.Statement)
		if err != nil && !isQueryFault(err) {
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
	key := func(c engine.Condition) string { return fmt.Sprintf("%s %q", c.Shape, c.Bounds) }
	for side, conditions := range s.conditions {
		for _, condition := range conditions {
			if slices.ContainsFunc(s.conditions[1-side], func(other engine.Condition) bool { return key(other) == key(condition) }) {
				continue
			}
			statements, err := s.matcher.Session.NearMisses(ctx, condition)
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

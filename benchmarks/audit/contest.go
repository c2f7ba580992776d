package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge"
)

// mostRivals is how many of a question's other results are compared with its commonest.
const mostRivals = 5

// contest is the results that one question got.
type contest struct {
	*question
	camps []*camp // the commonest first
	pairs []*pair // the first camp against each of the next few
}

// camp is the answers to a question that gave exactly the same rows. The commonest stands for them.
type camp struct {
	*answer
	times int
}

// pair is two answers, and how the judge finds their rows. Questions that got the same two share it.
type pair struct {
	usual, other *answer
	verdict      judge.Verdict
	explanation  string
}

// contestsOf returns a contest for each question that got more than one result, and the pairs to compare for them.
func contestsOf(questions []*question) (contests []*contest, pairs []*pair) {
	known := map[[2]*answer]*pair{}
	for _, q := range questions {
		// Logged rows are of other data, or cut short, so they are never set against a query's.
		c := &contest{question: q, camps: campsOf(q, (*answer).fingerprintHere)}
		if len(c.camps) < 2 {
			c.camps = campsOf(q, (*answer).fingerprintInLog)
		}
		if len(c.camps) < 2 {
			continue
		}
		for _, rival := range c.camps[1:min(len(c.camps), 1+mostRivals)] {
			key := [2]*answer{c.camps[0].answer, rival.answer}
			if known[key] == nil {
				known[key] = &pair{usual: key[0], other: key[1]}
				pairs = append(pairs, known[key])
			}
			c.pairs = append(c.pairs, known[key])
		}
		contests = append(contests, c)
	}
	return contests, pairs
}

func (a *answer) ran() bool { return a.outcome == gaveRows || a.outcome == empty }

func (a *answer) fingerprintHere() string {
	if !a.ran() {
		return ""
	}
	return a.fingerprint
}

func (a *answer) fingerprintInLog() string {
	if a.ran() {
		return ""
	}
	return a.loggedRows
}

// campsOf leaves out the answers that have no fingerprint.
func campsOf(q *question, fingerprintOf func(*answer) string) (camps []*camp) {
	known := map[string]*camp{}
	for _, u := range q.uses {
		fingerprint := fingerprintOf(u.answer)
		if fingerprint == "" {
			continue
		}
		if known[fingerprint] == nil {
			known[fingerprint] = &camp{answer: u.answer}
			camps = append(camps, known[fingerprint])
		}
		known[fingerprint].times += u.times
	}
	slices.SortStableFunc(camps, func(a, b *camp) int { return b.times - a.times })
	return camps
}

// compare has the judge grade the rows that were kept. Only a query whose rows were too many for that runs again.
func (a *auditor) compare(ctx context.Context, p *pair) error {
	usual, other := p.usual.rowsToCompare(), p.other.rowsToCompare()
	if (usual == nil || other == nil) && p.usual.rowCount != p.other.rowCount {
		p.verdict = judge.Bad
		rows := phrase.Count(int(p.other.rowCount), "row")
		p.explanation = fmt.Sprintf("The answer has %s instead of %d.", rows, p.usual.rowCount)
		return nil
	}
	sides := judge.Pair{ActualResult: other, Options: judge.Options{Catalog: p.usual.catalog}.Over(a.Options)}
	sides.Variants = new(0) // only what people were shown counts
	if usual != nil {
		sides.ExpectedResult = datasets.Results{*usual}
	} else {
		sides.Expected = p.usual.sql
		a.reruns.Add(1)
	}
	if other == nil {
		sides.Actual = p.other.sql
		a.reruns.Add(1)
	}
	sides.SkipFixes = new(true)
	grade, err := judge.Compare(ctx, a.workspace, sides)
	p.verdict, p.explanation = grade.Verdict, grade.Explanation
	if grade.Reason.LacksEvidence() {
		p.verdict = judge.Good // the rows are the same, whether or not they are right
	}
	return err
}

func (a *answer) rowsToCompare() *datasets.Rows {
	if a.ran() {
		return a.keptRows()
	}
	return a.loggedResult()
}

func (c *contest) has(verdict judge.Verdict) bool {
	return slices.ContainsFunc(c.pairs, func(p *pair) bool { return p.verdict == verdict })
}

func (c *contest) differs() bool { return c.has(judge.Bad) }

// isUndecided reports whether the results may differ, though none was found to.
func (c *contest) isUndecided() bool {
	return !c.differs() && (c.has(judge.NeedsReview) || len(c.camps) > 1+len(c.pairs))
}

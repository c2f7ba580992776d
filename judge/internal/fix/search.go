// Package fix looks for the fewest edits after which a bad answer is good.
//
// It takes its candidates from what the two queries do differently, and runs the likeliest first: each edit alone,
// then pairs, then triples. What an edit did to the rows ranks the longer tries that have it.
package fix

import (
	"cmp"
	"slices"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/outline"
	"github.com/assay-eval/assay/judge/reason"
)

// runsByEdits is how many queries are run with one, two and three edits.
var runsByEdits = []int{40, 40, 30}

// These bound the search's own work, on queries that differ in everything.
const (
	beam           = 24   // attempts of a round that are taken further
	mostCandidates = 80   // for each of those,
	mostSteps      = 2000 // and in finding them
)

// Case is a bad answer.
type Case struct {
	Answer, Expected string
	Syntax           sqltext.Syntax
	Schema           outline.Schema
	DividesWholes    bool // in its dialect 1 / 2 is 0

	Reason   reason.Code
	MoreRows int64 // than are expected

	// Run grades a query in the answer's place. An error ends the search.
	Run func(sql string) (Outcome, error)
}

type search struct {
	Case
	expected *side
	root     *attempt
	outcomes map[string]Outcome // by the query's normal spelling
	effects  map[string]float64 // what each edit did alone, as a cost

	answerWords, expectedWords []string
}

// Search returns nil if it finds no fix. One that it found before an error comes with that.
func Search(c Case) (*edit.Fix, error) {
	answer, expected := outline.Read(c.Answer, c.Syntax, c.Schema), outline.Read(c.Expected, c.Syntax, c.Schema)
	if answer == nil || expected == nil {
		return nil, nil
	}
	s := &search{Case: c, expected: sideOf(expected), outcomes: map[string]Outcome{}, effects: map[string]float64{}}
	s.root = &attempt{side: sideOf(answer)}
	if !slices.ContainsFunc(s.root.flows, func(f flow) bool { return f.tables() != nil }) {
		return nil, nil // any fix of an answer that reads no table is a rewrite
	}
	s.answerWords, s.expectedWords = wordsOf(answer.Tokens), wordsOf(expected.Tokens)
	if c.Reason.IsFailure() {
		s.outcomes[s.root.spelling()] = Outcome{Status: Failed}
	}
	round := []*attempt{s.root}
	for _, runs := range runsByEdits {
		// The answer's own rows are needed only once no single edit would do.
		if len(round) > 0 && round[0].parent == s.root {
			if err := s.run(s.root); err != nil {
				return nil, err
			}
		}
		round = s.extend(round)
		for _, a := range round {
			if runs == 0 || s.cannotRun(a) {
				continue
			}
			runs--
			if err := s.run(a); err != nil {
				return nil, err
			}
			if a.outcome.Status == Right {
				return s.smallest(a)
			}
		}
	}
	return nil, nil
}

// extend returns the likeliest of some attempts with one more edit each, the likeliest first and no query twice.
func (s *search) extend(round []*attempt) (next []*attempt) {
	byRank := func(a, b *attempt) int { return cmp.Compare(a.rank, b.rank) }
	for _, a := range round {
		a.rank += s.learnFrom(a)
	}
	slices.SortStableFunc(round, byRank)
	for _, parent := range round[:min(len(round), s.scaled(beam))] {
		for _, c := range s.candidatesFor(parent) {
			if a := s.apply(parent, c); a != nil && !s.isRewrite(a) {
				a.rank = s.rankOf(a)
				next = append(next, a)
			}
		}
	}
	slices.SortStableFunc(next, byRank)
	seen := map[string]bool{s.root.spelling(): true}
	return slices.DeleteFunc(next, func(a *attempt) bool {
		_, hasRun := s.outcomes[a.spelling()]
		isKnown := hasRun || seen[a.spelling()]
		seen[a.spelling()] = true
		return isKnown
	})
}

func (s *search) candidatesFor(a *attempt) []candidate {
	if a.candidates == nil {
		f := &finder{answer: a.side, expected: s.expected, dividesWholes: s.DividesWholes, allowance: s.scaled(mostSteps)}
		found := f.candidates()
		a.candidates = found[:min(len(found), max(s.scaled(mostCandidates), runsByEdits[0]))]
	}
	return a.candidates
}

// scaled lowers a limit for long queries, of which each try is more work.
func (s *search) scaled(limit int) int {
	const usualTokens = 400
	return max(2, limit*usualTokens/max(usualTokens, len(s.root.Tokens), len(s.expected.Tokens)))
}

func (s *search) run(a *attempt) (err error) {
	known, hasRun := s.outcomes[a.spelling()]
	if a.outcome = known; !hasRun {
		a.outcome, err = s.Run(a.SQL)
		s.outcomes[a.spelling()] = a.outcome
	}
	return err
}

// cannotRun reports whether an edit has left a name that leads nowhere.
func (s *search) cannotRun(a *attempt) bool {
	return slices.ContainsFunc(a.Exprs(), func(e *expr) bool {
		return e.IsUnknown() && !s.root.lacks(e.Key()) && !s.expected.lacks(e.Key())
	})
}

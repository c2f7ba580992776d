package benchmarks

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/edit"
)

// Cause is a group of bad results whose fixes have the same edit, whatever their aliases.
type Cause struct {
	ID        string    `json:"id" doc:"The same in every run. As the filter cause, it picks these results"`
	Summary   string    `json:"summary" doc:"Such as: 7 answers lack orders.status = 'shipped'"`
	Kind      edit.Kind `json:"kind" doc:"That of its first result's edit"`
	SQL       string    `json:"sql,omitempty" doc:"What the answers need, or must lose. The summary ends in it"`
	Results   []int     `json:"results" doc:"Their numbers"`
	Questions int       `json:"questions" doc:"The repeats of a question count as one"`
	Alone     int       `json:"alone" doc:"How many of the results need no other edit"`
	IfMended  Summary   `json:"if_mended" doc:"The run's summary if those were good"`

	Edit edit.General `json:"-"` // of its first result
}

// NoFix, in place of a cause's id, picks the bad results that have no fix.
const NoFix = "no_fix"

// FindCauses gives a run the causes of its results so far. Get spares a running one that, as it is read over and over.
func (r *Run) FindCauses(ctx context.Context, workspace *engine.Workspace) error {
	causes, unfixed, err := causesOf(ctx, workspace, r.Header)
	r.Causes, r.WithoutFix = causes, len(unfixed)
	return err
}

// causesOf goes by the verdicts of now, so a review takes a result out of its causes.
// It also returns the numbers of the bad results that have none.
func causesOf(ctx context.Context, workspace *engine.Workspace, run Header) (causes []Cause, unfixed []int, _ error) {
	type badResult struct {
		number int
		edits  []edit.Edit
	}
	fields := func(r *badResult) []any { return []any{&r.number, state.JSON(&r.edits)} }
	const query = "SELECT position + 1, grade -> '$.fix.edits' FROM results WHERE run_id = ? AND verdict = 'bad' ORDER BY 1"
	groups := causeGroups{run: run, places: map[mistake]int{}, causes: []Cause{}}
	for r, err := range state.Each(ctx, workspace, fields, query, run.ID) {
		if err != nil {
			return nil, nil, err
		}
		if own := ownEdits(r.edits); own != nil {
			groups.add(r.number, own)
		} else {
			unfixed = append(unfixed, r.number)
		}
	}
	return groups.largestFirst(), unfixed, nil
}

// ownEdits has one edit for each mistake of an answer. A join that only serves another edit is no mistake of its own.
func ownEdits(all []edit.Edit) (own []edit.Edit) {
	for _, e := range all {
		isRepeat := slices.ContainsFunc(own, func(other edit.Edit) bool { return mistakeOf(other) == mistakeOf(e) })
		if !e.Serves && !isRepeat {
			own = append(own, e)
		}
	}
	return own
}

type causeGroups struct {
	run    Header
	causes []Cause
	places map[mistake]int
}

// add takes results in their order, in which the repeats of a question are neighbours.
func (g *causeGroups) add(number int, edits []edit.Edit) {
	questionOf := func(number int) int { return (number - 1) / g.run.repeats() }
	for _, e := range edits {
		c := g.causeOf(e)
		if n := len(c.Results); n == 0 || questionOf(c.Results[n-1]) != questionOf(number) {
			c.Questions++
		}
		c.Results = append(c.Results, number)
		if len(edits) == 1 {
			c.Alone++
		}
	}
}

func (g *causeGroups) causeOf(e edit.Edit) *Cause {
	m := mistakeOf(e)
	if _, known := g.places[m]; !known {
		id := fmt.Sprintf("%.6x", sha256.Sum256([]byte(m.sentence(1))))
		g.places[m] = len(g.causes)
		g.causes = append(g.causes, Cause{ID: id, Kind: e.Kind, SQL: m.sql, Edit: e.General})
	}
	return &g.causes[g.places[m]]
}

func (g *causeGroups) largestFirst() []Cause {
	for m, place := range g.places {
		c := &g.causes[place]
		c.Summary = m.sentence(len(c.Results))
		c.IfMended = g.run.Summary
		c.IfMended.add(judge.Bad, -c.Alone)
		c.IfMended.add(judge.Good, c.Alone)
	}
	slices.SortStableFunc(g.causes, func(a, b Cause) int {
		return cmp.Or(len(b.Results)-len(a.Results), b.Questions-a.Questions, b.Alone-a.Alone)
	})
	return g.causes
}

// numbersOf returns the results of a cause, or none if the run has no such cause, as happens after reviews.
func numbersOf(ctx context.Context, workspace *engine.Workspace, run Header, cause string) ([]int, error) {
	causes, unfixed, err := causesOf(ctx, workspace, run)
	if cause == NoFix {
		return unfixed, err
	}
	return lists.Find(causes, func(c Cause) bool { return c.ID == cause }).Results, err
}

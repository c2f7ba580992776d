package draft

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/judge"
)

const (
	ideasPerTurn = 40 // thinking of one runs no query
	triesPerTurn = 4
	idleTurns    = 3 // in a row with nothing kept, after which a form has run dry

	// Work is counted in rows and not in seconds, so that a slow machine gives the same draft.
	rowsPerQuestion = 5_000_000
	smallTable      = 200_000
)

// drafter thinks of questions, tries them on the data, and keeps those that hold.
type drafter struct {
	*source
	workspace *engine.Workspace
	model     *plan.Model
	random    *rand.Rand
	stocks    map[*plan.Table]*stock

	kept  []*idea
	tried map[string]bool // queries and wordings
	uses  map[any]int     // of each table, join, column, term and theme, by the kept questions

	rowsRead, mostRowsRead int64
}

func newDrafter(workspace *engine.Workspace, from *source, model *plan.Model) *drafter {
	d := &drafter{
		source: from, workspace: workspace, model: model, random: rand.New(rand.NewPCG(1, 1)),
		stocks: map[*plan.Table]*stock{}, tried: map[string]bool{}, uses: map[any]int{},
	}
	for _, t := range model.Tables {
		d.stocks[t] = d.stockOf(t)
	}
	for _, example := range from.agent.Examples { // a good answer to one of those proves little
		d.tried[datasets.Wording(example.Question)] = true
		d.tried[datasets.Wording(example.SQL)] = true
	}
	return d
}

// choose covers the tables and joins first, and then fills up. The forms take turns throughout.
func (d *drafter) choose(ctx context.Context, count int) error {
	d.mostRowsRead = int64(max(count, DefaultCount)) * rowsPerQuestion
	if err := d.takeTurns(ctx, count, func(i *idea) bool { return d.gain(i) > 0 }); err != nil {
		return err
	}
	if err := d.coverTheRest(ctx, count); err != nil {
		return err
	}
	isFit := func(i *idea) bool { return d.affords(i.rows()) && !d.isFarFetched(i) }
	for {
		if err := d.takeTurns(ctx, count, isFit); err != nil {
			return err
		}
		if dropped, err := d.dropOddOnes(ctx); !dropped || err != nil {
			return err
		}
	}
}

// affords reports whether there is work left for a query of so many rows. The largest tables drop out first.
func (d *drafter) affords(rows int64) bool {
	return rows <= smallTable || d.rowsRead+5*rows <= d.mostRowsRead
}

// takeTurns gives the next turn to the form that is furthest from its share, and has not run dry.
func (d *drafter) takeTurns(ctx context.Context, count int, wanted func(*idea) bool) error {
	idle := make([]int, len(forms))
	for len(d.kept) < count {
		next := -1
		for at := range forms {
			if idle[at] < idleTurns && (next < 0 || d.uses[turn(at)]*forms[next].share < d.uses[turn(next)]*forms[at].share) {
				next = at
			}
		}
		if next < 0 {
			return nil
		}
		kept, err := d.keepOne(ctx, d.think(forms[next].form, wanted))
		if err != nil {
			return err
		}
		idle[next]++
		if kept {
			idle[next] = 0
			d.uses[turn(next)]++
		}
	}
	return nil
}

// turn is a place in the list of forms.
type turn int

// think returns some new ideas of one form, the best first.
func (d *drafter) think(of form, wanted func(*idea) bool) (ideas []*idea) {
	tables := d.model.Tables
	for n := range max(ideasPerTurn, 4*len(tables)) {
		i := of(d.stocks[tables[n%len(tables)]])
		if i == nil || !wanted(i) || d.tried[datasets.Wording(i.text)] || d.uses[i.theme()] > 0 || i.isCircular() {
			continue
		}
		i.worth = d.worth(i)
		ideas = append(ideas, i)
	}
	slices.SortStableFunc(ideas, func(a, b *idea) int { return cmp.Compare(b.worth, a.worth) })
	return ideas
}

func (d *drafter) keepOne(ctx context.Context, ideas []*idea) (bool, error) {
	tries := 0
	for _, i := range ideas {
		wording, sql := datasets.Wording(i.text), datasets.Wording(d.model.SQL(i.Plan))
		if d.tried[wording] || d.tried[sql] {
			continue
		}
		d.tried[wording], d.tried[sql] = true, true
		if holds, err := d.check(ctx, i); err != nil {
			return false, err
		} else if holds {
			d.kept = append(d.kept, i)
			d.count(i, 1)
			return true, nil
		}
		if tries++; tries == triesPerTurn {
			break
		}
	}
	return false, nil
}

func (d *drafter) count(i *idea, step int) {
	for _, part := range append(i.parts(), i.theme(), subjectOf{i.From, ""}, subjectOf{i.From, i.trap}) {
		d.uses[part] += step
	}
}

// subjectOf counts the questions that are about a table, with any trap or with one.
type subjectOf struct {
	table *plan.Table
	trap  string
}

func (d *drafter) uncovered() ([]*plan.Table, []*plan.Join) {
	return lists.Filter(d.model.Tables, func(t *plan.Table) bool { return d.uses[t] == 0 }),
		lists.Filter(d.model.Joins, func(j *plan.Join) bool { return d.uses[j] == 0 })
}

// coverTheRest asks the size of each table that no form could read.
func (d *drafter) coverTheRest(ctx context.Context, count int) error {
	tables, _ := d.uncovered()
	for _, t := range tables[:min(len(tables), count-len(d.kept))] {
		if _, err := d.keepOne(ctx, []*idea{d.stocks[t].size()}); err != nil {
			return err
		}
	}
	return nil
}

// dropOddOnes takes out what lint would doubt: by chance, all other questions on a table may share a condition.
func (d *drafter) dropOddOnes(ctx context.Context) (bool, error) {
	questions := lists.Map(d.kept, d.question)
	for at := range questions {
		questions[at].ID = fmt.Sprint(at)
	}
	odd, err := judge.LackingConditions(ctx, d.workspace, questions, judge.Options{Catalog: d.Catalog, Dialect: d.Dialect})
	for at, i := range slices.Backward(d.kept) {
		if odd[fmt.Sprint(at)] != "" {
			d.count(i, -1)
			d.kept = slices.Delete(d.kept, at, at+1)
		}
	}
	return len(odd) > 0, err
}

// Package draft makes a benchmark from data alone. It builds each query first, and then words its question.
// DRAFT.md has the rules.
package draft

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/plan"
)

// The bounds of Settings.
const (
	DefaultCount     = 50
	MostQuestions    = 500
	DefaultPhrasings = 5
)

// Settings say what to draft from: a catalog in a dialect, or an agent.
type Settings struct {
	Catalog, Dialect string
	Agent            string
	Count            int
	Phrasings        int    // how many of the questions a model words anew, if there is one
	Model            string // see model.Find
}

// Proposed is a drafted benchmark.
type Proposed struct {
	Catalog   string              `json:"catalog"`
	Dialect   string              `json:"dialect"`
	Questions []datasets.Question `json:"questions" doc:"From easy to hard, all unconfirmed. A phrasing follows its question"`
	Mistakes  []Mistake           `json:"mistakes"`
	Tables    Reach               `json:"tables"`
	Joins     Reach               `json:"joins"`
	Notes     []string            `json:"notes" doc:"What was left out, and why"`
}

// Mistake is the query of someone who falls into a question's trap. It was run, and gives other rows.
type Mistake struct {
	ID   string `json:"id" doc:"The question's"`
	Trap string `json:"trap"`
	SQL  string `json:"sql"`
}

// Reach says how many of the tables, or of the joins, the questions read.
type Reach struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
}

// Make drafts a benchmark from what the context may read. The same data gives the same draft, but for a model's phrasings.
func Make(ctx context.Context, workspace *engine.Workspace, settings Settings) (*Proposed, error) {
	if settings.Count < 1 || settings.Count > MostQuestions {
		return nil, fault.Errorf(fault.Invalid, "%s must be from 1 to %d", fault.Option("count"), MostQuestions)
	}
	from, err := sourceOf(ctx, workspace, settings)
	if err != nil {
		return nil, err
	}
	ctx = engine.Within(ctx, func() (*engine.Access, error) { return from.access, nil })
	model, err := plan.Learn(ctx, workspace, from.Data)
	if err != nil {
		return nil, err
	}
	if len(model.Tables) == 0 {
		return nil, fault.Errorf(fault.Invalid, "there is no table with rows to ask about: use assay load")
	}
	d := newDrafter(workspace, from, model)
	refusals := d.refusals(min(2, settings.Count/10))
	if err := d.choose(ctx, settings.Count-len(refusals)); err != nil {
		return nil, err
	}
	proposed := d.proposed(refusals[:min(len(refusals), 1+len(d.kept)/10)])
	if lacking := settings.Count - len(proposed.Questions); lacking > 0 {
		proposed.note("That is %d fewer than were asked for. %s", lacking, d.whyFewer())
	}
	return proposed, proposed.addPhrasings(ctx, settings)
}

func (p *Proposed) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (d *drafter) proposed(refusals []datasets.Question) *Proposed {
	p := &Proposed{
		Catalog: d.Catalog, Dialect: cmp.Or(d.Dialect, engine.Dialects()[0].Name),
		Questions: []datasets.Question{}, Mistakes: []Mistake{}, Notes: append([]string{}, d.model.Notes...),
	}
	slices.SortStableFunc(d.kept, func(a, b *idea) int { return cmp.Compare(a.level(), b.level()) })
	for i, q := range slices.Concat(lists.Map(d.kept, d.question), refusals) {
		q.ID, q.Catalog, q.Unconfirmed = fmt.Sprint("q", i+1), d.Catalog, true
		p.Questions = append(p.Questions, q)
		if i < len(d.kept) && d.kept[i].trap != "" {
			p.Mistakes = append(p.Mistakes, Mistake{q.ID, d.kept[i].trap, d.mistakenSQL(d.kept[i])})
		}
	}
	tables, joins := d.uncovered()
	p.Tables = Reach{len(d.model.Tables) - len(tables), len(d.model.Tables)}
	p.Joins = Reach{len(d.model.Joins) - len(joins), len(d.model.Joins)}
	if len(tables) > 0 {
		names := lists.Map(tables, func(t *plan.Table) string { return t.Source.Name })
		p.note("No question reads these tables: %s.", phrase.FirstFew(names, 10))
	}
	if len(joins) > 0 {
		names := lists.Map(joins, func(j *plan.Join) string {
			return fmt.Sprintf("%s.%s to %s", j.From.Source.Name, j.Columns[0].Name, j.To.Source.Name)
		})
		p.note("No question takes these joins: %s.", phrase.FirstFew(names, 10))
	}
	return p
}

func (d *drafter) question(i *idea) datasets.Question {
	q := datasets.Question{
		Question: i.text, ExpectedSQL: d.model.SQL(i.Plan), Tags: []string{[]string{"easy", "medium", "hard"}[i.level()]},
		Ordered: new(i.Rank != nil && i.Rank.Top > 1),
	}
	if i.trap != "" {
		q.Tags = append(q.Tags, i.trap)
	}
	return q
}

func (d *drafter) whyFewer() string {
	if slices.ContainsFunc(d.model.Tables, func(t *plan.Table) bool { return !d.affords(t.Rows) }) {
		return "The tables are so large that more would take long: draft from a sample of them."
	}
	return "The data bears no more that have rows, no tie, and a mistake that shows: more rows, dates or categories would help."
}

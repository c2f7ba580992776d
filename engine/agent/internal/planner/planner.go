// Package planner reads a business question as a plan, over one agent's terms, columns and stored values.
//
// It gives every word a sense (senses.go), makes a sketch of each likely way to do so (parse.go), and finds the joins
// for that (place.go). A way that leaves a word unused is dropped, so that no plan answers a simpler question than was
// asked. Where several plans are about as likely, a model chooses (choice.go).
package planner

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/plan"
)

const (
	margin       = 1 // by which a plan may be less likely than the best, and still be offered
	mostReadings = 4 // more than these show that the question was not understood
)

// Planner knows the words for one agent's data. It is safe for concurrent use.
type Planner struct {
	model   *plan.Model
	parents map[*plan.Table][]plan.Path
	names   map[string][]entry // by their key
	codes   []entry
	terms   []namedTerm
	guides  []guide
	fiscal  *plan.Fiscal // nil if nothing says
}

// namedTerm is one of the agent's terms. Its Term is nil if no plan can have it.
type namedTerm struct {
	*plan.Term
	keys []string
}

// Reading is one plan for a question.
type Reading struct {
	Plan plan.Plan
	SQL  string

	sketch sketch
	cost   int
	guess  sense // that some words stand for a code, if it rests on one
}

// setting is what a question is asked in.
type setting struct {
	today    time.Time
	last     *sketch // that it may change
	isReport bool
}

// New takes the stored values of each column from valuesOf.
func New(model *plan.Model, d spec.Definition, valuesOf func(*plan.Column) []string) *Planner {
	p := &Planner{model: model, parents: map[*plan.Table][]plan.Path{}, names: map[string][]entry{}, fiscal: model.Fiscal}
	for _, t := range model.Tables {
		about := d.About(t.Source)
		p.parents[t] = t.Paths()
		p.enterTable(t, about)
		for _, c := range t.Columns {
			if !t.IsCalendar() || c.Role == plan.Flag || c.Role == plan.Category {
				p.enterColumn(c, about.About(c.Name))
				p.enterValues(c, valuesOf(c))
			}
		}
	}
	for _, e := range d.Expressions {
		term, keys := p.enterTerm(e)
		p.terms = append(p.terms, namedTerm{term, keys})
	}
	var guides []guide
	for _, instruction := range d.Instructions {
		p.fiscal = cmp.Or(p.fiscal, fiscalIn(instruction))
		guides = append(guides, p.guidesOf(instruction)...)
	}
	syntax, _ := engine.SyntaxOf(d.Dialect) // the model was learnt in it
	for _, e := range d.Examples {
		guides = append(guides, p.guideOfExample(e, syntax))
	}
	p.guides = guides
	return p
}

// Question is what is asked, and when.
type Question struct {
	Text     string
	Now      time.Time
	IsReport bool
	IsLater  bool     // it is not the first of its conversation
	Last     *Reading // that answered the question before, if one did
}

// Read returns the likeliest plans for a question. It returns none if no plan has all that the question says.
func (p *Planner) Read(q Question) []Reading {
	year, month, day := q.Now.Date()
	s := setting{today: time.Date(year, month, day, 0, 0, 0, 0, time.UTC), isReport: q.IsReport}
	q.Text = p.withoutAsides(q.Text)
	goesOn, pointsBack := p.leansOnLast(q.Text)
	if !q.IsLater || !goesOn && !pointsBack {
		if readings := p.readings(q.Text, s); readings != nil {
			return readings
		}
	}
	// "Those" rows of a ranking or a list are not what the same plan gives under other filters.
	if q.Last == nil || pointsBack && (q.Last.Plan.Rank != nil || q.Last.Plan.Having != nil) {
		return nil
	}
	s.last = &q.Last.sketch
	return p.readings(q.Text, s)
}

var (
	continues = regexp.MustCompile(`^(ok |okay )?(and|but|only|just|now|also|same|(what|how) about)\b|` +
		`^how many (were|are)\b|\b(instead|too|as well|also|only)$`).MatchString
	isPronoun = naming.AnyWord("it its they their them those these that he his she her")
)

// leansOnLast reports whether a question goes on from the one before, and whether it speaks of that one's rows.
func (p *Planner) leansOnLast(question string) (goesOn, pointsBack bool) {
	words := wordsIn(question)
	for _, w := range words {
		if slices.ContainsFunc(p.names[keyOf(w.Text)], func(e entry) bool { return e.table != nil }) {
			break
		}
		pointsBack = pointsBack || isPronoun(w.Text)
	}
	return continues(textOf(words)), pointsBack
}

func (p *Planner) readings(question string, s setting) (all []Reading) {
	conditions, fit := p.termsIn(question)
	if !fit {
		return nil
	}
	least := -1
	for _, w := range p.waysToRead(question, false) {
		if all != nil && w.cost > least+margin {
			break
		}
		if lists.Count(w.items, func(it item) bool { return it.guess != "" }) > 1 {
			continue // the model confirms one
		}
		tryAll(func(c *chooser) {
			parsed := &parser{Planner: p, chooser: c, setting: s}
			if !parsed.parse(w) {
				return
			}
			for _, term := range conditions {
				if !slices.ContainsFunc(parsed.where, func(f plan.Filter) bool { return f.Term == term }) {
					parsed.where = append(slices.Clip(parsed.where), plan.Filter{Term: term})
				}
			}
			if r, works := p.reading(parsed.sketch, c); works {
				r.cost += w.cost
				r.guess = lists.Find(w.items, func(it item) bool { return it.guess != "" }).sense
				if all == nil || r.cost < least {
					least = r.cost
				}
				all = append(all, r)
			}
		})
	}
	return likeliest(all)
}

func (p *Planner) reading(s sketch, c *chooser) (Reading, bool) {
	made, works := p.place(s, c)
	if !works || !p.heeds(s, made) {
		return Reading{}, false
	}
	return Reading{Plan: made, SQL: p.model.SQL(made), sketch: s, cost: c.cost}, true
}

// likeliest returns the best of some readings, each plan once.
func likeliest(all []Reading) (kept []Reading) {
	slices.SortStableFunc(all, func(a, b Reading) int { return cmp.Compare(a.cost, b.cost) })
	for _, r := range all {
		isAgain := slices.ContainsFunc(kept, func(other Reading) bool { return other.Plan.Wording() == r.Plan.Wording() })
		if r.cost <= all[0].cost+margin && r.guess.guess == all[0].guess.guess && !isAgain {
			kept = append(kept, r)
		}
	}
	if len(kept) > mostReadings {
		return nil
	}
	return kept
}

// termsIn returns the conditions that a question calls for by a word, even if that word also names something else.
// It is false if the question has a term that no plan can.
func (p *Planner) termsIn(question string) (conditions []*plan.Term, fit bool) {
	keys := lists.Map(wordsIn(question), func(w word) string { return keyOf(w.Text) })
	said := map[string]bool{}
	for at := range keys {
		for end := at + 1; end <= min(len(keys), at+longestName); end++ {
			said[strings.Join(keys[at:end], "")] = true
		}
	}
	for _, term := range p.terms {
		switch {
		case !slices.ContainsFunc(term.keys, func(key string) bool { return said[key] }):
		case term.Term == nil:
			return nil, false
		case !term.IsMeasure:
			conditions = append(conditions, term.Term)
		}
	}
	return conditions, true
}

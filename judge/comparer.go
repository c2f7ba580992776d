package judge

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/reason"
)

// Comparer grades several answers to one question, such as those to its phrasings and repeats. It runs the expected
// query once for them all, and grades an answer that comes again only once.
//
// It holds a worker from its first pair until Close, so nothing slow should come between pairs.
// All its pairs need the same rights. It is not safe for concurrent use.
type Comparer struct {
	Workspace *engine.Workspace

	session *engine.Session
	kept    *comparison // as it stood once its expected query had run
	keptFor string
	grades  map[string]Grade
	doubts  memo.Memo[[]Warning]
	brief   bool // while it looks for a fix
}

// Compare runs both queries and grades the actual one. A query that fails is a
// verdict; an error means that the grading itself could not be done.
func Compare(ctx context.Context, workspace *engine.Workspace, pair Pair) (Grade, error) {
	comparer := &Comparer{Workspace: workspace}
	defer comparer.Close()
	return comparer.Compare(ctx, pair)
}

// Close frees the worker.
func (r *Comparer) Close() {
	if r.session != nil {
		r.session.Close()
	}
	r.session, r.kept = nil, nil
}

// Compare is the function of that name, for one of several pairs.
func (r *Comparer) Compare(ctx context.Context, pair Pair) (Grade, error) {
	pair.Options = pair.WithDefaults()
	if err := pair.Check(); err != nil {
		return Grade{}, err
	}
	key := keyOf(pair)
	if g, known := r.grades[key]; known {
		g.Warnings = slices.Clone(g.Warnings)
		return g, nil
	}
	start := time.Now()
	g, err := BestOf(r.Workspace, pair, func(truth Side) (Grade, error) { return r.compareTo(ctx, pair, truth) })
	took := time.Since(start)
	if err == nil {
		err = r.Doubt(ctx, pair, &g) // in the grading's session, which the search for a fix closes
	}
	if err == nil {
		g, err = r.withFix(ctx, pair, g, took)
	}
	if err == nil && g.Reason != reason.Timeout { // which the next try may not meet
		if r.grades == nil {
			r.grades = map[string]Grade{}
		}
		r.grades[key] = g
	}
	return g, err
}

// gradedAgainst returns the one expected query that a grade is about, or "" if there is no such query.
func (r *Comparer) gradedAgainst(pair Pair, g Grade) string {
	if g.Against != nil {
		return g.Against.SQL
	}
	queries, _ := r.Workspace.RightQueries(pair.Expected, pair.Dialect) // grading has said what is wrong with them
	if len(queries) != 1 {
		return ""
	}
	return queries[0]
}

func keyOf(parts ...any) string {
	key, _ := json.Marshal(parts) // they hold only what JSON can
	return string(key)
}

func (r *Comparer) compareSides(ctx context.Context, p Pair, truth, answer Side) (*comparison, error) {
	if truth.Rows != nil && answer.Rows != nil {
		p.Catalog = "" // it need not be loaded
	}
	c, err := r.begin(ctx, p, truth)
	if err != nil {
		return &comparison{}, err
	}
	c.take(p, answer)
	c.brief = r.brief
	c.result, err = c.conclude(ctx, func() { r.keep(c) })
	// A failure may have ended the worker, and a large answer would go on taking its memory.
	if err != nil || !r.session.IsSound() || c.rows.Right.Count > match.ManyRows {
		r.Close()
	}
	return c, err
}

// keep copies a comparison whose expected query has just run.
func (r *Comparer) keep(c *comparison) { r.kept = new(*c) }

// take sets the answer, and the terms that come with it.
func (c *comparison) take(p Pair, answer Side) {
	c.pair, c.answer = p, answer
	c.question = language.Words(p.Question)
	c.policy = c.rules.policy(p)
	c.policy.EmptyIsNull = c.truth.Rows != nil && c.truth.Rows.FromText() || answer.Rows != nil && answer.Rows.FromText()
}

// begin returns a comparison whose expected query has run already, if the last one's will do.
func (r *Comparer) begin(ctx context.Context, p Pair, truth Side) (_ *comparison, err error) {
	key := keyOf(truth.SQL, truth.Rows, p.Catalog, p.Dialect, p.Rules, p.QuerySettings)
	if r.kept != nil && r.keptFor == key {
		c := *r.kept
		return &c, nil
	}
	r.Close()
	if r.session, err = r.Workspace.Session(ctx, p.Catalog, p.QuerySettings); err != nil {
		return nil, err
	}
	r.keptFor = key
	return &comparison{terms: terms{truth: truth, rules: ruleSets[p.Rules], matcher: &match.Matcher{Session: r.session}}}, nil
}

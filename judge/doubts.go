package judge

import (
	"cmp"
	"context"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/doubt"
	"github.com/assay-eval/assay/judge/warning"
)

// doubtTime is all that a verdict waits for evidence against its expected query.
const doubtTime = 3 * time.Second

// Doubt adds to a grade that is not good what the data says against its expected query.
func (r *Comparer) Doubt(ctx context.Context, pair Pair, g *Grade) error {
	if g.Verdict == Good || couldNotRun(*g) {
		return nil
	}
	pair.Options = pair.WithDefaults()
	if pair.Expected = r.gradedAgainst(pair, *g); pair.Expected == "" {
		return nil
	}
	doubts, err := r.doubts.Get(keyOf(pair.Expected, doubt.CountedIn(pair.Question), pair.Options), func() ([]Warning, error) {
		limited, stop := context.WithTimeout(ctx, doubtTime)
		defer stop()
		doubts, err := r.DoubtsOf(limited, pair)
		if limited.Err() != nil || fault.CodeOf(err) == fault.NotFound { // rows can be graded without their catalog
			return doubts, ctx.Err()
		}
		return doubts, err
	})
	for _, d := range doubts {
		g.Warn(d.Code, d.Message)
	}
	return err
}

// DoubtsOf returns what the data says against a pair's one expected query.
// With an error come those that were found before it.
func (r *Comparer) DoubtsOf(ctx context.Context, pair Pair) (doubts []Warning, err error) {
	options, session := pair.WithDefaults(), r.session
	if r.kept == nil || keyOf(r.kept.pair.Options) != keyOf(options) {
		r.Close() // no one may hold two workers
		if session, err = r.Workspace.Session(ctx, options.Catalog, options.QuerySettings); err != nil {
			return nil, err
		}
		defer session.Close()
	}
	prober := doubt.NewProber(ctx, session, pair.Expected, options.Dialect)
	if prober == nil {
		return nil, nil
	}
	prober.Counted = doubt.CountedIn(pair.Question)
	var absent, repeated string
	if absent, err = prober.AbsentValues(ctx); err == nil {
		repeated, err = prober.FanOut(ctx)
	}
	if err != nil || !session.IsSound() {
		r.Close()
	}
	doubts = []Warning{{warning.ExpectedFanOut, repeated}, {warning.AbsentValue, absent}}
	return lists.Filter(doubts, func(w Warning) bool { return w.Message != "" }), err
}

// LackingConditions returns, by a question's id, the message of the warning expected_lacks_condition. It runs no query.
func LackingConditions(
	ctx context.Context, workspace *engine.Workspace, questions []datasets.Question, options Options,
) (map[string]string, error) {
	byCatalog := map[string][]datasets.Question{}
	for _, q := range lists.Filter(questions, func(q datasets.Question) bool { return q.ExpectedSQL != "" }) {
		catalog := cmp.Or(q.Catalog, options.Catalog)
		byCatalog[catalog] = append(byCatalog[catalog], q)
	}
	messages := map[string]string{}
	for catalog, questions := range byCatalog {
		tables, err := tablesIn(ctx, workspace, catalog)
		if err != nil {
			return nil, err
		}
		truths := lists.Map(questions, func(q datasets.Question) doubt.Truth {
			queries, _ := workspace.RightQueries(q.ExpectedSQL, options.Dialect) // grading says what is wrong with them
			return doubt.Truth{Question: q.Question, Group: q.Group, Queries: queries}
		})
		for i, message := range doubt.LackingConditions(truths, tables, options.Dialect) {
			if message != "" {
				messages[questions[i].ID] = message
			}
		}
	}
	return messages, nil
}

// tablesIn returns none for a catalog that is not loaded, and for "" those of the default one.
func tablesIn(ctx context.Context, workspace *engine.Workspace, catalog string) ([]engine.Table, error) {
	name, _, err := workspace.DataVersion(ctx, catalog)
	if fault.CodeOf(err) == fault.NotFound {
		return nil, nil
	} else if name == "" {
		return nil, err
	}
	return workspace.Tables(ctx, name)
}

// Agree reports whether two answers give the same rows, by a question's rules. It seeks no evidence beyond the data.
func (r *Comparer) Agree(ctx context.Context, one, other string, options Options) (bool, error) {
	pair := Pair{Expected: one, Actual: other, Ordered: new(false), Options: options.WithDefaults()}
	pair.Variants, pair.SkipFixes = new(0), new(true)
	pair.ExtraColumns = "bad"
	c, err := r.compareSides(ctx, pair, Side{SQL: one}, Side{SQL: other})
	return err == nil && c.result.Verdict == Good && c.rows.Left.Count > 0 && !c.rows.Left.IsBlank(), err
}

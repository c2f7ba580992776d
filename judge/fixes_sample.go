package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge/internal/analysis"
	"github.com/assay-eval/assay/judge/internal/fix"
	"github.com/assay-eval/assay/judge/internal/match"
)

// A table of more than sampleAbove rows is first tried by about sampleRows of them.
const sampleAbove, sampleRows = 200_000, 30_000

// sample stands in for the expected query's largest table. The others stay whole, so that its rows find their partners.
// A query that is wrong on some of the data is no fix.
type sample struct {
	table engine.Table
	base  *comparison // whose expected query has run on it
}

// measure sets the budget by the size of the data.
func (m *mender) measure(ctx context.Context) (err error) {
	var expected *engine.Statement
	if m.kept != nil {
		expected = m.kept.expected
	} else if expected, err = m.session.Prepare(ctx, engine.QueryIn(m.truth.SQL), m.pair.Dialect); err != nil {
		return err
	}
	inputs := analysis.In(m.session).Inputs(expected)
	rows := int64(1)
	for _, table := range inputs.Tables {
		rows += table.Rows
	}
	m.tries = max(mostRowsRead/rows, fewestTries)
	if rows > sampleAbove && !inputs.Partial {
		largest := slices.MaxFunc(inputs.Tables, func(a, b engine.Table) int { return cmp.Compare(a.Rows, b.Rows) })
		m.sample = pick(largest.Rows > sampleAbove, &sample{table: largest}, nil)
	}
	return nil
}

// gradeOnSample gives Right if the sample has nothing against a query.
func (m *mender) gradeOnSample(ctx context.Context, sql string) (fix.Status, error) {
	if err := m.readySample(ctx); err != nil {
		return 0, err
	}
	c := *m.sample.base
	statement, err := c.prepareOnSample(ctx, Side{SQL: sql}, m.sample.table)
	var g Grade
	if c.actual = statement; err == nil {
		g, err = c.gradeActual(ctx)
	}
	if err == nil && g.Verdict == Bad {
		g, err = c.gradeWithoutTieBreaks(ctx, g)
	}
	if !m.session.IsSound() || c.rows.Right.Count > match.ManyRows {
		m.Close()
	}
	if fault.IsOfQuery(err) {
		return fix.Failed, nil
	}
	return pick(g.Verdict == Bad, fix.Wrong, fix.Right), ignoreUnfit(err)
}

// readySample takes the sample anew if the session has been closed since.
func (m *mender) readySample(ctx context.Context) (err error) {
	if m.sample.base != nil && m.sample.base.matcher.Session == m.session {
		return nil
	}
	whole, err := m.begin(ctx, m.pair, m.truth)
	if err != nil {
		return err
	}
	whole.take(m.pair, Side{})
	c := &comparison{terms: whole.terms, brief: true}
	c.ordered = c.pair.Ordered != nil && *c.pair.Ordered
	if err := analysis.In(m.session).Sample(ctx, m.sample.table, sampleRows); err != nil {
		return err
	}
	if c.expected, err = c.prepareOnSample(ctx, m.truth, m.sample.table); err != nil {
		return err
	}
	c.query = newQuery(ctx, m.session, c.expected)
	m.sample.base = c
	return c.runExpected(ctx)
}

func (c *comparison) prepareOnSample(ctx context.Context, s Side, table engine.Table) (*engine.Statement, error) {
	statement, err := c.prepare(ctx, s, 0)
	if err != nil || statement.StandIn {
		return statement, err
	}
	return analysis.In(c.matcher.Session).OnSample(ctx, statement, table)
}

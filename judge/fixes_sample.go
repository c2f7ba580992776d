package judge

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge/internal/analysis"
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

// sampled is whole, on the sample.
func (m *mender) sampled(ctx context.Context, sql string) (_ *comparison, err error) {
	if err := m.readySample(ctx); err != nil {
		return nil, err
	}
	c := *m.sample.base
	c.actual, err = c.prepareOnSample(ctx, Side{SQL: sql}, m.sample.table)
	return &c, err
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
	c := &comparison{terms: whole.terms}
	if err := analysis.In(m.session).Sample(ctx, m.sample.table, sampleRows); err != nil {
		return err
	}
	if c.expected, err = c.prepareOnSample(ctx, m.truth, m.sample.table); err != nil {
		return err
	}
	c.query = newQuery(ctx, m.session, c.expected)
	if err := c.runExpected(ctx); err != nil {
		return err
	}
	m.sample.base = c
	return c.readyExpected(ctx, nil)
}

func (c *comparison) prepareOnSample(ctx context.Context, s Side, table engine.Table) (*engine.Statement, error) {
	statement, err := c.prepare(ctx, s, 0)
	if err != nil || statement.StandIn {
		return statement, err
	}
	return analysis.In(c.matcher.Session).OnSample(ctx, statement, table)
}

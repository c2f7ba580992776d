package judge

import (
	"context"
	"time"

	"github.com/assay-eval/assay/judge/internal/fix"
	"github.com/assay-eval/assay/judge/internal/match"
	"github.com/assay-eval/assay/judge/warning"
)

// try runs variants only for a query whose rows are right.
func (m *mender) try(ctx context.Context, sql string) (fix.Outcome, error) {
	if m.lucky >= mostLucky || m.runaways >= mostRunaways || m.tries <= 0 || time.Now().After(m.deadline) {
		return fix.Outcome{}, errSpent
	}
	if outcome, err := m.screen(ctx, sql); outcome.Status != fix.Right || err != nil {
		return outcome, err
	}
	c, err := m.compareSides(ctx, m.pair, m.truth, Side{SQL: sql})
	if c.result.Verdict == Good && !c.result.Has(warning.LuckyPass) {
		return fix.Outcome{Status: fix.Right}, err
	}
	m.lucky++
	return fix.Outcome{Status: fix.Lucky}, err
}

// screen gives Right if the data has nothing against a query. It gives up on one that takes far longer than the answer.
func (m *mender) screen(parent context.Context, sql string) (outcome fix.Outcome, err error) {
	// The expected query's analysis keeps the context of the try in which it ran, so that must live on.
	ctx, cancel := context.WithCancel(parent)
	m.cancels = append(m.cancels, cancel)
	defer time.AfterFunc(m.tryTime, cancel).Stop()
	outcome.Status = fix.Right
	if m.sample != nil {
		outcome, err = m.screenOn(ctx, m.sampled, sql)
	}
	if outcome.Status == fix.Right && err == nil {
		m.tries--
		outcome, err = m.screenOn(ctx, m.whole, sql)
	}
	if ctx.Err() != nil && parent.Err() == nil {
		m.runaways++
		m.Close()
		return fix.Outcome{Status: fix.Failed}, nil
	}
	return outcome, err
}

// whole returns a comparison of a query on all the data, of which only the expected query has run.
func (m *mender) whole(ctx context.Context, sql string) (*comparison, error) {
	c, err := m.begin(ctx, m.pair, m.truth)
	if err != nil {
		return nil, err
	}
	c.take(m.pair, Side{SQL: sql})
	if err := c.readyExpected(ctx, func() { m.keep(c) }); err != nil {
		return nil, err
	}
	c.actual, err = c.prepare(ctx, c.answer, 0)
	return c, err
}

func (m *mender) screenOn(
	ctx context.Context, ready func(context.Context, string) (*comparison, error), sql string,
) (outcome fix.Outcome, err error) {
	var g Grade
	c, err := ready(ctx, sql)
	if err == nil {
		c.brief = true
		g, err = c.gradeAnswer(ctx)
	}
	outcome.Status = pick(g.Verdict == Bad, fix.Wrong, fix.Right)
	if err == nil && g.Verdict == Bad {
		outcome.Given, err = c.rowsFor(ctx, c.rows.Right)
	}
	if err == nil && g.Verdict == Bad {
		outcome.Right, err = c.rowsFor(ctx, c.rows.Left)
	}
	if m.session != nil && (!m.session.IsSound() || c != nil && c.rows.Right.Count > match.ManyRows) {
		m.Close()
	}
	if err != nil {
		return fix.Outcome{Status: fix.Failed}, ignoreUnfit(err)
	}
	return outcome, nil
}

func (c *comparison) rowsFor(ctx context.Context, stored match.Rows) (rows fix.Rows, err error) {
	rows = fix.Rows{Count: stored.Count, Columns: len(stored.Columns)}
	if stored.Count <= fix.MostRows {
		rows.Cells, err = c.matcher.FirstRows(ctx, stored, fix.MostRows)
	}
	return rows, err
}

package judge

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/edit"
	"github.com/assay-eval/assay/judge/internal/fix"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// The budget of a search, beside its count of queries. The times are far above what a search needs, as they alone could
// make two runs differ. They are for edits that make a query run away.
const (
	mostLucky    = 12          // queries with the right rows that variants did not bear out
	mostRowsRead = 100_000_000 // over all tries on the whole data,
	fewestTries  = 6           // but for so many
	mostRunaways = 2
	leastTryTime = 5 * time.Second
	triesInTime  = 12 // the whole search may take as long as so many runaways
)

var errSpent = errors.New("the search for a fix has spent its budget")

// mender tries queries in the place of a bad answer.
type mender struct {
	*Comparer
	pair  Pair
	truth Side

	tryTime  time.Duration
	deadline time.Time
	lucky    int
	runaways int
	tries    int64 // those on the whole data that are left
	sample   *sample
	columns  map[string][]string
	cancels  []context.CancelFunc
}

// withFix adds to a bad grade the edits that would make it good, if it finds any. took is how long the grading took.
func (r *Comparer) withFix(ctx context.Context, pair Pair, g Grade, took time.Duration) (_ Grade, err error) {
	finding := g.finding
	g.finding = nil
	isSkipped := pair.SkipFixes != nil && *pair.SkipFixes
	hasAnswer := strings.TrimSpace(pair.Actual) != "" && !g.Has(warning.OwnRows)
	if isSkipped || g.Verdict != Bad || !hasAnswer || g.Diff == nil || g.Reason.IsAbsence() {
		return g, nil
	}
	truth := Side{SQL: r.gradedAgainst(pair, g)}
	if strings.TrimSpace(truth.SQL) == "" {
		return g, nil
	}
	pair.Variants = new(max(*pair.Variants, usualVariants)) // a fix must be no coincidence, whatever the run allows
	m := &mender{Comparer: r, pair: pair, truth: truth, columns: map[string][]string{}}
	m.tryTime = leastTryTime + pick(g.Reason == reason.Timeout, 0, 3*took)
	m.deadline = time.Now().Add(triesInTime * m.tryTime)
	if g.Fix, err = m.search(ctx, g); g.Fix != nil && finding != nil && finding.Facts != "" {
		g.Explanation = strings.Replace(g.Explanation, finding.Explanation, finding.Facts, 1)
	}
	if errors.Is(err, errSpent) || fault.IsOfQuery(err) {
		return g, nil
	}
	return g, err
}

func (m *mender) search(ctx context.Context, g Grade) (*edit.Fix, error) {
	m.brief = true
	defer func() {
		m.brief = false
		m.Close() // the tries have left their rows in the worker
		for _, cancel := range m.cancels {
			cancel()
		}
	}()
	if _, err := m.begin(ctx, m.pair, m.truth); err != nil {
		return nil, err
	}
	half, err := m.session.Prepare(ctx, "SELECT 1 / 2 AS half", m.pair.Dialect)
	if err != nil {
		return nil, err
	}
	answer := engine.QueryIn(m.pair.Actual)
	if _, err := m.session.Lex(half.Syntax, answer); err != nil { // it is past the limits
		return nil, err
	}
	if err := m.measure(ctx); err != nil {
		return nil, err
	}
	return fix.Search(fix.Case{
		Answer: answer, Expected: engine.QueryIn(m.truth.SQL), Syntax: half.Syntax,
		Schema:        func(path []string) []string { return m.columnsOf(ctx, path) },
		DividesWholes: half.Columns[0].Kind() == result.Integer,
		Reason:        g.Reason,
		MoreRows:      g.Diff.ActualRows - g.Diff.ExpectedRows,
		Run:           func(sql string) (fix.Outcome, error) { return m.try(ctx, sql) },
	})
}

// columnsOf remembers a table's columns, as a try may close the session.
func (m *mender) columnsOf(ctx context.Context, path []string) []string {
	key := strings.ToLower(strings.Join(path, "."))
	if _, isKnown := m.columns[key]; !isKnown && m.session != nil {
		m.columns[key] = nil
		if columns, _ := m.session.Columns(ctx, path); len(columns) > 0 {
			m.columns[key] = result.Names(columns)
		}
	}
	return m.columns[key]
}

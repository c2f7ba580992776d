package benchmarks

import (
	"cmp"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// fixClock turns AsOf into an instant with its offset, so that it means the same in any time zone. "" is start.
func (s *Settings) fixClock(workspace *engine.Workspace, start time.Time) error {
	instant, err := workspace.Instant(cmp.Or(s.AsOf, start.Format(time.RFC3339Nano)))
	s.AsOf = instant.Format(time.RFC3339Nano)
	return err
}

// ChosenAsOf returns the run's instant, or "" if that is just when it started.
func (h Header) ChosenAsOf() string {
	instant, err := time.Parse(time.RFC3339Nano, h.AsOf)
	if err != nil || instant.Equal(h.CreatedAt) {
		return ""
	}
	return h.AsOf
}

// querySettings are those of a question's queries, whoever runs them. Its own come before the run's.
func (s Settings) querySettings(q datasets.Question) engine.QuerySettings {
	return engine.QuerySettings{
		AsOf:       cmp.Or(q.AsOf, s.AsOf),
		IgnoreCase: s.IgnoreCase,
		Parameters: (*engine.Parameters)(&q.Parameters),
	}
}

// pair sets a question's answer against its expected query.
func (s Settings) pair(q datasets.Question) judge.Pair {
	return judge.Pair{
		Expected:      q.ExpectedSQL,
		Actual:        q.ActualSQL,
		Catalog:       cmp.Or(q.Catalog, s.Catalog),
		Dialect:       s.Dialect,
		Rules:         s.Rules,
		Ordered:       q.Ordered,
		Variants:      s.Variants,
		Digits:        cmp.Or(q.Digits, s.Digits),
		QuerySettings: s.querySettings(q),
	}
}

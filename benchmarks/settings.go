package benchmarks

import (
	"cmp"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// fixClock turns AsOf into an instant with its offset, so that it means the same in any time zone. "" is now.
func (s *Settings) fixClock(workspace *engine.Workspace) error {
	instant, err := workspace.Instant(s.AsOf)
	s.AsOf = instant.Format(time.RFC3339Nano)
	return err
}

// GivenAsOf returns the run's instant, or "" if nobody chose it. A new run of the same kind takes this.
func (h Header) GivenAsOf() string {
	if !h.AsOfGiven {
		return ""
	}
	return h.AsOf
}

// Today is the run's instant for people: its date, with the time if someone chose one.
func (h Header) Today() string {
	day, clock, _ := strings.Cut(h.AsOf, "T")
	if !h.AsOfGiven || strings.HasPrefix(clock, "00:00:00") {
		return day
	}
	return day + " " + clock
}

// querySettings are those of a question's queries, whoever runs them. Its own come before the run's.
func (s Settings) querySettings(q datasets.Question) engine.QuerySettings {
	settings := engine.QuerySettings{AsOf: cmp.Or(q.AsOf, s.AsOf), IgnoreCase: s.IgnoreCase}
	if len(q.Parameters) > 0 {
		settings.Parameters = (*engine.Parameters)(&q.Parameters)
	}
	return settings
}

// pair sets a question's answer against its expected query.
func (s Settings) pair(q datasets.Question) judge.Pair {
	if q.ExpectedResult == nil && q.ExpectedSQL == "" {
		q.ExpectedResult = datasets.NumberAsRows(q.ExpectedAnswer)
	}
	return judge.Pair{
		ExpectedResult: &q.ExpectedResult,
		ActualResult:   q.ActualResult,
		ExtraColumns:   cmp.Or(q.ExtraColumns, s.ExtraColumns),
		Expected:       q.ExpectedSQL,
		Actual:         q.ActualSQL,
		Catalog:        cmp.Or(q.Catalog, s.Catalog),
		Dialect:        s.Dialect,
		Rules:          s.Rules,
		Ordered:        q.Ordered,
		Variants:       s.Variants,
		Digits:         cmp.Or(q.Digits, s.Digits),
		QuerySettings:  s.querySettings(q),
	}
}

// circumstances is the same for questions whose queries run on the same data with the same values.
func circumstances(q datasets.Question) string {
	return strings.Join([]string{strings.ToLower(q.Catalog), q.AsOf, q.Parameters.String(), q.Conversation}, "\n")
}

package engine

import (
	"time"
	_ "time/tzdata" // a bare machine may have no zones

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
)

// QuerySettings decide a query's rows, beside its text and the data. IgnoreCase is nil unless someone has chosen.
type QuerySettings struct {
	AsOf       string              `json:"as_of,omitempty" doc:"The date or time that clock functions give, such as 2025-10-20"`
	IgnoreCase *bool               `json:"ignore_case,omitempty" doc:"Compare text without case, as SQL Server does"`
	Parameters datasets.Parameters `json:"parameters,omitempty" doc:"Values for :name and @name"`
}

// IgnoresCase reports whether text compares without case.
func (s QuerySettings) IgnoresCase() bool { return s.IgnoreCase != nil && *s.IgnoreCase }

// Instant reads an AsOf in the workspace's time zone. A date is its midnight, and "" is now.
func (w *Workspace) Instant(asOf string) (time.Time, error) {
	zone, err := time.LoadLocation(w.options.TimeZone)
	if err != nil {
		return time.Time{}, fault.Errorf(fault.Invalid,
			"%q is not a time zone: use a name such as Europe/Amsterdam", w.options.TimeZone)
	}
	if asOf == "" {
		return time.Now().In(zone).Truncate(time.Microsecond), nil
	}
	instant, err := datasets.Instant(asOf, zone)
	if err != nil {
		return instant, fault.Errorf(fault.Invalid, "%s %w", fault.Option("as-of"), err)
	}
	return instant, nil
}

package engine

import (
	"cmp"
	"context"
	"time"
	_ "time/tzdata" // a bare machine may have no zones

	"github.com/assay-eval/assay/engine/fault"
)

// QuerySettings decide a query's rows, beside its text and the data.
type QuerySettings struct {
	AsOf string `json:"as_of,omitempty" doc:"The date or time that clock functions give, such as 2025-10-20. Defaults to now"`

	IgnoreCase bool        `json:"ignore_case,omitempty" doc:"Text compares without case, as in SQL Server"`
	Parameters *Parameters `json:"parameters,omitempty" doc:"Values for :name and @name"`
}

// Parameters are values by name. Each is text, a number, a boolean, nil, or for IN a list of those.
// QuerySettings holds a pointer to them, so that it can be compared with ==.
type Parameters map[string]any

type settingsKey struct{}

// WithSettings returns a context whose queries, comparisons and agents run under the settings.
// A field that is left empty keeps the value that it has in ctx.
func WithSettings(ctx context.Context, settings QuerySettings) context.Context {
	outer := SettingsOf(ctx)
	return context.WithValue(ctx, settingsKey{}, QuerySettings{
		AsOf:       cmp.Or(settings.AsOf, outer.AsOf),
		IgnoreCase: settings.IgnoreCase || outer.IgnoreCase,
		Parameters: cmp.Or(settings.Parameters, outer.Parameters),
	})
}

// SettingsOf returns what WithSettings put in ctx.
func SettingsOf(ctx context.Context) QuerySettings {
	settings, _ := ctx.Value(settingsKey{}).(QuerySettings)
	return settings
}

var instantLayouts = []string{
	time.DateOnly, time.RFC3339, "2006-01-02 15:04:05Z07:00",
	"2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", "2006-01-02 15:04",
}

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
	for _, layout := range instantLayouts {
		if instant, err := time.ParseInLocation(layout, asOf, zone); err == nil {
			return instant.In(zone), nil
		}
	}
	return time.Time{}, fault.Errorf(fault.Invalid,
		"--as-of %.40q is not a date: write it as 2025-10-20 or 2025-10-20T14:30:00", asOf)
}

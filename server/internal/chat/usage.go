package chat

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Period counts the messages that were sent from Since up to Until, with the ratings that they have now.
type Period struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until"`
	conversations.Counts
}

// Usage is an agent's weekly summary. Days are those of the server's --time-zone.
type Usage struct {
	Weeks       []Period `json:"weeks" doc:"Spans of 7 days, the oldest first; the last ends with today"`
	Days        []Period `json:"days" doc:"The days of the last of them"`
	OpenReviews int      `json:"open_reviews" doc:"Of any time"`
	TimeZone    string   `json:"time_zone" doc:"In which the days start"`
}

func zoneOf(workspace *engine.Workspace) (*time.Location, error) {
	zone, err := time.LoadLocation(workspace.Options().TimeZone)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w: start the server with a %s such as Europe/Amsterdam",
			err, fault.Option("time-zone"))
	}
	return zone, nil
}

// Midnight returns the start of a day, written as 2026-03-01, in the zone of the weekly summary.
func Midnight(workspace *engine.Workspace, day string) (time.Time, error) {
	zone, err := zoneOf(workspace)
	if err != nil {
		return time.Time{}, err
	}
	midnight, err := time.ParseInLocation(time.DateOnly, day, zone)
	if err != nil {
		return time.Time{}, fault.Errorf(fault.Invalid, "%.40q is not a day: write it as 2026-03-01", day)
	}
	return midnight, nil
}

// Summarise counts an agent's messages, active users and ratings up to the end of the day that now is in.
func Summarise(ctx context.Context, workspace *engine.Workspace, agent string, weeks int, now time.Time) (*Usage, error) {
	zone, err := zoneOf(workspace)
	if err != nil {
		return nil, err
	}
	year, month, today := now.In(zone).Date()
	// Counted back from the end of today.
	daysAgo := func(days int) time.Time { return time.Date(year, month, today+1-days, 0, 0, 0, 0, zone) }
	periods := func(count, days int) ([]Period, error) {
		all := make([]Period, count)
		for i := range all {
			p := &all[i]
			p.Since = daysAgo(days * (count - i))
			p.Until = daysAgo(days * (count - i - 1))
			p.Counts, err = conversations.Count(ctx, workspace, Filter{Agent: agent, Since: p.Since, Until: p.Until})
			if err != nil {
				return nil, err
			}
		}
		return all, nil
	}
	usage := &Usage{TimeZone: zone.String()}
	if usage.Weeks, err = periods(weeks, 7); err != nil {
		return nil, err
	}
	if usage.Days, err = periods(7, 1); err != nil {
		return nil, err
	}
	open, err := conversations.Count(ctx, workspace, Filter{Agent: agent, Review: "open"})
	usage.OpenReviews = open.Messages
	return usage, err
}

package chat

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
)

// Period counts the messages that were sent from Since up to Until, with the ratings that they have now.
type Period struct {
	Since       time.Time `json:"since"`
	Until       time.Time `json:"until"`
	Messages    int       `json:"messages"`
	ActiveUsers int       `json:"active_users"`
	Yes         int       `json:"yes"`
	Fix         int       `json:"fix"`
	Reviews     int       `json:"reviews" doc:"Those of which a review was requested"`
}

// Usage is an agent's weekly summary. Days are those of the server's --time-zone.
type Usage struct {
	Weeks       []Period `json:"weeks" doc:"Spans of 7 days, the oldest first; the last ends with today"`
	Days        []Period `json:"days" doc:"The days of the last of them"`
	OpenReviews int      `json:"open_reviews" doc:"Of any time"`
}

func zoneOf(workspace *engine.Workspace) (*time.Location, error) {
	zone, err := time.LoadLocation(workspace.Options().TimeZone)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w: start the server with a --time-zone such as Europe/Amsterdam", err)
	}
	return zone, nil
}

// Summarise counts an agent's messages, active users and ratings up to the end of the day that now is in.
func Summarise(ctx context.Context, workspace *engine.Workspace, agent string, weeks int, now time.Time) (*Usage, error) {
	zone, err := zoneOf(workspace)
	if err != nil {
		return nil, err
	}
	year, month, today := now.In(zone).Date()
	count := func(periods []Period, days int) error {
		for i := range periods {
			p, end := &periods[i], today+1-days*(len(periods)-1-i)
			p.Since, p.Until = time.Date(year, month, end-days, 0, 0, 0, 0, zone), time.Date(year, month, end, 0, 0, 0, 0, zone)
			from, args := Filter{Agent: agent, Since: p.Since, Until: p.Until}.sql()
			err := workspace.State().QueryRowContext(ctx, `SELECT count(*), count(DISTINCT coalesce(user_id, 0)),
				count(*) FILTER (WHERE rating = 'yes'), count(*) FILTER (WHERE rating = 'fix'), count(review)`+from, args...).
				Scan(&p.Messages, &p.ActiveUsers, &p.Yes, &p.Fix, &p.Reviews)
			if err != nil {
				return err
			}
		}
		return nil
	}
	usage := &Usage{Weeks: make([]Period, weeks), Days: make([]Period, 7)}
	if err = count(usage.Weeks, 7); err == nil {
		err = count(usage.Days, 1)
	}
	if err != nil {
		return nil, err
	}
	from, args := Filter{Agent: agent, Review: "open"}.sql()
	return usage, workspace.State().QueryRowContext(ctx, "SELECT count(*)"+from, args...).Scan(&usage.OpenReviews)
}

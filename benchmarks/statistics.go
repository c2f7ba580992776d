package benchmarks

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/assay-eval/assay/benchmarks/internal/stats"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// Statistics says how far a run's accuracy can be trusted.
type Statistics struct {
	Interval  Interval     `json:"interval" doc:"Wilson's 95% interval of the accuracy. Results that need review count as bad for its low end, and as good for its high end"`
	Clusters  int          `json:"clusters" doc:"Distinct questions: phrasings and repeats count as one"`
	Phrasings *Consistency `json:"phrasings,omitempty"`
	Repeats   *Consistency `json:"repeats,omitempty"`
	Luck      *Luck        `json:"luck,omitempty" doc:"Present if the run had variants"`
	Doubts    []Doubt      `json:"doubts,omitempty" doc:"The warnings that put good verdicts in doubt, the most frequent first"`
}

// Interval is a range of shares, from 0 to 1.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Consistency counts the questions that were decided more than once, and those that always got the same verdict.
type Consistency struct {
	Questions    int      `json:"questions"`
	Consistent   int      `json:"consistent"`
	Rate         float64  `json:"rate"`
	Inconsistent []string `json:"inconsistent" doc:"The first 100 others: their group for phrasings, their id for repeats"`
}

// Luck counts the good answers that are another query than the expected one.
type Luck struct {
	Lucky   int `json:"lucky" doc:"They differ on a variant"`
	Tried   int `json:"tried"`
	Untried int `json:"untried" doc:"No variant could be tried"`
}

// Doubt is a warning that good answers have. Those that a person has judged do not count.
type Doubt struct {
	Code    string `json:"code"`
	Count   int    `json:"count"`
	Message string `json:"message" doc:"That of the first"`
}

// doubtsOf leaves out order_differs, as order counts only where a question says so.
func doubtsOf(ctx context.Context, workspace *engine.Workspace, id int64) ([]Doubt, error) {
	return state.Collect(state.Each(ctx, workspace.State(), func(rows *sql.Rows, d *Doubt) error {
		var first int // SQLite takes the message from the row that has the minimum
		return rows.Scan(&d.Code, &d.Count, &d.Message, &first)
	}, `SELECT value ->> 'code', count(DISTINCT position), value ->> 'message', min(position)
		FROM results, json_each(grade, '$.warnings')
		WHERE run_id = ? AND verdict = 'good' AND value ->> 'code' != 'order_differs'
			AND coalesce(`+reviewsSQL+` ->> '$[#-1].verdict', 'as_graded') = 'as_graded'
		GROUP BY 1 ORDER BY 2 DESC, 1`, id))
}

// outcome is a result without its words.
type outcome struct {
	id, group string
	position  int
	verdict   judge.Verdict
}

// cluster is the same for the phrasings and repeats of a question.
func (o outcome) cluster() [2]string {
	if o.group != "" {
		return [2]string{o.group}
	}
	return [2]string{"", o.id}
}

func statisticsOf(ctx context.Context, workspace *engine.Workspace, run Header) (*Statistics, error) {
	sizes, phrasings, repeats := map[[2]string]int{}, tally{}, tally{}
	for o, err := range state.Each(ctx, workspace.State(), func(rows *sql.Rows, o *outcome) error { return rows.Scan(&o.id, &o.group, &o.position, &o.verdict) },
		"SELECT question ->> 'id', coalesce(question ->> 'group', ''), position, verdict FROM results WHERE run_id = ?", run.ID) {
		if err != nil {
			return nil, err
		}
		sizes[o.cluster()]++
		if run.Repeat > 1 {
			repeats.add(o.id, o.verdict)
		}
		if o.group != "" && o.position%run.repeats() == 0 {
			phrasings.add(o.group, o.verdict)
		}
	}
	doubts, err := doubtsOf(ctx, workspace, run.ID)
	if err != nil {
		return nil, err
	}
	s := &Statistics{Clusters: len(sizes), Phrasings: phrasings.consistency(), Repeats: repeats.consistency(), Doubts: doubts}
	low, high := run.Summary.Range()
	draws := stats.Draws(slices.Collect(maps.Values(sizes)))
	s.Interval.Low, _ = stats.Wilson(low, draws)
	_, s.Interval.High = stats.Wilson(high, draws)
	if run.Variants == 0 {
		return s, nil
	}
	s.Luck = &Luck{}
	return s, workspace.State().QueryRowContext(ctx, `SELECT count(*) FILTER (WHERE `+warnedSQL("'lucky_pass'")+`), count(grade ->> 'variants'), count(*) - count(grade ->> 'variants')
		FROM results WHERE run_id = ? AND grade ->> 'verdict' = 'good' AND grade ->> 'reason' != 'same_sql'`, run.ID).Scan(&s.Luck.Lucky, &s.Luck.Tried, &s.Luck.Untried)
}

// warnedSQL tests whether a row of results has the warning whose code an expression gives.
func warnedSQL(code string) string {
	return code + " IN (SELECT value ->> 'code' FROM json_each(grade, '$.warnings'))"
}

// tally counts the verdicts of each question.
type tally map[string]Summary

func (t tally) add(question string, verdict judge.Verdict) {
	s := t[question]
	s.add(verdict, 1)
	t[question] = s
}

func (t tally) consistency() *Consistency {
	const mostListed = 100
	c := &Consistency{Inconsistent: []string{}}
	for _, question := range slices.Sorted(maps.Keys(t)) {
		s := t[question]
		if s.Good+s.Bad < 2 {
			continue
		}
		if c.Questions++; s.Good == 0 || s.Bad == 0 {
			c.Consistent++
		} else if len(c.Inconsistent) < mostListed {
			c.Inconsistent = append(c.Inconsistent, question)
		}
	}
	if c.Questions == 0 {
		return nil
	}
	c.Rate = float64(c.Consistent) / float64(c.Questions)
	return c
}

package benchmarks

import (
	"context"
	"maps"
	"slices"

	"github.com/assay-eval/assay/benchmarks/internal/stats"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// Statistics says how far a run's accuracy can be trusted.
type Statistics struct {
	Interval  Interval     `json:"interval" doc:"Wilson's, at 95%. Results to review are bad for its low end, good for its high"`
	Clusters  int          `json:"clusters" doc:"Distinct questions: phrasings, repeats and a conversation's turns count as one"`
	Phrasings *Consistency `json:"phrasings,omitempty"`
	Repeats   *Consistency `json:"repeats,omitempty"`
	Luck      *Luck        `json:"luck,omitempty" doc:"Present if the run had variants"`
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
	warnings, err := runs.CountWarnings(ctx, workspace, id)
	doubts := []Doubt{}
	for _, warning := range warnings {
		if warning.Code != "order_differs" {
			doubts = append(doubts, Doubt(warning))
		}
	}
	return doubts, err
}

// cluster is the same for the phrasings and repeats of a question, and for the turns of a conversation.
type cluster struct{ conversation, group, id string }

func clusterOf(id, group, conversation string) cluster {
	if conversation != "" {
		return cluster{conversation: conversation}
	}
	if group != "" {
		return cluster{group: group}
	}
	return cluster{id: id}
}

func statisticsOf(ctx context.Context, workspace *engine.Workspace, run Header) (*Statistics, error) {
	sizes := map[cluster]int{}
	phrasings, repeats := tally{}, tally{}
	for o, err := range runs.Outcomes(ctx, workspace, run.ID) {
		if err != nil {
			return nil, err
		}
		sizes[clusterOf(o.ID, o.Group, o.Conversation)]++
		if run.Repeat > 1 {
			repeats.add(o.ID, judge.Verdict(o.Verdict))
		}
		if o.Group != "" && o.Position%run.repeats() == 0 {
			phrasings.add(o.Group, judge.Verdict(o.Verdict))
		}
	}
	s := &Statistics{Clusters: len(sizes), Phrasings: phrasings.consistency(), Repeats: repeats.consistency()}
	low, high := run.Summary.Range()
	draws := stats.Draws(slices.Collect(maps.Values(sizes)))
	s.Interval.Low, _ = stats.Wilson(low, draws)
	_, s.Interval.High = stats.Wilson(high, draws)
	if run.Variants == 0 {
		return s, nil
	}
	luck, err := runs.CountLuck(ctx, workspace, run.ID)
	s.Luck = new(Luck(luck))
	return s, err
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
		c.Questions++
		if s.Good == 0 || s.Bad == 0 {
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

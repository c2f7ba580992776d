package benchmarks

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/assay-eval/assay/benchmarks/internal/stats"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// Statistics says how far a run's accuracy can be trusted.
type Statistics struct {
	Interval  Interval     `json:"interval" doc:"Wilson's, at 95%. Results to review are bad for its low end, good for its high"`
	Clusters  int          `json:"clusters" doc:"Distinct questions: phrasings, repeats and a conversation's turns count as one"`
	Phrasings *Consistency `json:"phrasings,omitempty"`
	Repeats   *Consistency `json:"repeats,omitempty"`
	Luck      *Luck        `json:"luck,omitempty" doc:"Present if the run had variants"`

	ExtraColumns *ExtraColumns `json:"extra_columns,omitempty" doc:"Present if some answers fail for extra columns alone"`
}

// Margin words the interval, and rounds it outwards.
func (s *Statistics) Margin() string {
	low, high := math.Floor(100*s.Interval.Low), math.Ceil(100*s.Interval.High)
	return fmt.Sprintf("95%% interval %.0f–%.0f%%, over %s", low, high, phrase.Count(s.Clusters, "distinct question"))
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

// Luck counts the answers that give the expected rows by another query than the expected one.
type Luck struct {
	Lucky   int `json:"lucky" doc:"They differ on a variant, or read no table"`
	Tried   int `json:"tried" doc:"The lucky ones are among them"`
	Untried int `json:"untried" doc:"The queries differ, and no variant could be tried"`
}

// luckOf goes by the grader's verdicts. It finds a lucky pass by its warning, as some rules leave one good.
func luckOf(ctx context.Context, workspace *engine.Workspace, id int64) (*Luck, error) {
	l := &Luck{}
	return l, state.Row(ctx, workspace, `
		SELECT count(*) FILTER (WHERE lucky), count(*) FILTER (WHERE lucky OR varied),
			count(*) FILTER (WHERE NOT lucky AND NOT varied)
		FROM (
			SELECT grade, ? IN `+warningCodes+` AS lucky, grade ->> 'variants' IS NOT NULL AS varied
			FROM results WHERE run_id = ?
		) WHERE lucky OR grade ->> 'verdict' = 'good' AND grade ->> 'reason' NOT IN (?, ?) AND grade ->> 'same_logic' IS NULL`,
		warning.LuckyPass, id, reason.SameSQL, reason.Refused).Scan(&l.Lucky, &l.Tried, &l.Untried)
}

// ExtraColumns is what it costs a run that extra columns are bad.
type ExtraColumns struct {
	Count     int     `json:"count" doc:"The answers that fail for that alone"`
	IfAllowed Summary `json:"if_allowed" doc:"The run's summary with extra_columns set to allow"`
}

// Cost words the count and the other score.
func (e *ExtraColumns) Cost() string {
	verb := "fail"
	if e.Count == 1 {
		verb = "fails"
	}
	return fmt.Sprintf("%s %s for extra columns alone: with %s allow, accuracy is %s",
		phrase.Count(e.Count, "answer"), verb, fault.Option("extra-columns"), e.IfAllowed.Score())
}

// extraColumnsOf leaves out what the run's option would not change: a person's verdict, and a question with its own rule.
func extraColumnsOf(ctx context.Context, workspace *engine.Workspace, run Header) (*ExtraColumns, error) {
	verdicts, err := state.Values[judge.Verdict](ctx, workspace, `
		SELECT grade ->> 'without_extra_columns' FROM results
		WHERE run_id = ? AND verdict = 'bad' AND grade ->> 'without_extra_columns' IS NOT NULL
			AND question ->> 'extra_columns' IS NULL
			AND coalesce(`+reviewsOfResult+` ->> '$[#-1].verdict', 'as_graded') = 'as_graded'`, run.ID)
	if len(verdicts) == 0 {
		return nil, err
	}
	e := &ExtraColumns{Count: len(verdicts), IfAllowed: run.Summary}
	for _, verdict := range verdicts {
		e.IfAllowed.add(judge.Bad, -1)
		e.IfAllowed.add(verdict, 1)
	}
	return e, err
}

// outlines streams a run's entries, in no order, and of each question only its id, group and conversation.
func outlines(ctx context.Context, workspace *engine.Workspace, id int64) iter.Seq2[Entry, error] {
	fields := func(e *Entry) []any {
		return []any{&e.Question.ID, &e.Question.Group, &e.Question.Conversation, &e.Position, &e.Verdict}
	}
	return state.Each(ctx, workspace, fields, `
		SELECT question ->> 'id', coalesce(question ->> 'group', ''), coalesce(question ->> 'conversation', ''),
			position, coalesce(verdict, '')
		FROM results WHERE run_id = ?`, id)
}

// cluster is the same for the phrasings and repeats of a question, and for the turns of a conversation.
type cluster struct{ conversation, group, id string }

func clusterOf(q datasets.Question) cluster {
	if q.Conversation != "" {
		return cluster{conversation: q.Conversation}
	}
	if q.Group != "" {
		return cluster{group: q.Group}
	}
	return cluster{id: q.ID}
}

func statisticsOf(ctx context.Context, workspace *engine.Workspace, run Header) (*Statistics, error) {
	sizes := map[cluster]int{}
	phrasings, repeats := tally{}, tally{}
	for e, err := range outlines(ctx, workspace, run.ID) {
		if err != nil {
			return nil, err
		}
		sizes[clusterOf(e.Question)]++
		if run.Repeat > 1 {
			repeats.add(e.Question.ID, e.Verdict)
		}
		if e.Question.Group != "" && e.Position%run.repeats() == 0 {
			phrasings.add(e.Question.Group, e.Verdict)
		}
	}
	s := &Statistics{Clusters: len(sizes), Phrasings: phrasings.consistency(), Repeats: repeats.consistency()}
	low, high := run.Summary.Range()
	draws := stats.Draws(slices.Collect(maps.Values(sizes)))
	s.Interval.Low, _ = stats.Wilson(low, draws)
	_, s.Interval.High = stats.Wilson(high, draws)
	var err error
	if s.ExtraColumns, err = extraColumnsOf(ctx, workspace, run); err != nil {
		return nil, err
	}
	if *run.Variants > 0 {
		s.Luck, err = luckOf(ctx, workspace, run.ID)
	}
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

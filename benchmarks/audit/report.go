package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
)

// How many of each a report lists.
const (
	mostCauses   = 20
	mostUnsteady = 100
)

// Report is what a log shows. Counts are of its rows, unless they say otherwise.
type Report struct {
	Name      string `json:"name"`
	Rows      int    `json:"rows"`
	Questions int    `json:"questions" doc:"Distinct, but for case, spacing and punctuation"`
	Queries   int    `json:"queries" doc:"Distinct. Each is run once"`
	RunAgain  int    `json:"run_again" doc:"Further runs of queries, whose results were too large to keep for comparing"`

	Outcomes Outcomes   `json:"outcomes"`
	Causes   []LogCause `json:"causes" doc:"The 20 commonest"`
	Tables   []TableUse `json:"tables" doc:"The most used first. A table counts also where it is read through a view"`

	Repeated      int        `json:"repeated" doc:"Questions that were asked more than once"`
	UnsteadyCount int        `json:"unsteady_count" doc:"Those of them that got other rows"`
	Undecided     int        `json:"undecided" doc:"Those of them of which that cannot be told"`
	Unsteady      []Unsteady `json:"unsteady" doc:"The 100 most asked"`

	Words *Words `json:"words,omitempty" doc:"Absent unless the log has the answers' words"`

	Draft []datasets.Question `json:"draft" doc:"The most asked questions, each unconfirmed"`
	Notes []string            `json:"notes"`
}

// Outcomes part the rows of a log.
type Outcomes struct {
	Rows      Share `json:"rows" doc:"The query returns rows, which need not be right"`
	Empty     Share `json:"empty" doc:"It returns no rows, or only NULL"`
	Failed    Share `json:"failed"`
	CannotRun Share `json:"cannot_run" doc:"It cannot run here, which says nothing against the agent"`
	NoSQL     Share `json:"no_sql"`
}

// Share is some of the rows of a log.
type Share struct {
	Count int     `json:"count"`
	Share float64 `json:"share" doc:"From 0 to 1"`
}

// LogCause is why some queries gave no rows, with the commonest of them.
type LogCause struct {
	Outcome  string `json:"outcome" enum:"empty,failed,cannot_run"`
	Cause    string `json:"cause"`
	Count    int    `json:"count"`
	Queries  int    `json:"queries" doc:"Distinct"`
	Question string `json:"question,omitempty"`
	SQL      string `json:"sql"`
}

// TableUse is how much a table or view is read. A query that names what is not there reads nothing.
type TableUse struct {
	Catalog string `json:"catalog"`
	Name    string `json:"name"`
	Kind    string `json:"kind" enum:"table,view,metric view"`
	Count   int    `json:"count"`
	Queries int    `json:"queries" doc:"Distinct"`
}

// Unsteady is a question that was asked again and got other rows.
type Unsteady struct {
	Question string  `json:"question"`
	Count    int     `json:"count"`
	Answers  []Rival `json:"answers" doc:"The commonest, and then up to five that differ from it"`
}

// Rival is one of the results that a question got.
type Rival struct {
	SQL        string `json:"sql,omitempty" doc:"The commonest query that gives it. Absent if the log has only its rows"`
	Count      int    `json:"count"`
	Difference string `json:"difference,omitempty" doc:"From the first, which it calls the expected one"`
}

func (l *Log) report(contests []*contest) *Report {
	r := &Report{
		Name: l.name, Rows: l.rows, Questions: len(l.questions), Notes: slices.Clone(l.notes),
		Outcomes: l.outcomes(), Causes: l.causes(), Tables: l.tables(), Unsteady: []Unsteady{}, Words: l.words(),
	}
	r.Queries = lists.Count(l.answers, func(a *answer) bool { return a.outcome != noSQL })
	r.Repeated = lists.Count(l.questions, func(q *question) bool { return q.times > 1 })
	for _, c := range contests {
		r.add(c)
	}
	if r.Outcomes.Failed.Share > 0.5 {
		r.Notes = append(r.Notes, "Most queries fail. Check the dialect, and that the agent's tables are loaded.")
	}
	return r
}

func (r *Report) add(c *contest) {
	if c.isUndecided() {
		r.Undecided++
	}
	if !c.differs() {
		return
	}
	if r.UnsteadyCount++; r.UnsteadyCount > mostUnsteady {
		return
	}
	rivals := []Rival{{SQL: c.camps[0].sql, Count: c.camps[0].times}}
	for i, p := range c.pairs {
		switch times := c.camps[i+1].times; p.verdict {
		case judge.Good:
			rivals[0].Count += times
		case judge.Bad:
			rivals = append(rivals, Rival{SQL: p.other.sql, Count: times, Difference: p.explanation})
		case judge.NeedsReview:
		}
	}
	r.Unsteady = append(r.Unsteady, Unsteady{Question: c.text, Count: c.times, Answers: rivals})
}

func (l *Log) outcomes() Outcomes {
	counts := map[string]int{}
	for _, a := range l.answers {
		counts[a.outcome] += a.times
	}
	share := func(outcome string) Share { return Share{counts[outcome], float64(counts[outcome]) / float64(l.rows)} }
	return Outcomes{
		Rows: share(gaveRows), Empty: share(empty), Failed: share(failed), CannotRun: share(cannotRun), NoSQL: share(noSQL),
	}
}

func (l *Log) causes() []LogCause {
	causes := []LogCause{}
	positions := map[[2]string]int{}
	for _, a := range l.answers {
		cause := a.cause
		if a.outcome == empty && cause == "" {
			cause = emptyCause(a.reads)
		}
		if cause == "" {
			continue
		}
		key := [2]string{a.outcome, cause}
		if _, known := positions[key]; !known {
			positions[key] = len(causes)
			causes = append(causes, LogCause{Outcome: a.outcome, Cause: cause, Question: a.question, SQL: a.sql})
		}
		causes[positions[key]].Count += a.times
		causes[positions[key]].Queries++
	}
	slices.SortStableFunc(causes, func(a, b LogCause) int { return b.Count - a.Count })
	return causes[:min(len(causes), mostCauses)]
}

// emptyCause groups the queries that return nothing by what they read, since no error says why.
func emptyCause(reads []source) string {
	names := lists.Map(reads, func(read source) string { return read.name })
	if len(names) == 0 {
		return "Nothing is found"
	}
	slices.Sort(names)
	return "Nothing is found in " + strings.Join(names, ", ")
}

func (l *Log) tables() []TableUse {
	uses := map[source]TableUse{}
	for _, a := range l.answers {
		for _, read := range a.reads {
			was := uses[read]
			uses[read] = TableUse{read.catalog, read.name, read.kind, was.Count + a.times, was.Queries + 1}
		}
	}
	tables := slices.AppendSeq([]TableUse{}, maps.Values(uses))
	slices.SortFunc(tables, func(a, b TableUse) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Catalog, b.Catalog), cmp.Compare(a.Name, b.Name))
	})
	return tables
}

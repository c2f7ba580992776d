package spec

import (
	"context"
	"fmt"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/result"
)

// The statuses of a message.
const (
	Asking      = "asking"
	Answered    = "answered"
	AskedBack   = "asked_back"  // Text is the agent's question
	Failed      = "failed"      // the agent found no query that runs
	Unusable    = "unusable"    // its reply was cut short or cannot be read, which says nothing of whether it was right
	Unavailable = "unavailable" // it was down, too slow or interrupted
	Cancelled   = "cancelled"
)

// MaxRows is how many rows of a result an answer holds.
const MaxRows = 1000

// Shown returns the rows of a result that an answer holds.
func Shown(table *result.Table) *result.Document {
	shown := result.Table{
		Columns:   table.Columns,
		Rows:      table.Rows[:min(len(table.Rows), MaxRows)],
		Truncated: table.Truncated || len(table.Rows) > MaxRows,
	}
	return shown.Document()
}

// Agent is any kind of agent. An error means that it could not be asked, and is no answer.
type Agent interface {
	Answer(ctx context.Context, prompt Prompt) (Answer, error)
}

// Prompt is a question in its conversation.
type Prompt struct {
	Question     string
	Conversation int64
	Earlier      []Turn
	Report       bool // agent mode
	OnlySQL      bool // nobody will read the words or the rows
	Catalog      string
	Dialect      string
	Settings     engine.QuerySettings
	Now          time.Time  // what the clock gives its queries
	Record       func(Step) // is told each step as it ends
}

// Turn is an earlier question of the conversation.
type Turn struct {
	Question string
	Answer
}

// Answer is what an agent gave.
type Answer struct {
	Status  string           `json:"status" enum:"asking,answered,asked_back,failed,unusable,unavailable,cancelled"`
	Text    string           `json:"text,omitempty"`
	SQL     string           `json:"sql,omitempty" doc:"In agent mode, the last query that ran"`
	Table   *result.Document `json:"table,omitempty" doc:"Absent once previews have expired"`
	Chart   *Chart           `json:"chart,omitempty"`
	Queries []CitedQuery     `json:"queries,omitempty" doc:"In agent mode, what the text cites as [1], [2] and so on"`
	Error   string           `json:"error,omitempty"`
	Thread  string           `json:"thread,omitempty" doc:"A remote agent's own id for the conversation"`
	Tokens  *Tokens          `json:"tokens,omitempty" doc:"Absent unless the agent or its model says"`

	Claims []claims.Claim `json:"claims,omitempty" doc:"Each statement of the text that was checked against the answer's rows"`

	GaveRows bool `json:"gave_rows,omitempty" doc:"It had a table, which has expired"`

	Settings engine.QuerySettings `json:"settings,omitzero" doc:"What its queries ran under, and run under again"`

	RefreshedAt *time.Time `json:"refreshed_at,omitempty" doc:"When the rows were last read again; the words may be older"`
}

// Sources returns the results that the text rests on. Those that it has no rows of have only their SQL.
func (a Answer) Sources() (sources []claims.Source) {
	for i, q := range a.Queries {
		if q.Error == "" {
			sources = append(sources, claims.Source{Name: fmt.Sprint("query ", i+1), SQL: q.SQL, Rows: q.Table.AsRows()})
		}
	}
	if sources == nil {
		return []claims.Source{{Name: claims.OwnRows, SQL: a.SQL, Rows: a.Table.AsRows()}}
	}
	return sources
}

// Tokens is what an answer cost.
type Tokens struct {
	Input  int64 `json:"input"`
	Output int64 `json:"output"`
}

// CitedQuery is one query of a report.
type CitedQuery struct {
	Question string           `json:"question"`
	SQL      string           `json:"sql,omitempty"`
	Table    *result.Document `json:"table,omitempty"`
	Chart    *Chart           `json:"chart,omitempty"`
	Error    string           `json:"error,omitempty"`
}

// Step is one thing that an agent did on the way to an answer.
type Step struct {
	Kind    string  `json:"kind" doc:"Such as plan, choose, context, write, repair, mend, query, words or request"`
	Input   string  `json:"input,omitempty"`
	Output  string  `json:"output,omitempty"`
	Error   string  `json:"error,omitempty"`
	Seconds float64 `json:"seconds"`
}

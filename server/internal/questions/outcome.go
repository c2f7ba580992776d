package questions

import (
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
)

// Outcome says what a change did, or would do.
type Outcome struct {
	Version   int                 `json:"version" doc:"The agent's, after the change"`
	Questions []datasets.Question `json:"questions,omitempty" doc:"The question that it is about, and its phrasings"`

	Added   int              `json:"added"`
	Updated int              `json:"updated" doc:"Questions of a file that the benchmark had"`
	Total   int              `json:"total"`
	Changed int              `json:"changed" doc:"Questions that differ afterwards, phrasings included"`
	Deleted int              `json:"deleted"`
	Clashes int              `json:"clashes" doc:"Rows of a file that have the id of a question with other words"`
	Changes []QuestionChange `json:"changes,omitempty" doc:"The first 200 of each kind"`
	Notes   []string         `json:"notes,omitempty"`
}

// The kinds of QuestionChange.
const (
	added   = "added"
	changed = "changed"
	deleted = "deleted"
	clash   = "clash"
)

// QuestionChange is what becomes of one question.
type QuestionChange struct {
	Kind     string        `json:"kind" enum:"added,changed,deleted,clash"`
	ID       string        `json:"id,omitempty"`
	Question string        `json:"question" doc:"As the benchmark had it, unless it is added"`
	Fields   []FieldChange `json:"fields,omitempty"`
}

// FieldChange is a field before and after, as a file has it.
type FieldChange struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
}

func changesOf(was, now datasets.Question, fields []datasets.Field) []FieldChange {
	return lists.Map(fields, func(f datasets.Field) FieldChange { return FieldChange{f.Name, f.Text(&was), f.Text(&now)} })
}

// note counts a change, and lists it if it is among the first of its kind.
func (o *Outcome) note(kind string, q datasets.Question, fields []FieldChange) {
	const mostListed = 200
	count := map[string]*int{added: &o.Added, changed: &o.Changed, deleted: &o.Deleted, clash: &o.Clashes}[kind]
	if *count++; *count <= mostListed {
		o.Changes = append(o.Changes, QuestionChange{kind, q.ID, q.Question, fields})
	}
}

package questions

import (
	"cmp"
	"fmt"

	"github.com/assay-eval/assay/engine/agent"
)

// The kinds of QuestionChange.
const (
	addition = "added"
	change   = "changed"
	deletion = "deleted"
	clash    = "clash"
)

// QuestionChange is what an import does to one question.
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

// note counts a change, and lists it if it is among the first of its kind.
func (report *Imported) note(kind string, was, now agent.Question) {
	const mostListed = 200
	counts := map[string]*int{addition: &report.Added, change: &report.Changed, deletion: &report.Deleted, clash: &report.Clashes}
	*counts[kind]++
	if *counts[kind] > mostListed {
		return
	}
	listed := QuestionChange{Kind: kind, ID: cmp.Or(was.ID, now.ID), Question: cmp.Or(was.Question, now.Question)}
	for _, field := range fields {
		before, after := fmt.Sprint(field.value(was)), fmt.Sprint(field.value(now))
		if before != after && (kind == change || kind == clash && field.name == "question") {
			listed.Fields = append(listed.Fields, FieldChange{field.name, before, after})
		}
	}
	report.Changes = append(report.Changes, listed)
}

package proposals

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent"
)

// Lesson is one thing to teach an agent. It has one of its fields.
type Lesson struct {
	Instruction string            `json:"instruction,omitempty"`
	Example     *agent.Example    `json:"example,omitempty"`
	Term        *agent.Expression `json:"term,omitempty"`
	Join        *agent.Join       `json:"join,omitempty"`
}

// Additions returns the lesson as an agent takes it.
func (l Lesson) Additions() *agent.Additions {
	switch {
	case l.Example != nil:
		return &agent.Additions{Examples: []agent.Example{*l.Example}}
	case l.Term != nil:
		return &agent.Additions{Expressions: []agent.Expression{*l.Term}}
	case l.Join != nil:
		return &agent.Additions{Joins: []agent.Join{*l.Join}}
	}
	return &agent.Additions{Instructions: []string{l.Instruction}}
}

// Text returns the lesson for a prompt, as any agent takes it.
func (l Lesson) Text() string {
	switch {
	case l.Example != nil:
		return fmt.Sprintf("For a question such as “%s”, write:\n%s", l.Example.Question, l.Example.SQL)
	case l.Term != nil:
		text := fmt.Sprintf("%s is %s. %s", l.Term.Name, l.Term.SQL, l.Term.Description)
		if len(l.Term.Synonyms) > 0 {
			text = fmt.Sprintf("In questions that say %s: %s", strings.Join(l.Term.Synonyms, " or "), text)
		}
		return strings.TrimSpace(text)
	case l.Join != nil:
		return fmt.Sprintf("Join %s and %s on %s.", l.Join.Left, l.Join.Right, l.Join.Condition)
	}
	return l.Instruction
}

// IsComplete reports whether it has exactly one field, with all that such a lesson needs.
func (l Lesson) IsComplete() bool {
	var given [][]string
	if l.Instruction != "" {
		given = append(given, []string{l.Instruction})
	}
	if l.Example != nil {
		given = append(given, []string{l.Example.Question, l.Example.SQL})
	}
	if l.Term != nil {
		given = append(given, []string{l.Term.Name, l.Term.SQL})
	}
	if l.Join != nil {
		given = append(given, []string{l.Join.Left, l.Join.Right, l.Join.Condition})
	}
	return len(given) == 1 && lists.All(given[0], func(text string) bool { return strings.TrimSpace(text) != "" })
}

package remote

import (
	"cmp"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// request is what an agent is sent unless its connection has a template.
type request struct {
	Question     string `json:"question"`
	Mode         string `json:"mode"`
	Catalog      string `json:"catalog"`
	Dialect      string `json:"dialect"`
	AsOf         string `json:"as_of"`
	Conversation int64  `json:"conversation_id"`
	Thread       string `json:"thread,omitempty"`
	History      []turn `json:"history"`

	// session names the conversation for an agent that remembers it under the caller's id. Conversation
	// would not do, as each workspace counts from 1. It is kept between turns as the answer's thread.
	session string
}

type turn struct {
	Question string `json:"question"`
	SQL      string `json:"sql"`
	Answer   string `json:"answer"`
}

func requestOf(prompt spec.Prompt) request {
	r := request{
		Question:     prompt.Question,
		Mode:         "chat",
		Catalog:      prompt.Catalog,
		Dialect:      prompt.Dialect,
		AsOf:         prompt.Now.Format(time.RFC3339),
		Conversation: prompt.Conversation,
		History:      []turn{},
	}
	if prompt.Report {
		r.Mode = "agent"
	}
	for _, earlier := range prompt.Earlier {
		r.History = append(r.History, turn{earlier.Question, earlier.SQL, earlier.Text})
		r.Thread = cmp.Or(earlier.Thread, r.Thread)
	}
	r.session = cmp.Or(r.Thread, uuid.NewString())
	return r
}

// messages is the conversation in the form of chat APIs, ending with the question.
func (r request) messages() []any {
	var messages []any
	add := func(role, content string) {
		messages = append(messages, map[string]any{"role": role, "content": content})
	}
	for _, earlier := range r.History {
		said := earlier.Answer
		if !strings.Contains(said, earlier.SQL) {
			said += "\n\n```sql\n" + earlier.SQL + "\n```"
		}
		add("user", earlier.Question)
		add("assistant", cmp.Or(strings.TrimSpace(said), "(no answer)")) // some servers refuse an empty turn
	}
	add("user", r.Question)
	return messages
}

// fill returns a template with the request's values in it. A value is never read for placeholders again.
func (r request) fill(template spec.Template) map[string]any {
	values := map[string]any{
		"question": r.Question, "mode": r.Mode, "catalog": r.Catalog, "dialect": r.Dialect, "as_of": r.AsOf,
		"conversation_id": r.Conversation, "session": r.session, "history": r.History, "messages": r.messages(),
	}
	if r.Thread != "" {
		values["thread"] = r.Thread
	}
	return filled(map[string]any(template), values).(map[string]any)
}

func filled(template any, values map[string]any) any {
	switch t := template.(type) {
	case string:
		value := func(placeholder string) any { return values[spec.Placeholder.FindStringSubmatch(placeholder)[1]] }
		if t != "" && spec.Placeholder.FindString(t) == t {
			return value(t)
		}
		return spec.Placeholder.ReplaceAllStringFunc(t, func(placeholder string) string { return asText(value(placeholder)) })
	case []any:
		return lists.Map(t, func(item any) any { return filled(item, values) })
	case spec.Template: // as YAML gives an inner object
		return filled(map[string]any(t), values)
	case map[string]any:
		object := map[string]any{}
		for key, item := range t {
			if value := filled(item, values); value != nil || item == nil { // a thread that is not known yet is left out
				object[key] = value
			}
		}
		return object
	}
	return template
}

// noteLostTurns says so if a follow-up goes out with nothing that leads to the earlier turns.
func (r request) noteLostTurns(template spec.Template, record func(spec.Step)) {
	passed := template.Uses("messages", "history", "session", "conversation_id") || template.Uses("thread") && r.Thread != ""
	if len(r.History) > 0 && !passed {
		const note = "The agent is not told the earlier turns: add {{messages}}, {{history}} or {{session}} to its request."
		record(spec.Step{Kind: "note", Output: note})
	}
}

// withSession keeps the session that a template sent, for the next turn.
func (r request) withSession(answer spec.Answer, template spec.Template) spec.Answer {
	if template.Uses("session") {
		answer.Thread = cmp.Or(answer.Thread, r.session)
	}
	return answer
}

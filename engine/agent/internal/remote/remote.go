// Package remote asks other people's agents: a command, an HTTP endpoint or a Genie space.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
)

const maxReply = 32_000_000

var errTooLong = errors.New("the agent's reply is over the limit of 32 MB")

// New checks what can be checked without asking anything.
func New(c spec.Connection) (spec.Agent, error) {
	for _, name := range slices.Concat(c.Secrets(), c.Env) {
		if strings.TrimSpace(os.Getenv(name)) == "" {
			return nil, fault.Errorf(fault.Unavailable,
				"the environment variable %s is not set: export it, as the agent needs it", name)
		}
	}
	hidden := secretsOf(c)
	switch c.Kind() {
	case spec.Command:
		return plain{command{c, hidden}.exchange, hidden}, findProgram(c)
	case spec.Genie:
		return newSpace(c, hidden)
	}
	web := newClient(c, hidden)
	return plain{func(ctx context.Context, request []byte, record func(spec.Step)) ([]byte, error) {
		return web.send(ctx, "POST", c.URL, request, record)
	}, hidden}, nil
}

// plain is an agent that takes a request and gives a reply, both in JSON.
type plain struct {
	exchange func(ctx context.Context, request []byte, record func(spec.Step)) ([]byte, error)
	secrets  secrets
}

type request struct {
	Question     string `json:"question"`
	Mode         string `json:"mode"`
	Catalog      string `json:"catalog"`
	Dialect      string `json:"dialect"`
	AsOf         string `json:"as_of"`
	Conversation int64  `json:"conversation_id"`
	Thread       string `json:"thread,omitempty"`
	History      []turn `json:"history"`
}

type turn struct {
	Question string `json:"question"`
	SQL      string `json:"sql"`
	Answer   string `json:"answer"`
}

type reply struct {
	SQL       string   `json:"sql"`
	Answer    any      `json:"answer"`
	AskedBack bool     `json:"asked_back"`
	Error     string   `json:"error"`
	Thread    string   `json:"thread"`
	Columns   []string `json:"columns"`
	Rows      [][]any  `json:"rows"`
	Steps     []any    `json:"steps"`
}

func (p plain) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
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
	encoded, err := json.Marshal(r)
	if err != nil {
		return spec.Answer{}, err
	}
	body, err := p.exchange(ctx, append(encoded, '\n'), prompt.Record)
	if errors.Is(err, errTooLong) {
		return spec.Answer{Status: spec.Unusable, Error: err.Error()}, nil
	}
	if err != nil {
		return spec.Answer{}, err
	}
	return p.read(body, prompt.Record), nil
}

func (p plain) read(body []byte, record func(spec.Step)) spec.Answer {
	const mostSteps = 100
	var r reply
	var keys struct{ SQL, Answer, Error json.RawMessage }
	isJSON := p.secrets.decode(body, &r) == nil && json.Unmarshal(body, &keys) == nil
	if !isJSON || keys.SQL == nil && keys.Answer == nil && r.Error == "" {
		const problem = `the agent's reply is not JSON of the form {"sql": "…", "answer": "…"}: `
		return spec.Answer{Status: spec.Unusable, Error: problem + p.secrets.excerpt(body)}
	}
	for _, step := range r.Steps[:min(len(r.Steps), mostSteps)] {
		record(spec.Step{Kind: "reported", Output: asText(step)})
	}
	answer := spec.Answer{
		Status: spec.Answered, SQL: r.SQL, Text: asText(r.Answer), Error: r.Error, Thread: r.Thread, Table: r.table(),
	}
	switch {
	case r.Error != "" && r.SQL == "":
		answer.Status = spec.Unusable // it may be its own model that is down
	case r.Error != "":
		answer.Status = spec.Failed
	case r.AskedBack:
		answer.Status = spec.AskedBack
	}
	return answer
}

func (r reply) table() *result.Document {
	if len(r.Columns) == 0 || slices.ContainsFunc(r.Rows, func(row []any) bool { return len(row) != len(r.Columns) }) {
		return nil
	}
	kept := r.Rows[:min(len(r.Rows), spec.MaxRows)]
	table := &result.Document{Rows: append([][]any{}, kept...), Truncated: len(r.Rows) > spec.MaxRows}
	for i, name := range r.Columns {
		column := result.Column{Name: name, Type: "DOUBLE"}
		for _, row := range table.Rows {
			if _, isNumber := row[i].(json.Number); !isNumber && row[i] != nil {
				column.Type = "VARCHAR"
			}
		}
		table.Columns = append(table.Columns, column)
	}
	return table
}

func asText(value any) string {
	if text, ok := value.(string); ok || value == nil {
		return text
	}
	encoded, _ := json.Marshal(value) // it came from JSON
	return string(bytes.TrimSpace(encoded))
}

func down(format string, args ...any) error {
	return fault.Errorf(fault.Unavailable, "the agent did not answer: %s", fmt.Sprintf(format, args...))
}

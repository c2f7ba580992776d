// Package builtin is assay's own agent. It is made for small models:
// code makes a plan of a question where it can, and the model chooses between plans or else writes SQL and words.
package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/model"
)

var errUnusable = errors.New("the model's reply is not the JSON that it was asked for")

// Agent answers from one definition. It is safe for concurrent use.
type Agent struct {
	workspace  *engine.Workspace
	definition spec.Definition
	model      *model.Model
	describe   Describer

	loading sync.Mutex
	schemas map[setting]*Schema
}

// setting is where a question is asked. Its dialect need not be the agent's.
type setting struct{ catalog, dialect string }

// Describer returns an agent's schema in a catalog.
type Describer func(ctx context.Context, workspace *engine.Workspace, catalog string) (*Schema, error)

// New returns an agent that reads its tables when it is first asked about them.
func New(workspace *engine.Workspace, definition spec.Definition, model *model.Model, describe Describer) *Agent {
	schemas := map[setting]*Schema{}
	return &Agent{workspace: workspace, definition: definition, model: model, describe: describe, schemas: schemas}
}

func (a *Agent) schemaOf(ctx context.Context, in setting) (*Schema, error) {
	a.loading.Lock()
	defer a.loading.Unlock()
	if schema := a.schemas[in]; schema != nil {
		return schema, nil
	}
	schema, err := a.describe(ctx, a.workspace, in.catalog)
	if err == nil {
		err = schema.load(ctx, a.workspace, in.dialect)
	}
	if err == nil {
		a.schemas[in] = schema
	}
	return schema, err
}

// task is the work on one question.
type task struct {
	*Agent
	spec.Prompt
	schema *Schema
}

// Answer implements spec.Agent.
func (a *Agent) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	schema, err := a.schemaOf(ctx, setting{prompt.Catalog, prompt.Dialect})
	if err != nil {
		return spec.Answer{}, err
	}
	t := &task{a, prompt, schema}
	work := t.chat
	if prompt.Report {
		work = t.report
	}
	answer, err := work(ctx)
	if isUnusable(err) {
		return spec.Answer{Status: spec.Unusable, Error: err.Error()}, nil
	}
	return answer, err
}

func isUnusable(err error) bool {
	return errors.Is(err, model.ErrTooLong) || errors.Is(err, model.ErrCutShort) || errors.Is(err, errUnusable)
}

func (t *task) chat(ctx context.Context) (spec.Answer, error) {
	found, err := t.solve(ctx, t.Question, t.asked(), true)
	answer := found.Answer
	if err != nil || answer.Status != spec.Answered || t.OnlySQL {
		return answer, err
	}
	// The rows are the answer. If the model cannot word them, they are given as they are.
	answer.Text, err = t.wordsFor(ctx, []part{found})
	if isUnusable(err) {
		answer.Text = spec.Spell(answer.Table, shownRows)
		err = nil
	}
	return answer, err
}

// history returns the last turns that a follow-up can build on.
func (t *task) history() []spec.Turn {
	const most = 3
	turns := slices.DeleteFunc(slices.Clone(t.Earlier), func(turn spec.Turn) bool {
		return turn.Status != spec.Answered && turn.Status != spec.AskedBack
	})
	return turns[max(0, len(turns)-most):]
}

// ask records a request, and reads the reply into a struct. A reply with anything around its JSON
// is not searched for an answer: a server that ignored the schema may have ignored more.
func (t *task) ask(ctx context.Context, step spec.Step, request model.Request, into any) error {
	start := time.Now()
	reply, err := t.model.Ask(ctx, request)
	if err == nil && json.Unmarshal([]byte(reply), into) != nil {
		err = errUnusable
	}
	t.record(step, reply, start, err)
	return err
}

func (t *task) record(step spec.Step, output string, start time.Time, err error) {
	step.Output = output
	step.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	if err != nil {
		step.Error = err.Error()
	}
	t.Record(step)
}

// textSchema is that of an object with one text.
func textSchema(key string) string {
	const schema = `{"type":"object","properties":{"%s":{"type":"string"}},"required":["%[1]s"],"additionalProperties":false}`
	return fmt.Sprintf(schema, key)
}

// textReply leaves < and > unescaped, as a model would copy \u003e.
func textReply(key, text string) string { return `{"` + key + `": ` + grid.JSONText(text) + "}" }

func sqlTurn(user, sql string) model.Turn {
	return model.Turn{User: user, Reply: textReply("sql", strings.TrimSpace(sql))}
}

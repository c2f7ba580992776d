package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/builtin"
	"github.com/assay-eval/assay/engine/agent/internal/remote"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Client asks one version of an agent. It is safe for concurrent use.
type Client struct {
	Model *model.Model // nil unless it is the built-in agent

	workspace *engine.Workspace
	version   *Version
	agent     spec.Agent
}

// Connect finds what a version needs: the built-in agent's model (see model.Find), or another's program and secrets.
func Connect(ctx context.Context, workspace *engine.Workspace, version *Version, modelName string) (*Client, error) {
	c := &Client{workspace: workspace, version: version}
	err := c.connect(ctx, modelName)
	if err != nil {
		return nil, fmt.Errorf("agent %s: %w", version.Definition.Name, err)
	}
	return c, nil
}

func (c *Client) connect(ctx context.Context, modelName string) (err error) {
	d := c.version.Definition
	if d.Connection != nil {
		c.agent, err = remote.New(*d.Connection)
		if d.HidesColumns() {
			c.agent = screened{c.agent, c}
		}
		return err
	}
	c.Model, err = model.Find(ctx, modelName)
	if err != nil {
		return err
	}
	c.agent = builtin.New(c.workspace, d, c.Model, c.version.schema)
	return nil
}

// Request is a question for an agent.
type Request struct {
	Question     string
	Mode         string               // chat, the default, or agent
	Conversation int64                // to follow up in; 0 opens one
	Catalog      string               // for an agent that names none
	Dialect      string               // in place of the agent's own
	Settings     engine.QuerySettings // its IgnoreCase, if set, in place of the agent's own
	User         int64                // who opens the conversation, on a server with users

	// Replaces is a message of the conversation to answer again, and Remark what was wrong with its answer.
	Replaces int64
	Remark   string

	// Run and Position name the question of a run. One that has a stored answer
	// is not asked again, and in chat mode the built-in agent works out only its SQL.
	Run      int64
	Position int
	// After lists the messages that answered the earlier turns, if that question is a turn of a conversation.
	After []int64

	// Progress, if set, is given the message once it is stored and after each step.
	Progress func(Message)
}

// Ask stores the question, each step as it ends, and the answer. An error is never an answer:
// with the code fault.Unavailable, the agent or its model was down or past Options.AskTimeout.
func (c *Client) Ask(ctx context.Context, request Request) (*Message, error) {
	if request.Run != 0 {
		stored, err := c.answerInRun(ctx, request)
		if stored != nil || err != nil {
			return stored, err
		}
	}
	m, err := c.newMessage(request)
	if err != nil {
		return nil, err
	}
	earlier, first, err := c.turnsBefore(ctx, request)
	if err != nil {
		return nil, err
	}
	lock, err := c.storeQuestion(ctx, m, request)
	if lock != nil {
		defer release(lock)
	}
	if err != nil {
		return nil, err
	}
	question := m.Question
	if request.Remark != "" {
		question += "\nThe last answer to this was wrong. " + request.Remark
	}
	progress := func() {
		if request.Progress != nil {
			request.Progress(*m)
		}
	}
	progress()
	var storeErr error
	storing := context.WithoutCancel(ctx) // what was done is stored even if the question is cancelled
	m.Answer, err = c.answer(ctx, spec.Prompt{
		Question: question, Conversation: cmp.Or(first, m.Conversation), Earlier: earlier, Catalog: m.Catalog, Dialect: m.Dialect,
		Settings: request.Settings, Report: m.Mode == "agent", OnlySQL: request.Run != 0 && m.Mode == "chat" && c.Model != nil,
		Record: func(step Step) {
			m.Steps = append(m.Steps, step)
			storeErr = cmp.Or(storeErr, conversations.AddStep(storing, c.workspace, m.ID, len(m.Steps), step))
			progress()
		},
	})
	m.Seconds = time.Since(m.CreatedAt).Round(time.Millisecond).Seconds()
	if err == nil && request.Run == 0 { // a run checks them when it grades
		m.Claims = claimsOf(ctx, c.workspace, c.version, m)
	}
	if err := errors.Join(err, storeErr, storeAnswer(storing, c.workspace, m)); err != nil {
		return nil, err
	}
	return m, nil
}

// Draft asks for the query that answers a question, and stores nothing.
func (c *Client) Draft(ctx context.Context, question string, settings engine.QuerySettings) (Answer, error) {
	m, err := c.newMessage(Request{Question: question})
	if err != nil {
		return Answer{}, err
	}
	return c.answer(ctx, spec.Prompt{
		Question: m.Question, Catalog: m.Catalog, Dialect: m.Dialect, Settings: settings, OnlySQL: true, Record: func(Step) {},
	})
}

func (c *Client) newMessage(request Request) (*Message, error) {
	const longest = 100_000
	d := c.version.Definition
	m := &Message{
		Conversation: request.Conversation,
		Agent:        d.Name,
		Version:      c.version.Number,
		Stage:        c.version.Stage,
		Mode:         cmp.Or(request.Mode, "chat"),
		Catalog:      cmp.Or(d.Catalog, request.Catalog, c.version.Catalog()),
		Dialect:      cmp.Or(request.Dialect, d.Dialect, "duckdb"),
		Question:     strings.TrimSpace(request.Question),
		Replaces:     request.Replaces,
		Answer:       spec.Answer{Status: Asking},
		Steps:        []Step{},
		CreatedAt:    now(),
	}
	if c.Model != nil {
		m.Model = c.Model.Name
	}
	switch {
	case m.Question == "":
		return nil, fault.Errorf(fault.Invalid, "the question is empty")
	case len(m.Question) > longest:
		return nil, fault.Errorf(fault.Limit, "the question is over the limit of 100 kB")
	case m.Mode != "chat" && m.Mode != "agent":
		return nil, fault.Errorf(fault.Invalid, "there is no mode %q: use chat for one query, or agent for a report", m.Mode)
	}
	return m, engine.CheckDialect(m.Dialect)
}

func (c *Client) answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	settings := c.version.Definition.Settings(prompt.Settings)
	instant, err := c.workspace.Instant(settings.AsOf)
	if err != nil {
		return spec.Answer{Status: Unavailable, Error: err.Error()}, err
	}
	// The answer keeps only an instant that was given, so that a chat's rows can be refreshed to today's.
	prompt.Settings = settings
	prompt.Settings.AsOf = instant.Format(time.RFC3339Nano)
	prompt.Now = instant
	limit := c.workspace.Options().AskTimeout
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var used spec.Tokens
	answer, err := c.agent.Answer(model.Counting(limited, func(input, output int) {
		used.Input += int64(input)
		used.Output += int64(output)
	}), prompt)
	switch {
	case errors.Is(context.Cause(ctx), ErrCancelled):
		return spec.Answer{Status: Cancelled}, ErrCancelled
	case err != nil && ctx.Err() != nil:
		err = ctx.Err()
	case err != nil && limited.Err() != nil:
		err = fault.Errorf(fault.Unavailable, "the agent did not answer within %s (%s)",
			limit.Round(time.Millisecond), fault.Option("ask-timeout"))
	}
	if err != nil {
		return spec.Answer{Status: Unavailable, Error: err.Error()}, err
	}
	answer.SQL = engine.QueryIn(answer.SQL)
	answer.Settings = settings
	if used != (spec.Tokens{}) {
		answer.Tokens = &used
	}
	if prompt.OnlySQL {
		answer.Table = nil
	}
	answer.Chart = spec.ChartOf(answer.Table)
	for i, query := range answer.Queries {
		answer.Queries[i].Chart = spec.ChartOf(query.Table)
	}
	return answer, nil
}

package service

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Question is what a person asks: of an Agent in a new conversation, or in a Conversation of her own.
type Question struct {
	Agent        string
	Conversation int64
	Text         string
	Mode         string // defaults to that of the message before, else chat
	Stage        string // defaults to that of the message before, else as rights.Caller.Version says
	Catalog      string // for an agent that names none
	Settings     engine.QuerySettings

	replaces int64
	remark   string
}

// Asked is a question that is stored, and is being answered.
type Asked struct {
	ID int64 // its message's

	done   <-chan struct{}
	answer *agent.Message
	err    error
}

// Answer waits for the answer.
func (a *Asked) Answer() (*agent.Message, error) {
	<-a.done
	return a.answer, a.err
}

// Ask returns as soon as the question is stored. The work on it goes on until ctx ends.
func (s *Service) Ask(ctx context.Context, q Question) (*Asked, error) {
	if q.Conversation != 0 {
		if err := s.joinConversation(ctx, &q); err != nil {
			return nil, err
		}
	} else if err := rights.Of(ctx).Check(ctx, rights.Viewer, rights.Target{Agent: q.Agent}); err != nil {
		return nil, err
	}
	t := &task{user: rights.Of(ctx).ID, conversation: q.Conversation}
	ctx, err := s.startTask(ctx, t)
	if err != nil {
		return nil, err
	}
	asked := &Asked{done: t.done}
	stored := make(chan struct{})
	request := agent.Request{
		Question: q.Text, Mode: q.Mode, Conversation: q.Conversation, Catalog: q.Catalog, Settings: q.Settings,
		User: t.user, Replaces: q.replaces, Remark: q.remark,
	}
	request.Progress = func(m agent.Message) {
		if asked.ID == 0 {
			asked.ID = m.ID
			s.tasks.place(t, m)
			close(stored)
		}
	}
	s.tasks.running.Go(func() {
		defer s.tasks.end(t)
		asked.answer, asked.err = s.answer(ctx, q, request)
		if asked.ID != 0 && fault.CodeOf(asked.err) == fault.Internal && ctx.Err() == nil {
			slog.Warn("a question failed", "message", asked.ID, "cause", asked.err)
		}
	})
	select {
	case <-stored:
	case <-t.done:
	}
	if asked.ID == 0 {
		return nil, asked.err
	}
	return asked, nil
}

// joinConversation lets only the user who opened a conversation go on with it, and fills in its defaults.
func (s *Service) joinConversation(ctx context.Context, q *Question) error {
	target := rights.Target{Agent: q.Agent, Conversation: q.Conversation}
	if err := rights.Of(ctx).Check(ctx, rights.Asker, target); err != nil {
		return err
	}
	place, err := conversations.PlaceOf(ctx, s.Workspace, q.Conversation)
	if err != nil {
		return err
	}
	if q.Agent, err = agents.Names(ctx, s.Workspace)(place.Agent); err != nil {
		return err
	}
	stage, mode, err := conversations.LastStageAndMode(ctx, s.Workspace, q.Conversation)
	if err != nil {
		return err
	}
	q.Stage = cmp.Or(q.Stage, stage)
	q.Mode = cmp.Or(q.Mode, mode)
	s.awaitAnswered(ctx, q.Conversation)
	return nil
}

// awaitAnswered waits for a task whose answer is stored already. A client that has seen that can be here before the task ends.
func (s *Service) awaitAnswered(ctx context.Context, conversation int64) {
	for _, t := range s.tasks.find(func(t task) bool { return t.conversation == conversation && t.message != 0 }) {
		m, err := agent.GetMessage(ctx, s.Workspace, t.message)
		if err == nil && m.Status != agent.Asking {
			<-t.done
		}
	}
}

func (s *Service) answer(ctx context.Context, q Question, request agent.Request) (*agent.Message, error) {
	client, err := s.connect(ctx, q)
	if err != nil {
		return nil, err
	}
	return client.Ask(ctx, request)
}

func (s *Service) connect(ctx context.Context, q Question) (*agent.Client, error) {
	version, err := rights.Of(ctx).Version(ctx, q.Agent, q.Stage)
	if err != nil {
		return nil, err
	}
	if _, err := version.Check(ctx, s.Workspace, q.Catalog); err != nil {
		return nil, err
	}
	return agent.Connect(ctx, s.Workspace, version, s.Model)
}

// AskAgain repeats a message's question, to the version that its stage is at now. A remark tells the agent what was wrong.
func (s *Service) AskAgain(ctx context.Context, id int64, remark string) (*Asked, error) {
	m, err := agent.GetMessage(ctx, s.Workspace, id)
	if err != nil {
		return nil, err
	}
	return s.Ask(ctx, Question{
		Conversation: m.Conversation, Text: m.Question, Mode: m.Mode, Stage: m.Stage, replaces: id, remark: remark,
	})
}

// CancelAnswer stops the work on a message. One that has ended stays as it is.
func (s *Service) CancelAnswer(ctx context.Context, id int64) error {
	if err := rights.Of(ctx).Check(ctx, rights.Asker, rights.Target{Message: id}); err != nil {
		return err
	}
	s.tasks.stop(func(t task) bool { return t.message == id })
	m, err := agent.GetMessage(ctx, s.Workspace, id)
	if err == nil && m.Status == agent.Asking {
		return fault.Errorf(fault.Conflict, "another process is answering message %d: stop it there", id)
	}
	return err
}

// Draft has an agent's sandbox write the query for a question, and stores nothing.
func (s *Service) Draft(ctx context.Context, name, question string, settings engine.QuerySettings) (agent.Answer, error) {
	release, err := s.Reserve(ctx)
	if err != nil {
		return agent.Answer{}, err
	}
	defer release()
	client, err := s.connect(ctx, Question{Agent: name, Stage: agent.Sandbox})
	if err != nil {
		return agent.Answer{}, err
	}
	return client.Draft(ctx, question, settings)
}

// Reserve counts other work on the model as one of the caller's questions, until release is called.
func (s *Service) Reserve(ctx context.Context) (release func(), err error) {
	t := &task{user: rights.Of(ctx).ID}
	if _, err := s.startTask(ctx, t); err != nil {
		return nil, err
	}
	return func() { s.tasks.end(t) }, nil
}

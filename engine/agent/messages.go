package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gofrs/flock"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// GetMessage returns a stored message with its steps.
func GetMessage(ctx context.Context, workspace *engine.Workspace, id int64) (*Message, error) {
	m, err := readMessage(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	if m.Status == Asking {
		if err := endIfAbandoned(ctx, workspace, id); err != nil {
			return nil, err
		}
		if m, err = readMessage(ctx, workspace, id); err != nil {
			return nil, err
		}
	}
	m.Steps, err = conversations.Steps[Step](ctx, workspace, id)
	return m, err
}

func readMessage(ctx context.Context, workspace *engine.Workspace, id int64) (*Message, error) {
	stored, err := conversations.GetMessage(ctx, workspace, id)
	if errors.Is(err, conversations.ErrGone) {
		return nil, fault.Errorf(fault.NotFound, "there is no answer %d: assay ask and assay show give their numbers", id)
	}
	if err != nil {
		return nil, err
	}
	m := &Message{
		ID: id, Conversation: stored.Conversation, Agent: stored.Agent, Version: stored.Version, Stage: stored.Stage,
		Mode: stored.Mode, Model: stored.Model, Catalog: stored.Catalog, Dialect: stored.Dialect,
		Question: stored.Text, Replaces: stored.Replaces, CreatedAt: stored.CreatedAt, Seconds: stored.Seconds,
	}
	m.Status = stored.Status
	m.hiding = func() (*engine.Access, error) {
		version, err := Get(ctx, workspace, m.Agent, Sandbox, m.Version)
		if err != nil {
			return nil, err
		}
		return version.Hiding(ctx, workspace, m.Catalog)
	}
	return m, stored.Answer.Decode(&m.Answer)
}

// answerInRun returns the answer that a question of a run has already, or nil.
func (c *Client) answerInRun(ctx context.Context, request Request) (*Message, error) {
	id, err := conversations.AnswerInRun(ctx, c.workspace, request.Run, request.Position)
	if err != nil || id == 0 {
		return nil, err
	}
	return GetMessage(ctx, c.workspace, id)
}

// storeQuestion gives a message its id, and locks it. The caller releases the lock, also after an error.
func (c *Client) storeQuestion(ctx context.Context, m *Message, request Request) (lock *flock.Flock, err error) {
	err = state.Atomically(ctx, c.workspace, func(ctx context.Context) error {
		if m.Conversation == 0 {
			m.Conversation, err = conversations.Open(ctx, c.workspace, conversations.New{
				Agent: c.version.agentID, User: request.User,
				Run: request.Run, Position: request.Position, CreatedAt: m.CreatedAt,
			})
			if err != nil {
				return err
			}
		}
		m.ID, err = conversations.AddQuestion(ctx, c.workspace, conversations.Question{
			Conversation: m.Conversation, Version: m.Version, Stage: m.Stage, Mode: m.Mode, Model: m.Model,
			Catalog: m.Catalog, Dialect: m.Dialect, Text: m.Question, Replaces: m.Replaces, CreatedAt: m.CreatedAt,
		})
		if err != nil {
			return err
		}
		// Before the commit, so that nobody sees the message as abandoned.
		lock = lockOf(c.workspace, m.ID)
		return lock.Lock()
	})
	return lock, err
}

// checkConversation refuses a conversation of another agent, or of a run.
func (c *Client) checkConversation(ctx context.Context, id int64) error {
	place, err := conversations.PlaceOf(ctx, c.workspace, id)
	if err != nil && !errors.Is(err, conversations.ErrGone) {
		return err
	}
	if err != nil || place.Agent != c.version.agentID || place.InRun {
		return fault.Errorf(fault.NotFound,
			"agent %s has no conversation %d: leave it out to open a new one", c.version.Definition.Name, id)
	}
	return nil
}

// turnsBefore returns what comes before a question. In a run each turn is stored
// by itself, so it also returns the conversation that the agent knows them all by.
func (c *Client) turnsBefore(ctx context.Context, request Request) (turns []spec.Turn, conversation int64, err error) {
	if len(request.After) == 0 {
		turns, err = c.earlierTurns(ctx, request)
		return turns, request.Conversation, err
	}
	for _, id := range request.After {
		m, err := readMessage(ctx, c.workspace, id)
		if err != nil {
			return nil, 0, err
		}
		turns = append(turns, spec.Turn{Question: m.Question, Answer: m.Answer})
		conversation = cmp.Or(conversation, m.Conversation)
	}
	return turns, conversation, nil
}

// earlierTurns returns what comes before a question in its conversation, less the answers that others replace.
func (c *Client) earlierTurns(ctx context.Context, request Request) ([]spec.Turn, error) {
	if request.Conversation == 0 {
		return nil, nil
	}
	if err := c.checkConversation(ctx, request.Conversation); err != nil {
		return nil, err
	}
	stored, err := conversations.Turns(ctx, c.workspace, request.Conversation)
	if err != nil {
		return nil, err
	}
	replaced := map[int64]bool{}
	for _, turn := range stored {
		replaced[turn.Replaces] = true
	}
	turns := []spec.Turn{}
	for _, turn := range stored {
		isEarlier := request.Replaces == 0 || turn.ID < request.Replaces
		isRemarkedOn := turn.ID == request.Replaces && request.Remark != "" // a remark needs the answer that it is about
		if isEarlier && !replaced[turn.ID] || isRemarkedOn {
			shown := spec.Turn{Question: turn.Question}
			if err := turn.Answer.Decode(&shown.Answer); err != nil {
				return nil, err
			}
			turns = append(turns, shown)
		}
	}
	return turns, nil
}

func storeAnswer(ctx context.Context, workspace *engine.Workspace, m *Message) error {
	answer := conversations.Answer{Status: m.Status, WithoutRows: withoutRows(m.Answer), Seconds: m.Seconds}
	answer.Contradicts = len(claims.With(m.Claims, claims.Contradicted)) > 0
	if m.Table != nil || m.Queries != nil || len(m.Claims) > 0 {
		answer.WithRows = m.Answer
	}
	return conversations.StoreAnswer(ctx, workspace, m.ID, answer)
}

func withoutRows(answer spec.Answer) spec.Answer {
	answer.GaveRows = answer.Table != nil
	answer.Table = nil
	answer.Claims = claims.WithoutCells(answer.Claims)
	answer.Queries = slices.Clone(answer.Queries)
	for i := range answer.Queries {
		answer.Queries[i].Table = nil
	}
	return answer
}

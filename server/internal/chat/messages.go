package chat

import (
	"context"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Entry is a message as lists show it, and Reception what people made of it.
type (
	Entry     = conversations.Entry
	Reception = conversations.Reception
)

// Exchange is a message in full.
type Exchange struct {
	agent.Message
	Reception
	Comments []Comment `json:"comments"`
	BestSQL  string    `json:"best_sql,omitempty" doc:"The last correction, unless a confirmation came after it; else sql"`
}

// entryOf is the one way by which a message leaves this package, and withholds what the caller may not read.
func entryOf(ctx context.Context, m conversations.Listed) Entry {
	e := m.Entry
	caller := rights.Of(ctx)
	standing := rights.Standing{
		Level: caller.Level(m.Agent), Own: m.UserID == caller.ID,
		Reviewable: m.Reviewable, InReview: m.Review != "", InRun: m.InRun,
	}
	mayRead := rights.AnswerReader.Allows(standing)
	e.Outdated = mayRead && caller.Withholds(ctx, m)
	if e.Private = !mayRead || e.Outdated; e.Private {
		e.Text, e.SQL, e.Contradicts = "", "", false
	}
	return e
}

func entriesOf(ctx context.Context, listed []conversations.Listed) []Entry {
	return lists.Map(listed, func(m conversations.Listed) Entry { return entryOf(ctx, m) })
}

// Get returns a message in full, or of a private one only its prompt and feedback.
func Get(ctx context.Context, workspace *engine.Workspace, id int64) (*Exchange, error) {
	m, err := conversations.GetListed(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	return expand(ctx, workspace, entryOf(ctx, m))
}

func expand(ctx context.Context, workspace *engine.Workspace, e Entry) (*Exchange, error) {
	if e.Private {
		prompt := agent.Message{
			ID: e.ID, Conversation: e.Conversation, Agent: e.Agent, Stage: e.Stage, Mode: e.Mode, Question: e.Question,
			Answer: agent.Answer{Status: e.Status}, Steps: []agent.Step{}, CreatedAt: e.CreatedAt,
		}
		return &Exchange{Message: prompt, Reception: e.Reception, Comments: []Comment{}}, nil
	}
	m, err := agent.GetMessage(ctx, workspace, e.ID)
	if err != nil {
		return nil, err
	}
	rights.Of(ctx).ScreenSteps(ctx, m)
	comments, err := conversations.Comments(ctx, workspace, e.ID)
	return &Exchange{Message: *m, Reception: e.Reception, Comments: comments, BestSQL: bestSQL(m.SQL, comments)}, err
}

// bestSQL is the one rule for which query stands for an answer, wherever it is kept, proposed or shown as corrected.
func bestSQL(original string, comments []Comment) string {
	best := original
	for _, c := range comments {
		if c.SQL != "" {
			best = c.SQL
		} else if c.Kind == Confirm {
			best = original
		}
	}
	return best
}

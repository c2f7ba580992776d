package chat

import (
	"context"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Reception is who asked a question, and what people made of the answer.
type Reception struct {
	User     string `json:"user,omitempty" doc:"Who asked"`
	UserID   int64  `json:"user_id,omitempty"`
	Private  bool   `json:"private,omitempty" doc:"The answer, its steps and its comments are withheld from you"`
	Outdated bool   `json:"outdated,omitempty" doc:"It is private because it may show what its agent no longer has"`
	Rating   string `json:"rating,omitempty" enum:"yes,fix"`
	Problem  string `json:"problem,omitempty"`
	Remark   string `json:"remark,omitempty" doc:"What the asker wrote with her rating"`
	Review   string `json:"review,omitempty" enum:"open,confirmed,corrected"`
	Unread   bool   `json:"unread,omitempty" doc:"The asker has not seen the last comment"`
	Replied  bool   `json:"replied,omitempty" doc:"No manager has seen the asker's last comment"`
}

// Entry is a message as lists show it.
type Entry struct {
	ID           int64     `json:"id"`
	Conversation int64     `json:"conversation_id"`
	Agent        string    `json:"agent"`
	Stage        string    `json:"stage"`
	Mode         string    `json:"mode"`
	Question     string    `json:"question"`
	Status       string    `json:"status"`
	Text         string    `json:"text,omitempty"`
	SQL          string    `json:"sql,omitempty"`
	CreatedAt    time.Time `json:"created_at"`
	Reception
}

// Exchange is a message in full.
type Exchange struct {
	agent.Message
	Reception
	Comments []Comment `json:"comments"`
	BestSQL  string    `json:"best_sql,omitempty" doc:"The last correction, unless a confirmation came after it; else sql"`
}

// entryOf is the one way by which a message leaves this package, and withholds what the caller may not read.
func entryOf(ctx context.Context, m conversations.Listed) Entry {
	e := Entry{
		ID: m.ID, Conversation: m.Conversation, Agent: m.Agent, Stage: m.Stage, Mode: m.Mode,
		Question: m.Question, Status: m.Status, CreatedAt: m.CreatedAt,
		Reception: Reception{
			User: m.User, UserID: m.UserID,
			Rating: m.Rating, Problem: m.Problem, Remark: m.Remark, Review: m.Review, Unread: m.Unread, Replied: m.Replied,
		},
	}
	caller := rights.Of(ctx)
	standing := rights.Standing{
		Level: caller.Level(m.Agent), Own: m.UserID == caller.ID,
		Reviewable: m.Reviewable, InReview: m.Review != "", InRun: m.InRun,
	}
	mayRead := rights.AnswerReader.Allows(standing)
	e.Outdated = mayRead && caller.Withholds(ctx, m)
	e.Private = !mayRead || e.Outdated
	if !e.Private {
		e.Text = m.Text
		e.SQL = m.SQL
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

// Package conversations owns the tables conversations, messages, steps, message_previews, comments and settings.
// It checks no rights, and withholds nothing.
package conversations

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
)

// ErrGone is for a conversation or a message that is not there. Callers have checked their right to it, so it was.
var ErrGone = fault.Errorf(fault.NotFound, "the conversation or message was just deleted")

func orGone(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrGone
	}
	return err
}

// New is a conversation to open.
type New struct {
	Agent, User int64
	Run         int64 // 0 for a person's conversation
	Position    int   // of its question in the run
	CreatedAt   time.Time
}

// Open stores a conversation. A person's is reviewable if the workspace's setting says so now.
func Open(ctx context.Context, w *engine.Workspace, c New) (id int64, err error) {
	if c.Run == 0 {
		return state.Value[int64](ctx, w, `
			INSERT INTO conversations (agent_id, user_id, created_at, reviewable)
			SELECT ?, nullif(?, 0), ?, reviewable FROM settings RETURNING id`, c.Agent, c.User, c.CreatedAt.UnixMilli())
	}
	return state.Value[int64](ctx, w, `
		INSERT INTO conversations (agent_id, user_id, created_at, run_id, position)
		VALUES (?, nullif(?, 0), ?, ?, ?) RETURNING id`, c.Agent, c.User, c.CreatedAt.UnixMilli(), c.Run, c.Position)
}

// Conversation is a conversation without its messages.
type Conversation struct {
	ID         int64     `json:"id"`
	Agent      string    `json:"agent"`
	Title      string    `json:"title" doc:"The start of its first question"`
	Mode       string    `json:"mode" doc:"That of its first question"`
	User       string    `json:"user,omitempty"`
	Reviewable bool      `json:"reviewable" doc:"Managers can read its answers; else only its prompts"`
	Run        int64     `json:"run_id,omitempty" doc:"The run that it is a question of"`
	Total      int       `json:"total" doc:"Its messages"`
	CreatedAt  time.Time `json:"created_at"`
	UpdatedAt  time.Time `json:"updated_at"`
}

// read returns the conversations whose ids a query picks, the newest first.
func read(ctx context.Context, w *engine.Workspace, picked string, args ...any) ([]Conversation, error) {
	agentNames := agents.Names(ctx, w)
	userNames := accounts.Names(ctx, w)
	fields := func(c *Conversation) []any {
		return []any{
			&c.ID, agentNames.Into(&c.Agent), userNames.Into(&c.User), &c.Reviewable, &c.Run,
			&c.Title, &c.Mode, &c.Total, state.Time(&c.CreatedAt), state.Time(&c.UpdatedAt),
		}
	}
	return state.All(ctx, w, fields, `
		SELECT c.id, c.agent_id, c.user_id, reviewable, coalesce(run_id, outside_run, 0),
			coalesce(substr(first.question, 1, 200), ''), coalesce(first.mode, 'chat'),
			(SELECT count(*) FROM messages WHERE conversation_id = c.id), c.created_at,
			coalesce((SELECT created_at FROM messages WHERE conversation_id = c.id ORDER BY id DESC LIMIT 1), c.created_at)
		FROM conversations c LEFT JOIN messages first ON first.id = (SELECT min(id) FROM messages WHERE conversation_id = c.id)
		WHERE c.id IN (`+picked+`) ORDER BY c.id DESC`, args...)
}

// Get returns one conversation.
func Get(ctx context.Context, w *engine.Workspace, id int64) (Conversation, error) {
	found, err := read(ctx, w, "?", id)
	if len(found) == 0 {
		return Conversation{}, cmp.Or(err, ErrGone)
	}
	return found[0], nil
}

// Whose picks among people's conversations with an agent: those of a user, or everyone's.
type Whose struct {
	Agent    string
	User     int64 // 0 for those without a log-in
	Everyone bool
}

// List returns a page of conversations, the newest first, and how many there are in all.
func List(ctx context.Context, w *engine.Workspace, whose Whose, page state.Page) (found []Conversation, total int, err error) {
	agent, err := agents.Lookup(ctx, w, whose.Agent)
	if err != nil {
		return nil, 0, err
	}
	where := &state.Where{}
	where.And("agent_id = ? AND position IS NULL", agent.ID)
	if !whose.Everyone {
		where.And("user_id IS nullif(?, 0)", whose.User)
	}
	total, err = state.Value[int](ctx, w, "SELECT count(*) FROM conversations"+where.SQL(), where.Args...)
	if err != nil {
		return nil, 0, err
	}
	found, err = read(ctx, w, "SELECT id FROM conversations"+where.SQL()+" ORDER BY id DESC"+page.SQL(), where.Args...)
	return found, total, err
}

// Place is what the rights on a conversation or a message depend on.
type Place struct {
	Conversation int64
	Agent, User  int64
	Reviewable   bool // the conversation is open to managers
	InRun        bool
	InReview     bool  // the asker has shown this message to managers
	Run          int64 // the stored run that it is a question of
}

func (p *Place) fields() []any {
	return []any{&p.Conversation, &p.Agent, &p.User, &p.Reviewable, &p.InRun, &p.Run, &p.InReview}
}

const placeColumns = "c.id, c.agent_id, coalesce(c.user_id, 0), reviewable, position IS NOT NULL, coalesce(run_id, 0)"

// PlaceOf returns that of a conversation.
func PlaceOf(ctx context.Context, w *engine.Workspace, id int64) (Place, error) {
	var p Place
	err := state.Row(ctx, w, "SELECT "+placeColumns+", false FROM conversations c WHERE id = ?", id).Scan(p.fields()...)
	return p, orGone(err)
}

// PlaceOfMessage returns that of a message.
func PlaceOfMessage(ctx context.Context, w *engine.Workspace, id int64) (Place, error) {
	var p Place
	row := state.Row(ctx, w, "SELECT "+placeColumns+`, review IS NOT NULL
		FROM messages m JOIN conversations c ON c.id = conversation_id WHERE m.id = ?`, id)
	err := row.Scan(p.fields()...)
	return p, orGone(err)
}

// SetReviewable opens a conversation to managers, or closes it.
func SetReviewable(ctx context.Context, w *engine.Workspace, id int64, reviewable bool) error {
	return state.Atomically(ctx, w, func(ctx context.Context) error {
		err := state.Exec(ctx, w, "UPDATE conversations SET reviewable = ? WHERE id = ?", reviewable, id)
		if err != nil || reviewable {
			return err
		}
		// Managers are not to be told of replies that they can no longer read.
		return state.Exec(ctx, w, "UPDATE messages SET replied = 0 WHERE conversation_id = ? AND review IS NULL", id)
	})
}

// Adopt gives a user the conversations and comments that were made without a log-in. Those of runs stay as they are.
// The caller has a transaction.
func Adopt(ctx context.Context, w *engine.Workspace, user int64) error {
	return state.Exec(ctx, w, `
		UPDATE conversations SET user_id = ? WHERE user_id IS NULL AND position IS NULL;
		UPDATE messages SET user_id = ? WHERE user_id IS NULL AND agent_id IS NOT NULL;
		UPDATE comments SET user_id = ? WHERE user_id IS NULL`, user, user, user)
}

// Delete removes a conversation. Foreign keys take its messages with it, and the proposals that repeat them.
func Delete(ctx context.Context, w *engine.Workspace, id int64) error {
	return state.Exec(ctx, w, "DELETE FROM conversations WHERE id = ?", id)
}

// Settings are the workspace's.
type Settings struct {
	Reviewable bool `json:"reviewable" doc:"Managers can read the answers of conversations that start from now on"`
}

// GetSettings returns the settings.
func GetSettings(ctx context.Context, w *engine.Workspace) (Settings, error) {
	reviewable, err := state.Value[bool](ctx, w, "SELECT reviewable FROM settings")
	return Settings{reviewable}, err
}

// SetSettings changes no conversation that there is: each takes the setting when it starts.
func SetSettings(ctx context.Context, w *engine.Workspace, s Settings) error {
	return state.Exec(ctx, w, "UPDATE settings SET reviewable = ?", s.Reviewable)
}

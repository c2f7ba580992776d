package conversations

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/agents"
)

// hasAnswer picks the messages that have an answer, however poor.
const hasAnswer = "status NOT IN ('asking', 'unavailable', 'cancelled')"

// Question is the part of a message that is stored when it is asked.
type Question struct {
	Conversation                         int64
	Version                              int
	Stage, Mode, Model, Catalog, Dialect string
	Text                                 string
	Replaces                             int64 // the message that it answers again, or 0
	CreatedAt                            time.Time
}

// AddQuestion stores a message that has no answer yet.
func AddQuestion(ctx context.Context, w *engine.Workspace, q Question) (id int64, err error) {
	// Only a person's message repeats its conversation's agent and user, which is what puts it in the monitor.
	id, err = state.Value[int64](ctx, w, `
		INSERT INTO messages (conversation_id, agent_id, user_id,
			version, stage, mode, model, catalog, dialect, question, replaces, status, created_at)
		SELECT id, iif(position IS NULL, agent_id, NULL), iif(position IS NULL, user_id, NULL),
			?, ?, ?, ?, ?, ?, ?, nullif(?, 0), 'asking', ?
		FROM conversations WHERE id = ? RETURNING id`,
		q.Version, q.Stage, q.Mode, q.Model, q.Catalog, q.Dialect, q.Text, q.Replaces, q.CreatedAt.UnixMilli(), q.Conversation)
	return id, orGone(err)
}

// AddStep stores a message's step, numbered from 1.
func AddStep(ctx context.Context, w *engine.Workspace, id int64, number int, step any) error {
	return state.Atomically(ctx, w, func(ctx context.Context) error {
		return state.Exec(ctx, w, "INSERT INTO steps (message_id, position, step) VALUES (?, ?, ?)", id, number, state.JSON(step))
	})
}

// Answer is how a message ended.
type Answer struct {
	Status      string
	WithoutRows any
	WithRows    any // users' data, which expires; nil if it has no rows
	Seconds     float64
	Contradicts bool // its words say otherwise than its rows
}

// StoreAnswer stores an answer in place of any that the message has.
func StoreAnswer(ctx context.Context, w *engine.Workspace, id int64, a Answer) error {
	return state.Atomically(ctx, w, func(ctx context.Context) error {
		const update = "UPDATE messages SET status = ?, answer = ?, millis = round(1000 * ?), contradicts = ? WHERE id = ?"
		found, err := state.Change(ctx, w, update, a.Status, state.JSON(a.WithoutRows), a.Seconds, a.Contradicts, id)
		if err != nil {
			return err
		}
		if found && a.WithRows != nil {
			const replace = "REPLACE INTO message_previews (message_id, answer, expires_at) VALUES (?, ?, ?)"
			expiry := time.Now().Add(w.Options().KeepPreviews)
			if err := state.Exec(ctx, w, replace, id, state.JSON(a.WithRows), expiry.UnixMilli()); err != nil {
				return err
			}
		}
		return ExpirePreviews(ctx, w)
	})
}

// ExpirePreviews deletes the answers' rows that are past their time.
func ExpirePreviews(ctx context.Context, w *engine.Workspace) error {
	return state.Expire(ctx, w, "message_previews")
}

// Unanswered returns the ids of the messages whose status is asking.
func Unanswered(ctx context.Context, w *engine.Workspace) ([]int64, error) {
	return state.Values[int64](ctx, w, "SELECT id FROM messages WHERE status = 'asking'")
}

// GiveUp makes a message unavailable, unless it has ended by now.
func GiveUp(ctx context.Context, w *engine.Workspace, id int64, answer any) error {
	const update = "UPDATE messages SET status = 'unavailable', answer = ? WHERE id = ? AND status = 'asking'"
	return state.Exec(ctx, w, update, state.JSON(answer), id)
}

// Message is a stored question and its answer.
type Message struct {
	Question
	Agent   string
	Status  string
	Answer  state.Document // with its rows, until they expire
	Seconds float64
}

// GetMessage returns a message without its steps.
func GetMessage(ctx context.Context, w *engine.Workspace, id int64) (Message, error) {
	var m Message
	if err := ExpirePreviews(ctx, w); err != nil {
		return m, err
	}
	row := state.Row(ctx, w, `
		SELECT conversation_id, version, stage, mode, model, catalog, dialect, question, coalesce(replaces, 0),
			m.created_at, c.agent_id, status, coalesce(p.answer, m.answer), millis / 1000.0
		FROM messages m JOIN conversations c ON c.id = conversation_id LEFT JOIN message_previews p ON message_id = m.id
		WHERE m.id = ?`, id)
	err := row.Scan(&m.Conversation, &m.Version, &m.Stage, &m.Mode, &m.Model, &m.Catalog, &m.Dialect, &m.Text, &m.Replaces,
		state.Time(&m.CreatedAt), agents.Names(ctx, w).Into(&m.Agent), &m.Status, &m.Answer, &m.Seconds)
	return m, orGone(err)
}

// Steps returns a message's steps in order, each decoded as a T.
func Steps[T any](ctx context.Context, w *engine.Workspace, id int64) ([]T, error) {
	fields := func(step *T) []any { return []any{state.JSON(step)} }
	return state.All(ctx, w, fields, "SELECT step FROM steps WHERE message_id = ? ORDER BY position", id)
}

// Turn is a message that has an answer.
type Turn struct {
	ID, Replaces int64
	Question     string
	Answer       state.Document // without its rows
}

// Turns returns those of a conversation, the oldest first.
func Turns(ctx context.Context, w *engine.Workspace, conversation int64) ([]Turn, error) {
	fields := func(t *Turn) []any { return []any{&t.ID, &t.Replaces, &t.Question, &t.Answer} }
	return state.All(ctx, w, fields, `
		SELECT id, coalesce(replaces, 0), question, answer FROM messages
		WHERE conversation_id = ? AND `+hasAnswer+` ORDER BY id`, conversation)
}

// LastStageAndMode returns those of a conversation's last message. They are empty if it has none.
func LastStageAndMode(ctx context.Context, w *engine.Workspace, conversation int64) (stage, mode string, err error) {
	const query = "SELECT max(id), coalesce(stage, ''), coalesce(mode, '') FROM messages WHERE conversation_id = ?"
	err = state.Row(ctx, w, query, conversation).Scan(new(any), &stage, &mode) // SQLite takes the row that has the max
	return stage, mode, err
}

// DeleteMessage removes a message. Foreign keys take its steps and comments with it, and the proposals that repeat it.
func DeleteMessage(ctx context.Context, w *engine.Workspace, id int64) error {
	return state.Exec(ctx, w, "DELETE FROM messages WHERE id = ?", id)
}

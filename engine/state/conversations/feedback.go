package conversations

import (
	"context"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
)

// Rate stores what the asker made of an answer, in place of what she said before. An empty rating is none.
func Rate(ctx context.Context, w *engine.Workspace, id int64, rating, problem, remark string) error {
	const update = "UPDATE messages SET rating = nullif(?, ''), problem = ?, remark = ? WHERE id = ?"
	return state.Exec(ctx, w, update, rating, problem, remark, id)
}

// Comment is a turn in the talk about an answer.
type Comment struct {
	ID        int64     `json:"id"`
	Kind      string    `json:"kind" enum:"comment,request,confirm,correct"`
	User      string    `json:"user,omitempty"`
	UserID    int64     `json:"user_id,omitempty"`
	Text      string    `json:"text,omitempty"`
	SQL       string    `json:"sql,omitempty" doc:"The corrected query"`
	CreatedAt time.Time `json:"created_at"`
}

// AddComment stores a comment, and the state in which it leaves the message's review.
// The message is then unread, unless the comment is its asker's.
func AddComment(ctx context.Context, w *engine.Workspace, message int64, c Comment, review string) (id int64, err error) {
	err = state.Atomically(ctx, w, func(ctx context.Context) error {
		const update = "UPDATE messages SET review = nullif(?, ''), unread = coalesce(user_id, 0) != ? WHERE id = ?"
		if err := state.Exec(ctx, w, update, review, c.UserID, message); err != nil {
			return err
		}
		id, err = state.Value[int64](ctx, w, `
			INSERT INTO comments (message_id, user_id, kind, text, sql, created_at)
			VALUES (?, nullif(?, 0), ?, ?, ?, ?) RETURNING id`, message, c.UserID, c.Kind, c.Text, c.SQL, c.CreatedAt.UnixMilli())
		return err
	})
	return id, err
}

// Comments returns those on a message, the oldest first.
func Comments(ctx context.Context, w *engine.Workspace, message int64) ([]Comment, error) {
	userNames := accounts.Names(ctx, w)
	fields := func(c *Comment) []any {
		return []any{&c.ID, &c.Kind, userNames.Into(&c.User), &c.UserID, &c.Text, &c.SQL, state.Time(&c.CreatedAt)}
	}
	return state.All(ctx, w, fields, `
		SELECT id, kind, user_id, coalesce(user_id, 0), text, sql, created_at
		FROM comments WHERE message_id = ? ORDER BY id`, message)
}

// MarkSeen notes that the asker has read a message's comments.
func MarkSeen(ctx context.Context, w *engine.Workspace, message int64) error {
	return state.Exec(ctx, w, "UPDATE messages SET unread = 0 WHERE id = ?", message)
}

// SetReplied notes that a message has a comment by its asker which no manager has seen, or that one has now.
func SetReplied(ctx context.Context, w *engine.Workspace, message int64, replied bool) error {
	return state.Exec(ctx, w, "UPDATE messages SET replied = ? WHERE id = ?", replied, message)
}

// CountReplied counts such messages by the name of their agent.
func CountReplied(ctx context.Context, w *engine.Workspace) (map[string]int, error) {
	agentNames := agents.Names(ctx, w)
	fields := func(name *string) []any { return []any{agentNames.Into(name)} }
	names, err := state.All(ctx, w, fields, "SELECT agent_id FROM messages INDEXED BY messages_with_reply WHERE replied")
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	return counts, err
}

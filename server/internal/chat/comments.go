package chat

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/server/internal/rights"
)

// The kinds of comment.
const (
	Plain   = "comment"
	Request = "request" // the asker wants a review
	Confirm = "confirm"
	Correct = "correct"
)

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

// AddComment stores a comment's Kind, Text and SQL, and moves the review on as its kind says.
func AddComment(ctx context.Context, workspace *engine.Workspace, id int64, c Comment) (Comment, error) {
	caller := rights.Of(ctx)
	c.Text, c.SQL = strings.TrimSpace(c.Text), strings.TrimSpace(engine.QueryIn(c.SQL))
	c.User, c.UserID, c.CreatedAt = caller.Name, caller.ID, time.Now().UTC().Truncate(time.Millisecond)
	if err := c.check(ctx, workspace, id); err != nil {
		return c, err
	}
	err := state.InTransaction(ctx, workspace.State(), func(tx *sql.Tx) error {
		review, err := reviewOf(ctx, tx, id)
		if err != nil {
			return err
		}
		// Only the asker starts a review, as that shows a private answer to managers.
		if next := map[string]string{Request: "open", Confirm: "confirmed", Correct: "corrected"}[c.Kind]; next != "" {
			if review == "" && c.Kind != Request {
				return fault.Errorf(fault.Conflict, "nobody has requested a review of message %d: leave a comment instead", id)
			}
			review = next
		}
		if _, err := tx.ExecContext(ctx, "UPDATE messages SET review = nullif(?, ''), unread = coalesce(user_id, 0) != ? WHERE id = ?", review, c.UserID, id); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, "INSERT INTO comments (message_id, user_id, kind, text, sql, created_at) VALUES (?, nullif(?, 0), ?, ?, ?, ?) RETURNING id",
			id, c.UserID, c.Kind, c.Text, c.SQL, c.CreatedAt.UnixMilli()).Scan(&c.ID)
	})
	return c, err
}

func (c Comment) check(ctx context.Context, workspace *engine.Workspace, id int64) error {
	switch {
	case c.Text == "" && c.SQL == "" && (c.Kind == Plain || c.Kind == Correct):
		return fault.Errorf(fault.Invalid, "it says nothing: give a comment, or in a correction the right SQL")
	case c.SQL == "":
		return nil
	case c.Kind != Correct:
		return fault.Errorf(fault.Invalid, "SQL goes with a correction")
	}
	m, err := agent.GetMessage(ctx, workspace, id)
	if err == nil {
		_, err = workspace.Query(rights.Of(ctx).ForEditors(ctx, m.Agent), m.Query(c.SQL))
	}
	return err
}

func commentsOn(ctx context.Context, db *sql.DB, id int64) ([]Comment, error) {
	return state.Collect(state.Each(ctx, db, func(rows *sql.Rows, c *Comment) error {
		return rows.Scan(&c.ID, &c.Kind, &c.User, &c.UserID, &c.Text, &c.SQL, state.Time(&c.CreatedAt))
	}, `SELECT c.id, kind, coalesce(name, ''), coalesce(user_id, 0), text, sql, c.created_at FROM comments c LEFT JOIN users u ON u.id = user_id WHERE message_id = ? ORDER BY c.id`, id))
}

// MarkSeen notes that the asker has read a message's comments.
func MarkSeen(ctx context.Context, workspace *engine.Workspace, id int64) error {
	_, err := workspace.State().ExecContext(ctx, "UPDATE messages SET unread = 0 WHERE id = ?", id)
	return err
}

// Updates lists the caller's review requests, and her answers with an unread comment. The unread come first.
func Updates(ctx context.Context, workspace *engine.Workspace, page Page) (found []Entry, total int, err error) {
	const from = ` FROM messages INDEXED BY messages_for_asker WHERE (review IS NOT NULL OR unread) AND user_id IS nullif(?1, 0)
		AND (?2 OR agent_id IN (SELECT agent_id FROM rights WHERE user_id = ?1))`
	caller, db := rights.Of(ctx), workspace.State()
	if err := db.QueryRowContext(ctx, "SELECT count(*)"+from, caller.ID, caller.Admin).Scan(&total); err != nil {
		return nil, 0, err
	}
	found, err = state.Collect(entries(ctx, db, "SELECT id"+from+" ORDER BY unread DESC, id DESC LIMIT ?3 OFFSET ?4", "ORDER BY unread DESC, m.id DESC",
		caller.ID, caller.Admin, page.Limit, page.Offset))
	return found, total, err
}

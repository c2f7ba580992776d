package chat

import (
	"cmp"
	"context"
	"maps"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/conversations"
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
type Comment = conversations.Comment

// reviewAfter is the state in which a kind of comment leaves a review. A plain one changes nothing.
var reviewAfter = map[string]string{Request: "open", Confirm: "confirmed", Correct: "corrected"}

// AddComment stores a comment's Kind, Text and SQL, and moves the review on as its kind says.
func AddComment(ctx context.Context, workspace *engine.Workspace, id int64, given Comment) (Comment, error) {
	caller := rights.Of(ctx)
	c := Comment{
		Kind: given.Kind, Text: strings.TrimSpace(given.Text), SQL: strings.TrimSpace(engine.QueryIn(given.SQL)),
		User: caller.Name, UserID: caller.ID, CreatedAt: time.Now().UTC().Truncate(time.Millisecond),
	}
	if err := checkComment(ctx, workspace, id, c); err != nil {
		return c, err
	}
	err := state.Atomically(ctx, workspace, func(ctx context.Context) error {
		m, err := answered(ctx, workspace, id)
		if err != nil {
			return err
		}
		// Only the asker starts a review, as that shows a private answer to managers.
		if m.Review == "" && (c.Kind == Confirm || c.Kind == Correct) {
			return fault.Errorf(fault.Conflict, "nobody has requested a review of message %d: leave a comment instead", id)
		}
		c.ID, err = conversations.AddComment(ctx, workspace, id, c, cmp.Or(reviewAfter[c.Kind], m.Review))
		if err != nil {
			return err
		}
		fromManager := caller.Level(m.Agent).Includes(accounts.Manage)
		managersRead := m.Review != "" || m.Reviewable
		return conversations.SetReplied(ctx, workspace, id, c.Kind == Plain && managersRead && !fromManager)
	})
	return c, err
}

func checkComment(ctx context.Context, workspace *engine.Workspace, id int64, c Comment) error {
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

// MarkSeen notes that the caller has read a message's comments: as its asker, or else for all its managers.
func MarkSeen(ctx context.Context, workspace *engine.Workspace, id int64) error {
	place, err := conversations.PlaceOfMessage(ctx, workspace, id)
	if err != nil {
		return err
	}
	if place.User == rights.Of(ctx).ID {
		return conversations.MarkSeen(ctx, workspace, id)
	}
	return conversations.SetReplied(ctx, workspace, id, false)
}

// Replies counts, for each agent that the caller manages, the askers' comments that no manager has seen.
func Replies(ctx context.Context, workspace *engine.Workspace) (map[string]int, error) {
	counts, err := conversations.CountReplied(ctx, workspace)
	maps.DeleteFunc(counts, func(name string, _ int) bool { return !rights.Of(ctx).Level(name).Includes(accounts.Manage) })
	return counts, err
}

// Updates lists the caller's review requests, and her answers with an unread comment. The unread come first.
func Updates(ctx context.Context, workspace *engine.Workspace, page Page) (found []Entry, total int, err error) {
	caller := rights.Of(ctx)
	listed, total, err := conversations.Updates(ctx, workspace, caller.ID, caller.Agents(accounts.View), page)
	return entriesOf(ctx, listed), total, err
}

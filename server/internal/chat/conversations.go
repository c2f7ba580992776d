// Package chat is what people do with the answers in their conversations: reading, feedback, reviews and the monitor.
// Its callers have checked the right to call it; it withholds what a list may not show.
package chat

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Page is a part of a list.
type Page = state.Page

// Thread is a conversation with a page of its messages.
type Thread struct {
	conversations.Conversation
	Messages []Exchange `json:"messages" doc:"The oldest first"`
}

// GetThread returns a conversation with a page of its messages.
func GetThread(ctx context.Context, workspace *engine.Workspace, id int64, page Page) (*Thread, error) {
	conversation, err := conversations.Get(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	listed, err := conversations.ListMessages(ctx, workspace, id, page)
	if err != nil {
		return nil, err
	}
	thread := &Thread{conversation, []Exchange{}}
	for _, entry := range entriesOf(ctx, listed) {
		exchange, err := expand(ctx, workspace, entry)
		if err != nil {
			return nil, err
		}
		thread.Messages = append(thread.Messages, *exchange)
	}
	return thread, nil
}

// Share lets the asker make her conversation private, or while the workspace allows it, reviewable.
func Share(ctx context.Context, workspace *engine.Workspace, id int64, reviewable bool) error {
	settings, err := conversations.GetSettings(ctx, workspace)
	if err != nil {
		return err
	}
	if reviewable && !settings.Reviewable {
		return fault.Errorf(fault.Conflict,
			"conversations are private in this workspace: request a review to show one answer to its managers")
	}
	return conversations.SetReviewable(ctx, workspace, id, reviewable)
}

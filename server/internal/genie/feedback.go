package genie

import (
	"cmp"
	"context"
	"math"

	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/web"
)

// Feedback is a rating.
type Feedback struct {
	Rating  string `json:"rating" enum:"POSITIVE,NEGATIVE,NONE"`
	Comment string `json:"comment,omitempty" maxLength:"10000"`
}

func (s *server) feedback(ctx context.Context, in *struct {
	MessagePath
	Body Feedback
}) (*web.Body[Empty], error) {
	rating := map[string]string{"POSITIVE": "yes", "NEGATIVE": "fix", "NONE": "none"}[in.Body.Rating]
	return web.Reply(Empty{}, chat.Rate(ctx, s.workspace, in.Message, chat.Feedback{Rating: rating, Remark: in.Body.Comment}))
}

// Comment is a comment.
type Comment struct {
	Place
	ID      string `json:"message_comment_id"`
	Content string `json:"content"`
	User    int64  `json:"user_id"`
	Created int64  `json:"created_timestamp"`
}

// Comments is a page of them.
type Comments struct {
	Comments []Comment `json:"comments"`
	Next
}

func commentOf(place Place, c chat.Comment) Comment {
	return Comment{place, idText(c.ID), cmp.Or(c.Text, c.SQL, c.Kind), c.UserID, c.CreatedAt.UnixMilli()}
}

func (s *server) comment(ctx context.Context, in *struct {
	MessagePath
	Body Content
}) (*web.Body[Comment], error) {
	c, err := chat.AddComment(ctx, s.workspace, in.Message, chat.Comment{Kind: chat.Plain, Text: in.Body.Content})
	return web.Reply(commentOf(Place{in.Agent, idText(in.Conversation), idText(in.Message)}, c), err)
}

func commentsOf(paging Paging, messages ...chat.Exchange) (*web.Body[Comments], error) {
	all := []Comment{}
	for _, m := range messages {
		for _, c := range m.Comments {
			all = append(all, commentOf(placeOf(&m), c))
		}
	}
	return web.Reply(Comments{web.PageOf(all, paging.paging()), paging.next(len(all))}, nil)
}

func (s *server) messageComments(ctx context.Context, in *struct {
	MessagePath
	Paging
}) (*web.Body[Comments], error) {
	m, err := chat.Get(ctx, s.workspace, in.Message)
	if err != nil {
		return nil, err
	}
	return commentsOf(in.Paging, *m)
}

func (s *server) conversationComments(ctx context.Context, in *threadRequest) (*web.Body[Comments], error) {
	thread, err := chat.GetThread(ctx, s.workspace, in.Conversation, chat.Page{Limit: math.MaxInt32})
	if err != nil {
		return nil, err
	}
	return commentsOf(in.Paging, thread.Messages...)
}

package api

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/web"
)

// Rated is a message with its new rating.
type Rated struct {
	chat.Exchange
	Regenerated *chat.Exchange `json:"regenerated,omitempty" doc:"The new message, which is still being answered"`
}

func (s *server) putFeedback(ctx context.Context, in *struct {
	web.MessagePath
	Body struct {
		chat.Feedback
		Regenerate bool `json:"regenerate,omitempty" doc:"With fix: ask again, telling the agent the problem and the remark"`
	}
}) (*web.Body[Rated], error) {
	if in.Body.Regenerate && in.Body.Rating != "fix" {
		return nil, fault.Errorf(fault.Invalid, "regenerate goes with the rating fix")
	}
	rated, err := s.exchange(ctx, in.Message, chat.Rate(ctx, s.workspace, in.Message, in.Body.Feedback))
	if err != nil {
		return nil, err
	} else if !in.Body.Regenerate {
		return web.Reply(Rated{Exchange: *rated.Body}, nil)
	}
	asked, err := s.service.AskAgain(ctx, in.Message, in.Body.Words())
	again, err := s.asked(ctx, asked, err)
	if err != nil {
		return nil, fmt.Errorf("the feedback is stored, but the question was not asked again: %w", err)
	}
	return web.Reply(Rated{*rated.Body, again.Body}, nil)
}

// Remark is a person's words about an answer or a result.
type Remark struct {
	Comment string `json:"comment,omitempty" maxLength:"10000"`
}

type remarkRequest struct {
	web.MessagePath
	Body Remark
}

func (s *server) comment(ctx context.Context, id int64, c chat.Comment) (*exchangeReply, error) {
	_, err := chat.AddComment(ctx, s.workspace, id, c)
	return s.exchange(ctx, id, err)
}

func (s *server) requestReview(ctx context.Context, in *remarkRequest) (*exchangeReply, error) {
	return s.comment(ctx, in.Message, chat.Comment{Kind: chat.Request, Text: in.Body.Comment})
}

func (s *server) addComment(ctx context.Context, in *remarkRequest) (*exchangeReply, error) {
	return s.comment(ctx, in.Message, chat.Comment{Kind: chat.Plain, Text: in.Body.Comment})
}

func (s *server) settleReview(ctx context.Context, in *struct {
	web.MessagePath
	Body struct {
		Action string `json:"action" enum:"confirm,correct"`
		Remark
		SQL string `json:"sql,omitempty" doc:"With correct: the right query, which must run"`
	}
}) (*exchangeReply, error) {
	return s.comment(ctx, in.Message, chat.Comment{Kind: in.Body.Action, Text: in.Body.Comment, SQL: in.Body.SQL})
}

func (s *server) markSeen(ctx context.Context, in *web.MessagePath) (*web.Nothing, error) {
	return nil, chat.MarkSeen(ctx, s.workspace, in.Message)
}

func (s *server) listMyReviews(ctx context.Context, in *web.Paging) (*web.Body[MessageList], error) {
	found, total, err := chat.Updates(ctx, s.workspace, in.Page())
	return web.Reply(MessageList{found, total}, err)
}

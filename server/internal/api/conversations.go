package api

import (
	"context"

	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// ConversationList is a page of conversations.
type ConversationList struct {
	Conversations []conversations.Conversation `json:"conversations"`
	Total         int                          `json:"total"`
}

type exchangeReply = web.Body[*chat.Exchange]

// exchange replies with a message, unless what was done to it failed.
func (s *server) exchange(ctx context.Context, id int64, err error) (*exchangeReply, error) {
	if err != nil {
		return nil, err
	}
	return web.Reply(chat.Get(ctx, s.workspace, id))
}

// asked replies with a question that was just stored.
func (s *server) asked(ctx context.Context, asked *service.Asked, err error) (*exchangeReply, error) {
	if err != nil {
		return nil, err
	}
	return web.Reply(chat.Get(ctx, s.workspace, asked.ID))
}

// Prompt is a person's question. Its stage and its mode default to those of the message before.
type Prompt struct {
	Question string `json:"question"`
	Mode     string `json:"mode,omitempty" enum:"chat,agent" doc:"Defaults to that of the message before, else chat"`
	Stage    string `json:"stage,omitempty" enum:"sandbox,production" doc:"As before, else production, else an editor's sandbox"`
}

func (s *server) sampleQuestions(ctx context.Context, in *struct {
	web.AgentPath
	Stage string `query:"stage" enum:"sandbox,production" doc:"Defaults to production, else the sandbox"`
}) (*web.Body[chat.Samples], error) {
	version, err := rights.Of(ctx).Version(ctx, in.Agent, in.Stage)
	if err != nil {
		return nil, err
	}
	return web.Reply(chat.SamplesOf(ctx, s.workspace, version))
}

func (s *server) listConversations(ctx context.Context, in *struct {
	web.AgentPath
	web.Paging
}) (*web.Body[ConversationList], error) {
	own := conversations.Whose{Agent: in.Agent, User: rights.Of(ctx).ID}
	found, total, err := conversations.List(ctx, s.workspace, own, in.Page())
	return web.Reply(ConversationList{found, total}, err)
}

func (s *server) startConversation(ctx context.Context, in *struct {
	web.AgentPath
	Body Prompt
}) (*exchangeReply, error) {
	question := service.Question{Agent: in.Agent, Text: in.Body.Question, Mode: in.Body.Mode, Stage: in.Body.Stage}
	asked, err := s.service.Ask(ctx, question)
	return s.asked(ctx, asked, err)
}

func (s *server) followUp(ctx context.Context, in *struct {
	web.ConversationPath
	Body Prompt
}) (*exchangeReply, error) {
	question := service.Question{Conversation: in.Conversation, Text: in.Body.Question, Mode: in.Body.Mode, Stage: in.Body.Stage}
	asked, err := s.service.Ask(ctx, question)
	return s.asked(ctx, asked, err)
}

func (s *server) getConversation(ctx context.Context, in *struct {
	web.ConversationPath
	web.Paging
}) (*web.Body[*chat.Thread], error) {
	return web.Reply(chat.GetThread(ctx, s.workspace, in.Conversation, in.Page()))
}

func (s *server) shareConversation(ctx context.Context, in *struct {
	web.ConversationPath
	Body struct {
		Reviewable bool `json:"reviewable"`
	}
}) (*web.Nothing, error) {
	return nil, chat.Share(ctx, s.workspace, in.Conversation, in.Body.Reviewable)
}

func (s *server) deleteConversation(ctx context.Context, in *web.ConversationPath) (*web.Nothing, error) {
	return nil, s.service.DeleteConversation(ctx, in.Conversation)
}

func (s *server) getMessage(ctx context.Context, in *web.MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, nil)
}

func (s *server) cancelMessage(ctx context.Context, in *web.MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, s.service.CancelAnswer(ctx, in.Message))
}

func (s *server) refreshMessage(ctx context.Context, in *web.MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, chat.Refresh(ctx, s.workspace, in.Message))
}

func (s *server) regenerate(ctx context.Context, in *web.MessagePath) (*exchangeReply, error) {
	asked, err := s.service.AskAgain(ctx, in.Message, "")
	return s.asked(ctx, asked, err)
}

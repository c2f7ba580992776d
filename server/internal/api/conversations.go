package api

import (
	"context"

	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
)

// ConversationPath names a conversation.
type ConversationPath struct {
	Conversation int64 `path:"conversation" minimum:"1"`
}

// MessagePath names a message.
type MessagePath struct {
	Message int64 `path:"message" minimum:"1"`
}

// ConversationList is a page of conversations.
type ConversationList struct {
	Conversations []conversations.Conversation `json:"conversations"`
	Total         int                          `json:"total"`
}

type exchangeReply = body[*chat.Exchange]

// exchange replies with a message, unless what was done to it failed.
func (s *server) exchange(ctx context.Context, id int64, err error) (*exchangeReply, error) {
	if err != nil {
		return nil, err
	}
	return reply(chat.Get(ctx, s.workspace, id))
}

// asked replies with a question that was just stored.
func (s *server) asked(ctx context.Context, asked *service.Asked, err error) (*exchangeReply, error) {
	if err != nil {
		return nil, err
	}
	return reply(chat.Get(ctx, s.workspace, asked.ID))
}

// Prompt is a person's question. Its stage and its mode default to those of the message before.
type Prompt struct {
	Question string `json:"question"`
	Mode     string `json:"mode,omitempty" enum:"chat,agent" doc:"Defaults to that of the message before, else chat"`
	Stage    string `json:"stage,omitempty" enum:"sandbox,production" doc:"As before, else production, else an editor's sandbox"`
}

func (s *server) sampleQuestions(ctx context.Context, in *struct {
	AgentPath
	Stage string `query:"stage" enum:"sandbox,production" doc:"Defaults to production, else the sandbox"`
}) (*body[chat.Samples], error) {
	version, err := rights.Of(ctx).Version(ctx, in.Agent, in.Stage)
	if err != nil {
		return nil, err
	}
	return reply(chat.SamplesOf(ctx, s.workspace, version))
}

func (s *server) listConversations(ctx context.Context, in *struct {
	AgentPath
	Paging
}) (*body[ConversationList], error) {
	own := conversations.Whose{Agent: in.Agent, User: rights.Of(ctx).ID}
	found, total, err := conversations.List(ctx, s.workspace, own, in.page())
	return reply(ConversationList{found, total}, err)
}

func (s *server) startConversation(ctx context.Context, in *struct {
	AgentPath
	Body Prompt
}) (*exchangeReply, error) {
	question := service.Question{Agent: in.Agent, Text: in.Body.Question, Mode: in.Body.Mode, Stage: in.Body.Stage}
	asked, err := s.service.Ask(ctx, question)
	return s.asked(ctx, asked, err)
}

func (s *server) followUp(ctx context.Context, in *struct {
	ConversationPath
	Body Prompt
}) (*exchangeReply, error) {
	question := service.Question{Conversation: in.Conversation, Text: in.Body.Question, Mode: in.Body.Mode, Stage: in.Body.Stage}
	asked, err := s.service.Ask(ctx, question)
	return s.asked(ctx, asked, err)
}

func (s *server) getConversation(ctx context.Context, in *struct {
	ConversationPath
	Paging
}) (*body[*chat.Thread], error) {
	return reply(chat.GetThread(ctx, s.workspace, in.Conversation, in.page()))
}

func (s *server) shareConversation(ctx context.Context, in *struct {
	ConversationPath
	Body struct {
		Reviewable bool `json:"reviewable"`
	}
}) (*nothing, error) {
	return nil, chat.Share(ctx, s.workspace, in.Conversation, in.Body.Reviewable)
}

func (s *server) deleteConversation(ctx context.Context, in *ConversationPath) (*nothing, error) {
	return nil, s.service.DeleteConversation(ctx, in.Conversation)
}

func (s *server) getMessage(ctx context.Context, in *MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, nil)
}

func (s *server) cancelMessage(ctx context.Context, in *MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, s.service.CancelAnswer(ctx, in.Message))
}

func (s *server) refreshMessage(ctx context.Context, in *MessagePath) (*exchangeReply, error) {
	return s.exchange(ctx, in.Message, chat.Refresh(ctx, s.workspace, in.Message))
}

func (s *server) regenerate(ctx context.Context, in *MessagePath) (*exchangeReply, error) {
	asked, err := s.service.AskAgain(ctx, in.Message, "")
	return s.asked(ctx, asked, err)
}

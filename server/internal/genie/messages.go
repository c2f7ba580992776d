package genie

import (
	"cmp"
	"context"
	"strconv"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// ConversationPath names a conversation of a space.
type ConversationPath struct {
	web.AgentPath
	web.ConversationPath
}

// MessagePath names one of its messages.
type MessagePath struct {
	ConversationPath
	web.MessagePath
}

// Place says which message something is or belongs to.
type Place struct {
	Space        string `json:"space_id"`
	Conversation string `json:"conversation_id"`
	Message      string `json:"message_id"`
}

func placeOf(m *chat.Exchange) Place {
	return Place{m.Agent, idText(m.Conversation), idText(m.ID)}
}

// Message is a message.
type Message struct {
	Place
	ID          string        `json:"id"`
	Content     string        `json:"content"`
	Status      string        `json:"status"`
	Attachments []Attachment  `json:"attachments,omitempty"`
	Error       *MessageError `json:"error,omitempty"`
	Feedback    *Feedback     `json:"feedback,omitempty"`
	User        int64         `json:"user_id"`
	Created     int64         `json:"created_timestamp"`
	Updated     int64         `json:"last_updated_timestamp"`
}

// Attachment is an answer's words or one of its queries.
type Attachment struct {
	ID    string `json:"attachment_id"`
	Text  *Text  `json:"text,omitempty"`
	Query *Query `json:"query,omitempty"`
}

// Text is an answer's words.
type Text struct {
	Content string `json:"content"`
	Purpose string `json:"purpose"`
}

// Query is an answer's query.
type Query struct {
	Query       string    `json:"query"`
	Description string    `json:"description"`
	Metadata    *RowCount `json:"query_result_metadata,omitempty"`
}

// RowCount counts a query's stored rows.
type RowCount struct {
	Rows      int  `json:"row_count"`
	Truncated bool `json:"is_truncated"`
}

// MessageError says why there is no answer.
type MessageError struct {
	Error string `json:"error"`
	Type  string `json:"type"`
}

var (
	statuses = map[string]string{
		agent.Asking: "ASKING_AI", agent.Answered: "COMPLETED", agent.AskedBack: "COMPLETED", agent.Cancelled: "CANCELLED",
	}
	failures = map[string]string{
		agent.Failed:      "SQL_EXECUTION_EXCEPTION",
		agent.Unusable:    "GENERIC_CHAT_COMPLETION_EXCEPTION",
		agent.Unavailable: "GENERIC_CHAT_COMPLETION_SERVICE_EXCEPTION",
	}
)

// messageOf numbers the attachments as chat.QueryOf does.
func messageOf(m chat.Exchange) Message {
	created := m.CreatedAt.UnixMilli()
	g := Message{
		Place: placeOf(&m), ID: idText(m.ID), Content: m.Question, Status: cmp.Or(statuses[m.Status], "FAILED"),
		User: m.UserID, Created: created, Updated: created + int64(1000*m.Seconds),
	}
	attach := func(number int, question, sql string, table *result.Document) {
		query := &Query{Query: sql, Description: question}
		if table != nil {
			query.Metadata = &RowCount{len(table.Rows), table.Truncated}
		}
		if sql != "" {
			g.Attachments = append(g.Attachments, Attachment{ID: strconv.Itoa(number), Query: query})
		}
	}
	for i, query := range m.Queries {
		attach(i+1, query.Question, query.SQL, query.Table)
	}
	if m.Queries == nil {
		attach(0, m.Question, m.SQL, m.Table)
	}
	if m.Text != "" {
		text := &Text{m.Text, "TEXT_ATTACHMENT_PURPOSE_ANSWER"}
		if m.Status == agent.AskedBack {
			text.Purpose = "FOLLOW_UP_QUESTION"
		}
		g.Attachments = append(g.Attachments, Attachment{ID: "text", Text: text})
	}
	if g.Status == "FAILED" {
		g.Error = &MessageError{m.Error, failures[m.Status]}
	}
	if m.Rating != "" {
		g.Feedback = &Feedback{map[string]string{"yes": "POSITIVE", "fix": "NEGATIVE"}[m.Rating], m.Remark}
	}
	return g
}

func (s *server) reply(ctx context.Context, id int64, err error) (*web.Body[Message], error) {
	if err != nil {
		return nil, err
	}
	found, err := chat.Get(ctx, s.workspace, id)
	if err != nil {
		return nil, err
	}
	return web.Reply(messageOf(*found), nil)
}

func (s *server) ask(ctx context.Context, question service.Question) (*web.Body[Message], error) {
	asked, err := s.service.Ask(ctx, question)
	if err != nil {
		return nil, err
	}
	return s.reply(ctx, asked.ID, nil)
}

// Content is a question or a comment.
type Content struct {
	Content string `json:"content" maxLength:"100000"`
}

// Conversation is a conversation.
type Conversation struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation_id"`
	Space        string `json:"space_id"`
	Title        string `json:"title"`
	Created      int64  `json:"created_timestamp"`
}

// Started is a new conversation with its first message.
type Started struct {
	Place
	Started Conversation `json:"conversation"`
	First   Message      `json:"message"`
}

func (s *server) start(ctx context.Context, in *struct {
	web.AgentPath
	Body Content
}) (*web.Body[Started], error) {
	first, err := s.ask(ctx, service.Question{Agent: in.Agent, Text: in.Body.Content})
	if err != nil {
		return nil, err
	}
	m := first.Body
	started := Conversation{m.Conversation, m.Conversation, m.Space, m.Content, m.Created}
	return web.Reply(Started{m.Place, started, m}, nil)
}

func (s *server) createMessage(ctx context.Context, in *struct {
	ConversationPath
	Body Content
}) (*web.Body[Message], error) {
	return s.ask(ctx, service.Question{Conversation: in.Conversation, Text: in.Body.Content})
}

func (s *server) getMessage(ctx context.Context, in *MessagePath) (*web.Body[Message], error) {
	return s.reply(ctx, in.Message, nil)
}

func (s *server) cancel(ctx context.Context, in *MessagePath) (*web.Body[Message], error) {
	return s.reply(ctx, in.Message, s.service.CancelAnswer(ctx, in.Message))
}

// Conversations is a page of conversations.
type Conversations struct {
	Conversations []Conversation `json:"conversations"`
	Next
}

func (s *server) listConversations(ctx context.Context, in *struct {
	web.AgentPath
	Paging
	Everyones bool `query:"include_all" doc:"For managers"`
}) (*web.Body[Conversations], error) {
	if in.Everyones {
		if err := rights.Of(ctx).Check(ctx, rights.Manager, rights.Target{Agent: in.Agent}); err != nil {
			return nil, err
		}
	}
	whose := conversations.Whose{Agent: in.Agent, User: rights.Of(ctx).ID, Everyone: in.Everyones}
	found, total, err := conversations.List(ctx, s.workspace, whose, in.paging().Page())
	return web.Reply(Conversations{lists.Map(found, func(c conversations.Conversation) Conversation {
		return Conversation{idText(c.ID), idText(c.ID), c.Agent, c.Title, c.CreatedAt.UnixMilli()}
	}), in.next(total)}, err)
}

// Messages is a page of messages.
type Messages struct {
	Messages []Message `json:"messages"`
	Next
}

type threadRequest struct {
	ConversationPath
	Paging
}

func (s *server) listMessages(ctx context.Context, in *threadRequest) (*web.Body[Messages], error) {
	thread, err := chat.GetThread(ctx, s.workspace, in.Conversation, in.paging().Page())
	if err != nil {
		return nil, err
	}
	return web.Reply(Messages{lists.Map(thread.Messages, messageOf), in.next(thread.Total)}, nil)
}

// Empty is the reply to a request that has none.
type Empty struct{}

func (s *server) deleteConversation(ctx context.Context, in *ConversationPath) (*web.Body[Empty], error) {
	return web.Reply(Empty{}, s.service.DeleteConversation(ctx, in.Conversation))
}

func (s *server) deleteMessage(ctx context.Context, in *MessagePath) (*web.Body[Empty], error) {
	return web.Reply(Empty{}, s.service.DeleteMessage(ctx, in.Message))
}

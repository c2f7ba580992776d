package api

import (
	"cmp"
	"context"
	"strconv"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
)

// GenieConversationPath names a conversation of a space.
type GenieConversationPath struct {
	AgentPath
	ConversationPath
}

// GenieMessagePath names one of its messages.
type GenieMessagePath struct {
	GenieConversationPath
	MessagePath
}

// GeniePlace says which message something is or belongs to.
type GeniePlace struct {
	Space        string `json:"space_id"`
	Conversation string `json:"conversation_id"`
	Message      string `json:"message_id"`
}

func placeOf(m *chat.Exchange) GeniePlace {
	return GeniePlace{m.Agent, idText(m.Conversation), idText(m.ID)}
}

// GenieMessage is a message.
type GenieMessage struct {
	GeniePlace
	ID          string            `json:"id"`
	Content     string            `json:"content"`
	Status      string            `json:"status"`
	Attachments []GenieAttachment `json:"attachments,omitempty"`
	Error       *GenieFailure     `json:"error,omitempty"`
	Feedback    *GenieFeedback    `json:"feedback,omitempty"`
	User        int64             `json:"user_id"`
	Created     int64             `json:"created_timestamp"`
	Updated     int64             `json:"last_updated_timestamp"`
}

// GenieAttachment is an answer's words or one of its queries.
type GenieAttachment struct {
	ID    string      `json:"attachment_id"`
	Text  *GenieText  `json:"text,omitempty"`
	Query *GenieQuery `json:"query,omitempty"`
}

// GenieText is an answer's words.
type GenieText struct {
	Content string `json:"content"`
	Purpose string `json:"purpose"`
}

// GenieQuery is an answer's query.
type GenieQuery struct {
	Query       string         `json:"query"`
	Description string         `json:"description"`
	Metadata    *GenieRowCount `json:"query_result_metadata,omitempty"`
}

// GenieRowCount counts a query's stored rows.
type GenieRowCount struct {
	Rows      int  `json:"row_count"`
	Truncated bool `json:"is_truncated"`
}

// GenieFailure says why there is no answer.
type GenieFailure struct {
	Error string `json:"error"`
	Type  string `json:"type"`
}

var (
	genieStatuses = map[string]string{
		agent.Asking: "ASKING_AI", agent.Answered: "COMPLETED", agent.AskedBack: "COMPLETED", agent.Cancelled: "CANCELLED",
	}
	genieFailures = map[string]string{
		agent.Failed:      "SQL_EXECUTION_EXCEPTION",
		agent.Unusable:    "GENERIC_CHAT_COMPLETION_EXCEPTION",
		agent.Unavailable: "GENERIC_CHAT_COMPLETION_SERVICE_EXCEPTION",
	}
)

// genieMessage numbers the attachments as chat.QueryOf does.
func genieMessage(m chat.Exchange) GenieMessage {
	created := m.CreatedAt.UnixMilli()
	g := GenieMessage{
		GeniePlace: placeOf(&m), ID: idText(m.ID), Content: m.Question, Status: cmp.Or(genieStatuses[m.Status], "FAILED"),
		User: m.UserID, Created: created, Updated: created + int64(1000*m.Seconds),
	}
	attach := func(number int, question, sql string, table *result.Document) {
		query := &GenieQuery{Query: sql, Description: question}
		if table != nil {
			query.Metadata = &GenieRowCount{len(table.Rows), table.Truncated}
		}
		if sql != "" {
			g.Attachments = append(g.Attachments, GenieAttachment{ID: strconv.Itoa(number), Query: query})
		}
	}
	for i, query := range m.Queries {
		attach(i+1, query.Question, query.SQL, query.Table)
	}
	if m.Queries == nil {
		attach(0, m.Question, m.SQL, m.Table)
	}
	if m.Text != "" {
		text := &GenieText{m.Text, "TEXT_ATTACHMENT_PURPOSE_ANSWER"}
		if m.Status == agent.AskedBack {
			text.Purpose = "FOLLOW_UP_QUESTION"
		}
		g.Attachments = append(g.Attachments, GenieAttachment{ID: "text", Text: text})
	}
	if g.Status == "FAILED" {
		g.Error = &GenieFailure{m.Error, genieFailures[m.Status]}
	}
	if m.Rating != "" {
		g.Feedback = &GenieFeedback{map[string]string{"yes": "POSITIVE", "fix": "NEGATIVE"}[m.Rating], m.Remark}
	}
	return g
}

func (s *server) genieReply(ctx context.Context, id int64, err error) (*body[GenieMessage], error) {
	found, err := s.exchange(ctx, id, err)
	if err != nil {
		return nil, err
	}
	return reply(genieMessage(*found.Body), nil)
}

func (s *server) genieAsk(ctx context.Context, question service.Question) (*body[GenieMessage], error) {
	asked, err := s.service.Ask(ctx, question)
	if err != nil {
		return nil, err
	}
	return s.genieReply(ctx, asked.ID, nil)
}

// GenieContent is a question or a comment.
type GenieContent struct {
	Content string `json:"content" maxLength:"100000"`
}

// GenieConversation is a conversation.
type GenieConversation struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation_id"`
	Space        string `json:"space_id"`
	Title        string `json:"title"`
	Created      int64  `json:"created_timestamp"`
}

// GenieStarted is a new conversation with its first message.
type GenieStarted struct {
	GeniePlace
	Started GenieConversation `json:"conversation"`
	First   GenieMessage      `json:"message"`
}

func (s *server) genieStart(ctx context.Context, in *struct {
	AgentPath
	Body GenieContent
}) (*body[GenieStarted], error) {
	first, err := s.genieAsk(ctx, service.Question{Agent: in.Agent, Text: in.Body.Content})
	if err != nil {
		return nil, err
	}
	m := first.Body
	started := GenieConversation{m.Conversation, m.Conversation, m.Space, m.Content, m.Created}
	return reply(GenieStarted{m.GeniePlace, started, m}, nil)
}

func (s *server) genieCreateMessage(ctx context.Context, in *struct {
	GenieConversationPath
	Body GenieContent
}) (*body[GenieMessage], error) {
	return s.genieAsk(ctx, service.Question{Conversation: in.Conversation, Text: in.Body.Content})
}

func (s *server) genieGetMessage(ctx context.Context, in *GenieMessagePath) (*body[GenieMessage], error) {
	return s.genieReply(ctx, in.Message, nil)
}

func (s *server) genieCancel(ctx context.Context, in *GenieMessagePath) (*body[GenieMessage], error) {
	return s.genieReply(ctx, in.Message, s.service.CancelAnswer(ctx, in.Message))
}

// GenieConversations is a page of conversations.
type GenieConversations struct {
	Conversations []GenieConversation `json:"conversations"`
	GenieNext
}

func (s *server) genieListConversations(ctx context.Context, in *struct {
	AgentPath
	GeniePaging
	Everyones bool `query:"include_all" doc:"For managers"`
}) (*body[GenieConversations], error) {
	if in.Everyones {
		if err := rights.Of(ctx).Check(ctx, rights.Manager, rights.Target{Agent: in.Agent}); err != nil {
			return nil, err
		}
	}
	whose := conversations.Whose{Agent: in.Agent, User: rights.Of(ctx).ID, Everyone: in.Everyones}
	found, total, err := conversations.List(ctx, s.workspace, whose, in.paging().page())
	return reply(GenieConversations{translated(found, func(c conversations.Conversation) GenieConversation {
		return GenieConversation{idText(c.ID), idText(c.ID), c.Agent, c.Title, c.CreatedAt.UnixMilli()}
	}), in.next(total)}, err)
}

// GenieMessages is a page of messages.
type GenieMessages struct {
	Messages []GenieMessage `json:"messages"`
	GenieNext
}

type genieThreadRequest struct {
	GenieConversationPath
	GeniePaging
}

func (s *server) genieListMessages(ctx context.Context, in *genieThreadRequest) (*body[GenieMessages], error) {
	thread, err := chat.GetThread(ctx, s.workspace, in.Conversation, in.paging().page())
	if err != nil {
		return nil, err
	}
	return reply(GenieMessages{translated(thread.Messages, genieMessage), in.next(thread.Total)}, nil)
}

// GenieEmpty is the reply to a request that has none.
type GenieEmpty struct{}

func (s *server) genieDeleteConversation(ctx context.Context, in *GenieConversationPath) (*body[GenieEmpty], error) {
	return reply(GenieEmpty{}, s.service.DeleteConversation(ctx, in.Conversation))
}

func (s *server) genieDeleteMessage(ctx context.Context, in *GenieMessagePath) (*body[GenieEmpty], error) {
	return reply(GenieEmpty{}, s.service.DeleteMessage(ctx, in.Message))
}

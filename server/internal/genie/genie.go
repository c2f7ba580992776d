// Package genie answers the routes of databricks-sdk's GenieAPI. A space is an agent, and its id the agent's name.
package genie

import (
	"cmp"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// DatabricksPrefix starts each path whose errors the SDK reads.
const DatabricksPrefix = "/api/2.0/"

const prefix = DatabricksPrefix + "genie"

type server struct {
	workspace *engine.Workspace
	service   *service.Service
}

// Register adds the routes, with who may use each.
func Register(app *fiber.App, of *service.Service) {
	s := &server{of.Workspace, of}
	r := web.Router{API: humafiber.NewV2(app, config()), Prefix: prefix, Registered: describeErrors}
	const (
		space        = "/spaces/{agent}"
		conversation = space + "/conversations/{conversation}"
		message      = conversation + "/messages/{message}"
		run          = space + "/eval-runs/{run}"
	)
	web.Route(r, rights.User, "GET /spaces",
		"list_spaces", "List spaces", s.listSpaces)
	web.Route(r, rights.Admin, "POST /spaces",
		"create_space", "Create and publish a space", s.createSpace)
	web.Route(r, rights.Viewer, "GET "+space,
		"get_space", "Get a space", s.getSpace)
	web.Route(r, rights.Manager, "PATCH "+space,
		"update_space", "Change and publish a space", s.updateSpace)
	web.Route(r, rights.Manager, "DELETE "+space,
		"trash_space", "Delete a space for good", s.trashSpace)

	web.Route(r, rights.Viewer, "POST "+space+"/start-conversation",
		"start_conversation", "Start a conversation", s.start)
	web.Route(r, rights.Viewer, "GET "+space+"/conversations",
		"list_conversations", "List conversations", s.listConversations)
	web.Route(r, rights.AskerOrManager, "DELETE "+conversation,
		"delete_conversation", "Delete a conversation", s.deleteConversation)
	web.Route(r, rights.Asker, "POST "+conversation+"/messages",
		"create_message", "Ask a further question", s.createMessage)
	web.Route(r, rights.ThreadReader, "GET "+conversation+"/messages",
		"list_conversation_messages", "List messages", s.listMessages)
	web.Route(r, rights.AnswerReader, "GET "+message,
		"get_message", "Get a message", s.getMessage)
	web.Route(r, rights.AskerOrManager, "DELETE "+message,
		"delete_conversation_message", "Delete a message", s.deleteMessage)
	web.Route(r, rights.Asker, "POST /agents/{agent}/conversations/{conversation}/responses/{message}/cancel",
		"genie_cancel_response", "Cancel a message", s.cancel)

	web.Route(r, rights.AnswerReader, "GET "+message+"/query-result",
		"get_message_query_result", "Get an answer's rows", s.rows)
	web.Route(r, rights.AnswerReader, "GET "+message+"/query-result/{attachment}",
		"get_message_query_result_by_attachment", "Get a query's rows", s.attachmentRows)
	web.Route(r, rights.AnswerReader, "GET "+message+"/attachments/{attachment}/query-result",
		"get_message_attachment_query_result", "Get a query's rows", s.attachmentRows)
	web.Route(r, rights.Asker, "POST "+message+"/execute-query",
		"execute_message_query", "Read an answer's rows again", s.execute)
	web.Route(r, rights.Asker, "POST "+message+"/attachments/{attachment}/execute-query",
		"execute_message_attachment_query", "Read a query's rows again", s.executeAttachment)

	web.Route(r, rights.Asker, "POST "+message+"/feedback",
		"send_message_feedback", "Rate an answer", s.feedback)
	web.Route(r, rights.Commenter, "POST "+message+"/comments",
		"create_message_comment", "Comment on an answer", s.comment)
	web.Route(r, rights.AnswerReader, "GET "+message+"/comments",
		"list_message_comments", "List an answer's comments", s.messageComments)
	web.Route(r, rights.ThreadReader, "GET "+conversation+"/list-comments",
		"list_conversation_comments", "List a conversation's comments", s.conversationComments)

	web.Route(r, rights.Editor, "POST "+space+"/eval-runs",
		"genie_create_eval_run", "Run the sandbox's benchmark", s.startRun)
	web.Route(r, rights.Editor, "GET "+space+"/eval-runs",
		"genie_list_eval_runs", "List runs", s.listRuns)
	web.Route(r, rights.Editor, "GET "+run,
		"genie_get_eval_run", "Get a run", s.getRun)
	web.Route(r, rights.Editor, "GET "+run+"/results",
		"genie_list_eval_results", "List a run's results", s.listResults)
	web.Route(r, rights.Editor, "GET "+run+"/results/{number}",
		"genie_get_eval_result_details", "Get a result", s.getResult)
}

// Error is the envelope that the SDK reads.
type Error struct {
	Code    string `json:"error_code"`
	Message string `json:"message"`
}

var codes = map[fault.Code]string{
	fault.Invalid:     "INVALID_PARAMETER_VALUE",
	fault.NotLoggedIn: "UNAUTHENTICATED",
	fault.Forbidden:   "PERMISSION_DENIED",
	fault.NotFound:    "NOT_FOUND",
	fault.Conflict:    "RESOURCE_CONFLICT",
	fault.Limit:       "RESOURCE_EXHAUSTED",
	fault.Unavailable: "TEMPORARILY_UNAVAILABLE",
	fault.Query:       "BAD_REQUEST",
	fault.Timeout:     "BAD_REQUEST",
	fault.Unsupported: "BAD_REQUEST",
	fault.Internal:    "INTERNAL_ERROR",
}

// ErrorOf words an error as Genie does.
func ErrorOf(e *web.ErrorEnvelope) Error {
	return Error{codes[e.Failure.Code], e.Failure.Message}
}

func config() huma.Config {
	config := web.Config("assay, as Databricks Genie", prefix)
	config.AllowAdditionalPropertiesByDefault = true // a newer SDK sends more
	config.Transformers = append(config.Transformers, func(_ huma.Context, _ string, value any) (any, error) {
		if envelope, ok := value.(*web.ErrorEnvelope); ok {
			return ErrorOf(envelope), nil
		}
		return value, nil
	})
	return config
}

func describeErrors(api huma.API, operation *huma.Operation) {
	item := api.OpenAPI().Paths[operation.Path]
	registered := map[string]*huma.Operation{
		http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
	}
	registered[operation.Method].Responses["default"].Content["application/json"].Schema =
		api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Error](), true, "")
}

// Paging picks a page. A token is the number of items to skip.
type Paging struct {
	Size  int `query:"page_size" minimum:"0" maximum:"1000000000"`
	Token int `query:"page_token" minimum:"0" maximum:"1000000000"`
}

func (p Paging) paging() web.Paging {
	return web.Paging{Limit: min(cmp.Or(p.Size, 100), 1000), Offset: p.Token}
}

// Next leads to the next page.
type Next struct {
	Token string `json:"next_page_token,omitempty"`
}

func (p Paging) next(total int) Next {
	if next := p.Token + p.paging().Limit; next < total {
		return Next{strconv.Itoa(next)}
	}
	return Next{}
}

func idText(id int64) string { return strconv.FormatInt(id, 10) }

package api

import (
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

const (
	databricksPrefix = "/api/2.0/"
	geniePrefix      = databricksPrefix + "genie"
)

// genieRoutes are those of databricks-sdk's GenieAPI. A space is an agent, and its id the agent's name.
func (s *server) genieRoutes(r router) {
	const (
		space        = "/spaces/{agent}"
		conversation = space + "/conversations/{conversation}"
		message      = conversation + "/messages/{message}"
		run          = space + "/eval-runs/{run}"
	)
	route(r, rights.User, "GET /spaces",
		"list_spaces", "List spaces", s.genieListSpaces)
	route(r, rights.Admin, "POST /spaces",
		"create_space", "Create and publish a space", s.genieCreateSpace)
	route(r, rights.Viewer, "GET "+space,
		"get_space", "Get a space", s.genieGetSpace)
	route(r, rights.Manager, "PATCH "+space,
		"update_space", "Change and publish a space", s.genieUpdateSpace)
	route(r, rights.Manager, "DELETE "+space,
		"trash_space", "Delete a space for good", s.genieTrashSpace)

	route(r, rights.Viewer, "POST "+space+"/start-conversation",
		"start_conversation", "Start a conversation", s.genieStart)
	route(r, rights.Viewer, "GET "+space+"/conversations",
		"list_conversations", "List conversations", s.genieListConversations)
	route(r, rights.AskerOrManager, "DELETE "+conversation,
		"delete_conversation", "Delete a conversation", s.genieDeleteConversation)
	route(r, rights.Asker, "POST "+conversation+"/messages",
		"create_message", "Ask a further question", s.genieCreateMessage)
	route(r, rights.ThreadReader, "GET "+conversation+"/messages",
		"list_conversation_messages", "List messages", s.genieListMessages)
	route(r, rights.AnswerReader, "GET "+message,
		"get_message", "Get a message", s.genieGetMessage)
	route(r, rights.AskerOrManager, "DELETE "+message,
		"delete_conversation_message", "Delete a message", s.genieDeleteMessage)
	route(r, rights.Asker, "POST /agents/{agent}/conversations/{conversation}/responses/{message}/cancel",
		"genie_cancel_response", "Cancel a message", s.genieCancel)

	route(r, rights.AnswerReader, "GET "+message+"/query-result",
		"get_message_query_result", "Get an answer's rows", s.genieRows)
	route(r, rights.AnswerReader, "GET "+message+"/query-result/{attachment}",
		"get_message_query_result_by_attachment", "Get a query's rows", s.genieAttachmentRows)
	route(r, rights.AnswerReader, "GET "+message+"/attachments/{attachment}/query-result",
		"get_message_attachment_query_result", "Get a query's rows", s.genieAttachmentRows)
	route(r, rights.Asker, "POST "+message+"/execute-query",
		"execute_message_query", "Read an answer's rows again", s.genieExecute)
	route(r, rights.Asker, "POST "+message+"/attachments/{attachment}/execute-query",
		"execute_message_attachment_query", "Read a query's rows again", s.genieExecuteAttachment)

	route(r, rights.Asker, "POST "+message+"/feedback",
		"send_message_feedback", "Rate an answer", s.genieFeedback)
	route(r, rights.Commenter, "POST "+message+"/comments",
		"create_message_comment", "Comment on an answer", s.genieComment)
	route(r, rights.AnswerReader, "GET "+message+"/comments",
		"list_message_comments", "List an answer's comments", s.genieMessageComments)
	route(r, rights.ThreadReader, "GET "+conversation+"/list-comments",
		"list_conversation_comments", "List a conversation's comments", s.genieConversationComments)

	route(r, rights.Editor, "POST "+space+"/eval-runs",
		"genie_create_eval_run", "Run the sandbox's benchmark", s.genieStartRun)
	route(r, rights.Editor, "GET "+space+"/eval-runs",
		"genie_list_eval_runs", "List runs", s.genieListRuns)
	route(r, rights.Editor, "GET "+run,
		"genie_get_eval_run", "Get a run", s.genieGetRun)
	route(r, rights.Editor, "GET "+run+"/results",
		"genie_list_eval_results", "List a run's results", s.genieListResults)
	route(r, rights.Editor, "GET "+run+"/results/{number}",
		"genie_get_eval_result_details", "Get a result", s.genieGetResult)
}

// GenieError is the envelope that the SDK reads.
type GenieError struct {
	Code    string `json:"error_code"`
	Message string `json:"message"`
}

var genieCodes = map[fault.Code]string{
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

func (e *ErrorEnvelope) forGenie() GenieError {
	return GenieError{genieCodes[e.Failure.Code], e.Failure.Message}
}

func genieConfig() huma.Config {
	config := config("assay, as Databricks Genie", geniePrefix)
	config.AllowAdditionalPropertiesByDefault = true // a newer SDK sends more
	config.Transformers = append(config.Transformers, func(_ huma.Context, _ string, value any) (any, error) {
		if envelope, ok := value.(*ErrorEnvelope); ok {
			return envelope.forGenie(), nil
		}
		return value, nil
	})
	return config
}

func describeGenieErrors(api huma.API, operation *huma.Operation) {
	item := api.OpenAPI().Paths[operation.Path]
	registered := map[string]*huma.Operation{
		http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
	}
	registered[operation.Method].Responses["default"].Content["application/json"].Schema =
		api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[GenieError](), true, "")
}

// GeniePaging picks a page. A token is the number of items to skip.
type GeniePaging struct {
	Size  int `query:"page_size" minimum:"0" maximum:"1000000000"`
	Token int `query:"page_token" minimum:"0" maximum:"1000000000"`
}

func (p GeniePaging) paging() Paging {
	if p.Size == 0 {
		return Paging{100, p.Token}
	}
	return Paging{min(p.Size, 1000), p.Token}
}

// GenieNext leads to the next page.
type GenieNext struct {
	Token string `json:"next_page_token,omitempty"`
}

func (p GeniePaging) next(total int) GenieNext {
	if next := p.Token + p.paging().Limit; next < total {
		return GenieNext{strconv.Itoa(next)}
	}
	return GenieNext{}
}

func idText(id int64) string { return strconv.FormatInt(id, 10) }

func translated[From, To any](items []From, translate func(From) To) []To {
	all := make([]To, len(items))
	for i, item := range items {
		all[i] = translate(item)
	}
	return all
}

// Package api is assay's own HTTP API. A handler reads the request, makes one call, and writes the reply.
package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/server/internal/assistant"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// HealthPath needs no log-in.
const HealthPath = "/healthz"

const prefix = "/api/v1"

type server struct {
	workspace *engine.Workspace
	service   *service.Service
	assistant assistant.Assistant
	maxUpload int64 // bytes of a data file
}

// Health is the reply of /healthz.
type Health struct {
	Status string `json:"status"`
}

// Register adds the whole API, with who may use each part.
func Register(app *fiber.App, of *service.Service, maxUpload int64) {
	s := &server{of.Workspace, of, assistant.Assistant{Service: of}, maxUpload}
	r := web.Router{API: humafiber.NewV2(app, web.Config("assay", prefix)), Prefix: prefix}
	app.Head(HealthPath, func(*fiber.Ctx) error { return nil }) // some monitors ask so
	health := huma.Operation{Method: "GET", Path: HealthPath, OperationID: "health", Summary: "Say that the server is ready"}
	huma.Register(r.API, health, func(context.Context, *web.Nothing) (*web.Body[Health], error) {
		return web.Reply(Health{"ok"}, nil)
	})

	s.accountRoutes(r)
	s.dataRoutes(r)
	s.agentRoutes(r)
	s.conversationRoutes(r)
	s.feedbackRoutes(r)
	s.questionRoutes(r)
	s.runRoutes(r)
	s.assistantRoutes(r)
	s.deletionRoutes(r)
}

func (s *server) accountRoutes(r web.Router) {
	web.Route(r, rights.User, "GET /me",
		"get-me", "Say who you are, and your rights", s.getMe)
	web.Route(r, rights.User, "POST /session",
		"log-in", "Trade a token for the page's cookie", s.logIn)
	web.Route(r, rights.User, "DELETE /session",
		"log-out", "End the page's cookie", s.logOut)
	web.Route(r, rights.Admin, "GET /users",
		"list-users", "List the users", s.listUsers)
	web.Route(r, rights.Admin, "POST /users",
		"add-user", "Add a user, and get her token", s.addUser, created)
	web.Route(r, rights.Admin, "PUT /users/{user}",
		"put-user", "Make a user an admin, or no longer one", s.putUser)
	web.Route(r, rights.Admin, "DELETE /users/{user}",
		"remove-user", "End a user's tokens and rights", s.removeUser)
	web.Route(r, rights.SelfOrAdmin, "GET /users/{user}/tokens",
		"list-tokens", "List a user's tokens", s.listTokens)
	web.Route(r, rights.SelfOrAdmin, "POST /users/{user}/tokens",
		"add-token", "Make another token", s.addToken, created)
	web.Route(r, rights.SelfOrAdmin, "DELETE /users/{user}/tokens/{token}",
		"revoke-token", "Revoke a token and its cookies", s.revokeToken)
	web.Route(r, rights.User, "GET /settings",
		"get-settings", "Get the workspace's settings", s.getSettings)
	web.Route(r, rights.Admin, "PUT /settings",
		"put-settings", "Set whether new conversations are reviewable", s.putSettings)
	web.Route(r, rights.User, "GET /model",
		"get-model", "Name the model, or say how to get one", s.getModel)
	web.Route(r, rights.User, "GET /dialects",
		"list-dialects", "List the dialects of SQL", s.listDialects)
}

func (s *server) dataRoutes(r web.Router) {
	web.Route(r, rights.User, "GET /tables",
		"list-tables", "List the tables that you may read", s.listTables)
	web.Route(r, rights.Admin, "POST /tables",
		"upload", "Load a data file, replacing tables of the same name", s.upload, takesFile)
	web.Route(r, rights.User, "POST /rows",
		"read-rows", "Read a data file as rows, to send as an expected or actual result", s.readRows, takesFile)
	web.Route(r, rights.Admin, "GET /views",
		"list-views", "List the views with their definitions", s.listViews)
	web.Route(r, rights.Admin, "POST /views",
		"save-views", "Save views or a metric view, replacing those of the same name", s.saveViews)
	web.Route(r, rights.User, "POST /sql",
		"sql", "Run a query", s.sql, whileClientWaits)
	web.Route(r, rights.User, "POST /sql/export",
		"export-sql", "Download all the rows of a query", s.exportSQL, asDownload)
	web.Route(r, rights.User, "POST /compare",
		"compare", "Grade one query against the right one", s.compare, whileClientWaits)
	web.Route(r, rights.User, "POST /lint",
		"lint", "Find faults in some questions and their ground truth", s.lint, whileClientWaits)
	web.Route(r, rights.User, "POST /audit",
		"audit", "Say what fails in a log of questions and SQL, and draft a benchmark", s.audit, takesFile, takesQueryOptions,
		whileClientWaits)
	web.Route(r, rights.User, "POST /audit/events",
		"follow-audit", "Audit a log, and follow its progress", s.followAudit, takesFile, takesQueryOptions,
		asEvents("Progress events with stage, done and total, then a report event"))
	web.Route(r, rights.User, "POST /audit/export",
		"export-draft", "Download an audit's draft", s.exportDraft, asDownload)
	web.Route(r, rights.User, "POST /draft",
		"draft", "Draft a benchmark from the tables that you may read", s.draftFromCatalog, whileClientWaits)
	web.Route(r, rights.User, "POST /draft/export",
		"export-drafted", "Download a benchmark that was drafted from data", s.exportDrafted, asDraftDownload)
}

func (s *server) agentRoutes(r web.Router) {
	web.Route(r, rights.User, "GET /agents",
		"list-agents", "List the agents that you may use", s.listAgents)
	web.Route(r, rights.Editor, "GET /agents/{agent}",
		"get-agent", "Get a version of an agent", s.getAgent)
	web.Route(r, rights.Editor, "PUT /agents/{agent}",
		"put-agent", "Store an agent's context as its next version", s.putAgent)
	web.Route(r, rights.Editor, "POST /agents/{agent}/merge",
		"preview-merge", "Say what an edit would make of the sandbox, and where it collides", s.previewMerge)
	web.Route(r, rights.Editor, "POST /agents/{agent}/additions",
		"preview-additions", "Say which examples some new ones would replace", s.previewAdditions)
	web.Route(r, rights.Editor, "GET /agents/{agent}/check",
		"check-agent", "Check a version's tables and examples against the data", s.checkAgent)
	web.Route(r, rights.Editor, "GET /agents/{agent}/versions",
		"list-versions", "List an agent's versions, with who changed what", s.listVersions)
	web.Route(r, rights.Editor, "POST /agents/{agent}/versions/{version}/restore",
		"restore-version", "Store an earlier version as the next one", s.restoreVersion)
	web.Route(r, rights.Manager, "POST /agents/{agent}/publish",
		"publish-agent", "Put a version into production", s.publishAgent)
	web.Route(r, rights.Editor, "GET /agents/{agent}/diagnostics",
		"diagnose-agent", "Download an agent's sources, instructions and examples", s.diagnoseAgent)
	web.Route(r, rights.Manager, "GET /agents/{agent}/rights",
		"list-rights", "List who has a right on an agent", s.listRights)
	web.Route(r, rights.Manager, "PUT /agents/{agent}/rights/{user}",
		"put-right", "Give a user a right, or take it away", s.putRight)
}

func (s *server) conversationRoutes(r web.Router) {
	web.Route(r, rights.Viewer, "GET /agents/{agent}/sample-questions",
		"sample-questions", "Get questions to start with", s.sampleQuestions)
	web.Route(r, rights.Viewer, "GET /agents/{agent}/conversations",
		"list-conversations", "List your conversations, the newest first", s.listConversations)
	web.Route(r, rights.Viewer, "POST /agents/{agent}/conversations",
		"start-conversation", "Ask a question in a new conversation", s.startConversation, accepted)
	web.Route(r, rights.ThreadReader, "GET /conversations/{conversation}",
		"get-conversation", "Get a conversation and its messages", s.getConversation)
	web.Route(r, rights.Asker, "PUT /conversations/{conversation}",
		"share-conversation", "Make a conversation private or reviewable", s.shareConversation)
	web.Route(r, rights.AskerOrManager, "DELETE /conversations/{conversation}",
		"delete-conversation", "Delete a conversation for good", s.deleteConversation)
	web.Route(r, rights.Asker, "POST /conversations/{conversation}/messages",
		"follow-up", "Ask a further question", s.followUp, accepted)

	web.Route(r, rights.AnswerReader, "GET /messages/{message}",
		"get-message", "Get an answer with its SQL, rows, steps and comments", s.getMessage)
	web.Route(r, rights.AnswerReader, "GET /messages/{message}/events",
		"follow-message", "Follow the work on an answer", s.followMessage,
		asEvents("A step event for each step, then a message event with the whole message"))
	web.Route(r, rights.Asker, "POST /messages/{message}/cancel",
		"cancel-message", "Stop the work on an answer", s.cancelMessage)
	web.Route(r, rights.AnswerReader, "GET /messages/{message}/csv",
		"copy-message", "Get the rows that an answer shows, as CSV", s.copyMessage, asDownload)
	web.Route(r, rights.AnswerReader, "GET /messages/{message}/export",
		"export-message", "Run an answer's query and download all its rows", s.exportMessage, asDownload)
	web.Route(r, rights.Asker, "POST /messages/{message}/refresh",
		"refresh-message", "Read an answer's rows again", s.refreshMessage, whileClientWaits)
	web.Route(r, rights.Asker, "POST /messages/{message}/regenerate",
		"regenerate-message", "Ask the same question again", s.regenerate, accepted)
	web.Route(r, rights.AnswerEditor, "POST /messages/{message}/sql",
		"run-edited-sql", "Run an edit of an answer's query", s.runEditedSQL)
	web.Route(r, rights.AnswerEditor, "POST /messages/{message}/instruction",
		"add-as-instruction", "Add an answer to the sandbox as an example query", s.addAsInstruction, created)
	web.Route(r, rights.AnswerEditor, "POST /messages/{message}/benchmark",
		"add-as-benchmark", "Add an answer to the benchmark", s.addAsBenchmark, created)
	web.Route(r, rights.AnswerEditor, "GET /messages/{message}/diagnostics",
		"diagnose-message", "Download an answer's steps, with the agent that gave it", s.diagnoseMessage)
}

func (s *server) feedbackRoutes(r web.Router) {
	web.Route(r, rights.Asker, "PUT /messages/{message}/feedback",
		"put-feedback", "Say whether an answer is correct", s.putFeedback)
	web.Route(r, rights.Asker, "POST /messages/{message}/review",
		"request-review", "Show an answer to the managers, for review", s.requestReview)
	web.Route(r, rights.Reviewer, "PUT /messages/{message}/review",
		"settle-review", "Confirm or correct an answer", s.settleReview)
	web.Route(r, rights.AnswerReader, "GET /messages/{message}/correction",
		"run-correction", "Get the rows of a manager's corrected query", s.runCorrection, whileClientWaits)
	web.Route(r, rights.Commenter, "POST /messages/{message}/comments",
		"add-comment", "Comment on an answer", s.addComment, created)
	web.Route(r, rights.Commenter, "POST /messages/{message}/seen",
		"mark-seen", "Mark an answer's comments as read", s.markSeen)
	web.Route(r, rights.User, "GET /reviews",
		"list-my-reviews", "List your review requests and unread comments", s.listMyReviews)

	web.Route(r, rights.Manager, "GET /agents/{agent}/messages",
		"monitor", "List everyone's messages, the newest first", s.monitor)
	web.Route(r, rights.Manager, "GET /agents/{agent}/messages/export",
		"export-monitor", "Download everyone's messages", s.exportMonitor, asDownload)
	web.Route(r, rights.Manager, "GET /agents/{agent}/summary",
		"weekly-summary", "Count messages, active users and ratings by week", s.weeklySummary)
}

func (s *server) questionRoutes(r web.Router) {
	web.Route(r, rights.Editor, "GET /agents/{agent}/questions",
		"list-questions", "List the benchmark's questions", s.listQuestions)
	web.Route(r, rights.Editor, "POST /agents/{agent}/questions",
		"add-question", "Add a question and its phrasings", s.addQuestion, created)
	web.Route(r, rights.Editor, "GET /agents/{agent}/questions/{question}",
		"get-question", "Get a question and its phrasings, with the version to base an edit on", s.getQuestion)
	web.Route(r, rights.Editor, "PUT /agents/{agent}/questions/{question}",
		"put-question", "Edit a question", s.putQuestion)
	web.Route(r, rights.Editor, "DELETE /agents/{agent}/questions/{question}",
		"delete-question", "Delete a question", s.deleteQuestion)
	web.Route(r, rights.Editor, "POST /agents/{agent}/benchmark/import",
		"import-questions", "Add a file's questions", s.importQuestions, takesFile)
	web.Route(r, rights.Editor, "POST /agents/{agent}/draft",
		"draft-for-agent", "Draft a benchmark from an agent's tables and terms", s.draftFromAgent, whileClientWaits)
	web.Route(r, rights.Editor, "POST /agents/{agent}/benchmark/draft",
		"add-draft", "Add the new questions of a draft, unconfirmed", s.addDraft)
	web.Route(r, rights.Editor, "POST /agents/{agent}/questions/{question}/confirm",
		"confirm-question", "Accept a question's ground truth", s.confirmQuestion)
	web.Route(r, rights.Editor, "GET /agents/{agent}/benchmark/export",
		"export-questions", "Download the questions", s.exportQuestions, asDownload)
	web.Route(r, rights.Editor, "POST /agents/{agent}/benchmark/generate",
		"generate-sql", "Have the agent draft a question's SQL", s.generateSQL)
	web.Route(r, rights.Editor, "POST /agents/{agent}/benchmark/preview",
		"preview-sql", "Run a SQL answer as a run would", s.previewSQL, whileClientWaits)
	web.Route(r, rights.Editor, "POST /agents/{agent}/benchmark/lint",
		"lint-benchmark", "Find faults in the benchmark", s.lintAgent, takesOptions("as_of", "ignore_case"), whileClientWaits)
}

func (s *server) runRoutes(r web.Router) {
	web.Route(r, rights.User, "GET /runs",
		"list-runs", "List runs, the newest first", s.listRuns)
	web.Route(r, rights.User, "GET /history",
		"get-history", "Follow an agent, or the runs of a name, over time", s.getHistory)
	web.Route(r, rights.User, "POST /runs",
		"start-run", "Start a run in the background; to ask an agent takes the right to edit it", s.startRun, accepted)
	web.Route(r, rights.User, "POST /runs/import",
		"grade-file", "Start a run of a benchmark file with recorded answers", s.gradeFile, takesFile, takesOptions(), accepted)
	web.Route(r, rights.Editor, "GET /runs/{run}",
		"get-run", "Get a run and its results", s.getRun)
	web.Route(r, rights.Editor, "POST /runs/{run}/pause",
		"pause-run", "Pause a run", s.pauseRun)
	web.Route(r, rights.Editor, "POST /runs/{run}/resume",
		"resume-run", "Resume a run in the background", s.resumeRun, accepted)
	web.Route(r, rights.Editor, "POST /runs/{run}/cancel",
		"cancel-run", "Stop a run for good", s.cancelRun)
	web.Route(r, rights.Editor, "POST /runs/{run}/rerun",
		"rerun", "Run all or some of a run's questions again, as a new run", s.rerun, accepted)
	web.Route(r, rights.Editor, "POST /runs/{run}/regrade",
		"regrade", "Grade a run's answers again, as a new run", s.regrade, accepted)
	web.Route(r, rights.Editor, "GET /runs/{run}/export",
		"export-run", "Download a run", s.exportRun, asRunDownload)
	web.Route(r, rights.Editor, "GET /runs/{run}/diff",
		"diff-runs", "Say what a run fixed and broke of an earlier one", s.diffRuns)
	web.Route(r, rights.Editor, "GET /runs/{run}/results",
		"list-results", "List a run's results, filtered", s.listResults)
	web.Route(r, rights.Editor, "GET /runs/{run}/results/{number}",
		"get-result", "Get a result, with the answer's rows and steps", s.getResult)
	web.Route(r, rights.Editor, "POST /runs/{run}/results/{number}/reviews",
		"relabel", "Give a result your own verdict", s.relabel)
	web.Route(r, rights.Editor, "POST /runs/{run}/results/{number}/ground-truth",
		"update-ground-truth", "Keep a result's answer as its question's ground truth", s.updateGroundTruth)
	web.Route(r, rights.Editor, "GET /runs/{run}/sample",
		"sample-results", "Draw judged answers at random, to review for calibration", s.getSample)
	web.Route(r, rights.Admin, "POST /calibrations",
		"calibrate", "Choose the thresholds of the judge of words from labels and reviews", s.calibrate)
}

func (s *server) assistantRoutes(r web.Router) {
	web.Route(r, rights.AnswerEditor, "POST /messages/{message}/advice",
		"advise-on-answer", "Diagnose a wrong answer, and propose changes", s.adviseOnAnswer)
	web.Route(r, rights.ThreadEditor, "POST /conversations/{conversation}/advice",
		"advise-on-conversation", "Propose a conversation's definitions and queries", s.adviseOnConversation)
	web.Route(r, rights.Manager, "POST /agents/{agent}/advice",
		"advise-on-week", "Report the topics, problems and gaps of the last 7 days", s.adviseOnWeek)
	web.Route(r, rights.Editor, "POST /runs/{run}/advice",
		"advise-on-run", "Propose what to teach an agent, from a run's causes", s.adviseOnRun)
	web.Route(r, rights.Editor, "GET /agents/{agent}/proposals",
		"list-proposals", "List your proposals, the newest first", s.listProposals)
	web.Route(r, rights.Editor, "PUT /agents/{agent}/proposals/{proposal}",
		"put-proposal", "Reword a proposal", s.putProposal)
	web.Route(r, rights.Editor, "POST /agents/{agent}/proposals/{proposal}/try",
		"try-proposal", "Run the benchmark with and without a proposal", s.tryProposal, accepted)
	web.Route(r, rights.Editor, "GET /agents/{agent}/proposals/{proposal}/trial",
		"get-trial", "Say what a proposal changed, on the questions that it was made from and on the others", s.getTrial)
	web.Route(r, rights.Editor, "POST /agents/{agent}/proposals/{proposal}/accept",
		"accept-proposal", "Add a proposal to the sandbox", s.acceptProposal)
	web.Route(r, rights.Editor, "POST /agents/{agent}/proposals/{proposal}/dismiss",
		"dismiss-proposal", "Set a proposal aside", s.dismissProposal)
}

func (s *server) deletionRoutes(r web.Router) {
	web.Route(r, rights.AuthorOrManager, "GET /runs/{run}/dependents",
		"list-run-dependents", "Say what depends on a run", dependents[web.RunPath](s))
	web.Route(r, rights.AuthorOrManager, "DELETE /runs/{run}",
		"delete-run", "Delete a run for good", deletion[web.RunPath](s))
	web.Route(r, rights.Manager, "GET /agents/{agent}/dependents",
		"list-agent-dependents", "Say what depends on an agent", dependents[web.AgentPath](s))
	web.Route(r, rights.Manager, "DELETE /agents/{agent}",
		"delete-agent", "Delete an agent for good", deletion[web.AgentPath](s))
	web.Route(r, rights.Admin, "GET /tables/{table}/dependents",
		"list-table-dependents", "Say what depends on a table", dependents[TablePath](s))
	web.Route(r, rights.Admin, "DELETE /tables/{table}",
		"delete-table", "Delete a table for good", deletion[TablePath](s))
	web.Route(r, rights.Admin, "GET /catalogs/{catalog}/dependents",
		"list-catalog-dependents", "Say what depends on a catalog", dependents[CatalogPath](s))
	web.Route(r, rights.Admin, "DELETE /catalogs/{catalog}",
		"delete-catalog", "Delete a catalog for good", deletion[CatalogPath](s))
}

func accepted(operation *huma.Operation) { operation.DefaultStatus = http.StatusAccepted }
func created(operation *huma.Operation)  { operation.DefaultStatus = http.StatusCreated }

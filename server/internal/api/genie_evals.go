package api

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
)

// GenieRunPath names a run of a space.
type GenieRunPath struct {
	AgentPath
	RunPath
}

// GenieRun is a run.
type GenieRun struct {
	ID          string `json:"eval_run_id"`
	Status      string `json:"eval_run_status"`
	Questions   int    `json:"num_questions"`
	Done        int    `json:"num_done"`
	Correct     int    `json:"num_correct"`
	NeedsReview int    `json:"num_needs_review"`
	User        int64  `json:"run_by_user"`
	Created     int64  `json:"created_timestamp"`
	Updated     int64  `json:"last_updated_timestamp"`
}

// Genie cannot pause, and its clients would wait for ever on RUNNING.
var genieRunStatuses = map[string]string{
	benchmarks.Running: "RUNNING", benchmarks.Paused: "EVALUATION_FAILED", benchmarks.Failed: "EVALUATION_FAILED",
	benchmarks.Cancelled: "EVALUATION_CANCELLED", benchmarks.NeedsReview: "DONE", benchmarks.Completed: "DONE",
}

func genieRun(h benchmarks.Header) GenieRun {
	s := h.Summary
	created := h.CreatedAt.UnixMilli()
	return GenieRun{
		ID: idText(h.ID), Status: genieRunStatuses[h.Status], User: h.User,
		Questions: s.Total, Done: s.Total - s.Pending, Correct: s.Good, NeedsReview: s.NeedsReview,
		Created: created, Updated: created + int64(1000*h.Seconds),
	}
}

func (s *server) genieGetRun(ctx context.Context, in *GenieRunPath) (*body[GenieRun], error) {
	header, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	return reply(genieRun(header), err)
}

func (s *server) genieStartRun(ctx context.Context, in *struct {
	AgentPath
	Body *struct {
		IDs []string `json:"benchmark_question_ids,omitempty"`
	}
}) (*body[GenieRun], error) {
	run := service.NewRun{Settings: benchmarks.Settings{Agent: in.Agent}}
	if in.Body != nil && len(in.Body.IDs) > 0 {
		ids, err := s.ownQuestionIDs(ctx, in.Agent, in.Body.IDs)
		if err != nil {
			return nil, err
		}
		run.QuestionIDs = ids
	}
	job, err := s.service.Start(ctx, run)
	if err != nil {
		return nil, err
	}
	s.finishInBackground(ctx, job)
	return s.genieGetRun(ctx, &GenieRunPath{RunPath: RunPath{job.ID}})
}

// GenieRuns is a page of runs.
type GenieRuns struct {
	Runs []GenieRun `json:"eval_runs"`
	GenieNext
}

func (s *server) genieListRuns(ctx context.Context, in *struct {
	AgentPath
	GeniePaging
}) (*body[GenieRuns], error) {
	runs, total, err := benchmarks.Find(ctx, s.workspace, benchmarks.Filter{Agent: in.Agent}, benchmarks.Page(in.paging()))
	return reply(GenieRuns{translated(runs, genieRun), in.next(total)}, err)
}

// GenieResultID says which result something is.
type GenieResultID struct {
	ID         string `json:"result_id"`
	Space      string `json:"space_id"`
	QuestionID string `json:"benchmark_question_id"`
}

// GenieResult is a result in a list.
type GenieResult struct {
	GenieResultID
	Question string `json:"question"`
	Expected string `json:"benchmark_answer,omitempty"`
	Status   string `json:"status"`
	User     int64  `json:"created_by_user"`
}

// GenieResults is a page of them.
type GenieResults struct {
	Results []GenieResult `json:"eval_results"`
	GenieNext
}

func (s *server) genieListResults(ctx context.Context, in *struct {
	GenieRunPath
	GeniePaging
}) (*body[GenieResults], error) {
	run, err := benchmarks.Get(ctx, s.workspace, in.Run, benchmarks.Page(in.paging()))
	if err != nil {
		return nil, err
	}
	results := translated(run.Results, func(r benchmarks.Result) GenieResult {
		id := GenieResultID{strconv.Itoa(r.Number), run.Agent, agent.SpaceQuestionID(r.ID)}
		return GenieResult{id, r.Question.Question, cmp.Or(r.ExpectedSQL, r.ExpectedAnswer), "DONE", run.User}
	})
	return reply(GenieResults{results, in.next(run.Summary.Total - run.Summary.Pending)}, nil)
}

// GenieResultDetails is a result with both answers.
type GenieResultDetails struct {
	GenieResultID
	Status     string          `json:"eval_run_status" doc:"Of this result, not of its run"`
	Assessment string          `json:"assessment" enum:"GOOD,BAD,NEEDS_REVIEW"`
	Reasons    []string        `json:"assessment_reasons,omitempty"`
	Manual     bool            `json:"manual_assessment"`
	Actual     []GenieResponse `json:"actual_response,omitempty"`
	Expected   []GenieResponse `json:"expected_response,omitempty"`
}

// GenieResponse is a query with its first rows, or words.
type GenieResponse struct {
	Response string          `json:"response"`
	Type     string          `json:"response_type" enum:"SQL,TEXT"`
	Rows     *GenieStatement `json:"sql_execution_result,omitempty"`
}

// genieReasons has the reasons for which Genie has a name.
var genieReasons = map[string][]string{
	"empty_result":     {"EMPTY_RESULT"},
	"both_empty":       {"EMPTY_GOOD_SQL", "EMPTY_RESULT"},
	"different_cell":   {"SINGLE_CELL_DIFFERENCE"},
	"extra_columns":    {"RESULT_EXTRA_COLUMNS"},
	"missing_columns":  {"RESULT_MISSING_COLUMNS"},
	"extra_rows":       {"RESULT_EXTRA_ROWS"},
	"missing_rows":     {"RESULT_MISSING_ROWS"},
	"different_values": {"RESULT_MISSING_ROWS", "RESULT_EXTRA_ROWS"},
	"swapped_columns":  {"RESULT_MISSING_ROWS", "RESULT_EXTRA_ROWS"},
	"judge_rejects":    {"LLM_JUDGE_OTHER"},
}

func genieResponses(sql, words string, rows *result.Document) (responses []GenieResponse) {
	if sql != "" {
		responses = append(responses, GenieResponse{Response: sql, Type: "SQL"})
		if rows != nil {
			responses[0].Rows = genieStatement(rows)
		}
	}
	if words != "" {
		responses = append(responses, GenieResponse{Response: words, Type: "TEXT"})
	}
	return responses
}

func (s *server) genieGetResult(ctx context.Context, in *struct {
	AgentPath
	ResultPath
}) (*body[GenieResultDetails], error) {
	run, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	if err != nil {
		return nil, err
	}
	r, err := benchmarks.GetResult(ctx, s.workspace, in.Run, in.Number)
	if err != nil {
		return nil, err
	}
	diff := cmp.Or(r.Diff, &judge.Diff{})
	reasons := genieReasons[r.Reason]
	if r.Verdict == judge.Good { // a reviewer has overruled them
		reasons = nil
	}
	return reply(GenieResultDetails{
		GenieResultID: GenieResultID{strconv.Itoa(r.Number), run.Agent, agent.SpaceQuestionID(r.ID)},
		Status:        "DONE",
		Assessment:    strings.ToUpper(string(r.Verdict)),
		Reasons:       reasons,
		Manual:        r.Graded != "",
		Actual:        genieResponses(r.ActualSQL, r.ActualAnswer, diff.Actual),
		Expected:      genieResponses(r.ExpectedSQL, r.ExpectedAnswer, diff.Expected),
	}, nil)
}

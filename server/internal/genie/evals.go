package genie

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// RunPath names a run of a space.
type RunPath struct {
	web.AgentPath
	web.RunPath
}

// Run is a run.
type Run struct {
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
var runStatuses = map[string]string{
	benchmarks.Running: "RUNNING", benchmarks.Paused: "EVALUATION_FAILED", benchmarks.Failed: "EVALUATION_FAILED",
	benchmarks.Cancelled: "EVALUATION_CANCELLED", benchmarks.NeedsReview: "DONE", benchmarks.Completed: "DONE",
}

func runOf(h benchmarks.Header) Run {
	s := h.Summary
	created := h.CreatedAt.UnixMilli()
	return Run{
		ID: idText(h.ID), Status: runStatuses[h.Status], User: h.User,
		Questions: s.Total, Done: s.Total - s.Pending, Correct: s.Good, NeedsReview: s.NeedsReview,
		Created: created, Updated: created + int64(1000*h.Seconds),
	}
}

func (s *server) getRun(ctx context.Context, in *RunPath) (*web.Body[Run], error) {
	header, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	return web.Reply(runOf(header), err)
}

func (s *server) startRun(ctx context.Context, in *struct {
	web.AgentPath
	Body *struct {
		IDs []string `json:"benchmark_question_ids,omitempty"`
	}
}) (*web.Body[Run], error) {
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
	s.service.FinishInBackground(ctx, job)
	return s.getRun(ctx, &RunPath{RunPath: web.RunPath{Run: job.ID}})
}

// Runs is a page of runs.
type Runs struct {
	Runs []Run `json:"eval_runs"`
	Next
}

func (s *server) listRuns(ctx context.Context, in *struct {
	web.AgentPath
	Paging
}) (*web.Body[Runs], error) {
	runs, total, err := benchmarks.Find(ctx, s.workspace, benchmarks.Filter{Agent: in.Agent}, in.paging().Page())
	return web.Reply(Runs{lists.Map(runs, runOf), in.next(total)}, err)
}

// ResultID says which result something is.
type ResultID struct {
	ID         string `json:"result_id"`
	Space      string `json:"space_id"`
	QuestionID string `json:"benchmark_question_id"`
}

// Result is a result in a list.
type Result struct {
	ResultID
	Question string `json:"question"`
	Expected string `json:"benchmark_answer,omitempty"`
	Status   string `json:"status"`
	User     int64  `json:"created_by_user"`
}

// Results is a page of them.
type Results struct {
	Results []Result `json:"eval_results"`
	Next
}

func (s *server) listResults(ctx context.Context, in *struct {
	RunPath
	Paging
}) (*web.Body[Results], error) {
	run, err := benchmarks.Get(ctx, s.workspace, in.Run, in.paging().Page())
	if err != nil {
		return nil, err
	}
	results := lists.Map(run.Results, func(r benchmarks.Result) Result {
		id := ResultID{strconv.Itoa(r.Number), run.Agent, agent.SpaceQuestionID(r.ID)}
		return Result{id, r.Question.Question, cmp.Or(r.ExpectedSQL, r.ExpectedAnswer), "DONE", run.User}
	})
	return web.Reply(Results{results, in.next(run.Summary.Total - run.Summary.Pending)}, nil)
}

// ResultDetails is a result with both answers.
type ResultDetails struct {
	ResultID
	Status     string     `json:"eval_run_status" doc:"Of this result, not of its run"`
	Assessment string     `json:"assessment" enum:"GOOD,BAD,NEEDS_REVIEW"`
	Reasons    []string   `json:"assessment_reasons,omitempty"`
	Manual     bool       `json:"manual_assessment"`
	Actual     []Response `json:"actual_response,omitempty"`
	Expected   []Response `json:"expected_response,omitempty"`
}

// Response is a query with its first rows, or words.
type Response struct {
	Response string     `json:"response"`
	Type     string     `json:"response_type" enum:"SQL,TEXT"`
	Rows     *Statement `json:"sql_execution_result,omitempty"`
}

// reasons has the reasons for which Genie has a name.
var reasons = map[reason.Code][]string{
	reason.EmptyResult:     {"EMPTY_RESULT"},
	reason.BothEmpty:       {"EMPTY_GOOD_SQL", "EMPTY_RESULT"},
	reason.DifferentCell:   {"SINGLE_CELL_DIFFERENCE"},
	reason.ExtraColumns:    {"RESULT_EXTRA_COLUMNS"},
	reason.MissingColumns:  {"RESULT_MISSING_COLUMNS"},
	reason.ExtraRows:       {"RESULT_EXTRA_ROWS"},
	reason.MissingRows:     {"RESULT_MISSING_ROWS"},
	reason.DifferentValues: {"RESULT_MISSING_ROWS", "RESULT_EXTRA_ROWS"},
	reason.SwappedColumns:  {"RESULT_MISSING_ROWS", "RESULT_EXTRA_ROWS"},
	reason.JudgeRejects:    {"LLM_JUDGE_OTHER"},
}

func responsesOf(sql, words string, rows *result.Document) (responses []Response) {
	if sql != "" {
		responses = append(responses, Response{Response: sql, Type: "SQL"})
		if rows != nil {
			responses[0].Rows = statementOf(rows)
		}
	}
	if words != "" {
		responses = append(responses, Response{Response: words, Type: "TEXT"})
	}
	return responses
}

func (s *server) getResult(ctx context.Context, in *struct {
	web.AgentPath
	web.ResultPath
}) (*web.Body[ResultDetails], error) {
	run, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	if err != nil {
		return nil, err
	}
	r, err := benchmarks.GetResult(ctx, s.workspace, in.Run, in.Number)
	if err != nil {
		return nil, err
	}
	diff := cmp.Or(r.Diff, &judge.Diff{})
	named := reasons[r.Reason]
	if r.Verdict == judge.Good { // a reviewer has overruled them
		named = nil
	}
	return web.Reply(ResultDetails{
		ResultID:   ResultID{strconv.Itoa(r.Number), run.Agent, agent.SpaceQuestionID(r.ID)},
		Status:     "DONE",
		Assessment: strings.ToUpper(string(r.Verdict)),
		Reasons:    named,
		Manual:     r.Graded != "",
		Actual:     responsesOf(r.ActualSQL, r.ActualAnswer, diff.Actual),
		Expected:   responsesOf(r.ExpectedSQL, r.ExpectedAnswer, diff.Expected),
	}, nil)
}

package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/rights"
)

// ResultPath names a result of a run.
type ResultPath struct {
	RunPath
	Number int `path:"number" minimum:"1"`
}

// ResultDetail is a result with the agent's answer in full.
type ResultDetail struct {
	benchmarks.Result
	Answer *agent.Message `json:"answer,omitempty" doc:"Absent if the answer was recorded in a file"`
	Query  string         `json:"actual_query,omitempty" doc:"The query in actual_sql, without any Markdown fence"`
}

func (s *server) listResults(ctx context.Context, in *struct {
	RunPath
	Paging
	Verdict string `query:"verdict" enum:"good,bad,needs_review"`
	Reason  string `query:"reason"`
	Tag     string `query:"tag"`
	Warning string `query:"warning" doc:"A warning's code, such as lucky_pass"`
	Text    string `query:"text" doc:"A part of the question"`
}) (*body[*benchmarks.ResultList], error) {
	filter := benchmarks.ResultFilter{Verdict: in.Verdict, Reason: in.Reason, Tag: in.Tag, Warning: in.Warning, Text: in.Text}
	return reply(benchmarks.FindResults(ctx, s.workspace, in.Run, filter, benchmarks.Page(in.Paging)))
}

func (s *server) getResult(ctx context.Context, in *ResultPath) (*body[ResultDetail], error) {
	result, err := benchmarks.GetResult(ctx, s.workspace, in.Run, in.Number)
	if err != nil {
		return nil, err
	}
	detail := ResultDetail{Result: *result, Query: engine.QueryIn(result.ActualSQL)}
	if result.Message != 0 {
		detail.Answer, err = agent.GetMessage(ctx, s.workspace, result.Message)
	}
	if detail.Answer != nil {
		rights.Of(ctx).ScreenSteps(ctx, detail.Answer)
	}
	return reply(detail, err)
}

func (s *server) relabel(ctx context.Context, in *struct {
	ResultPath
	Body struct {
		Verdict judge.Verdict `json:"verdict" enum:"good,bad,as_graded" doc:"as_graded puts the grader's back"`
		Remark
	}
}) (*body[ResultDetail], error) {
	if err := s.service.Relabel(ctx, in.Run, in.Number, in.Body.Verdict, in.Body.Comment); err != nil {
		return nil, err
	}
	return s.getResult(ctx, &in.ResultPath)
}

func (s *server) updateGroundTruth(ctx context.Context, in *struct {
	ResultPath
	Body struct {
		questions.Truth
		Agent string `json:"agent,omitempty" doc:"Whose benchmark keeps it; by default the run's agent"`
	}
}) (*body[*questions.Saved], error) {
	run, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	if err != nil {
		return nil, err
	}
	if in.Body.Agent != "" {
		if err := rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Agent: in.Body.Agent}); err != nil {
			return nil, err
		}
		run.Agent = in.Body.Agent
	}
	result, err := benchmarks.GetResult(ctx, s.workspace, in.Run, in.Number)
	if err != nil {
		return nil, err
	}
	if result.Message != 0 {
		answer, err := agent.GetMessage(ctx, s.workspace, result.Message)
		if err != nil {
			return nil, err
		}
		result.ActualResult = answer.Table.AsRows()
	}
	return reply(questions.SetTruth(rights.Of(ctx).ForEditors(ctx, run.Agent), s.workspace, run, result, in.Body.Truth))
}

package api

import (
	"cmp"
	"context"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// RunRequest is a benchmark with its answers or an agent to ask, and how to grade them.
type RunRequest struct {
	benchmarks.Settings
	RunFiles
	Name        string              `json:"name,omitempty" maxLength:"200"`
	Questions   []datasets.Question `json:"questions,omitempty" minItems:"1" doc:"They default to the agent's own benchmark"`
	QuestionIDs []string            `json:"question_ids,omitempty" minItems:"1" doc:"Run only these"`
}

type runReply = web.Body[*benchmarks.Run]

func (s *server) listRuns(ctx context.Context, in *struct {
	web.Paging
	Agent string `query:"agent"`
	Name  string `query:"name"`
}) (*web.Body[service.RunList], error) {
	return web.Reply(s.service.Runs(ctx, in.Agent, in.Name, in.Page()))
}

func (s *server) getHistory(ctx context.Context, in *service.HistoryRequest) (*web.Body[*benchmarks.History], error) {
	return web.Reply(s.service.History(ctx, *in))
}

func (s *server) getRun(ctx context.Context, in *struct {
	web.RunPath
	Limit  int `query:"limit" minimum:"1" maximum:"1000000000" doc:"At most, and by default, the server's --max-rows"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
}) (*runReply, error) {
	most := s.workspace.Options().MaxRows
	page := benchmarks.Page{Limit: min(cmp.Or(in.Limit, most), most), Offset: in.Offset}
	return web.Reply(benchmarks.Get(ctx, s.workspace, in.Run, page))
}

// run replies with a run, unless what was done to it failed.
func (s *server) run(ctx context.Context, id int64, err error) (*runReply, error) {
	if err != nil {
		return nil, err
	}
	return web.Reply(benchmarks.Get(ctx, s.workspace, id, benchmarks.Page{Limit: s.workspace.Options().MaxRows}))
}

// started has a job graded in the background, and replies with its run.
func (s *server) started(ctx context.Context, job service.Job, err error) (*runReply, error) {
	if err != nil {
		return nil, err
	}
	s.service.FinishInBackground(ctx, job)
	return s.run(ctx, job.ID, nil)
}

func (s *server) startRun(ctx context.Context, in *web.Body[RunRequest]) (*runReply, error) {
	benchmark, err := s.benchmarkOf(in.Body)
	if err != nil {
		return nil, err
	}
	run := service.NewRun{Settings: in.Body.Settings, Benchmark: benchmark, Name: in.Body.Name, QuestionIDs: in.Body.QuestionIDs}
	job, err := s.service.Start(ctx, run)
	return s.started(ctx, job, err)
}

func (s *server) gradeFile(ctx context.Context, in *struct {
	SentFile
	OptionParams
	Mode string `query:"mode" enum:"chat,agent"`
}) (*runReply, error) {
	benchmark, err := s.receiveBenchmark(&in.SentFile, in.options.Dialect)
	if err != nil {
		return nil, err
	}
	settings := benchmarks.Settings{Patch: benchmarks.Patch{Options: in.options, Mode: in.Mode}}
	job, err := s.service.Start(ctx, service.NewRun{Settings: settings, Benchmark: benchmark})
	return s.started(ctx, job, err)
}

// RerunRequest is what to ask again, and how else to grade it.
type RerunRequest struct {
	benchmarks.Retake
	benchmarks.Patch
}

func (s *server) rerun(ctx context.Context, in *struct {
	web.RunPath
	Body RerunRequest
}) (*runReply, error) {
	job, err := s.service.Rerun(ctx, in.Run, in.Body.Retake, in.Body.Patch)
	return s.started(ctx, job, err)
}

// RegradeRequest is which answers to grade again, and how else.
type RegradeRequest struct {
	QuestionIDs []string `json:"question_ids,omitempty" minItems:"1" doc:"Only these"`
	benchmarks.Patch
}

func (s *server) regrade(ctx context.Context, in *struct {
	web.RunPath
	Body RegradeRequest
}) (*runReply, error) {
	job, err := s.service.Regrade(ctx, in.Run, in.Body.Patch, in.Body.QuestionIDs)
	return s.started(ctx, job, err)
}

func (s *server) resumeRun(ctx context.Context, in *web.RunPath) (*runReply, error) {
	job, err := s.service.Resume(ctx, in.Run)
	return s.started(ctx, job, err)
}

func (s *server) pauseRun(ctx context.Context, in *web.RunPath) (*runReply, error) {
	return s.run(ctx, in.Run, s.service.Pause(ctx, in.Run))
}

func (s *server) cancelRun(ctx context.Context, in *web.RunPath) (*runReply, error) {
	return s.run(ctx, in.Run, s.service.Cancel(ctx, in.Run))
}

func (s *server) exportRun(ctx context.Context, in *struct {
	web.RunPath
	Format   string `query:"format" enum:"csv,xlsx,html,md,json" default:"csv"`
	Raw      bool   `query:"raw" doc:"CSV for programs: no byte order mark and no formula guard"`
	Baseline int64  `query:"baseline" minimum:"1" doc:"For html and md: an earlier run to say what changed since"`
}) (*huma.StreamResponse, error) {
	var diff *benchmarks.RunDiff
	if in.Baseline != 0 {
		var err error
		if diff, err = s.service.Diff(ctx, in.Baseline, in.Run); err != nil {
			return nil, err
		}
	}
	return s.download(fmt.Sprint("run-", in.Run), FileFormat{in.Format, in.Raw}, func(to export.Target) (*export.Report, error) {
		return s.service.Export(ctx, in.Run, diff, to)
	})
}

func (s *server) diffRuns(ctx context.Context, in *struct {
	web.RunPath
	Baseline int64 `query:"baseline" required:"true" minimum:"1" doc:"The earlier run"`
}) (*web.Body[*benchmarks.RunDiff], error) {
	return web.Reply(s.service.Diff(ctx, in.Baseline, in.Run))
}

// LintRequest is a benchmark to check.
type LintRequest struct {
	Questions []datasets.Question `json:"questions" minItems:"1"`
	Catalog   string              `json:"catalog,omitempty"`
	Dialect   string              `json:"dialect,omitempty"`
	engine.QuerySettings
}

func (s *server) lint(ctx context.Context, in *web.Body[LintRequest]) (*web.Body[*benchmarks.LintReport], error) {
	benchmark, err := datasets.NewBenchmark("unnamed", in.Body.Questions)
	if err != nil {
		return nil, fault.OfInput(err)
	}
	options := judge.Options{Catalog: in.Body.Catalog, Dialect: in.Body.Dialect, QuerySettings: in.Body.QuerySettings}
	return web.Reply(s.service.Lint(ctx, benchmark, benchmarks.Settings{Patch: benchmarks.Patch{Options: options}}))
}

func (s *server) lintAgent(ctx context.Context, in *struct {
	web.AgentPath
	Staging
	OptionParams
}) (*web.Body[*benchmarks.LintReport], error) {
	settings := benchmarks.Settings{Agent: in.Agent, Stage: in.Stage, Patch: benchmarks.Patch{Options: in.options}}
	return web.Reply(s.service.Lint(ctx, nil, settings))
}

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/users"
)

// RunList is a page of the stored runs.
type RunList struct {
	Runs  []benchmarks.Header `json:"runs"`
	Total int                 `json:"total"`
}

// RunRequest is a benchmark with its answers or an agent to ask, and how to grade them.
type RunRequest struct {
	benchmarks.Settings
	Name        string              `json:"name,omitempty" maxLength:"200"`
	Questions   []datasets.Question `json:"questions,omitempty" minItems:"1" doc:"With an agent, they default to its own benchmark"`
	QuestionIDs []string            `json:"question_ids,omitempty" minItems:"1" doc:"Run only these"`
}

// RunPath names a run.
type RunPath struct {
	Run int64 `path:"run" minimum:"1"`
}

type runReply = body[*benchmarks.Run]

func (s *server) listRuns(ctx context.Context, in *struct {
	Paging
	Agent string `query:"agent"`
	Name  string `query:"name"`
}) (*body[RunList], error) {
	caller := rights.Of(ctx)
	filter := benchmarks.Filter{Name: in.Name, Agent: in.Agent, Agents: caller.Agents(users.Edit), User: caller.ID}
	runs, total, err := benchmarks.Find(ctx, s.workspace, filter, benchmarks.Page(in.Paging))
	return reply(RunList{runs, total}, err)
}

func (s *server) getRun(ctx context.Context, in *struct {
	RunPath
	Limit  int `query:"limit" minimum:"1" maximum:"1000000000" doc:"Results to return; at most, and by default, the server's --max-rows"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
}) (*runReply, error) {
	most := s.workspace.Options().MaxRows
	return reply(benchmarks.Get(ctx, s.workspace, in.Run, benchmarks.Page{Limit: min(cmp.Or(in.Limit, most), most), Offset: in.Offset}))
}

// run replies with a run, unless what was done to it failed.
func (s *server) run(ctx context.Context, id int64, err error) (*runReply, error) {
	if err != nil {
		return nil, err
	}
	return reply(benchmarks.Get(ctx, s.workspace, id, benchmarks.Page{Limit: s.workspace.Options().MaxRows}))
}

func (s *server) startRun(ctx context.Context, in *body[RunRequest]) (*runReply, error) {
	id, err := s.start(ctx, in.Body)
	return s.run(ctx, id, err)
}

func (s *server) start(ctx context.Context, request RunRequest) (int64, error) {
	if request.Agent != "" {
		if err := rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Agent: request.Agent}); err != nil {
			return 0, err
		}
	}
	benchmark, err := s.benchmarkOf(ctx, request)
	if err != nil {
		return 0, err
	}
	return s.launch(ctx, benchmark, request.Settings)
}

func (s *server) gradeFile(ctx context.Context, in *struct {
	SentFile
	SettingParams
	Mode     string `query:"mode" enum:"chat,agent"`
	Catalog  string `query:"catalog"`
	Dialect  string `query:"dialect"`
	Rules    string `query:"rules"`
	Variants int    `query:"variants" minimum:"0" maximum:"100"`
	Digits   int    `query:"digits" minimum:"0" maximum:"15" doc:"Significant digits to which fractions must agree. Defaults to 4"`
}) (*runReply, error) {
	benchmark, err := s.receiveBenchmark(&in.SentFile)
	if err != nil {
		return nil, err
	}
	id, err := s.launch(ctx, benchmark, benchmarks.Settings{
		Mode: in.Mode, Catalog: in.Catalog, Dialect: in.Dialect, Rules: in.Rules, Variants: in.Variants,
		AsOf: in.AsOf, IgnoreCase: in.IgnoreCase, Digits: in.Digits,
	})
	return s.run(ctx, id, err)
}

func (s *server) launch(ctx context.Context, benchmark *datasets.Benchmark, settings benchmarks.Settings) (int64, error) {
	caller := rights.Of(ctx)
	settings.User, settings.Model = caller.ID, cmp.Or(settings.Model, s.Model)
	ctx = caller.ForEditors(ctx, settings.Agent)
	grading, err := benchmarks.Start(ctx, s.workspace, benchmark, settings)
	if err != nil {
		return 0, err
	}
	s.finishInBackground(ctx, grading)
	return grading.ID, nil
}

func (s *server) benchmarkOf(ctx context.Context, request RunRequest) (benchmark *datasets.Benchmark, err error) {
	if request.Questions != nil {
		benchmark, err = datasets.NewBenchmark(cmp.Or(request.Agent, "unnamed"), request.Questions)
	} else if request.Agent == "" {
		return nil, fault.Errorf(fault.Invalid, "give questions to grade, or an agent that has a benchmark")
	} else if version, err := agent.Get(ctx, s.workspace, request.Agent, request.Stage, 0); err != nil {
		return nil, err
	} else if benchmark, err = version.Definition.Questions(); err != nil {
		return nil, fault.Errorf(fault.Invalid, "agent %s has no benchmark of its own in version %d: add questions to it, or give some", request.Agent, version.Number)
	}
	if err != nil {
		return nil, InputFault(err)
	}
	if benchmark.Name = cmp.Or(request.Name, benchmark.Name); request.QuestionIDs == nil {
		return benchmark, nil
	}
	return benchmarks.Subset(benchmark, request.QuestionIDs)
}

// finishInBackground finishes runs one after the other.
func (s *server) finishInBackground(ctx context.Context, runs ...*benchmarks.Grading) {
	s.runs.Go(func() {
		for _, grading := range runs {
			if err := grading.Finish(ctx); err != nil && ctx.Err() == nil && !errors.Is(err, benchmarks.ErrStopped) {
				slog.Warn("a run stopped early", "run", grading.ID, "cause", err)
			}
		}
	})
}

// Rerun picks the questions to run again, and by default keeps the earlier run's settings.
type Rerun struct {
	QuestionIDs []string        `json:"question_ids,omitempty" minItems:"1"`
	Verdicts    []judge.Verdict `json:"verdicts,omitempty" enum:"good,bad,needs_review" doc:"Only the results that have one of these"`
	Stage       string          `json:"stage,omitempty" enum:"sandbox,production"`
	AsOf        string          `json:"as_of,omitempty" doc:"Defaults to the earlier run's if someone chose that, else to now"`
}

func (s *server) rerun(ctx context.Context, in *struct {
	RunPath
	Body Rerun
}) (*runReply, error) {
	earlier, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	if err != nil {
		return nil, err
	}
	again, err := benchmarks.Again(ctx, s.workspace, in.Run, in.Body.Verdicts)
	if err != nil {
		return nil, err
	}
	earlier.Stage = cmp.Or(in.Body.Stage, earlier.Stage)
	earlier.AsOf = cmp.Or(in.Body.AsOf, earlier.GivenAsOf())
	id, err := s.start(ctx, RunRequest{earlier.Settings, earlier.Name, again, in.Body.QuestionIDs})
	return s.run(ctx, id, err)
}

func (s *server) resumeRun(ctx context.Context, in *RunPath) (*runReply, error) {
	header, err := benchmarks.GetHeader(ctx, s.workspace, in.Run)
	if err != nil {
		return nil, err
	}
	ctx = rights.Of(ctx).ForEditors(ctx, header.Agent)
	grading, err := benchmarks.Resume(ctx, s.workspace, in.Run)
	if err == nil {
		s.finishInBackground(ctx, grading)
	}
	return s.run(ctx, in.Run, err)
}

func (s *server) pauseRun(ctx context.Context, in *RunPath) (*runReply, error) {
	return s.run(ctx, in.Run, benchmarks.Pause(ctx, s.workspace, in.Run))
}

func (s *server) cancelRun(ctx context.Context, in *RunPath) (*runReply, error) {
	return s.run(ctx, in.Run, benchmarks.Cancel(ctx, s.workspace, in.Run))
}

func (s *server) exportRun(ctx context.Context, in *struct {
	RunPath
	FileFormat
}) (*huma.StreamResponse, error) {
	return s.download(fmt.Sprint("run-", in.Run), in.FileFormat, func(target export.Target) (*export.Report, error) {
		return benchmarks.Export(ctx, s.workspace, in.Run, target)
	})
}

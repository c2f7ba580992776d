package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/web"
)

// QuestionList is a page of an agent's benchmark.
type QuestionList struct {
	Version   int                 `json:"version"`
	Questions []datasets.Question `json:"questions"`
	Total     int                 `json:"total"`
}

// QuestionPath names a question of an agent's benchmark.
type QuestionPath struct {
	web.AgentPath
	Question string `path:"question" doc:"Its id"`
}

func (s *server) listQuestions(ctx context.Context, in *struct {
	web.AgentPath
	Staging
	web.Paging
}) (*web.Body[QuestionList], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, in.Stage, 0)
	if err != nil {
		return nil, err
	}
	all := append([]datasets.Question{}, version.Definition.Benchmark...)
	return web.Reply(QuestionList{version.Number, web.PageOf(all, in.Paging), len(all)}, nil)
}

func (s *server) getQuestion(ctx context.Context, in *QuestionPath) (*web.Body[*questions.Stored], error) {
	return web.Reply(questions.Get(ctx, s.workspace, in.Agent, in.Question))
}

func (s *server) addQuestion(ctx context.Context, in *struct {
	web.AgentPath
	questions.Guard
	Body questions.Draft
}) (*web.Body[*questions.Outcome], error) {
	return web.Reply(questions.Add(ctx, s.workspace, in.Agent, in.Body, in.Guard))
}

func (s *server) putQuestion(ctx context.Context, in *struct {
	QuestionPath
	questions.Guard
	Body questions.Draft
}) (*web.Body[*questions.Outcome], error) {
	return web.Reply(questions.Replace(ctx, s.workspace, in.Agent, in.Question, in.Body, in.Guard))
}

// deletionReply has a body only for a preview.
type deletionReply struct {
	Status int
	Body   *questions.Outcome
}

func (s *server) deleteQuestion(ctx context.Context, in *struct {
	QuestionPath
	questions.Guard
}) (*deletionReply, error) {
	outcome, err := questions.Delete(ctx, s.workspace, in.Agent, in.Question, in.Guard)
	if in.Preview {
		return &deletionReply{http.StatusOK, outcome}, err
	}
	return &deletionReply{Status: http.StatusNoContent}, err
}

func (s *server) importQuestions(ctx context.Context, in *struct {
	web.AgentPath
	SentFile
	questions.ImportOptions
	questions.Guard
}) (*web.Body[*questions.Outcome], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	file, err := s.receiveBenchmark(&in.SentFile, version.Definition.Dialect)
	if err != nil {
		return nil, err
	}
	return web.Reply(questions.Import(ctx, s.workspace, in.Agent, file, in.ImportOptions, in.Guard))
}

func (s *server) receiveBenchmark(sent *SentFile, dialect string) (file *datasets.Benchmark, err error) {
	err = s.receive(sent, web.MaxBody, "for a benchmark", func(path string) error {
		options := datasets.Options{Encoding: sent.Encoding, MaxQuestions: s.workspace.Options().MaxQuestions, Dialect: dialect}
		file, err = datasets.ReadBenchmark(path, options)
		return fault.OfInput(err)
	})
	return file, err
}

func (s *server) exportQuestions(ctx context.Context, in *struct {
	web.AgentPath
	Staging
	FileFormat
}) (*huma.StreamResponse, error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, in.Stage, 0)
	if err != nil {
		return nil, err
	}
	return s.download("questions", in.FileFormat, func(target export.Target) (*export.Report, error) {
		fields := datasets.FieldsIn(datasets.Naming, datasets.Circumstance, datasets.Truth)
		return report.Questions(s.workspace, version.Definition.Benchmark, fields, target)
	})
}

func (s *server) generateSQL(ctx context.Context, in *struct {
	web.AgentPath
	Body struct {
		Question string `json:"question"`
		engine.QuerySettings
	}
}) (*web.Body[agent.Answer], error) {
	return web.Reply(s.service.Draft(ctx, in.Agent, in.Body.Question, in.Body.QuerySettings))
}

func (s *server) previewSQL(ctx context.Context, in *struct {
	web.AgentPath
	Body struct {
		SQLText
		engine.QuerySettings
		Catalog string `json:"catalog,omitempty" doc:"The question's, if it has one"`
	}
}) (*web.Body[*result.Document], error) {
	return rows(s.service.PreviewSQL(ctx, in.Agent, in.Body.SQL, in.Body.Catalog, in.Body.QuerySettings))
}

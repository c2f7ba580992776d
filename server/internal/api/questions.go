package api

import (
	"cmp"
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/rights"
)

// QuestionList is a page of an agent's benchmark.
type QuestionList struct {
	Version   int              `json:"version"`
	Questions []agent.Question `json:"questions"`
	Total     int              `json:"total"`
}

// QuestionPath names a question of an agent's benchmark.
type QuestionPath struct {
	AgentPath
	Question string `path:"question" doc:"Its id"`
}

func (s *server) listQuestions(ctx context.Context, in *struct {
	AgentPath
	Staging
	Paging
}) (*body[QuestionList], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, in.Stage, 0)
	if err != nil {
		return nil, err
	}
	all, err := questions.List(version)
	return reply(QuestionList{version.Number, pageOf(all, in.Paging), len(all)}, err)
}

func (s *server) getQuestion(ctx context.Context, in *QuestionPath) (*body[*questions.Saved], error) {
	return reply(questions.Get(ctx, s.workspace, in.Agent, in.Question))
}

func (s *server) addQuestion(ctx context.Context, in *struct {
	AgentPath
	Body questions.Draft
}) (*body[*questions.Saved], error) {
	return reply(questions.Add(ctx, s.workspace, in.Agent, in.Body))
}

func (s *server) putQuestion(ctx context.Context, in *struct {
	QuestionPath
	BaseVersion int `query:"base_version" minimum:"0" doc:"The agent's version on which the edit was made"`
	Body        questions.Draft
}) (*body[*questions.Saved], error) {
	return reply(questions.Replace(ctx, s.workspace, in.Agent, in.Question, in.Body, in.BaseVersion))
}

func (s *server) deleteQuestion(ctx context.Context, in *QuestionPath) (*nothing, error) {
	return nil, questions.Delete(ctx, s.workspace, in.Agent, in.Question)
}

func (s *server) importQuestions(ctx context.Context, in *struct {
	AgentPath
	SentFile
	questions.ImportOptions
}) (*body[*questions.Imported], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	file, err := s.receiveBenchmark(&in.SentFile, version.Definition.Dialect)
	if err != nil {
		return nil, err
	}
	return reply(questions.Import(ctx, s.workspace, in.Agent, file, in.ImportOptions))
}

func (s *server) receiveBenchmark(sent *SentFile, dialect string) (file *datasets.Benchmark, err error) {
	err = s.receive(sent, maxBody, "for a benchmark", func(path string) error {
		options := datasets.Options{Encoding: sent.Encoding, MaxQuestions: s.workspace.Options().MaxQuestions, Dialect: dialect}
		if file, err = datasets.ReadBenchmark(path, options); err != nil {
			return InputFault(err)
		}
		return nil
	})
	return file, err
}

func (s *server) exportQuestions(ctx context.Context, in *struct {
	AgentPath
	Staging
	FileFormat
}) (*huma.StreamResponse, error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, in.Stage, 0)
	if err != nil {
		return nil, err
	}
	return s.download("questions", in.FileFormat, func(target export.Target) (*export.Report, error) {
		return questions.Export(s.workspace, version, target)
	})
}

func (s *server) generateSQL(ctx context.Context, in *struct {
	AgentPath
	Body struct {
		Question string `json:"question"`
		engine.QuerySettings
	}
}) (*body[agent.Answer], error) {
	return reply(s.service.Draft(engine.WithSettings(ctx, in.Body.QuerySettings), in.Agent, in.Body.Question))
}

func (s *server) previewSQL(ctx context.Context, in *struct {
	AgentPath
	Body struct {
		SQLText
		engine.QuerySettings
		Catalog string `json:"catalog,omitempty" doc:"The question's, if it has one"`
	}
}) (*body[*result.Document], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	d := version.Definition
	d.Catalog = cmp.Or(in.Body.Catalog, d.Catalog)
	ctx = engine.WithSettings(ctx, in.Body.QuerySettings)
	queries, err := s.workspace.RightQueries(in.Body.SQL, d.Dialect)
	if err != nil {
		return nil, err
	}
	query := d.Query(queries[0])
	query.Within = func() (*engine.Access, error) { return version.Hiding(ctx, s.workspace, d.Catalog) }
	return s.query(rights.Of(ctx).ForEditors(ctx, d.Name), query)
}

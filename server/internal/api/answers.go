package api

import (
	"cmp"
	"context"
	"fmt"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/web"
)

// QueryPath picks one of an answer's queries.
type QueryPath struct {
	web.MessagePath
	Query int `query:"query" minimum:"0" doc:"In agent mode, the number by which the text cites it; by default the last that ran"`
}

func (s *server) copyMessage(ctx context.Context, in *struct {
	QueryPath
	Raw bool `query:"raw" doc:"CSV for programs: no byte order mark and no formula guard"`
}) (*huma.StreamResponse, error) {
	format := FileFormat{"csv", in.Raw}
	return s.download(fmt.Sprint("answer-", in.Message), format, func(target export.Target) (*export.Report, error) {
		return chat.ExportShown(ctx, s.workspace, in.Message, in.Query, target)
	})
}

func (s *server) exportMessage(ctx context.Context, in *struct {
	QueryPath
	FileFormat
}) (*huma.StreamResponse, error) {
	return s.download(fmt.Sprint("answer-", in.Message), in.FileFormat, func(target export.Target) (*export.Report, error) {
		return chat.ExportAll(ctx, s.workspace, in.Message, in.Query, target)
	})
}

// SQLText is a query whose catalog and dialect are known.
type SQLText struct {
	SQL string `json:"sql"`
}

func (s *server) runEditedSQL(ctx context.Context, in *struct {
	web.MessagePath
	Body SQLText
}) (*web.Body[*result.Document], error) {
	m, err := agent.GetMessage(ctx, s.workspace, in.Message)
	if err != nil {
		return nil, err
	}
	return rows(s.workspace.Query(ctx, m.Query(in.Body.SQL)))
}

func (s *server) runCorrection(ctx context.Context, in *web.MessagePath) (*web.Body[*result.Document], error) {
	query, err := chat.Correction(ctx, s.workspace, in.Message)
	if err != nil {
		return nil, err
	}
	return rows(s.workspace.Query(ctx, query))
}

// Lesson is what to keep of an answer.
type Lesson struct {
	Question string `json:"question,omitempty" doc:"Defaults to the message's; reword a follow-up so that it stands alone"`
	SQL      string `json:"sql,omitempty" doc:"Defaults to the message's best_sql"`
}

func (s *server) addAsInstruction(ctx context.Context, in *struct {
	web.MessagePath
	TeachingBase
	Body struct {
		Lesson
		Guidance string `json:"guidance,omitempty"`
	}
}) (*web.Body[*agent.Version], error) {
	example := agent.Example{Question: in.Body.Question, SQL: in.Body.SQL, Guidance: in.Body.Guidance}
	return web.Reply(chat.AddExample(ctx, s.workspace, in.Message, example, in.Base))
}

func (s *server) addAsBenchmark(ctx context.Context, in *struct {
	web.MessagePath
	questions.Guard
	Body struct {
		Lesson
		Note string `json:"note,omitempty"`
	}
}) (*web.Body[*questions.Outcome], error) {
	m, sql, err := chat.SQLToKeep(ctx, s.workspace, in.Message, in.Body.SQL)
	if err != nil {
		return nil, err
	}
	question := datasets.Question{Question: cmp.Or(in.Body.Question, m.Question), ExpectedSQL: sql, Note: in.Body.Note}
	question.Parameters = m.Settings.Parameters
	return web.Reply(questions.Add(ctx, s.workspace, m.Agent, questions.Draft{Question: question}, in.Guard))
}

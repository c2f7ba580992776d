package api

import (
	"bufio"
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks/audit"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/web"
)

// auditRequest has the flags of assay audit.
type auditRequest struct {
	SentFile
	OptionParams
	QuestionColumn string `query:"question_column" doc:"A header or a dotted path, if it is not found"`
	SQLColumn      string `query:"sql_column"`
	AnswerColumn   string `query:"answer_column" doc:"Of the answers' words"`
	DraftSize      int    `query:"draft_size" minimum:"1" maximum:"10000" default:"50"`
}

// AuditReport is what a log shows.
type AuditReport audit.Report

func (s *server) receiveLog(ctx context.Context, in *auditRequest) (log *audit.Log, settings audit.Settings, err error) {
	settings = audit.Settings{Options: in.options, DraftSize: in.DraftSize}
	options := datasets.LogOptions{
		Encoding: in.Encoding, QuestionColumn: in.QuestionColumn, SQLColumn: in.SQLColumn, AnswerColumn: in.AnswerColumn,
	}
	about := option.Errorf("for a log, or %s", option.Flag("max-upload"))
	err = s.receive(&in.SentFile, min(s.maxUpload, datasets.MaxLogBytes), about, func(path string) error {
		if err := settings.Check(ctx, s.workspace); err != nil {
			return err
		}
		log, err = audit.Read(s.workspace, path, options)
		return err
	})
	return log, settings, err
}

func (s *server) audit(ctx context.Context, in *auditRequest) (*web.Body[*AuditReport], error) {
	log, settings, err := s.receiveLog(ctx, in)
	if err != nil {
		return nil, err
	}
	report, err := log.Audit(ctx, s.workspace, settings)
	return web.Reply((*AuditReport)(report), err)
}

func (s *server) followAudit(ctx context.Context, in *auditRequest) (*huma.StreamResponse, error) {
	log, settings, err := s.receiveLog(ctx, in)
	if err != nil {
		return nil, err
	}
	return stream(func(out *bufio.Writer) error { return s.sendAudit(ctx, out, log, settings) }), nil
}

// sendAudit stops the audit once its caller has left, which only a write shows.
func (s *server) sendAudit(ctx context.Context, out *bufio.Writer, log *audit.Log, settings audit.Settings) error {
	const pause = 200 * time.Millisecond
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var lastSent time.Time
	settings.Progress = func(progress audit.Progress) {
		if time.Since(lastSent) < pause {
			return
		}
		lastSent = time.Now()
		if !send(out, "progress", progress) {
			stop()
		}
	}
	report, err := log.Audit(ctx, s.workspace, settings)
	if err == nil {
		send(out, "report", report)
	}
	return err
}

// DraftFile is an audit's draft, wanted as a file.
type DraftFile struct {
	Questions []datasets.Question `json:"questions" minItems:"1" doc:"The draft of an audit"`
	Format    string              `json:"format,omitempty" enum:"csv,xlsx" default:"csv"`
}

func (s *server) exportDraft(_ context.Context, in *web.Body[DraftFile]) (*huma.StreamResponse, error) {
	return s.download("draft", FileFormat{Format: in.Body.Format}, func(target export.Target) (*export.Report, error) {
		return audit.WriteDraft(s.workspace, in.Body.Questions, target)
	})
}

func (s *server) addDraft(ctx context.Context, in *struct {
	web.AgentPath
	questions.Guard
	Body struct {
		Questions []datasets.Question `json:"questions" minItems:"1" maxItems:"10000" doc:"The draft of an audit"`
		Dialect   string              `json:"dialect,omitempty" doc:"That of the audit. If it is given, it must be the agent's"`
	}
}) (*web.Body[*questions.Outcome], error) {
	draft, err := datasets.NewBenchmark("draft", in.Body.Questions)
	if err != nil {
		return nil, fault.OfInput(err)
	}
	return web.Reply(questions.AddUnconfirmed(ctx, s.workspace, in.Agent, draft.Questions, in.Body.Dialect, in.Guard))
}

func (s *server) confirmQuestion(ctx context.Context, in *struct {
	QuestionPath
	questions.Guard
	Body struct {
		ExpectedSQL string `json:"expected_sql,omitempty" doc:"The query that you have checked, if the question has one"`
	}
}) (*web.Body[*questions.Outcome], error) {
	return web.Reply(questions.Confirm(ctx, s.workspace, in.Agent, in.Question, in.Body.ExpectedSQL, in.Guard))
}

package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
)

// TableList is a page of the loaded tables.
type TableList struct {
	Tables []engine.Table `json:"tables"`
	Total  int            `json:"total"`
}

type tablesRequest struct {
	Paging
	Catalog string `query:"catalog" doc:"List only this catalog"`
}

func (s *server) listTables(ctx context.Context, in *tablesRequest) (*body[TableList], error) {
	tables, err := s.workspace.Tables(ctx, in.Catalog)
	return reply(TableList{pageOf(tables, in.Paging), len(tables)}, err)
}

// ViewList is a page of the saved views.
type ViewList struct {
	Views []engine.View `json:"views"`
	Total int           `json:"total"`
}

func (s *server) listViews(ctx context.Context, in *tablesRequest) (*body[ViewList], error) {
	views, err := s.workspace.Views(ctx, in.Catalog)
	return reply(ViewList{pageOf(views, in.Paging), len(views)}, err)
}

func (s *server) saveViews(ctx context.Context, in *body[engine.NewViews]) (*body[*engine.SavedViews], error) {
	return reply(s.service.SaveViews(ctx, in.Body))
}

func (s *server) sql(ctx context.Context, in *body[engine.Query]) (*body[*result.Document], error) {
	return s.query(ctx, in.Body)
}

func (s *server) query(ctx context.Context, query engine.Query) (*body[*result.Document], error) {
	table, err := s.workspace.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	return reply(table.Document(), nil)
}

// ExportRequest is a query whose rows are wanted as a file.
type ExportRequest struct {
	engine.Query
	Format string `json:"format,omitempty" enum:"csv,xlsx" default:"csv"`
	Raw    bool   `json:"raw,omitempty" doc:"CSV for programs: no byte order mark and no formula guard"`
}

func (s *server) exportSQL(ctx context.Context, in *body[ExportRequest]) (*huma.StreamResponse, error) {
	return s.download("result", FileFormat{in.Body.Format, in.Body.Raw}, func(target export.Target) (*export.Report, error) {
		return s.workspace.Export(ctx, in.Body.Query, target)
	})
}

func (s *server) readRows(ctx context.Context, in *SentFile) (*body[*datasets.Rows], error) {
	var rows *datasets.Rows
	err := s.save(in, maxBody, "for a result", inTurn(resultTurns, func(path string) error {
		return s.workspace.ReadResults(ctx, in.Encoding, func(read func(string) (*datasets.Rows, error)) (err error) {
			rows, err = read(path)
			return err
		})
	}))
	return reply(rows, err)
}

func (s *server) compare(ctx context.Context, in *body[judge.Pair]) (*body[judge.Grade], error) {
	return reply(judge.Compare(ctx, s.workspace, in.Body))
}

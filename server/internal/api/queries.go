package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

type tablesRequest struct {
	web.Paging
	Catalog string `query:"catalog" doc:"List only this catalog"`
}

func (s *server) listTables(ctx context.Context, in *tablesRequest) (*web.Body[service.TableList], error) {
	tables, err := s.workspace.Tables(ctx, in.Catalog)
	return web.Reply(service.TableList{Tables: web.PageOf(tables, in.Paging), Total: len(tables)}, err)
}

// ViewList is a page of the saved views.
type ViewList struct {
	Views []engine.View `json:"views"`
	Total int           `json:"total"`
}

func (s *server) listViews(ctx context.Context, in *tablesRequest) (*web.Body[ViewList], error) {
	views, err := s.workspace.Views(ctx, in.Catalog)
	return web.Reply(ViewList{web.PageOf(views, in.Paging), len(views)}, err)
}

func (s *server) saveViews(ctx context.Context, in *web.Body[engine.NewViews]) (*web.Body[*engine.SavedViews], error) {
	return web.Reply(s.service.SaveViews(ctx, in.Body))
}

func (s *server) sql(ctx context.Context, in *web.Body[engine.Query]) (*web.Body[*result.Document], error) {
	return rows(s.workspace.Query(ctx, in.Body))
}

func rows(table *result.Table, err error) (*web.Body[*result.Document], error) {
	if err != nil {
		return nil, err
	}
	return web.Reply(table.Document(), nil)
}

// ExportRequest is a query whose rows are wanted as a file.
type ExportRequest struct {
	engine.Query
	Format string `json:"format,omitempty" enum:"csv,xlsx" default:"csv"`
	Raw    bool   `json:"raw,omitempty" doc:"CSV for programs: no byte order mark and no formula guard"`
}

func (s *server) exportSQL(ctx context.Context, in *web.Body[ExportRequest]) (*huma.StreamResponse, error) {
	return s.download("result", FileFormat{in.Body.Format, in.Body.Raw}, func(target export.Target) (*export.Report, error) {
		return s.workspace.Export(ctx, in.Body.Query, target)
	})
}

func (s *server) readRows(ctx context.Context, in *SentFile) (*web.Body[*datasets.Rows], error) {
	var rows *datasets.Rows
	err := s.save(in, web.MaxBody, "for a result", inTurn(resultTurns, func(path string) error {
		return s.workspace.ReadResults(ctx, in.Encoding, func(read func(string) (*datasets.Rows, error)) (err error) {
			rows, err = read(path)
			return err
		})
	}))
	return web.Reply(rows, err)
}

func (s *server) compare(ctx context.Context, in *web.Body[judge.Pair]) (*web.Body[judge.Grade], error) {
	return web.Reply(judge.Compare(ctx, s.workspace, in.Body))
}

package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks/draft"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/web"
)

// DraftSize says how much to draft.
type DraftSize struct {
	Count     int  `json:"count,omitempty" minimum:"1" maximum:"500" default:"50"`
	Phrasings *int `json:"phrasings,omitempty" minimum:"0" maximum:"500" doc:"How many a model, if any, words anew; by default 5"`
}

func (d DraftSize) settings() draft.Settings {
	settings := draft.Settings{Count: d.Count, Phrasings: draft.DefaultPhrasings}
	if d.Phrasings != nil {
		settings.Phrasings = *d.Phrasings
	}
	return settings
}

// DraftRequest has the flags of assay draft for a catalog.
type DraftRequest struct {
	Catalog string `json:"catalog,omitempty" doc:"Defaults to the only catalog, else local"`
	Dialect string `json:"dialect,omitempty"`
	DraftSize
}

func (s *server) draftFromCatalog(ctx context.Context, in *web.Body[DraftRequest]) (*web.Body[*draft.Proposed], error) {
	settings := in.Body.settings()
	settings.Catalog, settings.Dialect = in.Body.Catalog, in.Body.Dialect
	return web.Reply(s.service.DraftBenchmark(ctx, settings))
}

func (s *server) draftFromAgent(ctx context.Context, in *struct {
	web.AgentPath
	Body DraftSize
}) (*web.Body[*draft.Proposed], error) {
	settings := in.Body.settings()
	settings.Agent = in.Agent
	return web.Reply(s.service.DraftBenchmark(ctx, settings))
}

// DraftedFile is a draft from data, wanted as a file.
type DraftedFile struct {
	Questions []datasets.Question `json:"questions" minItems:"1"`
	Format    string              `json:"format,omitempty" enum:"csv,xlsx,yaml" default:"csv"`
}

func (s *server) exportDrafted(_ context.Context, in *web.Body[DraftedFile]) (*huma.StreamResponse, error) {
	return s.download("draft", FileFormat{Format: in.Body.Format}, func(target export.Target) (*export.Report, error) {
		return draft.Write(s.workspace, in.Body.Questions, target)
	})
}

func asDraftDownload(operation *huma.Operation) { describeDownload(operation, "csv", "xlsx", "yaml") }

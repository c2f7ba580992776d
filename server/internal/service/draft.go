package service

import (
	"context"

	"github.com/assay-eval/assay/benchmarks/draft"
	"github.com/assay-eval/assay/server/internal/rights"
)

// DraftBenchmark makes questions from what the caller may read, or for an agent from what its editors may.
func (s *Service) DraftBenchmark(ctx context.Context, settings draft.Settings) (*draft.Proposed, error) {
	settings.Model = s.Model
	return draft.Make(rights.Of(ctx).ForEditors(ctx, settings.Agent), s.Workspace, settings)
}

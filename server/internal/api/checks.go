package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/web"
)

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

package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/server/internal/rights"
)

func (s *server) diffRuns(ctx context.Context, in *struct {
	RunPath
	Baseline int64 `query:"baseline" required:"true" minimum:"1" doc:"The earlier run"`
}) (*body[*benchmarks.RunDiff], error) {
	return reply(s.diff(ctx, in.Baseline, in.Run))
}

// diff checks the right on the baseline, as a route's rule covers only the run in its path.
func (s *server) diff(ctx context.Context, baseline, run int64) (*benchmarks.RunDiff, error) {
	if err := rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Run: baseline}); err != nil {
		return nil, err
	}
	return benchmarks.Diff(ctx, s.workspace, baseline, run)
}

// LintRequest is a benchmark to check.
type LintRequest struct {
	Questions  []datasets.Question `json:"questions" minItems:"1"`
	Catalog    string              `json:"catalog,omitempty"`
	Dialect    string              `json:"dialect,omitempty"`
	AsOf       string              `json:"as_of,omitempty" doc:"What the clock says, unless a question sets it. Defaults to now"`
	IgnoreCase bool                `json:"ignore_case,omitempty" doc:"Text compares without case, as in SQL Server"`
}

func (s *server) lint(ctx context.Context, in *body[LintRequest]) (*body[*benchmarks.LintReport], error) {
	benchmark, err := datasets.NewBenchmark("unnamed", in.Body.Questions)
	if err != nil {
		return nil, InputFault(err)
	}
	settings := benchmarks.Settings{Catalog: in.Body.Catalog, Dialect: in.Body.Dialect}
	settings.AsOf = in.Body.AsOf
	settings.IgnoreCase = in.Body.IgnoreCase
	return reply(benchmarks.Lint(ctx, s.workspace, benchmark, settings))
}

func (s *server) lintAgent(ctx context.Context, in *struct {
	AgentPath
	Staging
	SettingParams
}) (*body[*benchmarks.LintReport], error) {
	settings := benchmarks.Settings{Agent: in.Agent, Stage: in.Stage, AsOf: in.AsOf, IgnoreCase: in.IgnoreCase}
	return reply(benchmarks.Lint(rights.Of(ctx).ForEditors(ctx, in.Agent), s.workspace, nil, settings))
}

package service

import (
	"cmp"
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/rights"
)

// NewTruth is a result's new ground truth, and where to keep it.
type NewTruth struct {
	questions.Truth
	Agent string `json:"agent,omitempty" doc:"Whose benchmark keeps it; by default the run's agent"`
}

// SetTruth keeps a result's answer, or an edit of it, in an agent's benchmark.
func (s *Service) SetTruth(
	ctx context.Context, id int64, number int, truth NewTruth, guard questions.Guard,
) (*questions.Outcome, error) {
	run, err := s.editableRun(ctx, id)
	if err != nil {
		return nil, err
	}
	name := cmp.Or(truth.Agent, run.Agent)
	if name == "" {
		return nil, fault.Errorf(fault.Conflict, "run %d graded recorded answers, so its ground truth is in your file: "+
			"correct it there, or name an agent whose benchmark is to keep it", id)
	}
	if err := rights.Of(ctx).Check(ctx, rights.Editor, rights.Target{Agent: name}); err != nil {
		return nil, err
	}
	detail, err := s.Result(ctx, id, number)
	if err != nil {
		return nil, err
	}
	if detail.Answer != nil {
		detail.ActualResult = detail.Answer.Table.AsRows()
	}
	return questions.SetTruth(rights.Of(ctx).ForEditors(ctx, name), s.Workspace, name, run, &detail.Result, truth.Truth, guard)
}

// ResultDetail is a result with the agent's answer in full.
type ResultDetail struct {
	benchmarks.Result
	Answer *agent.Message `json:"answer,omitempty" doc:"Absent if the answer was recorded in a file"`
	Query  string         `json:"actual_query,omitempty" doc:"The query in actual_sql, without any Markdown fence"`
}

// Result returns one result of a run, with those of the agent's steps that the caller may see.
func (s *Service) Result(ctx context.Context, id int64, number int) (*ResultDetail, error) {
	result, err := benchmarks.GetResult(ctx, s.Workspace, id, number)
	if err != nil {
		return nil, err
	}
	detail := &ResultDetail{Result: *result, Query: engine.QueryIn(result.ActualSQL)}
	if result.Message != 0 {
		if detail.Answer, err = agent.GetMessage(ctx, s.Workspace, result.Message); err != nil {
			return nil, err
		}
		rights.Of(ctx).ScreenSteps(ctx, detail.Answer)
	}
	return detail, nil
}

// Diff compares a run with an earlier one. The caller must have the right to read both.
func (s *Service) Diff(ctx context.Context, baseline, run int64) (*benchmarks.RunDiff, error) {
	for _, id := range []int64{run, baseline} {
		if err := checkEditor(ctx, id); err != nil {
			return nil, err
		}
	}
	return benchmarks.Diff(ctx, s.Workspace, baseline, run)
}

// Lint checks a benchmark, or for nil that of the agent that the settings name, within what that agent's editors may read.
func (s *Service) Lint(
	ctx context.Context, benchmark *datasets.Benchmark, settings benchmarks.Settings,
) (*benchmarks.LintReport, error) {
	return benchmarks.Lint(rights.Of(ctx).ForEditors(ctx, settings.Agent), s.Workspace, benchmark, settings)
}

// PreviewSQL runs the first right query of a question, as a run of an agent's sandbox would.
func (s *Service) PreviewSQL(
	ctx context.Context, name, sql, catalog string, settings engine.QuerySettings,
) (*result.Table, error) {
	version, err := agent.Get(ctx, s.Workspace, name, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	d := version.Definition
	d.Catalog = cmp.Or(catalog, d.Catalog)
	queries, err := s.Workspace.RightQueries(sql, d.Dialect)
	if err != nil {
		return nil, err
	}
	query := d.Query(queries[0], settings)
	query.Within = func() (*engine.Access, error) { return version.Hiding(ctx, s.Workspace, d.Catalog) }
	return s.Workspace.Query(rights.Of(ctx).ForEditors(ctx, d.Name), query)
}

// Calibrate is for admins, as the thresholds then hold for every agent's runs.
func (s *Service) Calibrate(ctx context.Context, runs []int64, bounds prose.Bounds) (*calibration.CalibrationReport, error) {
	if err := rights.Of(ctx).Check(ctx, rights.Admin, rights.Target{}); err != nil {
		return nil, err
	}
	return calibration.Calibrate(ctx, s.Workspace, runs, bounds)
}

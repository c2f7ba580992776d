package service

import (
	"cmp"
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/engine/export"
)

// HistoryRequest names a history, and says how much of it is wanted.
type HistoryRequest struct {
	Name     string `query:"name" required:"true" doc:"An agent, or the name or series of runs"`
	Question string `query:"question" doc:"The id of one question, whose verdicts then come with their explanations"`
	Last     int    `query:"last" minimum:"1" maximum:"200" doc:"How many runs to go back; 20 by default"`
}

// History follows an agent, or the runs of a name, through the runs that the caller may read.
func (s *Service) History(ctx context.Context, request HistoryRequest) (*benchmarks.History, error) {
	all, err := s.Runs(ctx, "", "", benchmarks.Page{})
	if err != nil {
		return nil, err
	}
	series, err := benchmarks.Named(all.Runs, request.Name)
	if err == nil {
		series, err = benchmarks.Named(readable(ctx, series), request.Name)
	}
	if err != nil {
		return nil, err
	}
	history, err := benchmarks.HistoryOf(ctx, s.Workspace, series, cmp.Or(request.Last, benchmarks.UsualSteps))
	if err != nil {
		return nil, err
	}
	return history, history.Keep(request.Question)
}

// Export writes a run that the caller may read. Its difference from a baseline may be nil.
func (s *Service) Export(
	ctx context.Context, id int64, diff *benchmarks.RunDiff, to export.Target,
) (_ *export.Report, err error) {
	past := report.Past{Baseline: diff}
	if to.Format() == "html" {
		if past.Trend, err = s.trend(ctx, id); err != nil {
			return nil, err
		}
	}
	return report.Export(ctx, s.Workspace, id, past, to)
}

// trend is the history that ends in a run. It is nil if that run has no place in one, or nothing comes before it.
func (s *Service) trend(ctx context.Context, id int64) (*benchmarks.History, error) {
	run, err := s.editableRun(ctx, id)
	if err != nil {
		return nil, err
	}
	all, err := s.Runs(ctx, "", "", benchmarks.Page{})
	series := readable(ctx, benchmarks.Before(all.Runs, run))
	if err != nil || len(series) < 2 {
		return nil, err
	}
	history, err := benchmarks.HistoryOf(ctx, s.Workspace, series, benchmarks.UsualSteps)
	if err != nil || len(history.Steps) < 2 || history.Steps[len(history.Steps)-1].Run.ID != id {
		return nil, err
	}
	return history, nil
}

// readable leaves out the runs whose results are withheld from the caller.
func readable(ctx context.Context, runs []benchmarks.Header) (kept []benchmarks.Header) {
	for _, run := range runs {
		if checkEditor(ctx, run.ID) == nil {
			kept = append(kept, run)
		}
	}
	return kept
}

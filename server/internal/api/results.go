package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/server/internal/questions"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

func (s *server) listResults(ctx context.Context, in *struct {
	web.RunPath
	web.Paging
	benchmarks.ResultFilter
}) (*web.Body[*benchmarks.ResultList], error) {
	return web.Reply(benchmarks.FindResults(ctx, s.workspace, in.Run, in.ResultFilter, in.Page()))
}

func (s *server) getResult(ctx context.Context, in *web.ResultPath) (*web.Body[*service.ResultDetail], error) {
	return web.Reply(s.service.Result(ctx, in.Run, in.Number))
}

func (s *server) relabel(ctx context.Context, in *struct {
	web.ResultPath
	Body benchmarks.NewReview
}) (*web.Body[*service.ResultDetail], error) {
	if err := s.service.Relabel(ctx, in.Run, in.Body, in.Number); err != nil {
		return nil, err
	}
	return s.getResult(ctx, &in.ResultPath)
}

func (s *server) updateGroundTruth(ctx context.Context, in *struct {
	web.ResultPath
	questions.Guard
	Body service.NewTruth
}) (*web.Body[*questions.Outcome], error) {
	return web.Reply(s.service.SetTruth(ctx, in.Run, in.Number, in.Body, in.Guard))
}

// Sample is what to review next for a judge's calibration.
type Sample struct {
	Results []calibration.ResultID `json:"results" doc:"Their labels count in this order"`
}

func (s *server) getSample(ctx context.Context, in *struct {
	web.RunPath
	Size int `query:"size" minimum:"1" maximum:"1000" default:"50"`
}) (*web.Body[Sample], error) {
	results, err := calibration.Sample(ctx, s.workspace, in.Run, in.Size)
	return web.Reply(Sample{results}, err)
}

func (s *server) calibrate(ctx context.Context, in *struct {
	Body struct {
		Runs []int64 `json:"runs" maxItems:"1000" doc:"Runs in agent mode, of one model and prompt"`
		prose.Bounds
	}
}) (*web.Body[*calibration.CalibrationReport], error) {
	return web.Reply(s.service.Calibrate(ctx, in.Body.Runs, in.Body.Bounds))
}

package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/server/internal/web"
)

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

package api

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
)

// Sample is what to review next for a judge's calibration.
type Sample struct {
	Results []benchmarks.ResultID `json:"results" doc:"Their labels count in this order"`
}

func (s *server) getSample(ctx context.Context, in *struct {
	RunPath
	Size int `query:"size" minimum:"1" maximum:"1000" default:"50"`
}) (*body[Sample], error) {
	results, err := benchmarks.Sample(ctx, s.workspace, in.Run, in.Size)
	return reply(Sample{results}, err)
}

func (s *server) calibrate(ctx context.Context, in *struct {
	Body struct {
		Runs []int64 `json:"runs" maxItems:"1000" doc:"Runs in agent mode, of one model and prompt"`
		benchmarks.Bounds
	}
}) (*body[*benchmarks.CalibrationReport], error) {
	return reply(s.service.Calibrate(ctx, in.Body.Runs, in.Body.Bounds))
}

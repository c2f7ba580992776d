package service

import (
	"context"

	"github.com/assay-eval/assay/benchmarks/calibration"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Calibrate is for admins, as the thresholds then hold for every agent's runs.
func (s *Service) Calibrate(ctx context.Context, runs []int64, bounds prose.Bounds) (*calibration.CalibrationReport, error) {
	if err := rights.Of(ctx).Check(ctx, rights.Admin, rights.Target{}); err != nil {
		return nil, err
	}
	return calibration.Calibrate(ctx, s.Workspace, runs, bounds)
}

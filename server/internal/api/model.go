package api

import (
	"context"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/server/internal/web"
)

// ModelStatus has one of its fields.
type ModelStatus struct {
	Name    string `json:"name,omitempty" doc:"The model of the built-in agent and the judge"`
	Problem string `json:"problem,omitempty" doc:"Why there is none, and how to get one"`
}

func (s *server) getModel(ctx context.Context, _ *web.Nothing) (*web.Body[ModelStatus], error) {
	model, err := model.Find(ctx, s.service.Model)
	if err != nil {
		return web.Reply(ModelStatus{Problem: err.Error()}, nil)
	}
	return web.Reply(ModelStatus{Name: model.Name}, nil)
}

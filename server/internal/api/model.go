package api

import (
	"context"

	"github.com/assay-eval/assay/engine/model"
)

// ModelStatus has one of its fields.
type ModelStatus struct {
	Name    string `json:"name,omitempty" doc:"The model of the built-in agent and the judge"`
	Problem string `json:"problem,omitempty" doc:"Why there is none, and how to get one"`
}

func (s *server) getModel(ctx context.Context, _ *nothing) (*body[ModelStatus], error) {
	model, err := model.Find(ctx, s.Model)
	if err != nil {
		return reply(ModelStatus{Problem: err.Error()}, nil)
	}
	return reply(ModelStatus{Name: model.Name}, nil)
}

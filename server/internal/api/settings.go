package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/server/internal/web"
)

// DialectList is the kinds of SQL that queries can be written in.
type DialectList struct {
	Dialects []engine.Dialect `json:"dialects" doc:"The default first"`
}

func (s *server) listDialects(context.Context, *web.Nothing) (*web.Body[DialectList], error) {
	return web.Reply(DialectList{engine.Dialects()}, nil)
}

// OptionParams are the options of a route whose body is not JSON. takesOptions says which.
type OptionParams struct{ options judge.Options }

// Resolve reads them from the query string.
func (p *OptionParams) Resolve(request huma.Context) (faults []error) {
	for _, option := range p.options.All() {
		isTaken := slices.ContainsFunc(request.Operation().Parameters, func(p *huma.Param) bool { return p.Name == option.Name })
		if text := request.Query(option.Name); isTaken && text != "" {
			if err := option.Set(text); err != nil {
				faults = append(faults, &huma.ErrorDetail{Location: "query." + option.Name, Message: err.Error()})
			}
		}
	}
	return faults
}

// takesOptions gives a route some options as query parameters, or with no names all.
func takesOptions(names ...string) func(*huma.Operation) {
	types := map[string]string{"bool": huma.TypeBoolean, "int": huma.TypeInteger}
	return func(operation *huma.Operation) {
		for _, option := range new(judge.Options).All() {
			if names == nil || slices.Contains(names, option.Name) {
				schema := &huma.Schema{Type: cmp.Or(types[option.Type()], huma.TypeString)}
				parameter := &huma.Param{Name: option.Name, In: "query", Description: option.Doc, Schema: schema}
				operation.Parameters = append(operation.Parameters, parameter)
			}
		}
	}
}

var takesQueryOptions = takesOptions("catalog", "dialect", "as_of", "ignore_case")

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

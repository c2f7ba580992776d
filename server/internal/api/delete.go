package api

import (
	"context"

	"github.com/assay-eval/assay/server/internal/service"
)

// TablePath names a table.
type TablePath struct {
	Table string `path:"table" doc:"As catalog.schema.name, or as much of that as tells it from the others"`
}

// CatalogPath names a catalog.
type CatalogPath struct {
	Catalog string `path:"catalog"`
}

func (p RunPath) thing() (service.Kind, string)     { return service.Run, idText(p.Run) }
func (p AgentPath) thing() (service.Kind, string)   { return service.Agent, p.Agent }
func (p TablePath) thing() (service.Kind, string)   { return service.Table, p.Table }
func (p CatalogPath) thing() (service.Kind, string) { return service.Catalog, p.Catalog }

// deletable is a path that names something which can be deleted.
type deletable interface{ thing() (service.Kind, string) }

// dependents makes the handler that says what a deletion would do.
func dependents[Path deletable](s *server) func(context.Context, *Path) (*body[*service.Deletion], error) {
	return func(ctx context.Context, in *Path) (*body[*service.Deletion], error) {
		kind, name := (*in).thing()
		plan, err := s.service.PlanDeletion(ctx, kind, name)
		if err != nil {
			return nil, err
		}
		return reply(plan.Deletions[0], nil)
	}
}

// deletion makes the handler that does it.
func deletion[Path deletable](s *server) func(context.Context, *Path) (*nothing, error) {
	return func(ctx context.Context, in *Path) (*nothing, error) {
		kind, name := (*in).thing()
		plan, err := s.service.PlanDeletion(ctx, kind, name)
		if err != nil {
			return nil, err
		}
		return nil, plan.Delete(ctx)
	}
}

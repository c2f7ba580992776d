package api

import (
	"context"
	"fmt"

	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// TablePath names a table.
type TablePath struct {
	Table string `path:"table" doc:"As catalog.schema.name, or as much of that as tells it from the others"`
}

// CatalogPath names a catalog.
type CatalogPath struct {
	Catalog string `path:"catalog"`
}

// deletable is a path that names something which can be deleted.
type deletable interface {
	web.RunPath | web.AgentPath | TablePath | CatalogPath
}

func (s *server) planDeletion(ctx context.Context, path any) (*service.Plan, error) {
	switch p := path.(type) {
	case web.RunPath:
		return s.service.PlanDeletion(ctx, service.Run, fmt.Sprint(p.Run))
	case web.AgentPath:
		return s.service.PlanDeletion(ctx, service.Agent, p.Agent)
	case TablePath:
		return s.service.PlanDeletion(ctx, service.Table, p.Table)
	}
	return s.service.PlanDeletion(ctx, service.Catalog, path.(CatalogPath).Catalog)
}

// dependents makes the handler that says what a deletion would do.
func dependents[Path deletable](s *server) func(context.Context, *Path) (*web.Body[*service.Deletion], error) {
	return func(ctx context.Context, in *Path) (*web.Body[*service.Deletion], error) {
		plan, err := s.planDeletion(ctx, *in)
		if err != nil {
			return nil, err
		}
		return web.Reply(plan.Deletions[0], nil)
	}
}

// deletion makes the handler that does it.
func deletion[Path deletable](s *server) func(context.Context, *Path) (*web.Nothing, error) {
	return func(ctx context.Context, in *Path) (*web.Nothing, error) {
		plan, err := s.planDeletion(ctx, *in)
		if err != nil {
			return nil, err
		}
		return nil, plan.Delete(ctx)
	}
}

package service

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/rights"
)

// AgentList is a page of the stored agents.
type AgentList struct {
	Agents []agent.Agent `json:"agents"`
	Total  int           `json:"total"`
}

// VersionList is a page of an agent's history.
type VersionList struct {
	Versions []agent.Revision `json:"versions" doc:"The newest first"`
	Total    int              `json:"total"`
}

// RunList is a page of the stored runs.
type RunList struct {
	Runs  []benchmarks.Header `json:"runs"`
	Total int                 `json:"total"`
}

// TableList is a page of the loaded tables.
type TableList struct {
	Tables []engine.Table `json:"tables"`
	Total  int            `json:"total"`
}

// UserList is a page of the users.
type UserList struct {
	Users []accounts.User `json:"users"`
	Total int             `json:"total"`
}

// Agents returns those that the caller may use, by name.
func (s *Service) Agents(ctx context.Context) ([]agent.Agent, error) {
	all, err := agent.List(ctx, s.Workspace)
	return slices.DeleteFunc(all, func(a agent.Agent) bool { return rights.Of(ctx).Level(a.Name) == accounts.None }), err
}

// Runs returns those that the caller may work on, the newest first. An agent or a name picks only some.
func (s *Service) Runs(ctx context.Context, agent, name string, page benchmarks.Page) (list RunList, err error) {
	caller := rights.Of(ctx)
	filter := benchmarks.Filter{Name: name, Agent: agent, Agents: caller.Agents(accounts.Edit), User: caller.ID}
	list.Runs, list.Total, err = benchmarks.Find(ctx, s.Workspace, filter, page)
	return list, err
}

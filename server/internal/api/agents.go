package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/rights"
)

// AgentList is a page of the stored agents.
type AgentList struct {
	Agents []agent.Agent `json:"agents"`
	Total  int           `json:"total"`
}

// AgentPath names an agent.
type AgentPath struct {
	Agent string `path:"agent"`
}

// Staging picks an agent's stage.
type Staging struct {
	Stage string `query:"stage" enum:"sandbox,production" default:"sandbox"`
}

func (s *server) usableAgents(ctx context.Context) ([]agent.Agent, error) {
	all, err := agent.List(ctx, s.workspace)
	return slices.DeleteFunc(all, func(a agent.Agent) bool { return rights.Of(ctx).Level(a.Name) == accounts.None }), err
}

func (s *server) listAgents(ctx context.Context, in *Paging) (*body[AgentList], error) {
	all, err := s.usableAgents(ctx)
	return reply(AgentList{pageOf(all, *in), len(all)}, err)
}

func (s *server) getAgent(ctx context.Context, in *struct {
	AgentPath
	Staging
	Version int `query:"version" minimum:"0" doc:"In place of the stage's"`
}) (*body[*agent.Version], error) {
	return reply(agent.Get(ctx, s.workspace, in.Agent, in.Stage, in.Version))
}

func (s *server) putAgent(ctx context.Context, in *struct {
	AgentPath
	Base int `query:"base" minimum:"0" doc:"The version that was edited; the request fails if it is no longer the latest"`
	Body agent.Definition
}) (*body[*agent.Version], error) {
	if in.Body.Name != "" && !strings.EqualFold(in.Body.Name, in.Agent) {
		return nil, fault.Errorf(fault.Invalid, "the body names another agent than the path does: leave its name out")
	}
	in.Body.Name = in.Agent
	return reply(s.editAgent(ctx, in.Body, in.Base))
}

func (s *server) editAgent(ctx context.Context, d agent.Definition, base int) (*agent.Version, error) {
	if caller := rights.Of(ctx); !caller.Admin {
		latest, err := agent.Get(ctx, s.workspace, d.Name, agent.Sandbox, 0)
		if err == nil {
			err = caller.CheckTables(ctx, latest.Definition, d)
		}
		if err != nil {
			return nil, err
		}
		base = cmp.Or(base, latest.Number) // the check holds for that version only
	}
	version, _, err := agent.Edit(ctx, s.workspace, d, base)
	return version, err
}

func (s *server) publishAgent(ctx context.Context, in *struct {
	AgentPath
	Version int `query:"version" minimum:"0" doc:"Defaults to the latest"`
}) (*body[*agent.Version], error) {
	latest, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	wanted, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, cmp.Or(in.Version, latest.Number))
	if err == nil {
		err = rights.Of(ctx).CheckTables(ctx, latest.Definition, wanted.Definition)
	}
	if err != nil {
		return nil, err
	}
	return reply(agent.Publish(ctx, s.workspace, in.Agent, wanted.Number))
}

type diagnosticsFile struct {
	Disposition string `header:"Content-Disposition"`
	Body        *agent.Diagnostics
}

func asDiagnosticsFile(diagnostics *agent.Diagnostics, err error) (*diagnosticsFile, error) {
	return &diagnosticsFile{`attachment; filename="diagnostics.json"`, diagnostics}, err
}

func (s *server) diagnoseAgent(ctx context.Context, in *struct {
	AgentPath
	Staging
}) (*diagnosticsFile, error) {
	return asDiagnosticsFile(agent.Diagnose(ctx, s.workspace, in.Agent, in.Stage))
}

func (s *server) diagnoseMessage(ctx context.Context, in *MessagePath) (*diagnosticsFile, error) {
	return asDiagnosticsFile(agent.DiagnoseMessage(ctx, s.workspace, in.Message))
}

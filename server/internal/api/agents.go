package api

import (
	"context"
	"strings"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// Staging picks an agent's stage.
type Staging struct {
	Stage string `query:"stage" enum:"sandbox,production" default:"sandbox"`
}

// VersionPath picks an agent's version.
type VersionPath struct {
	web.AgentPath
	Staging
	Version int `query:"version" minimum:"0" doc:"In place of the stage's"`
}

// Checkup is how a version stands with the loaded data.
type Checkup struct {
	Catalog  string   `json:"catalog,omitempty" doc:"The one that it names, or has kept to since it was first shared"`
	Warnings []string `json:"warnings" doc:"Tables that are not loaded, examples that do not run, and the like"`
}

// CheckedVersion is a version that was just stored or published.
type CheckedVersion struct {
	agent.Version
	Checkup
}

func (s *server) checked(ctx context.Context, version *agent.Version, err error) (*web.Body[CheckedVersion], error) {
	if err != nil {
		return nil, err
	}
	warnings, err := version.Warnings(ctx, s.workspace)
	return web.Reply(CheckedVersion{*version, Checkup{version.Catalog(), warnings}}, err)
}

func (s *server) listAgents(ctx context.Context, in *web.Paging) (*web.Body[service.AgentList], error) {
	all, err := s.service.Agents(ctx)
	return web.Reply(service.AgentList{Agents: web.PageOf(all, *in), Total: len(all)}, err)
}

func (s *server) getAgent(ctx context.Context, in *VersionPath) (*web.Body[*agent.Version], error) {
	return web.Reply(agent.Get(ctx, s.workspace, in.Agent, in.Stage, in.Version))
}

func (s *server) checkAgent(ctx context.Context, in *VersionPath) (*web.Body[Checkup], error) {
	version, err := agent.Get(ctx, s.workspace, in.Agent, in.Stage, in.Version)
	if err != nil {
		return nil, err
	}
	warnings, err := version.Warnings(ctx, s.workspace)
	return web.Reply(Checkup{version.Catalog(), warnings}, err)
}

func (s *server) putAgent(ctx context.Context, in *struct {
	web.AgentPath
	Base  int  `query:"base" minimum:"0" doc:"The version that was edited; the request fails if it is no longer the latest"`
	Merge bool `query:"merge" doc:"Keep what others have changed since base, and fail only if the edit collides with that"`
	Body  agent.Definition
}) (*web.Body[CheckedVersion], error) {
	if in.Body.Name != "" && !strings.EqualFold(in.Body.Name, in.Agent) {
		return nil, fault.Errorf(fault.Invalid, "the body names another agent than the path does: leave its name out")
	}
	in.Body.Name = in.Agent
	store := s.service.EditAgent
	if in.Merge {
		store = s.service.MergeAgent
	}
	version, err := store(ctx, in.Body, in.Base)
	return s.checked(ctx, version, err)
}

func (s *server) publishAgent(ctx context.Context, in *struct {
	web.AgentPath
	Version   int `query:"version" minimum:"0" doc:"Defaults to the latest"`
	Replacing int `query:"replacing" minimum:"-1" default:"-1" doc:"Fail unless this version, or with 0 none, is in production"`
}) (*web.Body[CheckedVersion], error) {
	version, err := s.service.PublishAgent(ctx, in.Agent, in.Version, in.Replacing)
	return s.checked(ctx, version, err)
}

type diagnosticsFile struct {
	Disposition string `header:"Content-Disposition"`
	Body        *agent.Diagnostics
}

func asDiagnosticsFile(diagnostics *agent.Diagnostics, err error) (*diagnosticsFile, error) {
	return &diagnosticsFile{`attachment; filename="diagnostics.json"`, diagnostics}, err
}

func (s *server) diagnoseAgent(ctx context.Context, in *struct {
	web.AgentPath
	Staging
}) (*diagnosticsFile, error) {
	return asDiagnosticsFile(agent.Diagnose(ctx, s.workspace, in.Agent, in.Stage))
}

func (s *server) diagnoseMessage(ctx context.Context, in *web.MessagePath) (*diagnosticsFile, error) {
	diagnostics, err := agent.DiagnoseMessage(ctx, s.workspace, in.Message)
	if err == nil {
		rights.Of(ctx).ScreenSteps(ctx, diagnostics.Answer)
	}
	return asDiagnosticsFile(diagnostics, err)
}

func (s *server) listVersions(ctx context.Context, in *struct {
	web.AgentPath
	web.Paging
}) (*web.Body[service.VersionList], error) {
	history, total, err := agent.History(ctx, s.workspace, in.Agent, in.Limit, in.Offset)
	return web.Reply(service.VersionList{Versions: history, Total: total}, err)
}

func (s *server) restoreVersion(ctx context.Context, in *struct {
	web.AgentPath
	Version int `path:"version" minimum:"1"`
	Base    int `query:"base" minimum:"0" doc:"Fail unless this is still the latest version"`
}) (*web.Body[CheckedVersion], error) {
	version, err := s.service.RestoreAgent(ctx, in.Agent, in.Version, in.Base)
	return s.checked(ctx, version, err)
}

// AgentEdit is a change to some parts of a definition. Both sides may leave out the other parts.
type AgentEdit struct {
	Before agent.Definition `json:"before"`
	After  agent.Definition `json:"after"`
}

// MergedEdit is what an edit would make of the sandbox.
type MergedEdit struct {
	Latest     *agent.Version   `json:"latest" doc:"The sandbox as it is"`
	Definition agent.Definition `json:"definition" doc:"The sandbox with the edit, which wins each conflict"`
	Conflicts  []agent.Conflict `json:"conflicts"`
}

func (s *server) previewMerge(ctx context.Context, in *struct {
	web.AgentPath
	Body AgentEdit
}) (*web.Body[MergedEdit], error) {
	latest, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	merged, conflicts, err := latest.Merge(in.Body.Before, in.Body.After)
	return web.Reply(MergedEdit{latest, merged, conflicts}, err)
}

// AdditionsPreview is what teaching the sandbox something would take away.
type AdditionsPreview struct {
	Version  int             `json:"version" doc:"The sandbox's, to send as base"`
	Replaces []agent.Example `json:"replaces" doc:"The examples that would go, as they have the question of a new one"`
}

// TeachingBase keeps an example from being replaced unseen.
type TeachingBase struct {
	Base int `query:"base" minimum:"0" doc:"The version that you saw. Fail rather than replace an example that it lacks"`
}

func (s *server) previewAdditions(ctx context.Context, in *struct {
	web.AgentPath
	Body agent.Additions
}) (*web.Body[AdditionsPreview], error) {
	latest, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	return web.Reply(AdditionsPreview{latest.Number, in.Body.Replaces(latest.Definition)}, nil)
}

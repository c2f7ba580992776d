package api

import (
	"context"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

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

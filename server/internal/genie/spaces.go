package genie

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// Space is an agent.
type Space struct {
	ID          string    `json:"space_id"`
	Title       string    `json:"title"`
	Description string    `json:"description,omitempty"`
	Etag        string    `json:"etag,omitempty" doc:"Its version"`
	Updated     time.Time `json:"update_time"`
	Serialized  string    `json:"serialized_space,omitempty"`
}

// Spaces is a page of them.
type Spaces struct {
	Spaces []Space `json:"spaces"`
	Next
}

func (s *server) listSpaces(ctx context.Context, in *Paging) (*web.Body[Spaces], error) {
	all, err := s.service.Agents(ctx)
	slices.SortStableFunc(all, func(a, b agent.Agent) int { return b.UpdatedAt.Compare(a.UpdatedAt) })
	return web.Reply(Spaces{lists.Map(web.PageOf(all, in.paging()), func(a agent.Agent) Space {
		return Space{ID: a.Name, Title: a.Name, Description: a.Description, Updated: a.UpdatedAt}
	}), in.next(len(all))}, err)
}

func (s *server) space(ctx context.Context, v *agent.Version, serialize bool) (*web.Body[Space], error) {
	d := v.Definition
	space := Space{ID: d.Name, Title: d.Name, Description: d.Description, Etag: strconv.Itoa(v.Number), Updated: v.CreatedAt}
	if !serialize {
		return web.Reply(space, nil)
	}
	text, err := s.withFullNames(ctx, *v).Space()
	space.Serialized = string(text)
	return web.Reply(space, err)
}

func (s *server) getSpace(ctx context.Context, in *struct {
	web.AgentPath
	Serialize bool `query:"include_serialized_space" doc:"The sandbox's, for editors"`
}) (*web.Body[Space], error) {
	stage := ""
	if in.Serialize {
		stage = agent.Sandbox
	}
	version, err := rights.Of(ctx).Version(ctx, in.Agent, stage)
	if err != nil {
		return nil, err
	}
	return s.space(ctx, version, in.Serialize)
}

// SpaceChange is what create_space and update_space send.
type SpaceChange struct {
	Title       string  `json:"title,omitempty" doc:"It gives a new space its id, which never changes"`
	Description *string `json:"description,omitempty"`
	Serialized  string  `json:"serialized_space,omitempty"`
	Etag        string  `json:"etag,omitempty" pattern:"^[1-9][0-9]{0,8}$"`
}

func (s *server) createSpace(ctx context.Context, in *web.Body[SpaceChange]) (*web.Body[Space], error) {
	d, err := agent.ReadSpace(cmp.Or(in.Body.Title, "space"), in.Body.Serialized, nil)
	if err != nil {
		return nil, err
	}
	if _, err := agent.Get(ctx, s.workspace, d.Name, agent.Sandbox, 0); fault.CodeOf(err) != fault.NotFound {
		taken := fault.Errorf(fault.Conflict, "there is a space %s already: update it, or give another title", d.Name)
		return nil, cmp.Or(err, taken)
	}
	return s.store(ctx, d, in.Body, 0)
}

func (s *server) updateSpace(ctx context.Context, in *struct {
	web.AgentPath
	Body SpaceChange
}) (*web.Body[Space], error) {
	latest, err := agent.Get(ctx, s.workspace, in.Agent, agent.Sandbox, 0)
	if err != nil {
		return nil, err
	}
	d := latest.Definition
	if in.Body.Serialized != "" {
		if d, err = agent.ReadSpace("", in.Body.Serialized, &latest.Definition); err != nil {
			return nil, err
		}
	}
	base, _ := strconv.Atoi(in.Body.Etag) // 0 without one
	return s.store(ctx, d, in.Body, cmp.Or(base, latest.Number))
}

// trashSpace deletes the agent for good, as assay has no trash to restore it from.
func (s *server) trashSpace(ctx context.Context, in *web.AgentPath) (*web.Body[Empty], error) {
	plan, err := s.service.PlanDeletion(ctx, service.Agent, in.Agent)
	if err != nil {
		return nil, err
	}
	return web.Reply(Empty{}, plan.Delete(ctx))
}

// store also publishes, as a change to a Genie space takes effect at once.
func (s *server) store(
	ctx context.Context, d agent.Definition, change SpaceChange, base int,
) (*web.Body[Space], error) {
	d.Description = *cmp.Or(change.Description, &d.Description)
	version, err := s.service.EditAgent(ctx, d, base)
	if err == nil {
		version, err = agent.Publish(ctx, s.workspace, d.Name, version.Number)
	}
	if err != nil {
		return nil, err
	}
	return s.space(ctx, version, true)
}

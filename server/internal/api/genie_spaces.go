package api

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/rights"
)

// GenieSpace is an agent.
type GenieSpace struct {
	ID          string    `json:"space_id"`
	Title       string    `json:"title"`
	Description string    `json:"description,omitempty"`
	Etag        string    `json:"etag,omitempty" doc:"Its version"`
	Updated     time.Time `json:"update_time"`
	Serialized  string    `json:"serialized_space,omitempty"`
}

// GenieSpaces is a page of them.
type GenieSpaces struct {
	Spaces []GenieSpace `json:"spaces"`
	GenieNext
}

func (s *server) genieListSpaces(ctx context.Context, in *GeniePaging) (*body[GenieSpaces], error) {
	all, err := s.usableAgents(ctx)
	slices.SortStableFunc(all, func(a, b agent.Agent) int { return b.UpdatedAt.Compare(a.UpdatedAt) })
	return reply(GenieSpaces{translated(pageOf(all, in.paging()), func(a agent.Agent) GenieSpace {
		return GenieSpace{ID: a.Name, Title: a.Name, Description: a.Description, Updated: a.UpdatedAt}
	}), in.next(len(all))}, err)
}

func (s *server) genieSpace(ctx context.Context, v *agent.Version, serialize bool) (*body[GenieSpace], error) {
	d := v.Definition
	space := GenieSpace{ID: d.Name, Title: d.Name, Description: d.Description, Etag: strconv.Itoa(v.Number), Updated: v.CreatedAt}
	if !serialize {
		return reply(space, nil)
	}
	text, err := s.withFullNames(ctx, *v).Space()
	space.Serialized = string(text)
	return reply(space, err)
}

func (s *server) genieGetSpace(ctx context.Context, in *struct {
	AgentPath
	Serialize bool `query:"include_serialized_space" doc:"The sandbox's, for editors"`
}) (*body[GenieSpace], error) {
	stage := ""
	if in.Serialize {
		stage = agent.Sandbox
	}
	version, err := rights.Of(ctx).Version(ctx, in.Agent, stage)
	if err != nil {
		return nil, err
	}
	return s.genieSpace(ctx, version, in.Serialize)
}

// GenieSpaceChange is what create_space and update_space send.
type GenieSpaceChange struct {
	Title       string  `json:"title,omitempty" doc:"It gives a new space its id, which never changes"`
	Description *string `json:"description,omitempty"`
	Serialized  string  `json:"serialized_space,omitempty"`
	Etag        string  `json:"etag,omitempty" pattern:"^[1-9][0-9]{0,8}$"`
}

func (s *server) genieCreateSpace(ctx context.Context, in *body[GenieSpaceChange]) (*body[GenieSpace], error) {
	d, err := agent.ReadSpace(cmp.Or(in.Body.Title, "space"), in.Body.Serialized, nil)
	if err != nil {
		return nil, err
	}
	if _, err := agent.Get(ctx, s.workspace, d.Name, agent.Sandbox, 0); fault.CodeOf(err) != fault.NotFound {
		taken := fault.Errorf(fault.Conflict, "there is a space %s already: update it, or give another title", d.Name)
		return nil, cmp.Or(err, taken)
	}
	return s.genieStore(ctx, d, in.Body, 0)
}

func (s *server) genieUpdateSpace(ctx context.Context, in *struct {
	AgentPath
	Body GenieSpaceChange
}) (*body[GenieSpace], error) {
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
	return s.genieStore(ctx, d, in.Body, cmp.Or(base, latest.Number))
}

// genieTrashSpace deletes the agent for good, as assay has no trash to restore it from.
func (s *server) genieTrashSpace(ctx context.Context, in *AgentPath) (*body[GenieEmpty], error) {
	_, err := deletion[AgentPath](s)(ctx, in)
	return reply(GenieEmpty{}, err)
}

// genieStore also publishes, as a change to a Genie space takes effect at once.
func (s *server) genieStore(
	ctx context.Context, d agent.Definition, change GenieSpaceChange, base int,
) (*body[GenieSpace], error) {
	d.Description = *cmp.Or(change.Description, &d.Description)
	version, err := s.service.EditAgent(ctx, d, base)
	if err == nil {
		version, err = agent.Publish(ctx, s.workspace, d.Name, version.Number)
	}
	if err != nil {
		return nil, err
	}
	return s.genieSpace(ctx, version, true)
}

package rights

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/engine/state/conversations"
)

// Target is what a request is about. Where it names several things, each must belong to the one before.
type Target struct {
	User, Agent                string
	Conversation, Message, Run int64
}

func (t Target) String() string {
	switch {
	case t.Message != 0:
		return fmt.Sprint("answer ", t.Message)
	case t.Conversation != 0:
		return fmt.Sprint("conversation ", t.Conversation)
	case t.Run != 0:
		return fmt.Sprint("run ", t.Run, ": assay runs lists them")
	}
	return "agent " + t.Agent
}

// errHidden is for a thing that the caller may not know of. To her it is the same as one that is not there.
var errHidden = fault.Errorf(fault.NotFound, "hidden")

// Check refuses a caller whom the rule does not allow. Of what she has no business with, it says that it does not exist.
func (c *Caller) Check(ctx context.Context, rule Rule, target Target) error {
	s, err := c.standing(ctx, target)
	switch {
	case fault.CodeOf(err) == fault.NotFound:
		return fault.Errorf(fault.NotFound, "there is no %s", target)
	case err != nil || rule.Allows(s):
		return err
	case rule.Allows(s.ifShown()):
		return s.Withheld
	}
	return fault.Errorf(fault.Forbidden, "this is only for %s", rule.Who)
}

func (c *Caller) standing(ctx context.Context, t Target) (Standing, error) {
	switch {
	case t.Message != 0 || t.Conversation != 0:
		return c.standingInConversation(ctx, t)
	case t.Run != 0:
		return c.standingOnRun(ctx, t)
	case t.Agent != "":
		return c.standingOnAgent(ctx, t.Agent)
	case t.User != "":
		named, err := accounts.IDs(ctx, c.workspace, t.User, "")
		return Standing{Admin: c.Admin, Own: slices.Contains(named, c.ID)}, err
	}
	return Standing{Admin: c.Admin}, nil
}

func (c *Caller) standingInConversation(ctx context.Context, t Target) (Standing, error) {
	place, err := c.placeOf(ctx, t)
	if err != nil {
		return Standing{}, err
	}
	name, err := c.agentOf(ctx, place.Agent, t)
	if err != nil {
		return Standing{}, err
	}
	s := Standing{
		Admin: c.Admin, Level: c.Level(name), Own: place.User == c.ID,
		Reviewable: place.Reviewable, InReview: place.InReview, InRun: place.InRun,
	}
	mayKnow := s.Own && s.views() || s.manages() || s.reads()
	if !mayKnow {
		return Standing{}, errHidden
	}
	s.Withheld, err = c.withheldMessage(ctx, t.Message, place)
	return s, err
}

func (c *Caller) placeOf(ctx context.Context, t Target) (conversations.Place, error) {
	if t.Message == 0 {
		return conversations.PlaceOf(ctx, c.workspace, t.Conversation)
	}
	place, err := conversations.PlaceOfMessage(ctx, c.workspace, t.Message)
	if err == nil && t.Conversation != 0 && t.Conversation != place.Conversation {
		return place, errHidden
	}
	return place, err
}

func (c *Caller) standingOnRun(ctx context.Context, t Target) (Standing, error) {
	owners, err := benchmarks.ReachOf(ctx, c.workspace, t.Run)
	if err != nil {
		return Standing{}, err
	}
	name, err := c.agentOf(ctx, owners.Agent, t)
	if err != nil {
		return Standing{}, err
	}
	s := Standing{Admin: c.Admin, Level: c.Level(name), Own: owners.User == c.ID}
	if owners.Agent == 0 && s.Own {
		s.Level = accounts.Manage // recorded answers are their author's alone
	}
	if !s.views() {
		return Standing{}, errHidden
	}
	s.Withheld, err = c.withheldRun(ctx, name, t.Run)
	return s, err
}

// standingOnAgent lets an admin name an agent that is yet to be made.
func (c *Caller) standingOnAgent(ctx context.Context, name string) (Standing, error) {
	stored, err := agents.Lookup(ctx, c.workspace, name)
	if err != nil {
		return Standing{}, err
	}
	s := Standing{Admin: c.Admin, Level: c.Level(stored.Name)}
	if !s.views() {
		return Standing{}, errHidden
	}
	return s, nil
}

// agentOf returns the name of a thing's agent. If the target names an agent, it must be that one.
func (c *Caller) agentOf(ctx context.Context, agentID int64, t Target) (string, error) {
	if t.Agent == "" {
		return agents.Names(ctx, c.workspace)(agentID)
	}
	named, err := agents.Find(ctx, c.workspace, t.Agent)
	if err == nil && named.ID != agentID {
		return "", errHidden
	}
	return named.Name, err
}

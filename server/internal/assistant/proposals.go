package assistant

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/rights"
)

// propose stores a lesson, unless the agent has it already. One that the caller has open or has dismissed is not stored again.
func (j *job) propose(ctx context.Context, lesson proposals.Lesson, why proposals.New) error {
	lesson.Instruction = strings.TrimSpace(lesson.Instruction)
	if lesson == (proposals.Lesson{}) {
		return nil
	}
	d := j.version.Definition
	if lesson.Additions().AreIn(d) {
		j.note("Something that was found is not proposed, as the agent has it already.")
		return nil
	}
	why.Agent, why.User, why.Lesson = j.agentID, rights.Of(ctx).ID, lesson
	id, err := proposals.Add(ctx, j.Workspace, why)
	if err != nil {
		return err
	}
	p, err := j.Get(ctx, j.Agent, id)
	if err == nil && !slices.ContainsFunc(j.Proposals, func(other proposals.Proposal) bool { return other.ID == id }) {
		j.Proposals = append(j.Proposals, *p)
	}
	return err
}

// find returns only the caller's own, as a proposal can quote what others may not read.
func (a Assistant) find(ctx context.Context, filter proposals.Filter) ([]proposals.Proposal, error) {
	caller := rights.Of(ctx)
	filter.Users = []int64{caller.ID}
	if caller.Admin {
		filter.Users = append(filter.Users, 0) // those of the command line
	}
	return proposals.Find(ctx, a.Workspace, filter)
}

// List returns the caller's proposals, the newest first. An empty name or status picks all.
func (a Assistant) List(ctx context.Context, name, status string) ([]proposals.Proposal, error) {
	return a.find(ctx, proposals.Filter{Agent: name, Status: status})
}

// Get returns a proposal, which must be for the agent if one is named.
func (a Assistant) Get(ctx context.Context, name string, id int64) (*proposals.Proposal, error) {
	found, err := a.find(ctx, proposals.Filter{Agent: name, ID: id})
	if err != nil {
		return nil, err
	}
	if id == 0 || len(found) == 0 {
		return nil, fault.Errorf(fault.NotFound, "you have no proposal %d", id)
	}
	return &found[0], nil
}

// open returns a proposal that is still to be decided, and the sandbox that it is for.
func (a Assistant) open(ctx context.Context, name string, id int64) (*proposals.Proposal, *agent.Version, error) {
	p, err := a.Get(ctx, name, id)
	if err != nil {
		return nil, nil, err
	}
	if p.Status == proposals.Accepted {
		return nil, nil, fault.Errorf(fault.Conflict,
			"proposal %d is in version %d of the agent already: edit it there", id, p.Version)
	}
	version, err := agent.Get(ctx, a.Workspace, p.Agent, agent.Sandbox, 0)
	return p, version, err
}

// check refuses a lesson that is incomplete, that would give a term two meanings, or whose query does not run.
func (a Assistant) check(ctx context.Context, version *agent.Version, l proposals.Lesson) error {
	d := version.Definition
	switch {
	case !l.IsComplete():
		return fault.Errorf(fault.Invalid, "give either an instruction, or an example with its question and sql, "+
			"or a term with its name and sql, or a join with its left, right and condition")
	case l.Term != nil && hasTerm(d, l.Term.Name) && !l.Additions().AreIn(d):
		return fault.Errorf(fault.Conflict,
			"agent %s has a term %q already: change that one, or rename this", d.Name, l.Term.Name)
	case l.Example == nil:
		return nil
	}
	query := d.Query(l.Example.SQL, engine.QuerySettings{Parameters: l.Example.Parameters})
	query.Catalog = version.Catalog()
	_, err := a.Workspace.Query(rights.Of(ctx).ForEditors(ctx, d.Name), query)
	return err
}

func hasTerm(d agent.Definition, name string) bool {
	return slices.ContainsFunc(d.Expressions, func(e agent.Expression) bool { return strings.EqualFold(e.Name, name) })
}

// Edit rewords a proposal, after which its trial no longer speaks for it.
func (a Assistant) Edit(ctx context.Context, name string, id int64, lesson proposals.Lesson) (*proposals.Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, lesson)
	}
	if err != nil || reflect.DeepEqual(lesson, p.Lesson) {
		return p, err
	}
	p.Lesson = lesson
	p.Trial = nil
	return p, proposals.Update(ctx, a.Workspace, p)
}

// Accept adds a proposal to the sandbox, as its next version. base is as for agent.Teach.
func (a Assistant) Accept(ctx context.Context, name string, id int64, base int) (*proposals.Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, p.Lesson)
	}
	if err == nil {
		version, p.Replaced, err = agent.Teach(ctx, a.Workspace, p.Agent, p.Additions(), base)
	}
	if err != nil {
		return nil, err
	}
	p.Status = proposals.Accepted
	p.Version = version.Number
	return p, proposals.Update(ctx, a.Workspace, p)
}

// Dismiss sets a proposal aside. It can still be accepted.
func (a Assistant) Dismiss(ctx context.Context, name string, id int64) (*proposals.Proposal, error) {
	p, _, err := a.open(ctx, name, id)
	if err != nil {
		return nil, err
	}
	p.Status = proposals.Dismissed
	return p, proposals.Update(ctx, a.Workspace, p)
}

// ProposalList is a page of proposals.
type ProposalList struct {
	Proposals []proposals.Proposal `json:"proposals"`
	Total     int                  `json:"total"`
}

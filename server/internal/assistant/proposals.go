package assistant

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Lesson is one thing to teach an agent. It has one of its fields.
type Lesson struct {
	Instruction string         `json:"instruction,omitempty"`
	Example     *agent.Example `json:"example,omitempty"`
}

// Proposal is a lesson that awaits a person's decision, or has had it.
type Proposal struct {
	ID    int64  `json:"id"`
	Agent string `json:"agent"`
	Lesson
	Status    string          `json:"status" enum:"open,accepted,dismissed"`
	Reason    string          `json:"reason"`
	Citations []Citation      `json:"citations"`
	Trial     *Trial          `json:"trial,omitempty" doc:"The runs that last tried it"`
	Version   int             `json:"version,omitempty" doc:"The version of the sandbox that took it in"`
	Replaced  []agent.Example `json:"replaced,omitempty" doc:"In the reply to accept, the examples that it took the place of"`
	CreatedAt time.Time       `json:"created_at"`
}

func (l Lesson) additions() *agent.Additions {
	if l.Example != nil {
		return &agent.Additions{Examples: []agent.Example{*l.Example}}
	}
	return &agent.Additions{Instructions: []string{l.Instruction}}
}

// origin is why a lesson is proposed.
type origin struct {
	reason    string
	citations []Citation
	remark    bool // someone said that the cited answer is wrong
}

// propose stores a lesson, unless the agent has it already. One that the caller has open or has dismissed is not stored again.
func (j *job) propose(ctx context.Context, lesson Lesson, from origin) error {
	lesson.Instruction = strings.TrimSpace(lesson.Instruction)
	if lesson == (Lesson{}) {
		return nil
	}
	d := j.version.Definition
	if lesson.additions().AreIn(d) {
		j.note("Something that was found is not proposed, as the agent has it already.")
		return nil
	}
	stored := proposals.New{
		Agent: j.agentID, User: rights.Of(ctx).ID, Lesson: lesson,
		Reason: from.reason, Citations: from.citations, FromRemark: from.remark,
	}
	for _, citation := range from.citations {
		if citation.Message != 0 {
			stored.Sources = append(stored.Sources, citation.Message)
		}
	}
	id, err := proposals.Add(ctx, j.Workspace, stored)
	if err != nil {
		return err
	}
	p, err := j.Get(ctx, j.Agent, id)
	if err == nil && !slices.ContainsFunc(j.Proposals, func(other Proposal) bool { return other.ID == id }) {
		j.Proposals = append(j.Proposals, *p)
	}
	return err
}

// find returns only the caller's own, as a proposal can quote what others may not read.
func (a Assistant) find(ctx context.Context, filter proposals.Filter) ([]Proposal, error) {
	caller := rights.Of(ctx)
	filter.Users = []int64{caller.ID}
	if caller.Admin {
		filter.Users = append(filter.Users, 0) // those of the command line
	}
	stored, err := proposals.Find(ctx, a.Workspace, filter)
	if err != nil {
		return nil, err
	}
	found := make([]Proposal, len(stored))
	for i, p := range stored {
		found[i] = Proposal{
			ID: p.ID, Agent: p.Agent, Status: p.Status, Reason: p.Reason,
			Trial: p.Trial, Version: p.Version, CreatedAt: p.CreatedAt,
		}
		if err := errors.Join(p.Lesson.Decode(&found[i].Lesson), p.Citations.Decode(&found[i].Citations)); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// List returns the caller's proposals, the newest first. An empty name or status picks all.
func (a Assistant) List(ctx context.Context, name, status string) ([]Proposal, error) {
	return a.find(ctx, proposals.Filter{Agent: name, Status: status})
}

// Get returns a proposal, which must be for the agent if one is named.
func (a Assistant) Get(ctx context.Context, name string, id int64) (*Proposal, error) {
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
func (a Assistant) open(ctx context.Context, name string, id int64) (*Proposal, *agent.Version, error) {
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

// check refuses a lesson that is incomplete, or whose query does not run on the agent's tables.
func (a Assistant) check(ctx context.Context, version *agent.Version, l Lesson) error {
	hasInstruction := strings.TrimSpace(l.Instruction) != ""
	if l.Example == nil && hasInstruction {
		return nil
	}
	if l.Example == nil || hasInstruction || strings.TrimSpace(l.Example.Question) == "" {
		return fault.Errorf(fault.Invalid, "give either an instruction, or an example with its question and sql")
	}
	d := version.Definition
	query := d.Query(l.Example.SQL, engine.QuerySettings{Parameters: l.Example.Parameters})
	query.Catalog = version.Catalog()
	_, err := a.Workspace.Query(rights.Of(ctx).ForEditors(ctx, d.Name), query)
	return err
}

func (a Assistant) save(ctx context.Context, p *Proposal) (*Proposal, error) {
	change := proposals.Change{Lesson: p.Lesson, Status: p.Status, Trial: p.Trial, Version: p.Version}
	return p, proposals.Update(ctx, a.Workspace, p.ID, change)
}

// Edit rewords a proposal, after which its trial no longer speaks for it.
func (a Assistant) Edit(ctx context.Context, name string, id int64, lesson Lesson) (*Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, lesson)
	}
	if err != nil || reflect.DeepEqual(lesson, p.Lesson) {
		return p, err
	}
	p.Lesson = lesson
	p.Trial = nil
	return a.save(ctx, p)
}

// Accept adds a proposal to the sandbox, as its next version. base is as for agent.Teach.
func (a Assistant) Accept(ctx context.Context, name string, id int64, base int) (*Proposal, error) {
	p, version, err := a.open(ctx, name, id)
	if err == nil {
		err = a.check(ctx, version, p.Lesson)
	}
	if err == nil {
		version, p.Replaced, err = agent.Teach(ctx, a.Workspace, p.Agent, p.additions(), base)
	}
	if err != nil {
		return nil, err
	}
	p.Status = proposals.Accepted
	p.Version = version.Number
	return a.save(ctx, p)
}

// Dismiss sets a proposal aside. It can still be accepted.
func (a Assistant) Dismiss(ctx context.Context, name string, id int64) (*Proposal, error) {
	p, _, err := a.open(ctx, name, id)
	if err != nil {
		return nil, err
	}
	p.Status = proposals.Dismissed
	return a.save(ctx, p)
}

// ProposalList is a page of proposals.
type ProposalList struct {
	Proposals []Proposal `json:"proposals"`
	Total     int        `json:"total"`
}
